//! Finds the position in each row of a table.

use std::io::Write;

use noughts::{Board, Parser, Side};

use super::{
    Line, Lines, Problem, Record,
    columns::{
        POSITION_COLUMNS, TURN_COLUMNS, cell_columns, cell_count, column_name, could_be_cell,
        labelled_columns, names_turn,
    },
    fields::{self, Splitter},
    is_comment, is_empty_row, is_fence, only_spaces, parse, quoted,
};
use crate::exit::Failure;

/// How many lines may be read ahead to finish a quoted field, or to find the cells.
const LOOKAHEAD: usize = 64;

enum Source {
    Position(usize),
    Cells(Vec<usize>),
}

pub struct Table {
    splitter: Splitter,
    parser: Parser,
    /// In lower case; none if there is no header.
    names: Vec<String>,
    /// Where the position is, and how many fields a row has.
    source: Option<(Source, usize)>,
    turn_columns: Vec<usize>,
    has_looked_ahead: bool,
    is_arff: bool,
    /// Those of the latest row.
    fields: Vec<String>,
}

impl Table {
    pub fn new(splitter: Splitter, header: &[String], parser: Parser, is_arff: bool) -> Self {
        let names: Vec<String> = header.iter().map(|field| column_name(field)).collect();
        let named =
            POSITION_COLUMNS.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
        let source = named
            .map(Source::Position)
            .or_else(|| labelled_columns(&names, cell_count(&parser)).map(Source::Cells));
        let source = source.map(|source| (source, names.len()));
        let turn_columns = (0..names.len()).filter(|&at| names_turn(&names[at])).collect();
        Self {
            splitter,
            parser,
            names,
            source,
            turn_columns,
            has_looked_ahead: false,
            is_arff,
            fields: Vec::new(),
        }
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        let column = self.names.iter().position(|other| other == name)?;
        Some(self.fields.get(column).map_or("", String::as_str))
    }

    /// Reads the row that starts on `line`, unless it is one to skip.
    pub fn record(
        &mut self,
        line: &Line,
        lines: &mut Lines,
        out: &mut dyn Write,
    ) -> Result<Option<Record>, Failure> {
        if let Some(problem) = only_spaces(&line.text, &self.parser) {
            return Ok(Some(Err(problem)));
        }
        if is_empty_row(&line.text)
            || is_fence(&line.text)
            || (self.is_arff && line.text.trim_start().starts_with('%'))
        {
            return Ok(None);
        }
        let Some(row) = self.whole_row(line, lines, out)? else {
            return Ok(Some(Err(Problem::new("a quote is opened and never closed"))));
        };
        self.fields = self.splitter.split(&row);
        if self.source.is_none() {
            self.find_cells(lines, out)?;
        }
        // A row can start with an id such as `#1`, and files that were joined repeat their header.
        let is_row =
            self.source.as_ref().is_some_and(|&(_, width)| width > 1 && width == self.fields.len());
        let is_header =
            self.fields.iter().map(|field| column_name(field)).eq(self.names.iter().cloned());
        if (is_comment(&row) && !(is_row && self.board(&row).is_ok()))
            || (is_header && self.board(&row).is_err())
        {
            return Ok(None);
        }
        Ok(Some(self.board(&row)))
    }

    /// Joins the lines of a row that has line breaks in a quoted field.
    fn whole_row(
        &mut self,
        first: &Line,
        lines: &mut Lines,
        out: &mut dyn Write,
    ) -> Result<Option<String>, Failure> {
        let (mut row, mut joined) = (first.text.clone(), Vec::new());
        while self.splitter.is_open(&row)
            && joined.len() < LOOKAHEAD
            && row.len() <= Parser::MAX_LEN
        {
            let Some(line) = lines.next(out)? else { break };
            row = row + "\n" + &line.text;
            joined.push(line);
        }
        // A stray quote can be closed by one in a later row, but that one seldom ends a field.
        let ends_a_field = |line: &Line| {
            let unescaped = line.text.replace("\"\"", "");
            unescaped
                .split_once('"')
                .is_none_or(|(_, rest)| rest.is_empty() || rest.starts_with([',', ';', '\t']))
        };
        if self.splitter.is_open(&row)
            || !joined.iter().all(|line| !line.too_long && ends_a_field(line))
        {
            lines.put_back(joined);
            return Ok(None);
        }
        Ok(Some(row))
    }

    /// Takes the cells' columns from the first row that leaves no doubt about them.
    fn find_cells(&mut self, lines: &mut Lines, out: &mut dyn Write) -> Result<(), Failure> {
        let (mut fields, mut ahead) = (self.fields.clone(), Vec::new());
        loop {
            let width = if self.names.is_empty() { fields.len() } else { self.names.len() };
            let columns = fields
                .get(..width)
                .and_then(|fields| cell_columns(fields, &self.names, &self.parser));
            self.source = columns.map(|columns| (Source::Cells(columns), width));
            if self.source.is_some() || self.has_looked_ahead || ahead.len() == LOOKAHEAD {
                break;
            }
            let Some(line) = lines.next(out)? else { break };
            fields =
                if is_empty_row(&line.text) { Vec::new() } else { self.splitter.split(&line.text) };
            ahead.push(line);
        }
        self.has_looked_ahead = true;
        lines.put_back(ahead);
        Ok(())
    }

    fn board(&self, row: &str) -> Record {
        let Some((source, width)) = &self.source else {
            let count = cell_count(&self.parser);
            return Err(Problem::new(format_args!(
                "a table needs a `position` or `board` column, or exactly {count} columns of cells"
            )));
        };
        let in_column = |problem: Problem, column: usize| {
            problem.after(fields::characters_before(row, &self.fields, column))
        };
        // With a field missing or added, the others may have moved.
        let is_short = match source {
            Source::Position(column) => self.fields.len() <= *column,
            Source::Cells(_) => self.fields.len() < *width,
        };
        if is_short || self.fields.iter().skip(*width).any(|extra| !extra.trim().is_empty()) {
            return Err(Problem::new(format_args!(
                "this row has {} fields, but the table has {width}",
                self.fields.len()
            )));
        }

        let turn = self.turn().map_err(|(problem, column)| in_column(problem, column))?;
        let board = |text: &str| self.parse_with_turn(text, turn);
        match source {
            Source::Position(column) if self.fields[*column].trim().is_empty() => Err(in_column(
                Problem::new("the position is missing; the empty board is `empty`"),
                *column,
            )),
            Source::Position(column) => {
                board(&self.fields[*column]).map_err(|problem| in_column(problem, *column))
            }
            Source::Cells(columns) => {
                if let Some(&column) =
                    columns.iter().find(|&&at| !could_be_cell(&self.fields[at], &self.parser))
                {
                    let cause = format!("{} is not a cell", quoted(&self.fields[column]));
                    return Err(in_column(Problem::new(cause), column));
                }
                let cells: Vec<&str> = columns.iter().map(|&at| self.fields[at].trim()).collect();
                let text = cells.join(",");
                board(&text).map_err(|problem| match problem.location(1) {
                    (_, None) => problem,
                    (_, Some(at)) => {
                        let cell = text.chars().take(at - 1).filter(|&c| c == ',').count();
                        in_column(Problem::new(problem.cause), columns[cell])
                    }
                })
            }
        }
    }

    /// The side that the row names. Beside a `player`, a `turn` may be a move number, which is passed over.
    fn turn(&self) -> Result<Option<Side>, (Problem, usize)> {
        let side_in = |&at: &usize| {
            let field = self.fields.get(at).filter(|field| !field.trim().is_empty())?;
            // Under a looser name, such as `next`, anything but a letter is something else.
            let is_side =
                TURN_COLUMNS.contains(&self.names[at].as_str()) || field.parse::<Side>().is_ok();
            is_side.then(|| (at, self.parser.parse_side(field)))
        };
        let sides: Vec<_> = self.turn_columns.iter().filter_map(side_in).collect();
        let mut valid = sides.iter().filter_map(|(at, side)| Some((*at, *side.as_ref().ok()?)));
        match (valid.next(), sides.first()) {
            (Some((_, side)), _) => match valid.find(|&(_, other)| other != side) {
                Some((at, _)) => {
                    Err((Problem::new("two columns name different sides to move"), at))
                }
                None => Ok(Some(side)),
            },
            (None, Some((at, Err(error)))) => Err((Problem::new(error), *at)),
            (None, _) => Ok(None),
        }
    }

    fn parse_with_turn(&self, text: &str, turn: Option<Side>) -> Result<Board, Problem> {
        match turn {
            Some(side) if self.parser == self.parser.turn(!side) => Err(Problem::new(
                format_args!("this row says that {side} is to move, but --turn is {}", !side),
            )),
            Some(side) => parse(text, &self.parser.turn(side)),
            None => parse(text, &self.parser),
        }
    }
}

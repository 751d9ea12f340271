//! The positions that a command is asked about: one in its arguments, or those of a stream.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use super::{Columns, Kind, Problem, Records, Request, Text};
use crate::{
    Board, CellStyle, Digits, Parser, Side,
    cli::{
        args::{RuleArgs, option},
        dashes::unshield,
        exit::Failure,
    },
    log::{self, LogReader},
    notation::Key,
};

#[derive(clap::Args)]
pub struct PositionArgs {
    /// A position such as XO./.X./..O, or `empty`. Without one, positions are read from standard input
    #[arg(value_parser = unshield, conflicts_with = "file")]
    position: Vec<String>,
    /// Play these moves first, from POSITION, the one position of --file, or the empty board: 4,0,8
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Read positions from a file: a line each, a table, drawn grids, a JSON array, SGF or .psq
    #[arg(long)]
    file: Option<PathBuf>,
    /// The kind of stream [default: detected]
    #[arg(long, value_name = "KIND", conflicts_with = "position")]
    input: Option<Kind>,
    /// Where a table or an object keeps the position and the side: position=obs,turn=3 or position=1-9
    #[arg(long, value_name = "ROLE=WHERE,…", conflicts_with = "position")]
    columns: Option<Columns>,
    /// The side to move
    #[arg(long, value_name = "x|o", value_parser = option("turn", |it| it.turn))]
    turn: Option<Side>,
    /// What numbers mean as cells, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, value_parser = option("digits", |it| it.digits))]
    digits: Option<Digits>,
    /// How moves are written: index (from 0), number (from 1), numpad, name (a1), rowcol (1,1) or rowcol0 [default: index]
    #[arg(long, value_name = "STYLE")]
    pub cells: Option<CellStyle>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

pub struct Question {
    pub board: Result<Board, Problem>,
    /// The line that it starts on, if it came in a stream.
    pub line: Option<usize>,
}

impl PositionArgs {
    pub fn questions(&self) -> Result<Questions, Failure> {
        match self.has_argument() {
            true => Ok(Questions { given: Some(self.one(false)?), records: None }),
            false => self.stream(),
        }
    }

    /// One position. It is the empty board unless one is given, or comes from a pipe.
    pub fn only(&self) -> Result<Board, Failure> {
        let may_come =
            !self.has_argument() && self.rules.size.is_none() && !io::stdin().is_terminal();
        let Question { board, line } = self.one(may_come)?;
        board.map_err(|it| Failure::input(line.map_or(it.cause.clone(), |line| it.describe(line))))
    }

    fn has_argument(&self) -> bool {
        !self.position.is_empty() || self.moves.is_some()
    }

    /// The one position of a stream or of the arguments, after `--moves`.
    fn one(&self, may_come: bool) -> Result<Question, Failure> {
        let must_come = self.file.is_some() || self.input.is_some() || self.columns.is_some();
        let stream = (must_come || may_come).then(|| self.stream()).transpose()?;
        let mut come = stream.into_iter().flatten().take(2).collect::<Result<Vec<_>, _>>()?;
        if come.len() > 1 || (must_come && come.is_empty()) {
            let found = if come.is_empty() { "none" } else { "more" };
            return Err(Failure::input(format!(
                "this takes one position, and the input has {found}"
            )));
        }
        let text = if self.position.is_empty() { "empty".into() } else { self.position.join(" ") };
        let refuse = |error| match Path::new(&text).is_file() {
            true => Problem::new("that is a file's name, not a position; read it with --file"),
            false => Problem::new(error),
        };
        let board = log::read_position(&text, &self.parser()?).map_err(refuse);
        let question = come.pop().unwrap_or(Question { board, line: None });
        let (Some(moves), Ok(start)) = (&self.moves, &question.board) else { return Ok(question) };
        let end = self.cells.unwrap_or_default().play(moves, *start);
        Ok(Question { board: end.map_err(|it| Problem::new(format!("--moves: {it}"))), line: None })
    }

    fn parser(&self) -> Result<Parser, Failure> {
        // Without a size, the other rules can be checked only against each position.
        if self.rules.size.is_some() || self.rules.k.is_some_and(|k| k < 2) {
            self.rules.start(self.cells.unwrap_or_default())?;
        }
        Ok(self.rules.parser().turn(self.turn).digits(self.digits))
    }

    fn stream(&self) -> Result<Questions, Failure> {
        let columns = self.columns.clone().unwrap_or_default();
        let reader = LogReader { parser: self.parser()?, columns, ..LogReader::default() };
        let request = Request { wanted: Key::Position, kind: self.input, reader };
        let text = Text::open(self.file.as_deref(), "positions such as XO./.X./..O")?;
        Ok(Questions { given: None, records: Some(Records::new(text, request)?) })
    }
}

pub struct Questions {
    given: Option<Question>,
    pub records: Option<Records>,
}

impl Iterator for Questions {
    type Item = Result<Question, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(records) = &mut self.records else { return self.given.take().map(Ok) };
        let (parser, mut plain) = (records.record.request.reader.parser, None);
        records.take_plain(|position, line| {
            plain = Some(Question { board: Ok(parser.board(position)), line: Some(line) });
            false
        });
        plain.map(Ok).or_else(|| {
            let record = records.next().transpose()?;
            Some(record.map(|record| Question { board: record.board(), line: Some(record.line) }))
        })
    }
}

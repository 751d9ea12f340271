//! Tells the kind of a stream from its first lines, and waits for no more of them than it must.

use std::mem;

use crate::{
    Parser, Side,
    notation::{
        is_prose, literal, looks,
        named::{Named, cells},
    },
};

use super::{
    Kind, ReadError, Request, Role, Text,
    fields::splits,
    grids::{self, Grids, ends_paragraph},
    header::{self, Header, HeaderSearch, Step},
    lines::Lines,
    list::{self, Array},
    shapes::{is_empty_row, is_gap, is_rule},
    table::Table,
};

/// The most lines with content that are read before deciding.
const MAX_LINES: usize = 72;

pub enum Layout {
    Lines(Lines),
    Table(Box<Table>),
    Grids(Grids),
}

impl Layout {
    const LINES: Self = Self::Lines(Lines { skips_empty_rows: false });
    const GRIDS: Self = Self::Grids(Grids::NEW);

    fn table(header: Header) -> Self {
        Self::Table(Box::new(Table::new(header)))
    }
}

pub fn layout(text: &mut Text, request: &Request) -> Result<Layout, ReadError> {
    match request.kind {
        Some(Kind::Lines) => return Ok(Layout::LINES),
        Some(Kind::Grids) => return Ok(Layout::GRIDS),
        _ => {}
    }
    let mut headers = HeaderSearch::default();
    let mut earlier: Vec<String> = Vec::new();
    let mut paragraph = String::new();
    let mut ahead = 0;
    for number in text.line.. {
        let Some(peeked) = text.peek(ahead)? else { break };
        let (line, end) = (peeked.text.to_owned(), peeked.end);
        let is_at_top = earlier.iter().all(|line| is_prose(line)) && !headers.is_promising(request);
        if is_at_top && matches!(list::classify(text, ahead, request)?, Array::List(_)) {
            return Ok(Layout::LINES);
        }
        ahead = end;

        if !ends_paragraph(&line, &paragraph) {
            paragraph.extend([&line, "\n"]);
        } else if is_grid(&mem::take(&mut paragraph), request) {
            return Ok(Layout::GRIDS);
        }
        let layout = match headers.consider(&line, number, request) {
            Step::Found(header) => Some(Layout::table(header)),
            Step::Used => None,
            Step::Unused => started_by(&line, &earlier, request),
        };
        if let Some(layout) = layout {
            return Ok(layout);
        }
        if !is_gap(&line) && !line.starts_with(['%', '@']) {
            earlier.push(line);
        }
        if earlier.len() == MAX_LINES {
            if grids::stride(&paragraph, &request.parser).is_none() {
                paragraph.clear();
            }
            break;
        }
    }

    let is_binary = earlier.iter().any(|line| line.contains('\0'));
    if is_binary && !earlier.iter().any(|line| looks::like_position(line)) {
        return Err(ReadError::new(&text.path, "it is not a text file; save it as CSV or JSON"));
    }
    if is_grid(&paragraph, request) {
        return Ok(Layout::GRIDS);
    }
    Ok(headers.conclude(earlier.len(), request).map_or(Layout::LINES, Layout::table))
}

/// The layout that starts with a line that is no header, if the line shows one.
fn started_by(line: &str, earlier: &[String], request: &Request) -> Option<Layout> {
    let is_first = earlier.is_empty();
    if is_gap(line) || (is_empty_row(line) && !is_first) {
        return None;
    }
    if is_first && line.trim() == "{" {
        return Some(Layout::GRIDS);
    }
    let value = literal::without_assignment(line);
    if looks::like_literal(value)
        && literal::starts_object(value)
        && value.contains('}')
        && (is_first || request.needs_fields())
    {
        return Some(Layout::LINES);
    }

    let splits = splits(line, !request.columns.is_empty());
    if request.wanted == Role::Moves || !request.columns.is_empty() {
        return match splits.first() {
            Some(split) if header::is_title(split, request) => None,
            Some(split) if request.needs_table() => {
                Some(Layout::table(Header::none(split.delimiter)))
            }
            _ => Some(Layout::LINES),
        };
    }
    let with_cells = splits.iter().find(|split| {
        cells::find(Named { names: &[], values: &split.fields.values() }, &request.parser).is_some()
    });
    let is_position = !request.needs_table() && request.parser.read(line).is_ok();
    if is_position && is_first {
        let has_blanks = line.split([',', ';', '\t']).any(|field| field.trim().is_empty());
        Some(Layout::Lines(Lines { skips_empty_rows: with_cells.is_some() && !has_blanks }))
    } else if is_position && !is_rule(line) && !earlier.iter().any(|line| opens_grid(line)) {
        Some(Layout::LINES)
    } else {
        with_cells
            .filter(|_| !is_position)
            .map(|split| Layout::table(Header::none(split.delimiter)))
    }
}

/// Under a lone bracket, a roof of underscores, a frame or numbers for columns, a line that reads as a position may be one row.
fn opens_grid(line: &str) -> bool {
    matches!(line.trim(), "{" | "[")
        || line.chars().all(|c| matches!(c, '_' | ' '))
        || line.split_whitespace().skip_while(|&word| word != "1").take(3).eq(["1", "2", "3"])
        || line.trim_start().starts_with(['+', '┌', '╔'])
}

/// Whether a paragraph is one board, even a bad one. Several bad lines are not: each costs its own answer.
fn is_grid(paragraph: &str, request: &Request) -> bool {
    let lines: Vec<&str> = paragraph.lines().filter(|line| !is_prose(line)).collect();
    if lines.len() < 2 || request.needs_table() || request.needs_fields() {
        return false;
    }
    let rows = lines.iter().filter(|line| !is_rule(line) && looks::mostly_cells(line));
    let (short, long): (Vec<&str>, Vec<&str>) = rows.partition(|row| looks::short(row));
    // Given a starter, the parser does not ask what the prose says about the side.
    match request.parser.first(Side::X).read(paragraph) {
        Ok(_) => true,
        Err(error) if error.cause == crate::notation::cells::TOO_MANY => true,
        Err(_) if grids::stride(paragraph, &request.parser).is_some() => true,
        Err(_) => short.len() > 1 && long.len() <= 1,
    }
}

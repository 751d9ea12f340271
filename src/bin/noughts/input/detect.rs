//! Tells the kind of a stream from its first lines. It takes only titles and headers out of the stream.

use std::io::Write;

use noughts::Parser;

use super::{
    Kind, Layout, Line, Lines,
    columns::{self, POSITION_COLUMNS},
    ends_grid,
    fields::{DELIMITERS, Splitter},
    is_comment, is_empty_row, is_fence,
    table::Table,
};
use crate::exit::Failure;

/// The most that is read before deciding: lines with content, lines in all, and bytes.
const MAX_CONTENT_LINES: usize = 72;
const MAX_LINES: usize = 2000;
const MAX_BYTES: usize = 1 << 20;

pub fn layout(
    lines: &mut Lines,
    parser: &Parser,
    kind: Option<Kind>,
    out: &mut dyn Write,
) -> Result<Layout, Failure> {
    match kind {
        Some(Kind::Lines) => return Ok(Layout::Lines { in_columns: false }),
        Some(Kind::Grids) => return Ok(Layout::Grids { overflowed: false }),
        _ => {}
    }
    let mut detector = Detector {
        parser,
        must_be_table: kind == Some(Kind::Table),
        splitters: DELIMITERS.map(|delimiter| Splitter::new(delimiter, b'"')),
        seen: Vec::new(),
        header: None,
        attributes: Vec::new(),
    };
    let (mut layout, mut bytes) = (None, 0);
    while layout.is_none()
        && bytes < MAX_BYTES
        && detector.seen.len() < MAX_LINES
        && detector.content().count() < MAX_CONTENT_LINES
    {
        let Some(line) = lines.next(out)? else { break };
        bytes += line.text.len() + 1;
        let is_too_long = line.too_long;
        layout = detector.consider(line);
        if is_too_long {
            break;
        }
    }
    let layout = layout.unwrap_or_else(|| detector.conclude());
    lines.put_back(detector.seen);
    Ok(layout)
}

struct Header {
    /// Its place among the lines seen.
    at: usize,
    delimiter: u8,
    fields: Vec<String>,
    /// It says where the position is, so it needs no row to confirm it.
    is_certain: bool,
}

struct Detector<'a> {
    parser: &'a Parser,
    must_be_table: bool,
    splitters: [Splitter; 3],
    seen: Vec<Line>,
    header: Option<Header>,
    /// The columns that an ARFF file has declared.
    attributes: Vec<String>,
}

impl Detector<'_> {
    fn content(&self) -> impl Iterator<Item = &str> {
        self.seen
            .iter()
            .map(|line| line.text.as_str())
            .filter(|text| is_content(text) && !text.starts_with('%'))
    }

    fn consider(&mut self, line: Line) -> Option<Layout> {
        let text = line.text.clone();
        let is_first = self.content().next().is_none();
        let is_gap = text.is_empty() && !line.too_long;
        if self.seen.is_empty() && (is_gap || (is_comment(&text) && !text.starts_with("#,"))) {
            return None;
        }
        self.seen.push(line);
        if text.trim_start().starts_with(['@', '%']) {
            return self.arff(&text);
        }
        if let Some(header) = self.header_in(&text) {
            // Of two in a row, the first was a title.
            self.header = Some(header);
            return None;
        }
        let is_position = is_well_formed(&text, self.parser) && !self.must_be_table;
        if is_first && is_position {
            let has_blanks = text.split([',', ';', '\t']).any(|field| field.trim().is_empty());
            return Some(Layout::Lines {
                in_columns: self.row_delimiter(&text).is_some() && !has_blanks,
            });
        }
        if is_empty_row(&text) || !is_content(&text) {
            let is_over = self.header.is_none() && !self.must_be_table && self.first_block().1;
            return (is_over && self.content().any(could_be_position)).then(|| self.conclude());
        }
        if self.header.as_ref().is_some_and(|header| {
            header.is_certain
                || header.fields.len() <= text.split(char::from(header.delimiter)).count() + 1
        }) {
            return Some(self.conclude_with_header());
        }
        if is_position && !is_dashes(&text) && !self.content().any(opens_grid) {
            return Some(Layout::Lines { in_columns: false });
        }
        let delimiter = self.row_delimiter(&text)?;
        Some(self.table(delimiter, &[]))
    }

    /// Decides with no more lines to go on.
    fn conclude(&mut self) -> Layout {
        let is_alone = self.content().count() == 1;
        if self
            .header
            .as_ref()
            .is_some_and(|header| header.is_certain || is_alone || self.must_be_table)
        {
            return self.conclude_with_header();
        }
        if self.must_be_table {
            return self.table(b',', &[]);
        }
        let (block, _) = self.first_block();
        // A bad grid costs one answer, even with a caption, but each of several bad lines costs its own.
        let rows = || block.lines().filter(|row| !is_dashes(row) && could_be_position(row));
        let short_rows = rows().filter(|row| is_short(row)).count();
        let is_bad_grid = short_rows > 1 && short_rows + 1 >= rows().count();
        if is_bad_grid || (block.lines().count() > 1 && is_well_formed(&block, self.parser)) {
            Layout::Grids { overflowed: false }
        } else {
            Layout::Lines { in_columns: false }
        }
    }

    fn conclude_with_header(&mut self) -> Layout {
        let Some(Header { at, delimiter, fields, .. }) = self.header.take() else {
            return self.table(b',', &[]);
        };
        let rows = self.seen.split_off(at).into_iter().skip(1);
        self.seen.retain(|line| line.too_long || could_be_position(&line.text));
        self.seen.extend(rows);
        self.table(delimiter, &fields)
    }

    fn table(&self, delimiter: u8, header: &[String]) -> Layout {
        Layout::Table(Box::new(Table::new(
            Splitter::new(delimiter, b'"'),
            header,
            *self.parser,
            false,
        )))
    }

    /// The first lines that could be one grid, and whether they have ended.
    fn first_block(&self) -> (String, bool) {
        let mut block = String::new();
        for line in &self.seen {
            if !ends_grid(&line.text, &block) {
                block = block + &line.text + "\n";
            } else if !block.trim().is_empty() {
                return (block, true);
            }
        }
        (block, false)
    }

    fn arff(&mut self, text: &str) -> Option<Layout> {
        let mut words = text.split_whitespace().map(|word| word.trim_matches(['\'', '"']));
        match words.next()?.to_ascii_lowercase().as_str() {
            "@attribute" => self.attributes.extend(words.next().map(str::to_owned)),
            "@data" => {
                self.seen.clear();
                let table =
                    Table::new(Splitter::new(b',', b'\''), &self.attributes, *self.parser, true);
                return Some(Layout::Table(Box::new(table)));
            }
            _ => {}
        }
        None
    }

    /// The ways to split a line, the one with the most fields first.
    fn splits(&mut self, text: &str) -> Vec<(u8, Vec<String>)> {
        let is_literal = text.trim_start().starts_with(['{', '[']) || text.contains("\":");
        let splits = DELIMITERS.into_iter().zip(&mut self.splitters).filter(|_| !is_literal);
        let mut splits: Vec<_> =
            splits.map(|(delimiter, splitter)| (delimiter, splitter.split(text))).collect();
        splits.sort_by_key(|(_, fields)| std::cmp::Reverse(fields.len()));
        splits
    }

    fn header_in(&mut self, text: &str) -> Option<Header> {
        let (count, at, parser) =
            (columns::cell_count(self.parser), self.seen.len() - 1, self.parser);
        // Labels in order are a header only at the top; further down they are an empty board.
        let is_at_top = self.content().filter(|text| could_be_position(text)).count() <= 1;
        let mut splits = self.splits(text).into_iter();
        splits.find_map(|(delimiter, fields)| {
            let names_position = fields
                .iter()
                .any(|field| POSITION_COLUMNS.contains(&columns::column_name(field).as_str()));
            let has_marks = fields.iter().any(|field| {
                parser.parse_side(field).is_ok() && field.trim().parse::<i32>().is_err()
            });
            let is_certain = names_position
                || (is_at_top && !has_marks && columns::labelled_columns(&fields, count).is_some());
            let is_word =
                |field: &&String| field.contains(char::is_alphabetic) && !parser.is_cell(field);
            let words = fields.iter().filter(is_word).count();
            let is_words =
                fields.len() >= count && words * 2 > count && !has_marks && self.header.is_none();
            (is_certain || is_words).then_some(Header { at, delimiter, fields, is_certain })
        })
    }

    /// The delimiter that makes this line a row with a board's worth of cells.
    fn row_delimiter(&mut self, text: &str) -> Option<u8> {
        let mut splits = self.splits(text).into_iter();
        splits
            .find(|(_, fields)| columns::cell_columns(fields, &[], self.parser).is_some())
            .map(|split| split.0)
    }
}

fn is_content(text: &str) -> bool {
    !text.trim().is_empty() && !is_comment(text) && !is_fence(text)
}

/// Whether the text is a whole board, even one that breaks the rules.
fn is_well_formed(text: &str, parser: &Parser) -> bool {
    parser.parse(text).map_or_else(|error| error.illegal().is_some(), |_| true)
}

/// Under a lone bracket or a roof of underscores, a line that reads as a position may be one row.
fn opens_grid(text: &str) -> bool {
    matches!(text.trim(), "{" | "[") || text.chars().all(|c| matches!(c, '_' | ' '))
}

/// Too short for a position, even one with a cell or two dropped.
fn is_short(text: &str) -> bool {
    !text.contains('/') && symbols(text).count() < 7
}

/// Whether the text looks like one row of a drawn grid.
pub fn is_grid_row(text: &str) -> bool {
    let is_drawn =
        text.contains(['|', '│']) || (could_be_position(text) && text.trim().contains(' '));
    is_drawn && is_short(text)
}

/// A rule across a grid can look like the empty board.
fn is_dashes(text: &str) -> bool {
    text.contains(['-', '_'])
        && text.chars().all(|c| !c.is_alphanumeric() && !matches!(c, '/' | '.' | ','))
}

/// The characters that could be cells, or mistakes for them.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    let is_layout = |c: char| {
        c.is_whitespace() || "/|,;\"'[]()+\u{fe0f}".contains(c) || ('─'..='╿').contains(&c)
    };
    text.chars().filter(move |&c| !is_layout(c))
}

/// Whether the text is mostly cells. Such a line is never skipped as a title.
fn could_be_position(text: &str) -> bool {
    let is_cell =
        |c: &char| c.is_ascii_digit() || Parser::new().is_cell(c.encode_utf8(&mut [0; 4]));
    symbols(text).filter(is_cell).count() * 2 > symbols(text).count()
        || text.trim_start().starts_with(['{', '['])
}

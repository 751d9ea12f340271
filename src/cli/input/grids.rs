//! One record per paragraph that is not prose, together with the prose round it.

use super::{
    Record, Request, Text,
    shapes::{is_gap, is_labels, is_rule},
};
use crate::{
    Parser, Side,
    notation::{cells::TOO_MANY, is_prose, looks},
};

/// 16 rows with rules, labels and a caption take fewer lines than this.
const MAX_GRID_LINES: usize = 40;

#[derive(Default)]
pub struct Grids {
    /// How many paragraphs of prose stand above the first grid. Every later grid gets as many, and
    /// the others between two grids belong to the upper one.
    headings: Option<usize>,
    has_prose: bool,
    /// How many lines each grid has, within a run of them that has no gaps.
    stride: Option<usize>,
}

struct Paragraph {
    /// With an empty line for each gap above it.
    text: String,
    end: usize,
    is_prose: bool,
}

impl Grids {
    /// Consumes a grid or a gap, and says whether it is a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> bool {
        if text.peek(0).is_none_or(|line| ends_paragraph(line.text, "")) {
            text.take_line(&mut record.text);
            self.stride = None;
            return false;
        }
        let parser = &record.request.reader.parser;
        let mut paragraphs = match self.stride {
            Some(lines) => Vec::from_iter(paragraph(text, 0, lines)),
            None => up_to_grid(text, 0),
        };
        let end = |paragraphs: &[Paragraph]| paragraphs.last().map_or(0, |last| last.end);
        if self.stride.is_none() {
            self.stride = stride(&paragraphs[0].text, parser);
            if self.stride.is_some() {
                return false;
            }
            let headings = *self.headings.get_or_insert(paragraphs.len() - 1);
            // If nothing more has come, a program that asks one question at a time is waiting.
            if self.has_prose
                || headings > 0
                || !text.rest()[end(&paragraphs)..].lines().all(is_gap)
            {
                let mut below = up_to_grid(text, end(&paragraphs));
                self.has_prose |= below.len() > 1;
                if below.last().is_some_and(|last| !last.is_prose) {
                    below.truncate(below.len().saturating_sub(headings + 1));
                }
                paragraphs.extend(below);
            }
        }
        text.consume(end(&paragraphs));
        record.text.extend(paragraphs.into_iter().map(|paragraph| paragraph.text));
        !record.text.trim().is_empty() || parser.read(&record.text).is_ok()
    }
}

/// Whether a paragraph is a board, even a bad one. Several bad lines are not: each costs its own answer.
pub fn is_grid(paragraph: &str, request: &Request) -> bool {
    let lines = Vec::from_iter(paragraph.lines().filter(|line| !is_prose(line)));
    if request.needs_fields() || lines.len() < 2 {
        return !request.needs_fields() && lines.iter().any(|line| is_labels(line));
    }
    let rows = lines.iter().filter(|line| !is_rule(line) && looks::mostly_cells(line));
    let (short, long): (Vec<&str>, Vec<&str>) = rows.partition(|row| looks::short(row));
    // Given a starter, the parser does not ask what the prose says about the side.
    let read = request.reader.parser.first(Side::X).read(paragraph);
    read.map_or_else(|error| error.cause == TOO_MANY, |_| true)
        || stride(paragraph, &request.reader.parser).is_some()
        || (short.len() > 1 && long.len() <= 1)
}

/// How many lines each grid has, if the paragraph is several of the given size with no gaps.
pub fn stride(paragraph: &str, parser: &Parser) -> Option<usize> {
    let height = parser.size?.height();
    let lines: Vec<&str> = paragraph.lines().take_while(|line| !line.is_empty()).collect();
    // Given a starter, the parser does not ask what prose says about the side.
    let is_board = |lines: &[&str]| parser.first(Side::X).read(&lines.join("\n")).is_ok();
    if lines.len() < 2 * height || is_board(&lines) {
        return None;
    }
    let boards = |stride| lines.chunks_exact(stride).take(2).filter(|grid| is_board(grid)).count();
    // Bare rows leave no doubt where a grid ends, so one of those may be mistyped.
    let are_bare = lines.iter().take(2 * height).all(|line| line.len() == lines[0].len());
    (height..=MAX_GRID_LINES)
        .find(|&stride| boards(stride) == 2)
        .or((are_bare && lines.len().is_multiple_of(height) && boards(height) > 0)
            .then_some(height))
}

/// The paragraphs from `ahead` on, up to and including the first that is not prose.
fn up_to_grid(text: &mut Text, mut ahead: usize) -> Vec<Paragraph> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    while paragraphs.last().is_none_or(|last| last.is_prose)
        && let Some(next) = paragraph(text, ahead, usize::MAX)
    {
        ahead = next.end;
        paragraphs.push(next);
    }
    paragraphs
}

/// The next paragraph, or its first `most` lines. Labels of columns with a gap under them start a
/// grid that has a gap under every row.
fn paragraph(text: &mut Text, mut end: usize, mut most: usize) -> Option<Paragraph> {
    let (mut gaps, mut lines, mut labels) = (String::new(), String::new(), None);
    while let Some(line) = text.peek(end).filter(|_| most > 0) {
        let words = |text: &str| text.split_whitespace().count();
        match ends_paragraph(line.text, &lines) {
            true if lines.is_empty() => gaps.push('\n'),
            true if labels.is_some() || (is_labels(&lines) && lines.lines().count() == 1) => {
                labels.get_or_insert(words(&lines));
                lines.push('\n');
            }
            false if labels.is_none_or(|it| words(line.text) > it && !is_prose(line.text)) => {
                lines.extend([line.text, "\n"]);
                // `jq` prints objects with no blank line between them.
                most = if line.text == "}" { 0 } else { most - 1 };
            }
            // Left alone, a gap of spaces could pass for the next grid's first row.
            true if !line.text.is_empty() && line.text.trim().is_empty() => {
                lines.push('\n');
                most = 0;
            }
            _ => break,
        }
        end = line.end;
    }
    let is_prose = lines.trim_end().lines().all(is_prose) && !lines.trim().is_empty();
    (!lines.is_empty()).then(|| Paragraph { text: gaps + &lines, end, is_prose })
}

/// Whether `line` ends a paragraph. Spaces alone do, unless they could be its next row.
pub fn ends_paragraph(line: &str, paragraph: &str) -> bool {
    let is_packed_row =
        |row: &str| row.len() == line.len() && row.chars().all(|c| " XOxo".contains(c));
    let could_be_row = line.starts_with(char::is_whitespace)
        && line.trim().is_empty()
        && paragraph.lines().next_back().is_none_or(is_packed_row);
    is_gap(line) && !could_be_row
}

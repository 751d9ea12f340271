//! One record per paragraph that is not prose, together with the prose round it.

use super::{
    Record, Request, Text,
    shapes::{is_gap, is_labels, is_rule},
    text::WINDOW,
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
    /// The rest of an overlong grid is still to be skipped.
    overflowed: bool,
    /// How many lines each grid has, within a run of them that has no gaps.
    stride: Option<usize>,
}

struct Paragraph {
    /// With an empty line for each gap above it, and one for the gap that ends it.
    text: String,
    end: usize,
    is_prose: bool,
}

impl Grids {
    /// Consumes a grid or a gap, and says whether it is a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> bool {
        let Some(first) = text.peek(0) else { return false };
        self.overflowed &= !is_gap(first.text);
        if self.overflowed || ends_paragraph(first.text, "") {
            text.skip_line();
            self.stride = None;
            return false;
        }
        if let Some(stride) = self.stride {
            return read_lines(stride, text, record);
        }

        let mut paragraphs = up_to_grid(text, 0);
        self.stride = stride(&paragraphs[0].text, &record.request.parser);
        if self.stride.is_some() {
            return false;
        }
        let headings = *self.headings.get_or_insert(paragraphs.len() - 1);
        let end = |paragraphs: &[Paragraph]| paragraphs.last().map_or(0, |last| last.end);
        // If nothing more has come, a program that asks one question at a time is waiting for its answer.
        if self.has_prose || headings > 0 || !text.rest()[end(&paragraphs)..].lines().all(is_gap) {
            let mut below = up_to_grid(text, end(&paragraphs));
            self.has_prose |= below.len() > 1;
            if below.last().is_some_and(|last| !last.is_prose) {
                below.truncate(below.len().saturating_sub(headings + 1));
            }
            paragraphs.extend(below);
        }

        self.overflowed = end(&paragraphs) > WINDOW;
        text.consume_lines(end(&paragraphs));
        record.text = paragraphs.into_iter().map(|paragraph| paragraph.text).collect();
        !record.text.trim().is_empty() || record.request.parser.read(&record.text).is_ok()
    }
}

/// Whether a paragraph is a board, even a bad one. Several bad lines are not: each costs its own answer.
pub fn is_grid(paragraph: &str, request: &Request) -> bool {
    let lines = Vec::from_iter(paragraph.lines().filter(|line| !is_prose(line)));
    if request.needs_table() || request.needs_fields() || lines.len() < 2 {
        return !request.needs_fields() && is_labels_alone(paragraph);
    }
    let rows = lines.iter().filter(|line| !is_rule(line) && looks::mostly_cells(line));
    let (short, long): (Vec<&str>, Vec<&str>) = rows.partition(|row| looks::short(row));
    // Given a starter, the parser does not ask what the prose says about the side.
    match request.parser.first(Side::X).read(paragraph) {
        Ok(_) => true,
        Err(error) if error.cause == TOO_MANY => true,
        Err(_) => {
            stride(paragraph, &request.parser).is_some() || (short.len() > 1 && long.len() <= 1)
        }
    }
}

/// The labels of columns with a gap under them start a grid that has a gap under every row.
fn is_labels_alone(paragraph: &str) -> bool {
    paragraph.lines().count() == 1 && is_labels(paragraph)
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

/// Consumes a grid of so many lines, or as many as there are before a gap.
fn read_lines(count: usize, text: &mut Text, record: &mut Record) -> bool {
    record.text.clear();
    let mut end = 0;
    for _ in 0..count {
        let line = text.peek(end).filter(|line| !ends_paragraph(line.text, &record.text));
        let Some(line) = line else { break };
        record.text.extend([line.text, "\n"]);
        end = line.end;
    }
    text.consume_lines(end);
    true
}

/// The paragraphs from `ahead` on, up to and including the first that is not prose.
fn up_to_grid(text: &mut Text, mut ahead: usize) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    while let Some(paragraph) = paragraph(text, ahead) {
        ahead = paragraph.end;
        let is_grid = !paragraph.is_prose;
        paragraphs.push(paragraph);
        if is_grid {
            break;
        }
    }
    paragraphs
}

fn paragraph(text: &mut Text, mut end: usize) -> Option<Paragraph> {
    let mut gaps = String::new();
    let mut lines = String::new();
    while let Some(line) = text.peek(end) {
        end = line.end;
        match ends_paragraph(line.text, &lines) {
            true if lines.is_empty() => gaps.push('\n'),
            true => break,
            false => lines.extend([line.text, "\n"]),
        }
        // `jq` prints objects with no blank line between them.
        if line.text == "}" {
            break;
        }
    }
    if is_labels_alone(&lines) {
        let labels = lines.split_whitespace().count();
        let is_row = |line: &str| line.split_whitespace().count() > labels && !is_prose(line);
        lines.push('\n');
        while let Some(line) =
            text.peek(end).filter(|it| is_row(it.text) || it.text.trim().is_empty())
        {
            lines.extend([line.text, "\n"]);
            end = line.end;
        }
    }
    let is_prose = lines.lines().all(is_prose);
    (!lines.is_empty()).then(|| Paragraph { text: gaps + &lines + "\n", end, is_prose })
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

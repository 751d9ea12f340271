//! One record per paragraph that is not prose, together with the prose round it.

use std::mem;

use noughts::Parser;

use super::{Record, Text, shapes::is_gap, text::WINDOW};
use crate::exit::Failure;

#[derive(Default)]
pub struct Grids {
    /// How many paragraphs of prose stand above the first grid. Every later grid gets as many, and
    /// the others between two grids belong to the upper one.
    headings: Option<usize>,
    has_prose: bool,
    /// The rest of an overlong grid is still to be skipped.
    overflowed: bool,
}

struct Paragraph {
    /// With an empty line for each gap above it, and one for the gap that ends it.
    text: String,
    end: usize,
    is_prose: bool,
}

impl Grids {
    /// Reads the grid that starts here, and says whether one does.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> Result<bool, Failure> {
        let mut ahead = 0;
        let first = text.peek(&mut ahead)?.unwrap_or_default();
        self.overflowed &= !is_gap(first);
        if self.overflowed || ends_paragraph(first, "") {
            text.consume_lines(ahead);
            return Ok(false);
        }

        let mut paragraphs = up_to_grid(text, 0)?;
        let headings = *self.headings.get_or_insert(paragraphs.len() - 1);
        let end = |paragraphs: &[Paragraph]| paragraphs.last().map_or(0, |last| last.end);
        // If nothing more has come, a program that asks one question at a time is waiting for its answer.
        if self.has_prose || headings > 0 || !text.rest()[end(&paragraphs)..].lines().all(is_gap) {
            let mut below = up_to_grid(text, end(&paragraphs))?;
            self.has_prose |= below.len() > 1;
            if below.last().is_some_and(|last| !last.is_prose) {
                below.truncate(below.len().saturating_sub(headings + 1));
            }
            paragraphs.extend(below);
        }

        self.overflowed = end(&paragraphs) > WINDOW;
        text.consume_lines(end(&paragraphs));
        record.text = paragraphs.into_iter().map(|paragraph| paragraph.text).collect();
        Ok(!record.text.trim().is_empty() || record.parser.read(&record.text).is_ok())
    }
}

/// The paragraphs from `ahead` on, up to and including the first that is not prose.
fn up_to_grid(text: &mut Text, mut ahead: usize) -> Result<Vec<Paragraph>, Failure> {
    let (mut paragraphs, mut gaps, mut lines) = (Vec::new(), String::new(), String::new());
    loop {
        let line = text.peek(&mut ahead)?;
        let inside = line.filter(|line| !ends_paragraph(line, &lines));
        lines.extend(inside.into_iter().flat_map(|line| [line, "\n"]));
        // `jq` prints objects with no blank line between them.
        if inside.is_some_and(|line| line != "}") {
            continue;
        }
        if !lines.is_empty() {
            let is_prose = lines.lines().all(Parser::is_prose);
            paragraphs.push(Paragraph {
                text: mem::take(&mut gaps) + &mem::take(&mut lines) + "\n",
                end: ahead,
                is_prose,
            });
        } else {
            gaps.push('\n');
        }
        if line.is_none() || paragraphs.last().is_some_and(|last| !last.is_prose) {
            return Ok(paragraphs);
        }
    }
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

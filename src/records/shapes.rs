//! What a line or a field looks like, before anything is known about the file.

use crate::Parser;

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// A line that only opens or closes a Markdown code block.
pub fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|language| language.chars().all(|c| c.is_ascii_alphabetic() && c != 'X'))
}

/// A blank line, a comment or a fence.
pub fn is_gap(line: &str) -> bool {
    line.trim().is_empty() || is_comment(line) || is_fence(line)
}

pub fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

/// A rule across a grid, which can look like the empty board.
pub fn is_rule(line: &str) -> bool {
    line.contains(['-', '_']) && !line.contains(|c: char| c.is_alphanumeric() || "/.,".contains(c))
}

/// Too short for a position, even one with a cell or two dropped.
pub fn is_short(text: &str) -> bool {
    !text.contains('/') && symbols(text).count() < 7
}

/// Such a line is never skipped as a title.
pub fn is_mostly_cells(text: &str) -> bool {
    let is_cell =
        |c: &char| c.is_ascii_digit() || Parser::new().is_cell(c.encode_utf8(&mut [0; 4]));
    symbols(text).filter(is_cell).count() * 2 > symbols(text).count()
        || text.trim_start().starts_with(['{', '['])
}

/// A position, perhaps a mistyped one.
pub fn looks_like_position(text: &str) -> bool {
    text == "empty" || (is_mostly_cells(text) && !is_short(text))
}

/// The characters that could be cells, or mistakes for them.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    let is_layout = |c: char| {
        c.is_whitespace() || "/|,;\"'[]()+\u{fe0f}".contains(c) || ('─'..='╿').contains(&c)
    };
    text.chars().filter(move |&c| !is_layout(c))
}

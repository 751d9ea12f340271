//! What a line or a field looks like, before anything is known about its file.

use super::symbol::Symbol;

/// Too short for a position, even one with a cell or two dropped.
pub fn short(text: &str) -> bool {
    !text.contains('/') && symbols(text).count() < 7
}

/// Such a line is never skipped as a title.
pub fn mostly_cells(text: &str) -> bool {
    let is_cell = |c: &char| Symbol::read(c.encode_utf8(&mut [0; 4])).is_some();
    symbols(text).filter(is_cell).count() * 2 > symbols(text).count() || like_literal(text)
}

/// An array or an object, or a line of one. Prose under a tag is not, nor is a table's row whose
/// first field has brackets, as in `[],x,o`.
pub fn like_literal(text: &str) -> bool {
    let text = text.trim_start();
    let is_first_field = |(inside, after): (&str, &str)| {
        let next = after.strip_prefix([',', ';', '\t']).map_or("", str::trim);
        !inside.contains(['[', '{', ',', ':']) && !next.is_empty() && !next.starts_with(['[', '{'])
    };
    text.strip_prefix(['{', '[']).is_some_and(|rest| {
        without_tags(text) == text && !rest.split_once([']', '}']).is_some_and(is_first_field)
    })
}

/// A position, perhaps a mistyped one.
pub fn like_position(text: &str) -> bool {
    text == "empty" || (mostly_cells(text) && !short(text))
}

/// `4` or `b2`.
pub fn like_move(text: &str) -> bool {
    text.trim().len() <= 2 && text.trim().ends_with(|c: char| c.is_ascii_digit())
}

/// The line without the tags that a log puts before its words, as in `[12:00] [turn 3] Your move`.
pub fn without_tags(line: &str) -> &str {
    let is_tag = |&(inside, _): &(&str, &str)| {
        let cells = inside.split_whitespace().filter(|word| Symbol::read(word).is_some()).count();
        let is_row = (cells > 1 && cells * 2 > inside.split_whitespace().count())
            || inside.chars().all(|c| "XOxo.-_ ".contains(c));
        !is_row && !inside.contains(['[', '{', ',', '"', '\''])
    };
    let line = line.trim_start();
    let mut rest = line;
    while let Some((_, after)) =
        rest.strip_prefix('[').and_then(|inside| inside.split_once(']')).filter(is_tag)
    {
        rest = after.trim_start();
    }
    if rest.starts_with(char::is_alphabetic) { rest } else { line }
}

/// The characters that could be cells, or mistakes for them.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    let is_layout = |c: char| {
        c.is_whitespace() || "/|,;\"'[]()+\u{fe0f}".contains(c) || ('─'..='╿').contains(&c)
    };
    text.chars().filter(move |&c| !is_layout(c))
}

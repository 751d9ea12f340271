//! The lines of a file that hold no position.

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

/// Under a lone bracket, a roof of underscores, a frame or the labels of columns, a line that reads
/// as a position may be one row.
pub fn opens_grid(line: &str) -> bool {
    matches!(line.trim(), "{" | "[")
        || line.chars().all(|c| matches!(c, '_' | ' '))
        || line.trim_start().starts_with(['+', '┌', '╔'])
        || is_labels(line)
}

/// `0 1 2`, `1 2 3` or `a b c`, and so on.
pub fn is_labels(line: &str) -> bool {
    let words = Vec::from_iter(line.split_whitespace().take(4));
    words.windows(3).any(|it| {
        matches!(it, ["0", "1", "2"] | ["1", "2", "3"] | ["a", "b", "c"] | ["A", "B", "C"])
    })
}

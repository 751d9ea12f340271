//! A game is a tree in round brackets. `;` starts a node, whose properties are `NAME[value][value]`.
//!
//! The crate `sgf-parse` knows the points of Go alone, and does not say where a fault is.

use crate::notation::{Cause, Fault, literal::split_at_unescaped};

/// What follows `(;`, if the text starts so.
pub fn first_node(text: &str) -> Option<&str> {
    Some(text.strip_prefix('(')?.trim_start().strip_prefix(';')?.trim_start())
}

/// Whether the text starts a game and no variation, which these properties cannot be in.
pub fn starts_game(text: &str) -> bool {
    let root_only = ["FF[", "GM[", "SZ[", "CA[", "AP[", "ST["];
    first_node(text).is_some_and(|node| root_only.iter().any(|name| node.starts_with(name)))
}

/// The length of the tree that starts the text, if it is closed.
pub fn tree_length(text: &str) -> Option<usize> {
    let (mut rest, mut depth) = (first_node(text)?, 1);
    while depth > 0 {
        rest = &rest[rest.find(['(', ')', '['])?..];
        match rest.as_bytes()[0] {
            b'(' => (rest, depth) = (&rest[1..], depth + 1),
            b')' => (rest, depth) = (&rest[1..], depth - 1),
            _ => rest = split_value(rest)?.1,
        }
    }
    Some(text.len() - rest.len())
}

/// Each value of the main line, with its property's name. The main line takes the first variation
/// at every fork, so it is all that comes before the first closing bracket.
pub fn main_line(tree: &str) -> Result<Vec<(&str, &str)>, Fault> {
    if tree_length(tree).is_none() {
        return Err(Cause::Says("this game is cut short: a bracket is not closed").at(tree));
    }
    let (mut rest, mut name, mut values) = (tree, "", Vec::new());
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '(' | ';'));
        if rest.starts_with(')') {
            return Ok(values);
        }
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_uppercase());
        if after_name.len() < rest.len() {
            name = &rest[..rest.len() - after_name.len()];
        }
        let (value, after) = split_value(after_name.trim_start())
            .ok_or(Cause::about(rest, "is not a property such as B[hh]").at(rest))?;
        values.push((name, value));
        rest = after;
    }
}

/// The inside of the square brackets that start the text, and what follows them.
fn split_value(text: &str) -> Option<(&str, &str)> {
    split_at_unescaped(text.strip_prefix('[')?, ']')
}

/// A value as one line of text.
pub fn unescaped(value: &str) -> String {
    let (mut text, mut chars) = (String::new(), value.chars());
    while let Some(c) = chars.next() {
        // After a backslash, a line break is none.
        let c = if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) };
        text.extend(c.map(|c| if c.is_control() { ' ' } else { c }));
    }
    text
}

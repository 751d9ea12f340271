//! Splits moves into words, and drops the punctuation and the numbering around them.

use core::iter;

const OPENING_BRACKETS: [char; 3] = ['(', '[', '{'];
const CLOSING_BRACKETS: [char; 3] = [')', ']', '}'];
/// With Markdown's marks for code and for emphasis.
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '`', '*'];

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The offset of `text` in the list.
    pub start: usize,
    /// The punctuation between the previous word and this one.
    gap: &'a str,
    /// It numbers a move, as in `1.` or `1)`, if the list is a numbered one.
    is_counter: bool,
}

impl Word<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// Whether this word and the next could be a row and its column.
    pub fn pairs_with(self, next: &Self) -> bool {
        number(self.text).and(number(next.text)).is_some() && !next.gap.contains(CLOSING_BRACKETS)
    }
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';')
        || OPENING_BRACKETS.contains(&c)
        || CLOSING_BRACKETS.contains(&c)
        || QUOTES.contains(&c)
}

fn without_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// The text after the name that it starts with.
fn after_name(text: &str) -> Option<&str> {
    let row = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    Some(without_digits(row)).filter(|rest| rest.len() < row.len())
}

/// The words of a list. Names that are joined, as in `h8i9`, `h8_i9` and `1.h8`, come apart.
pub fn words(list: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let (mut offset, mut is_in_brackets) = (0, false);
    iter::from_fn(move || {
        let rest = &list[offset..];
        let unjoined = rest.strip_prefix(['_', '-']).filter(|_| offset > 0).unwrap_or(rest);
        let from_word = unjoined.trim_start_matches(is_punctuation);
        let gap = &rest[..rest.len() - from_word.len()];
        is_in_brackets = gap.rfind(OPENING_BRACKETS) > gap.rfind(CLOSING_BRACKETS)
            || (is_in_brackets && !gap.contains(CLOSING_BRACKETS));

        let mark = Some(without_digits(from_word)).filter(|mark| mark.len() < from_word.len());
        let after_dot = mark.and_then(|mark| mark.strip_prefix('.'));
        let joined = after_name(from_word)
            .or(after_dot)
            .filter(|next| after_name(next.strip_prefix(['_', '-']).unwrap_or(next)).is_some());
        let after = joined.unwrap_or_else(|| from_word.trim_start_matches(|c| !is_punctuation(c)));
        let text = &from_word[..from_word.len() - after.len()];
        let is_counter = after_dot.is_some_and(|rest| rest.len() == after.len())
            || (mark.is_some_and(|mark| mark.starts_with(')')) && !is_in_brackets);

        let word = Word { text, start: offset + gap.len(), gap, is_counter };
        offset = word.end();
        let is_final_stop = text == "." && after.chars().all(is_punctuation);
        (!text.is_empty() && !is_final_stop).then_some(word)
    })
}

/// The words of a list, without the numbers of `1. h8 i9 2. j10` or `1) 4 2) 0`.
pub fn moves(list: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let has_names = words(list).any(|word| after_name(word.text).is_some());
    let has_dot = |word: Word| word.text.ends_with('.');
    // NumPy's `[1. 4. 0.]` has a point after every word.
    let first = words(list).next().filter(|&first| {
        let counts = first.text == "1." && !words(list).all(has_dot);
        first.is_counter && (has_names || counts || !has_dot(first))
    });
    words(list).filter(move |&word| {
        let is_counter = word.is_counter && first.map(has_dot) == Some(has_dot(word));
        let ends_sentence = || !has_names && has_dot(word) && list[word.end()..].trim().is_empty();
        !is_counter || ends_sentence()
    })
}

/// Reads `4`, `4.`, `4.00` or `4.0.`. A negative or huge number reads as one that no board has.
pub fn number(word: &str) -> Option<u16> {
    let word = word.strip_suffix('.').unwrap_or(word);
    let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_whole = !digits.is_empty() && without_digits(digits).is_empty();
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
    (is_whole && is_zero).then(|| whole.parse().unwrap_or(u16::MAX))
}

/// The two numbers of `2-3`.
pub fn joined(word: &str) -> Option<(&str, &str)> {
    word.split_once('-').filter(|(row, column)| number(row).and(number(column)).is_some())
}

/// Whether the list is numbers that its punctuation groups in twos: `2,3 4,1`, `[[1, 2]]` or `2-3`.
pub fn are_numbers_in_pairs(list: &str) -> bool {
    let words = moves(list);
    if words.clone().next().is_some_and(|word| joined(word.text).is_some()) {
        return true;
    }
    let gaps = words.clone().skip(1).map(|word| word.gap);
    let is_grouped = match words.clone().count() {
        ..2 => false,
        2 => list.matches(OPENING_BRACKETS).count() > 1,
        _ => gaps.clone().zip(gaps.skip(1)).all(|(gap, next)| gap != next),
    };
    is_grouped && words.clone().all(|word| number(word.text).is_some())
}

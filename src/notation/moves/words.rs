//! Splits moves into words, and drops the punctuation around them.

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

pub fn words(list: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let mut offset = 0;
    core::iter::from_fn(move || {
        let start = offset + list[offset..].find(|c| !is_punctuation(c))?;
        let text = list[start..].split(is_punctuation).next()?;
        let word = Word { text, start, gap: &list[offset..start] };
        offset = word.end();
        let is_final_stop = text == "." && list[offset..].chars().all(is_punctuation);
        (!is_final_stop).then_some(word)
    })
}

/// Reads `4`, `4.`, `4.00` or `4.0.`. A negative or huge number reads as one that no board has.
pub fn number(word: &str) -> Option<usize> {
    let word = word.strip_suffix('.').unwrap_or(word);
    let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
    (is_whole && is_zero).then(|| whole.parse().unwrap_or(usize::MAX))
}

/// The two numbers of `2-3`.
pub fn joined(word: &str) -> Option<(&str, &str)> {
    word.split_once('-').filter(|(row, column)| number(row).and(number(column)).is_some())
}

/// Whether the list starts as `1. b2 2. a1` does. NumPy's `[1. 4. 0.]` has a point after every word.
pub fn are_numbered(list: &str) -> bool {
    let mut words = words(list).map(|word| word.text);
    words.next() == Some("1.") && words.any(|word| !word.ends_with('.'))
}

/// Whether the list is numbers that its punctuation groups in twos: `2,3 4,1`, `[[1, 2]]` or `2-3`.
pub fn are_numbers_in_pairs(list: &str) -> bool {
    if words(list).next().is_some_and(|word| joined(word.text).is_some()) {
        return true;
    }
    let gaps = words(list).skip(1).map(|word| word.gap);
    let is_grouped = match words(list).count() {
        ..2 => false,
        2 => list.matches(OPENING_BRACKETS).count() > 1,
        _ => gaps.clone().zip(gaps.skip(1)).all(|(gap, next)| gap != next),
    };
    is_grouped && words(list).all(|word| number(word.text).is_some())
}

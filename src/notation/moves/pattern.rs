//! Finds the last match of a regular expression in linear time.

use std::{error::Error, fmt};

use regex_lite::{Captures, Regex};

#[derive(Clone, Debug)]
pub struct Pattern {
    single: Regex,
    /// Crosses a whole text, match by match. Its first group is left holding the last one.
    sweep: Regex,
}

impl Pattern {
    fn new(pattern: &str) -> Result<Self, regex_lite::Error> {
        let single = Regex::new(pattern)?;
        // `(?x)` and a line break add nothing to a pattern, but they end a comment in it.
        let sweep = Regex::new(&format!("\\A(?:({pattern}(?x)\n)|(?s:.))*\\z"))?;
        Ok(Self { single, sweep })
    }

    /// A pattern whose groups can be one move.
    pub fn of_move(source: &str, is_row_and_column: bool) -> Result<Self, PatternError> {
        let pattern = Self::new(source).map_err(|error| {
            PatternError(format!("--extract is not a regular expression: {error}"))
        })?;
        Err(PatternError(match pattern.single.captures_len() - 1 {
            2 if !is_row_and_column => "the two groups of --extract are a row and a column; \
                give --cells rowcol (from 1) or rowcol0 (from 0)"
                .into(),
            groups @ 3.. => format!(
                "--extract has {groups} groups, but takes one for the move or two for its row and \
                 column; write the others as (?:…)"
            ),
            _ => return Ok(pattern),
        }))
    }

    /// One search after another would take quadratic time: for `.*z|a`, each reads to the text's end.
    pub fn last_match<'a>(&self, text: &'a str) -> Option<Captures<'a>> {
        let last = self.sweep.captures(text)?.get(1);
        // The sweep passes over empty matches, and one at the very end may be the last.
        let at_end = || self.single.captures_at(text, text.len());
        match last {
            None => at_end(),
            Some(last) if last.end() < text.len() && at_end().is_some() => at_end(),
            // The sweep's other groups may hold parts of earlier matches.
            Some(last) => self.single.captures_at(text, last.start()),
        }
    }
}

/// Why a regular expression cannot [extract](crate::ReplyReader::extract) moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError(String);

impl PatternError {
    /// The message with your own words for the options `extract` and `cells`. `Display` uses the
    /// command line's flags.
    pub fn worded<W: fmt::Display>(&self, word_for: impl Fn(&'static str) -> W) -> String {
        let word = |option| word_for(option).to_string();
        self.0.replace("--extract", &word("extract")).replace("--cells", &word("cells"))
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for PatternError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_match_is_that_of_one_search_after_another() {
        let spans =
            |groups: Captures| Vec::from_iter(groups.iter().map(|it| it.map(|it| it.range())));
        let mut rng = fastrand::Rng::with_seed(1);
        for source in [
            r"\d+",
            r"\d*",
            r"(\d)?",
            r"<(.*?)>",
            r"(?s)<(.*)>",
            r".*z|(a)",
            r"(a)|(z)",
            r"(\d)\s*(\d)",
            r"\b(a\d)\b",
            r"(?m)^(\d)$",
            r"(\d)\s*$",
            r"(?i)Z ?(?<move>\d)",
            r"(?x) a (\d) # the move",
        ] {
            let pattern = Pattern::new(source).unwrap();
            for _ in 0..300 {
                let symbols = (0..rng.usize(..12))
                    .filter_map(|_| rng.choice("az12<> é\n".chars().collect::<Vec<_>>()));
                let text = String::from_iter(symbols);
                let expected = pattern.single.captures_iter(&text).last().map(spans);
                assert_eq!(pattern.last_match(&text).map(spans), expected, "{source} in {text:?}");
            }
        }
    }
}

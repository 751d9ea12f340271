//! Finds the last match of a regular expression in linear time.

use regex_lite::{Captures, Error, Regex};

#[derive(Clone, Debug)]
pub struct Pattern {
    single: Regex,
    /// Crosses a whole text, match by match. Its first group is left holding the last one.
    sweep: Regex,
}

impl Pattern {
    pub fn new(pattern: &str) -> Result<Self, Error> {
        let single = Regex::new(pattern)?;
        // `(?x)` and a line break add nothing to a pattern, but they end a comment in it.
        let sweep = Regex::new(&format!("\\A(?:({pattern}(?x)\n)|(?s:.))*\\z"))?;
        Ok(Self { single, sweep })
    }

    pub fn groups(&self) -> usize {
        self.single.captures_len() - 1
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

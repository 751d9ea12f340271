//! The syntax that JSON, Python, JavaScript, NumPy, C and Java literals share. No JSON crate reads
//! any but the first.

use alloc::{borrow::Cow, string::String, vec::Vec};

use super::{Cause, Fault};

const MAX_DEPTH: usize = 64;

pub struct Node<'a> {
    /// The node as it is written.
    pub source: &'a str,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    /// A string without its quotes, or a bare word.
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Object(Vec<(Cow<'a, str>, Node<'a>)>),
}

impl Node<'_> {
    /// As a table would hold it: a string without its quotes, nothing for a null, and any other
    /// value as it is written.
    pub fn field(&self) -> &str {
        match &self.value {
            _ if matches!(self.source, "null" | "None") => &self.source[..0],
            Value::Text(text) => text,
            _ => self.source,
        }
    }
}

/// Whether the text opens a list or an object.
pub fn starts(text: &str) -> bool {
    without_call(text.trim_start()).starts_with(['[', '(', '{'])
}

/// Whether the text opens an object. In C and Java, braces hold a list.
pub fn starts_object(text: &str) -> bool {
    let mut cursor = Cursor(text);
    let is_list = |cursor: &mut Cursor| {
        starts(cursor.0) || (cursor.text().is_ok() && (cursor.eat(',') || cursor.eat('}')))
    };
    cursor.eat('{') && (cursor.eat('}') || !is_list(&mut cursor))
}

/// The literal in a statement such as `let board = […];`, or else the text as it is.
pub fn without_assignment(text: &str) -> &str {
    let is_assignment = |&(target, value): &(&str, &str)| {
        target.trim_start().starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
            && !target.trim().contains(['\n', '\t', ',', '"', '\'', '(', '{'])
            && (starts(value) || value.trim_start().starts_with(['"', '\'']))
    };
    match text.split_once('=').filter(is_assignment) {
        Some((_, value)) => value.trim().trim_end_matches(';'),
        None if starts(text) => text.trim_end().strip_suffix(';').unwrap_or(text),
        None => text,
    }
}

/// Skips the name in `np.array(…)` or `tensor(…)`.
fn without_call(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
    if rest.starts_with("([") { rest } else { text }
}

/// Reads every value in the text.
pub fn parse(text: &str) -> Result<Vec<Node<'_>>, Fault> {
    Cursor(text).items(None, 0)
}

struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn eat(&mut self, wanted: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(wanted).map(|rest| self.0 = rest).is_some()
    }

    fn closes(&mut self, close: Option<char>) -> Result<bool, Fault> {
        self.0 = self.0.trim_start();
        match close {
            None => Ok(self.0.is_empty()),
            Some(_) if self.0.is_empty() => {
                Err(Cause::Says("expected a closing bracket").at(self.0))
            }
            Some(close) => Ok(self.eat(close)),
        }
    }

    /// Values up to `close`, with commas or spaces between them.
    fn items(&mut self, close: Option<char>, depth: usize) -> Result<Vec<Node<'a>>, Fault> {
        let mut items = Vec::new();
        while !self.closes(close)? {
            let item = self.value(depth)?;
            if self.eat('=') {
                // An argument such as `dtype=int8`.
                self.value(depth)?;
            } else {
                items.push(item);
            }
            self.eat(',');
        }
        Ok(items)
    }

    fn value(&mut self, depth: usize) -> Result<Node<'a>, Fault> {
        self.0 = without_call(self.0.trim_start());
        let source = self.0;
        if source.starts_with(['[', '(', '{']) && depth == MAX_DEPTH {
            return Err(Cause::Says("brackets are nested over the limit of 64 deep").at(source));
        }
        let value = if self.eat('[') {
            Value::List(self.items(Some(']'), depth + 1)?)
        } else if self.eat('(') {
            Value::List(self.items(Some(')'), depth + 1)?)
        } else if self.eat('{') {
            match starts_object(source) {
                true => Value::Object(self.entries(depth + 1)?),
                false => Value::List(self.items(Some('}'), depth + 1)?),
            }
        } else {
            let mut text = self.text()?;
            // NumPy prints a scalar as `np.int64(1)`.
            if text.starts_with("np.") && self.eat('(') {
                text = self.text()?;
                self.eat(')');
            }
            Value::Text(text)
        };
        Ok(Node { source: &source[..source.len() - self.0.len()], value })
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<(Cow<'a, str>, Node<'a>)>, Fault> {
        let mut entries = Vec::new();
        while !self.closes(Some('}'))? {
            let key = self.text()?;
            if !self.eat(':') {
                return Err(Cause::Says("expected a colon after the key").at(self.0));
            }
            entries.push((key, self.value(depth)?));
            self.eat(',');
        }
        Ok(entries)
    }

    fn text(&mut self) -> Result<Cow<'a, str>, Fault> {
        if let Some(quote) = ['"', '\''].into_iter().find(|&quote| self.eat(quote)) {
            return self.string(quote);
        }
        let ends_word = |c: char| c.is_whitespace() || ",:=[](){}".contains(c);
        let (word, rest) = self.0.split_at(self.0.find(ends_word).unwrap_or(self.0.len()));
        if word.is_empty() && !rest.starts_with(',') {
            return Err(Cause::Says("expected a value").at(rest));
        }
        self.0 = rest;
        Ok(word.into())
    }

    fn string(&mut self, quote: char) -> Result<Cow<'a, str>, Fault> {
        let unclosed = Cause::Says("expected a closing quote").at(self.0);
        let inside;
        (inside, self.0) = split_at_unescaped(self.0, quote).ok_or(unclosed)?;
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        unescape(inside).map(Cow::Owned).ok_or(Cause::Says("expected a valid escape").at(inside))
    }
}

/// The text before and after the first `close` that no backslash escapes.
pub fn split_at_unescaped(text: &str, close: char) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    text.split_once(|c| {
        let ends = c == close && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    })
}

fn unescape(mut text: &str) -> Option<String> {
    // UTF-16, because JSON writes an emoji as two escapes.
    let mut units = Vec::new();
    while let Some((before, escape)) = text.split_once('\\') {
        units.extend(before.encode_utf16());
        let (letter, rest) = escape.split_at(escape.chars().next()?.len_utf8());
        let (digits, rest) = rest.split_at_checked(if letter == "u" { 4 } else { 0 })?;
        match letter {
            "u" => units.push(u16::from_str_radix(digits, 16).ok()?),
            "n" => units.push(b'\n'.into()),
            "r" => units.push(b'\r'.into()),
            "t" => units.push(b'\t'.into()),
            "\"" | "'" | "/" | "\\" => units.extend(letter.encode_utf16()),
            // Kept as written, so that a control character's `\b` is never the empty symbol `b`.
            _ => units.extend("\\".encode_utf16().chain(letter.encode_utf16())),
        }
        text = rest;
    }
    units.extend(text.encode_utf16());
    // A log that cuts a reply short can leave half of an emoji.
    Some(String::from_utf16_lossy(&units))
}

/// The one object that the text is, if it starts one.
pub fn object(text: &str) -> Option<Result<Node<'_>, Fault>> {
    let mut cursor = Cursor(Some(without_assignment(text)).filter(|it| starts_object(it))?);
    Some(cursor.value(0).and_then(
        |object| match cursor.0.trim_matches([' ', '\t', '\r', '\n', ',']) {
            "" => Ok(object),
            rest => Err(Cause::Says("expected one object, and nothing after it").at(rest)),
        },
    ))
}

//! Splits a row of a table, or a JSON object, into fields.

use std::{borrow::Cow, cmp::Reverse, ops::Range};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::{
    ParseError,
    notation::{
        Cause,
        literal::{self, Node, Value},
        looks,
    },
};

#[derive(Default)]
pub struct Fields {
    /// All the fields, without their quotes. A line break follows each.
    text: String,
    /// Where each is in `text`, and where it starts in the record as written.
    spans: Vec<(Range<usize>, usize)>,
}

impl Fields {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A field past the end is empty.
    pub fn get(&self, at: usize) -> &str {
        self.spans.get(at).map_or("", |(range, _)| &self.text[range.clone()])
    }

    pub fn start(&self, at: usize) -> usize {
        self.spans.get(at).map_or(0, |&(_, start)| start)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|at| self.get(at))
    }

    pub fn values(&self) -> Vec<&str> {
        self.iter().collect()
    }

    pub fn to_names(&self) -> Vec<String> {
        self.iter().map(|field| field.trim().to_owned()).collect()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    pub fn push(&mut self, field: &str, start: usize) {
        self.spans.push((self.text.len()..self.text.len() + field.len(), start));
        self.text.extend([field, "\n"]);
    }

    /// Takes the values of the one object that `text` is, and returns its keys.
    pub fn split_object(&mut self, text: &str) -> Result<Vec<String>, ParseError> {
        let nodes = literal::parse(literal::without_assignment(text));
        let nodes = nodes.map_err(|fault| fault.locate(text))?;
        let [Node { value: Value::Object(entries), .. }] = &nodes[..] else {
            let rest = nodes.get(1).map_or(text, |node| node.source);
            return Err(Cause::Says("expected one object, and nothing after it")
                .at(rest)
                .locate(text));
        };
        for (_, node) in entries {
            let quote = usize::from(node.source.starts_with(['"', '\'']));
            self.push(node.field(), node.source.as_ptr().addr() - text.as_ptr().addr() + quote);
        }
        Ok(entries.iter().map(|(key, _)| key.to_string()).collect())
    }
}

/// A string without its quotes, nothing for a null, and any other value as it is written.
pub fn json_text(value: &str) -> Cow<'_, str> {
    if literal::starts(value) {
        return value.into();
    }
    match literal::parse(value).as_deref() {
        Ok([node]) => node.field().to_owned().into(),
        _ => value.into(),
    }
}

/// A line as a row.
pub struct Split {
    pub delimiter: u8,
    pub fields: Fields,
}

/// The line split at whichever delimiter gives the most fields. Spaces count only if `at_spaces`,
/// and where nothing else does. A JSON value, or a line of one, is not split at all.
pub fn split(line: &str, at_spaces: bool) -> Option<Split> {
    if looks::like_literal(line) || line.replace("\"\"", "").contains("\":") {
        return None;
    }
    let split = |delimiter| {
        let mut fields = Fields::default();
        Splitter::new(delimiter, b'"').split(&format!("{line}\n"), &mut fields);
        Split { delimiter, fields }
    };
    let best =
        [b',', b';', b'\t'].map(split).into_iter().min_by_key(|it| Reverse(it.fields.len()))?;
    let is_spaced = at_spaces && best.fields.len() == 1 && line.trim().contains(' ');
    Some(if is_spaced { split(b' ') } else { best })
}

pub struct Splitter {
    reader: Reader,
    delimiter: u8,
    quote: char,
    output: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8, quote: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).quote(quote).build();
        Self { reader, delimiter, quote: quote.into(), output: Vec::new() }
    }

    /// Splits a row that ends in a line break, and says whether all its quotes are closed.
    pub fn split(&mut self, row: &str, fields: &mut Fields) -> bool {
        fields.clear();
        self.reader.reset();
        self.output.resize(self.output.len().max(row.len()), 0);
        let mut start = 0;
        loop {
            let (result, read, written) =
                self.reader.read_field(&row.as_bytes()[start..], &mut self.output);
            let field = str::from_utf8(&self.output[..written]).expect("only ASCII was taken out");
            // A run of spaces is one delimiter.
            if self.delimiter != b' ' || read > 1 {
                let quote = usize::from(row[start..].starts_with(self.quote));
                fields.push(self.unquote_padded(field), start + quote);
            }
            start += read;
            if result != (ReadFieldResult::Field { record_end: false }) {
                return result == ReadFieldResult::Field { record_end: true };
            }
        }
    }

    /// `csv_core` sees no quote after a space, as in `a, "b"`, and only one of ARFF's two kinds.
    fn unquote_padded<'a>(&self, field: &'a str) -> &'a str {
        let inside = |quote| field.trim_ascii().strip_prefix(quote)?.strip_suffix(quote);
        inside(self.quote).or_else(|| inside('"')).unwrap_or(field)
    }
}

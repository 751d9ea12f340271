//! One record per element of a JSON array or a printed NumPy batch, of any length.
//!
//! `serde_json` reads neither NumPy nor past a bad element, so elements are cut out by their brackets.

use std::ops::Range;

use noughts::Parser;

use super::{
    Problem, Record, Request, Role, Text, fields::json_text, shapes::is_short, text::WINDOW,
};
use crate::exit::Failure;

/// No board has more rows than this.
const MAX_ROWS: usize = 16;

pub struct List {
    /// What ends the list: `]`, or `)` after `array([…], dtype=int8`.
    closer: char,
    elements: usize,
    is_cut_off: bool,
}

/// What an array in a stream is.
pub enum Array {
    /// One board or one game, or no array at all.
    Single,
    List,
    /// Its elements could be boards, or the rows of one.
    Either,
}

/// Finds the elements in a list's text, a byte at a time.
#[derive(Default)]
struct Scanner {
    depth: usize,
    quote: Option<u8>,
    is_escaped: bool,
    start: Option<usize>,
}

impl Scanner {
    /// Whether the element has ended before `byte`, or the list ends there.
    fn stops_at(&mut self, byte: u8, at: usize) -> bool {
        if let Some(quote) = self.quote {
            self.quote = (self.is_escaped || (byte != quote && byte != b'\n')).then_some(quote);
            self.is_escaped = byte == b'\\' && !self.is_escaped;
            return false;
        }
        match byte {
            b']' if self.depth == 0 => return true,
            b',' | b' ' | b'\t' | b'\n' => return self.depth == 0 && self.start.is_some(),
            b'"' | b'\'' => self.quote = Some(byte),
            b'[' | b'{' | b'(' => self.depth += 1,
            b']' | b'}' | b')' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.start.get_or_insert(at);
        false
    }

    /// The next element from `ahead` on, which is empty at the list's end. There is none if the
    /// input or the window ends first, and another call goes on from there.
    fn element(
        &mut self,
        text: &mut Text,
        mut ahead: usize,
    ) -> Result<Option<Range<usize>>, Failure> {
        loop {
            let mut bytes = text.rest().bytes().enumerate().skip(ahead);
            if let Some((end, _)) = bytes.find(|&(at, byte)| self.stops_at(byte, at)) {
                return Ok(Some(self.start.take().unwrap_or(end)..end));
            }
            ahead = text.rest().len();
            if ahead > WINDOW || !text.read_more()? {
                return Ok(None);
            }
        }
    }
}

/// Where the first element may start, if the text `start` bytes on opens an array.
fn opening(text: &Text, start: usize) -> Option<(usize, char)> {
    let rest = text.rest()[start..].trim_start_matches([' ', '\t', '\u{feff}']);
    let call =
        rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.').strip_prefix("([");
    let (inside, closer) = rest.strip_prefix('[').zip(Some(']')).or(call.zip(Some(')')))?;
    Some((text.rest().len() - inside.len(), closer))
}

/// Looks at as few elements as it can of the array that starts `start` bytes on.
pub fn classify(text: &mut Text, start: usize, request: &Request) -> Result<Array, Failure> {
    let Some((first, _)) = opening(text, start) else { return Ok(Array::Single) };
    let (mut ahead, mut count, mut positions, mut short) = (first, 0, 0, 0);
    while let Some(range) = Scanner::default().element(text, ahead)? {
        ahead = range.end;
        if range.is_empty() {
            let is_one_board = || request.parser.read(&text.rest()[first - 1..=ahead]).is_ok();
            return Ok(match positions {
                0 if count > 0 => Array::Single,
                _ if !is_one_board() => Array::List,
                _ if positions == count && count > 1 => Array::Either,
                _ => Array::Single,
            });
        }
        let element = json_text(&text.rest()[range]);
        let is_game = request.wanted == Role::Moves && element.matches(',').count() > 1;
        let has_rows =
            element.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with('['));
        let is_position =
            !request.parser.is_cell(&element) && request.parser.read(&element).is_ok();
        count += 1;
        positions += usize::from(is_position || has_rows);
        short += usize::from(is_short(&element) && element != "empty");
        if element.starts_with('{')
            || is_game
            || (positions > 0 && count > MAX_ROWS)
            || ahead > Parser::MAX_LEN + start
        {
            return Ok(Array::List);
        } else if positions == 0 && short > 1 {
            return Ok(Array::Single);
        }
    }
    let is_list = positions > 0 || text.rest()[first..].trim_start().starts_with('{');
    Ok(if is_list { Array::List } else { Array::Single })
}

/// Passes over an array that is [`Array::Either`], as one bad record.
pub fn refuse(list: Option<List>, text: &mut Text, record: &mut Record) -> Result<bool, Failure> {
    let line = record.line;
    if let Some(mut list) = list {
        while list.read(text, record)? {}
    }
    let cause = "the elements of this array could be boards, or the rows of one board; say which with --size";
    (record.line, record.element, record.fault) = (line, None, Some(Problem::new(cause)));
    Ok(true)
}

impl List {
    /// Consumes the opening bracket.
    pub fn open(text: &mut Text) -> Option<Self> {
        let (first, closer) = opening(text, 0)?;
        text.consume(first);
        Some(Self { closer, elements: 0, is_cut_off: false })
    }

    /// Reads the next element, and says whether there was one.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> Result<bool, Failure> {
        let (mut scanner, mut cause) = (Scanner::default(), None);
        record.line = text.line;
        let range = loop {
            match scanner.element(text, 0)? {
                Some(range) => break range,
                None if text.rest().len() > WINDOW => {
                    cause = Some("this element is over the limit of 1 MiB")
                }
                None if self.is_cut_off => return Ok(false),
                None => {
                    (cause, self.is_cut_off) = (Some("the input ends inside the array"), true);
                    break 0..text.rest().len();
                }
            }
            text.consume(text.rest().len());
            scanner.start = Some(0);
        };
        if range.is_empty() && cause.is_none() {
            let closer = text.rest()[range.end..].find(self.closer).unwrap_or(0);
            text.consume(range.end + closer + 1);
            return Ok(false);
        }
        text.consume(range.start);
        self.elements += 1;
        record.line = if cause.is_some() { record.line } else { text.line };
        record.text = json_text(&text.rest()[..range.len()]).into_owned();
        (record.element, record.fault) = (Some(self.elements), cause.map(Problem::new));
        text.consume(range.len());
        Ok(true)
    }
}

//! One record per element of a JSON array or a printed NumPy batch, of any length.
//!
//! `serde_json` reads neither NumPy nor past a bad element, so elements are cut out by their brackets.

use super::{Problem, Record, Request, Text, text::WINDOW};
use crate::{
    Parser,
    notation::{Key, literal, looks},
};

const SEPARATORS: [char; 4] = [',', ' ', '\t', '\n'];
/// No board has more rows than this.
const MAX_ROWS: usize = 16;
/// Boards could be the rows of one with more cells only if that one is square and legal.
const MAX_CELLS_IN_DOUBT: usize = 64;

pub struct List {
    /// What ends the list: `]`, or `)` after `array([…], dtype=int8`.
    closer: char,
    elements: usize,
    /// Where the last element was cut, if it outran the window.
    nesting: Nesting,
    pub has_ended: bool,
}

impl List {
    /// If an array of records starts so many bytes on, consumes its opening bracket.
    pub fn open(
        text: &mut Text,
        at: usize,
        request: &Request,
    ) -> Result<Option<Self>, &'static str> {
        let rest = text.rest()[at..].trim_start_matches([' ', '\t', '\u{feff}']);
        let call = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
        let Some(inside) = rest.strip_prefix('[').or(call.strip_prefix("([")) else {
            return Ok(None);
        };
        let closer = if rest.starts_with('[') { ']' } else { ')' };
        let inside = text.rest().len() - inside.len();
        Ok(holds_records(text, inside, request)?.then(|| {
            text.consume(inside);
            Self { closer, elements: 0, nesting: Nesting::default(), has_ended: false }
        }))
    }

    /// Consumes an element or the list's end, and says whether it is a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> bool {
        self.elements += usize::from(self.nesting == Nesting::default());
        let (start, length, is_whole) = self.nesting.element(text, 0);
        text.consume(start);
        (record.line, record.element) = (text.line, Some(self.elements));
        record.text = unquoted(&text.rest()[..length]);
        self.has_ended = length == 0 || (!is_whole && length <= WINDOW);
        if is_whole && length == 0 {
            text.consume(text.rest().find(self.closer).unwrap_or(0) + 1);
            return false;
        }
        text.consume(length);
        record.fault = self.has_ended.then(|| Problem::new("the input ends inside the array"));
        true
    }
}

/// Whether the array whose elements start at `inside` is many records, and not one board or one game.
/// This looks at as few elements as it can.
fn holds_records(text: &mut Text, inside: usize, request: &Request) -> Result<bool, &'static str> {
    let (mut end, mut elements, mut positions, mut short) = (inside, 0, 0, 0);
    let parser = &request.reader.parser;
    loop {
        let (start, length, is_whole) = Nesting::default().element(text, end);
        end = start + length;
        let (element, rest) = (unquoted(&text.rest()[start..end]), text.rest());
        if !is_whole {
            return Ok(positions > 0 || element.starts_with('{'));
        } else if length == 0 {
            let whole = &rest[inside - 1..=end];
            return match positions {
                // With more after it, `[]` is a cell of a grid or the first field of a row.
                0 => Ok(whole == "[]" && !rest[end + 1..].starts_with([' ', '[', ',', ';', '\t'])),
                _ if !could_be_one_board(whole, parser) => Ok(true),
                _ if positions < elements || elements == 1 => Ok(false),
                _ => Err("the elements of its array could be boards, or the rows of one board; \
                          say which with --size"),
            };
        }
        // An element with rows in it cannot be a row, so it counts even if it is a bad position.
        let has_rows = element.strip_prefix('[').is_some_and(|it| it.trim_start().starts_with('['));
        elements += 1;
        positions +=
            usize::from(has_rows || (!parser.is_cell(&element) && parser.read(&element).is_ok()));
        short += usize::from(looks::short(&element) && element != "empty");
        let is_game = request.wanted == Key::Moves && element.matches(',').count() > 1;
        let is_too_long = (positions > 0 && elements > MAX_ROWS) || end - inside > Parser::MAX_LEN;
        if element.starts_with('{') || is_game || is_too_long {
            return Ok(true);
        }
        // It starts with a row, or with two cells. Were it cut off, it would swallow the next lines.
        if positions == 0 && short > usize::from(!element.starts_with('[')) {
            return Ok(false);
        }
    }
}

fn could_be_one_board(array: &str, parser: &Parser) -> bool {
    parser.read(array).is_ok_and(|setup| {
        setup.size.area() <= MAX_CELLS_IN_DOUBT.max(parser.empty_setup().size.area())
            || (setup.size.width() == setup.size.height() && parser.check(setup).is_ok())
    })
}

/// A string without its quotes, nothing for a null, and any other value as it is written.
fn unquoted(value: &str) -> String {
    let nodes = if literal::starts(value) { None } else { literal::parse(value).ok() };
    if let Some([node]) = nodes.as_deref() { node.field().into() } else { value.into() }
}

/// The brackets and the quote that are open at some place in a list.
#[derive(Clone, Copy, Default, PartialEq)]
struct Nesting {
    depth: usize,
    quote: Option<u8>,
    is_escaped: bool,
}

impl Nesting {
    /// Where the next element starts, its length, and whether its end was found. It is empty at the
    /// list's end.
    fn element(&mut self, text: &mut Text, ahead: usize) -> (usize, usize, bool) {
        let start = ahead + text.scan(ahead, |it| it.find(|c| !SEPARATORS.contains(&c))).0.len();
        let before = *self;
        let (element, is_whole) = text.scan(start, |text| {
            *self = before;
            text.bytes().position(|byte| self.ends_at(byte))
        });
        (start, element.len(), is_whole)
    }

    fn ends_at(&mut self, byte: u8) -> bool {
        match (self.quote, byte) {
            (Some(quote), _) => {
                self.quote = (self.is_escaped || (byte != quote && byte != b'\n')).then_some(quote);
                self.is_escaped = byte == b'\\' && !self.is_escaped;
            }
            (None, b']' | b',' | b' ' | b'\t' | b'\n') if self.depth == 0 => return true,
            (None, b'"' | b'\'') => self.quote = Some(byte),
            (None, b'[' | b'{' | b'(') => self.depth += 1,
            (None, b']' | b'}' | b')') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        false
    }
}

//! One record per element of a JSON array or a printed NumPy batch, of any length.
//!
//! `serde_json` reads neither NumPy nor past a bad element, so elements are cut out by their brackets.

use std::ops::Range;

use crate::{Parser, notation::looks};

use super::{Problem, ReadError, Record, Request, Role, Text, fields::json_text, text::WINDOW};

/// No board has more rows than this.
const MAX_ROWS: usize = 16;
/// Unless the size says otherwise, elements that are boards are not the rows of one with more cells.
const MAX_CELLS_IN_DOUBT: usize = 64;

/// After `[]`, these show an empty cell of a grid, or the first field of a row.
const GOES_ON: [char; 5] = [' ', '[', ',', ';', '\t'];

pub const EITHER: &str =
    "the elements of this array could be boards, or the rows of one board; say which with --size";

/// What an array in a stream is.
pub enum Array {
    /// One board or one game, or no array at all.
    Single,
    List(List),
    /// Its elements could be boards, or the rows of one.
    Either,
}

pub struct List {
    /// Where the text after the opening bracket starts.
    inside: usize,
    /// What ends the list: `]`, or `)` after `array([…], dtype=int8`.
    closer: char,
    elements: usize,
    /// Stands within an element that was over the limit, whose rest is still to be skipped.
    overlong: Option<Scanner>,
    pub has_ended: bool,
}

/// Looks at as few elements as it can of the array that starts so many bytes on.
pub fn classify(text: &mut Text, start: usize, request: &Request) -> Result<Array, ReadError> {
    let Some(list) = List::at(text, start).filter(|_| request.kind.is_none()) else {
        return Ok(Array::Single);
    };
    let mut end = list.inside;
    let (mut count, mut positions, mut short) = (0, 0, 0);
    while let Some(range) = Scanner::default().element(text, end)? {
        end = range.end;
        let whole = &text.rest()[list.inside - 1..=end];
        if range.is_empty() {
            return Ok(match positions {
                0 if whole == "[]" && !text.rest()[end + 1..].starts_with(GOES_ON) => {
                    Array::List(list)
                }
                0 => Array::Single,
                _ if !could_be_one_board(whole, &request.parser) => Array::List(list),
                _ if positions == count && count > 1 => Array::Either,
                _ => Array::Single,
            });
        }
        let element = json_text(&text.rest()[range]);
        count += 1;
        positions += usize::from(is_position(&element, &request.parser));
        short += usize::from(looks::short(&element) && element != "empty");
        let is_game = request.wanted == Role::Moves && element.matches(',').count() > 1;
        let is_too_long_for_a_board =
            (positions > 0 && count > MAX_ROWS) || whole.len() > Parser::MAX_LEN;
        if element.starts_with('{') || is_game || is_too_long_for_a_board {
            return Ok(Array::List(list));
        } else if positions == 0 && short > 1 {
            return Ok(Array::Single);
        }
    }
    let has_object = text.rest()[list.inside..].trim_start().starts_with('{');
    Ok(if positions > 0 || has_object { Array::List(list) } else { Array::Single })
}

fn could_be_one_board(array: &str, parser: &Parser) -> bool {
    let most = MAX_CELLS_IN_DOUBT.max(parser.empty_setup().size.area());
    parser.read(array).is_ok_and(|setup| setup.size.area() <= most)
}

/// An element with rows in it cannot be a row, so it counts even if it is a bad position.
fn is_position(element: &str, parser: &Parser) -> bool {
    let has_rows =
        element.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with('['));
    has_rows || (!parser.is_cell(element) && parser.read(element).is_ok())
}

impl List {
    /// A list, if `[` or a call such as `array([` starts so many bytes on.
    fn at(text: &Text, start: usize) -> Option<Self> {
        let rest = text.rest()[start..].trim_start_matches([' ', '\t', '\u{feff}']);
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
        let (inside, closer) = match rest.strip_prefix('[') {
            Some(inside) => (inside, ']'),
            None => (after_name.strip_prefix("([")?, ')'),
        };
        Some(Self {
            inside: text.rest().len() - inside.len(),
            closer,
            elements: 0,
            overlong: None,
            has_ended: false,
        })
    }

    /// Consumes the opening bracket.
    pub fn open(self, text: &mut Text) -> Self {
        text.consume(self.inside);
        self
    }

    /// Consumes an element or the list's end, and says whether it is a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> Result<bool, ReadError> {
        let is_overlong = self.overlong.is_some();
        let mut scanner = self.overlong.unwrap_or_default();
        let range = scanner.element(text, 0)?;
        self.elements += usize::from(!is_overlong);
        record.element = Some(self.elements);
        self.overlong = None;
        let Some(range) = range else {
            self.has_ended = text.rest().len() <= WINDOW;
            text.consume(text.rest().len());
            self.overlong = Some(Scanner { start: Some(0), ..scanner });
            record.fault = Some(Problem::new(match self.has_ended {
                true => "the input ends inside the array",
                false => "this is over the limit of 1 MiB",
            }));
            return Ok(self.has_ended || !is_overlong);
        };
        if is_overlong {
            text.consume(range.end);
            return Ok(false);
        }
        if range.is_empty() {
            let closer = text.rest()[range.end..].find(self.closer).unwrap_or(0);
            text.consume(range.end + closer + 1);
            self.has_ended = true;
            return Ok(false);
        }
        text.consume(range.start);
        record.line = text.line;
        record.text = json_text(&text.rest()[..range.len()]).into_owned();
        text.consume(range.len());
        Ok(true)
    }
}

/// Finds the elements in a list's text, a byte at a time.
#[derive(Clone, Copy, Default)]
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
    ) -> Result<Option<Range<usize>>, ReadError> {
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

//! One record per element of a JSON array or a printed NumPy batch, of any length.
//!
//! `serde_json` reads neither NumPy nor past a bad element, so elements are cut out by their brackets.

use std::ops::Range;

use super::{Problem, Record, Request, Text, fields::json_text, record::TOO_LONG, text::WINDOW};
use crate::{Parser, notation::looks};

/// No board has more rows than this.
const MAX_ROWS: usize = 16;
/// Boards are taken for the rows of one with more cells only if that one is square and legal.
const MAX_CELLS_IN_DOUBT: usize = 64;

pub struct List {
    /// What ends the list: `]`, or `)` after `array([…], dtype=int8`.
    closer: char,
    elements: usize,
    /// Stands within an element that was over the limit, whose rest is still to be skipped.
    overlong: Option<Scanner>,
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
        let (inside, closer) = match (rest.strip_prefix('['), call.strip_prefix("([")) {
            (Some(inside), _) => (text.rest().len() - inside.len(), ']'),
            (_, Some(inside)) => (text.rest().len() - inside.len(), ')'),
            _ => return Ok(None),
        };
        if !holds_records(text, inside, request)? {
            return Ok(None);
        }
        text.consume(inside);
        Ok(Some(Self { closer, elements: 0, overlong: None, has_ended: false }))
    }

    /// Consumes an element or the list's end, and says whether it is a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> bool {
        let is_new = self.overlong.is_none();
        let mut scanner = self.overlong.take().unwrap_or_default();
        self.elements += usize::from(is_new);
        record.element = Some(self.elements);
        let Some(range) = scanner.element(text, 0) else {
            self.has_ended = text.rest().len() <= WINDOW;
            self.overlong = Some(Scanner { start: Some(0), ..scanner });
            text.consume(text.rest().len());
            let cause = if self.has_ended { "the input ends inside the array" } else { TOO_LONG };
            record.fault = Some(Problem::new(cause));
            return self.has_ended || is_new;
        };
        text.consume(range.start);
        if is_new && range.is_empty() {
            text.consume(text.rest().find(self.closer).unwrap_or(0) + 1);
            self.has_ended = true;
            return false;
        }
        record.line = text.line;
        record.text = json_text(&text.rest()[..range.len()]).into_owned();
        text.consume(range.len());
        is_new
    }
}

/// Whether the array whose elements start at `inside` is many records, and not one board or one game.
/// This looks at as few elements as it can.
fn holds_records(text: &mut Text, inside: usize, request: &Request) -> Result<bool, &'static str> {
    let (mut end, mut elements, mut positions, mut short) = (inside, 0, 0, 0);
    while let Some(range) = Scanner::default().element(text, end) {
        end = range.end;
        let whole = &text.rest()[inside - 1..=end];
        if range.is_empty() {
            return match positions {
                // With more after it, `[]` is a cell of a grid or the first field of a row.
                0 => Ok(whole == "[]"
                    && !text.rest()[end + 1..].starts_with([' ', '[', ',', ';', '\t'])),
                _ if !could_be_one_board(whole, &request.parser) => Ok(true),
                _ if positions < elements || elements == 1 => Ok(false),
                _ => Err("the elements of its array could be boards, or the rows of one board; \
                          say which with --size"),
            };
        }
        let element = json_text(&text.rest()[range]);
        let is_game = request.wants_games() && element.matches(',').count() > 1;
        elements += 1;
        positions += usize::from(is_position(&element, &request.parser));
        short += usize::from(looks::short(&element) && element != "empty");
        let is_too_long = (positions > 0 && elements > MAX_ROWS) || whole.len() > Parser::MAX_LEN;
        if element.starts_with('{') || is_game || is_too_long {
            return Ok(true);
        }
        // It starts with a row, or with two cells. Were it cut off, it would swallow the next lines.
        if positions == 0 && short > usize::from(!element.starts_with('[')) {
            return Ok(false);
        }
    }
    Ok(positions > 0 || text.rest()[inside..].trim_start().starts_with('{'))
}

fn could_be_one_board(array: &str, parser: &Parser) -> bool {
    parser.read(array).is_ok_and(|setup| {
        setup.size.area() <= MAX_CELLS_IN_DOUBT.max(parser.empty_setup().size.area())
            || (setup.size.width() == setup.size.height() && parser.check(setup).is_ok())
    })
}

/// An element with rows in it cannot be a row, so it counts even if it is a bad position.
fn is_position(element: &str, parser: &Parser) -> bool {
    let has_rows =
        element.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with('['));
    has_rows || (!parser.is_cell(element) && parser.read(element).is_ok())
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
    fn element(&mut self, text: &mut Text, mut ahead: usize) -> Option<Range<usize>> {
        loop {
            let mut bytes = text.rest().bytes().enumerate().skip(ahead);
            if let Some((end, _)) = bytes.find(|&(at, byte)| self.stops_at(byte, at)) {
                return Some(self.start.take().unwrap_or(end)..end);
            }
            ahead = text.rest().len();
            if ahead > WINDOW || !text.read_more() {
                return None;
            }
        }
    }
}

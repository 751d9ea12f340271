//! Finds a table's header among a stream's first lines. What stands above it is a title.

use crate::{
    Key, Side,
    notation::{looks, named::cells},
};

use super::{
    Place, Request, Role,
    fields::{Split, splits},
    shapes::{is_empty_row, is_gap},
};

#[derive(Clone)]
pub struct Header {
    /// Its line, or 0 if the table has no header.
    pub line: usize,
    pub names: Vec<String>,
    pub delimiter: u8,
    pub is_arff: bool,
}

impl Header {
    pub fn none(delimiter: u8) -> Self {
        Self { line: 0, names: Vec::new(), delimiter, is_arff: false }
    }
}

pub enum Step {
    /// A row stands under this header.
    Found(Header),
    /// The line is a header so far, or a part of one.
    Used,
    Unused,
}

#[derive(Default)]
pub struct HeaderSearch {
    best: Option<Header>,
    /// The best has a name that is wanted, such as `board`. Otherwise it is only words.
    is_known: bool,
    /// A later line has had as many fields as the best.
    has_row: bool,
    /// The previous line without its `#`, if it is a comment.
    comment: Option<String>,
    /// Some line has been mostly cells.
    is_past_top: bool,
    /// The columns that an ARFF file has declared.
    attributes: Vec<String>,
}

impl HeaderSearch {
    pub fn consider(&mut self, line: &str, number: usize, request: &Request) -> Step {
        let comment = self.comment.take();
        if line.trim_start().starts_with(['@', '%']) {
            return self.arff(line.trim(), number);
        }
        let has_column_named_hash =
            line.strip_prefix('#').is_some_and(|rest| rest.starts_with([',', ';', '\t']));
        let is_row_with_hash_id = self.best.as_ref().is_some_and(|best| best.names[0] == "#");
        if (is_gap(line) && !has_column_named_hash && !is_row_with_hash_id) || is_empty_row(line) {
            self.comment = line.trim_start().strip_prefix('#').map(str::to_owned);
            return Step::Unused;
        }

        let splits = splits(line, !request.columns.is_empty());
        if splits.iter().any(|split| self.take_if_better(split, number, request)) {
            return Step::Used;
        }
        self.is_past_top |= looks::mostly_cells(line);
        let commented =
            comment.and_then(|comment| commented_header(&comment, line, number - 1, request));
        commented
            .or_else(|| self.confirmed_by(line, &splits, request))
            .map_or(Step::Unused, Step::Found)
    }

    /// Whether the best header so far is likely one, so that a bracket under it starts a row.
    pub fn is_promising(&self, request: &Request) -> bool {
        let has_room = |best: &Header| best.names.len() >= cells::count(&request.parser);
        self.is_known || self.best.as_ref().is_some_and(has_room)
    }

    /// The header, if any, once there are no more lines to go on. `lines` is how many had content.
    pub fn conclude(self, lines: usize, request: &Request) -> Option<Header> {
        let is_alone = |header: &Header| lines == 1 && is_wide_enough(header.names.len(), request);
        match self.best {
            Some(best)
                if self.is_known || self.has_row || is_alone(&best) || request.needs_table() =>
            {
                Some(best)
            }
            _ => (request.needs_table() && lines > 0).then(|| Header::none(b',')),
        }
    }

    fn take_if_better(&mut self, split: &Split, line: usize, request: &Request) -> bool {
        let names = split.fields.to_names();
        // Further down, `0,1,…,8` is an empty board.
        let is_numbered = !self.is_past_top
            && !has_marks(split)
            && cells::numbered(&names, &request.parser).is_some();
        let is_known = is_numbered || has_wanted_name(&names, request);
        let is_better = match &self.best {
            None => is_known || is_words(split, request),
            // A row can have a field that says `board`.
            Some(_) if self.is_known => is_known && !split.fields.iter().any(looks::like_position),
            Some(best) => is_known || (names.len() > best.names.len() && is_words(split, request)),
        };
        if is_better {
            self.best = Some(Header { line, names, ..Header::none(split.delimiter) });
            self.is_known = is_known;
            self.has_row = false;
        }
        is_better
    }

    /// The best header, if `line` leaves no doubt that it is one.
    fn confirmed_by(&mut self, line: &str, splits: &[Split], request: &Request) -> Option<Header> {
        let best = self.best.as_ref()?;
        let names = best.names.len();
        let fields = line.split(char::from(best.delimiter)).count();
        self.has_row |= splits
            .iter()
            .any(|split| split.delimiter == best.delimiter && split.fields.len() == names);
        let is_confirmed = match names {
            // A lone `Board` may be the caption of a grid.
            1 => {
                request.needs_fields() || line.starts_with('"') || request.parser.read(line).is_ok()
            }
            _ => self.is_known || (names <= fields + 1 && is_wide_enough(names, request)),
        };
        is_confirmed.then(|| best.clone())
    }

    /// Takes in `@attribute NAME TYPE`, `@data`, or a `%` comment.
    fn arff(&mut self, line: &str, number: usize) -> Step {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if keyword.eq_ignore_ascii_case("@data") {
            let names = self.attributes.clone();
            return Step::Found(Header { line: number, names, delimiter: b',', is_arff: true });
        }
        let name = match rest.trim_start().strip_prefix(['\'', '"']) {
            Some(quoted) => quoted.split(['\'', '"']).next(),
            None => rest.split_whitespace().next(),
        };
        self.attributes
            .extend(name.filter(|_| keyword.eq_ignore_ascii_case("@attribute")).map(str::to_owned));
        Step::Used
    }
}

/// A `#` line of column names just above a row, as `numpy.savetxt` writes it.
fn commented_header(comment: &str, row: &str, line: usize, request: &Request) -> Option<Header> {
    let comment = splits(comment, true).into_iter().next()?;
    let row = splits(row, true).into_iter().next()?;
    let names = comment.fields.to_names();
    let are_names = if comment.delimiter == b' ' && request.columns.is_empty() {
        // Any remark has spaces in it, so these words must be the names of cells.
        names.iter().filter_map(|name| cells::place(name)).count() >= cells::count(&request.parser)
    } else {
        has_wanted_name(&names, request)
            || (is_words(&comment, request) && is_wide_enough(names.len(), request))
    };
    let fits = names.len() > 1 && names.len() == row.fields.len();
    (are_names && fits).then(|| Header { line, names, ..Header::none(row.delimiter) })
}

fn has_wanted_name(names: &[String], request: &Request) -> bool {
    let is_wanted = |name: &String| match request.wanted {
        Role::Moves => Role::named(name).is_some(),
        _ => Key::named(name) == Some(Key::Position) && !name.ends_with(':'),
    };
    let is_given = |place: &Place| matches!(place, Place::Name(_)) && place.among(names).is_some();
    names.iter().any(is_wanted) || request.columns.places().any(is_given)
}

/// Whether so many columns reach all those that are needed.
fn is_wide_enough(columns: usize, request: &Request) -> bool {
    if request.wanted == Role::Moves || !request.columns.is_empty() {
        return request.columns.numbers().all(|at| at < columns);
    }
    columns >= cells::count(&request.parser)
}

/// The fields that `--columns` gives by number, or else all of them.
fn chosen<'a>(split: &'a Split, request: &Request) -> Vec<&'a str> {
    let is_chosen = |at| {
        request.columns.numbers().next().is_none()
            || request.columns.numbers().any(|chosen| chosen == at)
    };
    split
        .fields
        .iter()
        .enumerate()
        .filter(|&(at, _)| is_chosen(at))
        .map(|(_, field)| field.trim())
        .collect()
}

/// Whether a line is mostly words. Beside a word for each cell, any number of other fields may be numbers.
fn is_words(split: &Split, request: &Request) -> bool {
    let fields = chosen(split, request);
    let words = fields.iter().filter(|field| is_word(field, request)).count();
    split.fields.len() > 1
        && words * 2 > fields.len().min(cells::count(&request.parser))
        && !has_marks(split)
}

/// Whether a line has no data where data is expected.
pub fn is_title(split: &Split, request: &Request) -> bool {
    chosen(split, request).iter().all(|field| field.is_empty() || is_word(field, request))
}

/// Letters that are no cell, position or move.
fn is_word(field: &str, request: &Request) -> bool {
    let board = request.parser.empty_board();
    let is_move = |word: &str| word == "NA" || board.iter().any(|it| it.cell_named(word).is_ok());
    let has_move = request.wanted == Role::Moves && field.split([' ', ',']).any(is_move);
    let is_data = request.parser.is_cell(field) || looks::like_position(field) || has_move;
    field.contains(char::is_alphabetic) && !is_data
}

fn has_marks(split: &Split) -> bool {
    split.fields.iter().any(|field| field.parse::<Side>().is_ok())
}

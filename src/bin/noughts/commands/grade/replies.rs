//! Reads an agent's replies, and notices when another flag would read them better.

use noughts::{Board, CellStyle, IllegalReply, ReplyReader, grade::Reply, records::quoted};

use super::{GradeArgs, describe::count, save};
use crate::exit::Failure;

/// The styles that an agent may mean instead. Names are read in all of them.
const STYLES: [CellStyle; 5] =
    [CellStyle::Index, CellStyle::Number, CellStyle::Numpad, CellStyle::RowCol, CellStyle::RowCol0];

pub struct Replies<'a> {
    args: &'a GradeArgs,
    pub reader: ReplyReader,
    seen: usize,
    unreadable: usize,
    first_unreadable: Option<(String, Board)>,
    has_illegal: bool,
    /// The other styles in which every reply so far is a legal move.
    fitting: Vec<(CellStyle, ReplyReader)>,
}

impl<'a> Replies<'a> {
    pub fn new(args: &'a GradeArgs) -> Result<Self, Failure> {
        let others = STYLES.into_iter().filter(|&style| style != args.cells);
        let fitting = others.filter_map(|style| Some((style, args.extract.reader(style).ok()?)));
        Ok(Self {
            args,
            reader: args.extract.reader(args.cells)?,
            seen: 0,
            unreadable: 0,
            first_unreadable: None,
            has_illegal: false,
            fitting: fitting.collect(),
        })
    }

    pub fn read(&mut self, text: &str, board: Board) -> Reply {
        self.watch(text, board);
        Reply::read(text, board, &self.reader)
    }

    pub fn read_pair(&mut self, row: &str, column: &str, board: Board) -> Reply {
        let text = format!("{row},{column}");
        self.watch(&text, board);
        match self.reader.read_pair(row, column, board) {
            Ok(cell) | Err(IllegalReply::Taken(cell)) => Reply::Move(cell),
            Err(_) => Reply::Unreadable(text),
        }
    }

    /// Reads a `move` field as `--save` writes it.
    pub fn read_saved(&mut self, field: &str, board: Board) -> Reply {
        let Some(text) = field.strip_prefix(save::UNREADABLE) else {
            // The file keeps the cell, not what the agent wrote, so no other style can be tried.
            self.fitting.clear();
            self.seen += 1;
            return Reply::read(field, board, &ReplyReader::default());
        };
        // A flag that was forgotten can still read a paid answer. A number that was off the board
        // stays so, since the file does not say how that run counted cells.
        let has_flag = self.args.extract.is_given() || self.args.cells.is_row_and_column();
        if has_flag && !save::may_be_cut(text) {
            return self.read(text, board);
        }
        self.watch(text, board);
        Reply::Unreadable(text.to_owned())
    }

    fn watch(&mut self, text: &str, board: Board) {
        let read = self.reader.read(text, board);
        self.seen += 1;
        self.has_illegal |= read.is_err();
        self.fitting.retain(|(_, reader)| reader.read(text, board).is_ok());
        if read == Err(IllegalReply::Unreadable) {
            self.unreadable += 1;
            self.first_unreadable.get_or_insert_with(|| (text.to_owned(), board));
        }
    }

    /// What to say before the figures, if they measure the form of the replies more than the play.
    pub fn mostly_unreadable(&self) -> Option<String> {
        let (text, board) =
            self.first_unreadable.as_ref().filter(|_| 2 * self.unreadable > self.seen)?;
        let reads = |style| {
            let reader = self.args.extract.reader(style);
            reader.is_ok_and(|reader| reader.read(text, *board) != Err(IllegalReply::Unreadable))
        };
        let advice = if reads(CellStyle::RowCol) {
            "For a row and a column, give --cells rowcol (from 1) or --cells rowcol0 (from 0)"
        } else if reads(CellStyle::Index) {
            "For one number, give --cells index (from 0) or --cells number (from 1)"
        } else if self.args.extract.is_given() {
            "Check that --extract matches it, with a group around the move alone"
        } else {
            r"To take the move out of a longer reply, give --extract, such as --extract 'move is (\d+)'"
        };
        Some(format!(
            "Most replies are unreadable ({} of {}), such as {}, so this grade says little about the play.\n{advice}.",
            count(self.unreadable),
            count(self.seen),
            quoted(text),
        ))
    }

    /// Names a style in which the illegal replies would all have been legal.
    pub fn better_style(&self) -> Option<String> {
        let (style, _) = self.fitting.first().filter(|_| self.has_illegal)?;
        let is_saved_wrongly = self.args.save.is_some() && self.unreadable < self.seen;
        Some(format!(
            "some answers are illegal as {} cells, but none as {style} cells; if the agent means \
             those, give --cells {style}{}",
            self.args.cells,
            if is_saved_wrongly { ", and a new --save file" } else { "" },
        ))
    }
}

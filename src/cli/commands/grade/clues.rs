//! Notices where a grade may measure the form of the replies more than the play, and names the flag
//! to try.

use super::args::GradeArgs;
use crate::{
    Board, CellStyle, IllegalReply, Reply, ReplyReader,
    cli::{draw::count, input::quoted},
};

/// The styles that a player may mean instead. Names are read in all of them.
const STYLES: [CellStyle; 5] =
    [CellStyle::Index, CellStyle::Number, CellStyle::Numpad, CellStyle::RowCol, CellStyle::RowCol0];

/// What the replies so far show about the style that they are written in.
#[derive(Default)]
pub struct StyleClues {
    pub reader: ReplyReader,
    seen: usize,
    unreadable: usize,
    first_unreadable: Option<(String, Board)>,
    has_illegal: bool,
    /// The other styles in which every reply so far is a legal move.
    fitting: Vec<ReplyReader>,
}

impl StyleClues {
    pub fn new(reader: &ReplyReader) -> Self {
        let others = STYLES.into_iter().filter(|&style| style != reader.cells());
        let fitting = others.map(|style| reader.in_style(style)).collect();
        Self { reader: reader.clone(), fitting, ..Self::default() }
    }

    pub fn read(&mut self, written: String, board: Board) -> Reply {
        let read = self.reader.read(&written, board);
        self.seen += 1;
        self.has_illegal |= read.is_err();
        self.fitting.retain(|reader| reader.read(&written, board).is_ok());
        if read == Err(IllegalReply::Unreadable) {
            self.unreadable += 1;
            self.first_unreadable.get_or_insert_with(|| (written.clone(), board));
        }
        match read {
            Ok(cell) | Err(IllegalReply::Taken(cell)) => Reply::Move(cell),
            Err(_) => Reply::Text(written),
        }
    }

    /// Counts a reply of which only the cell was kept, so that no other style can be tried on it.
    pub fn skip(&mut self) {
        self.fitting.clear();
        self.seen += 1;
    }

    pub fn mostly_unreadable(&self) -> Option<String> {
        let (example, board) =
            self.first_unreadable.as_ref().filter(|_| 2 * self.unreadable > self.seen)?;
        let reads = |style| {
            self.reader.in_style(style).read(example, *board) != Err(IllegalReply::Unreadable)
        };
        let advice = if reads(CellStyle::RowCol) {
            "For a row and a column, give --cells rowcol (from 1) or --cells rowcol0 (from 0)"
        } else if reads(CellStyle::Index) {
            "For one number, give --cells index (from 0) or --cells number (from 1)"
        } else if self.reader.has_pattern() {
            "Check that --extract matches it, with a group around the move alone"
        } else {
            r"To take the move out of a longer reply, give --extract, such as --extract 'move is (\d+)'"
        };
        Some(format!(
            "Most replies are unreadable ({} of {}), such as {}, so this grade says little about the play.\n{advice}.",
            count(self.unreadable),
            count(self.seen),
            quoted(&example.to_string()),
        ))
    }

    /// Names a style in which the illegal replies would all have been legal.
    pub fn better_style(&self, args: &GradeArgs) -> Option<String> {
        let style = self.fitting.first().filter(|_| self.has_illegal)?.cells();
        let is_saved_wrongly = args.save.is_some() && self.unreadable < self.seen;
        Some(format!(
            "some answers are illegal as {} cells, but none as {style} cells; if the agent means \
             those, give --cells {style}{}",
            args.log.cells,
            if is_saved_wrongly { ", and a new --save file" } else { "" },
        ))
    }
}

//! Reads an agent's moves, and notices when it counts cells another way.

use noughts::{Board, CellStyle, grade::Reply};

use crate::terminal;

pub fn read(text: &str, cells: CellStyle, board: Board) -> Reply {
    // A spreadsheet writes a column with gaps in it as floats.
    let cell = cells.parse(text.trim().strip_suffix(".0").unwrap_or(text), board.rules().size());
    cell.map_or_else(|_| Reply::Unreadable(text.to_owned()), Reply::Move)
}

pub struct ReplyReader {
    cells: CellStyle,
    /// The styles in which every reply so far is a legal move.
    fitting: Vec<CellStyle>,
}

impl ReplyReader {
    pub fn new(cells: CellStyle) -> Self {
        Self { cells, fitting: vec![cells, CellStyle::Index, CellStyle::Number, CellStyle::Numpad] }
    }

    pub fn read(&mut self, text: &str, board: Board) -> Reply {
        self.fitting.retain(|&style| {
            matches!(read(text, style, board), Reply::Move(cell) if board.play(cell).is_ok())
        });
        read(text, self.cells, board)
    }

    /// Names a style in which the illegal replies would all have been legal.
    pub fn suggest_style(&self, is_saved: bool) {
        if let Some(style) = self.fitting.first().filter(|&&style| style != self.cells) {
            let saved = if is_saved { ", and a new --save file" } else { "" };
            terminal::note(format_args!(
                "some answers are illegal as {} cells, but none as {style} cells; if the agent means \
                 those, give --cells {style}{saved}",
                self.cells
            ));
        }
    }
}

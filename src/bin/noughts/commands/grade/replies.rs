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
    has_illegal: bool,
    /// The other styles in which every reply so far is a legal move.
    fitting: Vec<CellStyle>,
}

impl ReplyReader {
    pub fn new(cells: CellStyle) -> Self {
        let mut fitting = vec![CellStyle::Index, CellStyle::Number, CellStyle::Numpad];
        fitting.retain(|&style| style != cells);
        Self { cells, has_illegal: false, fitting }
    }

    pub fn read(&mut self, text: &str, board: Board) -> Reply {
        let is_legal =
            |reply: &Reply| matches!(reply, &Reply::Move(cell) if board.play(cell).is_ok());
        self.fitting.retain(|&style| is_legal(&read(text, style, board)));
        let reply = read(text, self.cells, board);
        self.has_illegal |= !is_legal(&reply);
        reply
    }

    /// Names a style in which the illegal replies would all have been legal.
    pub fn suggest_style(&self, is_saved: bool) {
        if self.has_illegal
            && let Some(style) = self.fitting.first()
        {
            let saved = if is_saved { ", and a new --save file" } else { "" };
            terminal::note(format_args!(
                "some answers are illegal as {} cells, but none as {style} cells; if the agent means \
                 those, give --cells {style}{saved}",
                self.cells
            ));
        }
    }
}

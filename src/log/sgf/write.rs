use super::OPENING_MOVE;
use crate::{
    log::played::{Forfeit, PlayedGame},
    rules::{Cell, Side},
};

impl PlayedGame {
    /// One line of SGF, with its line break. A file may hold any number of them.
    ///
    /// ```
    /// use noughts::{Cell, log::PlayedGame};
    ///
    /// let (moves, names) = (Vec::from_iter(Cell::new(4)), ["Ada", "Bob"].map(String::from));
    /// let sgf = PlayedGame::new("empty".parse()?, moves, names).sgf();
    /// assert_eq!(sgf, "(;FF[4]GM[4]CA[UTF-8]SZ[3]RU[k=3]GN[1]PB[Ada]PW[Bob];B[bb])\n");
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn sgf(&self) -> String {
        let (start, rules) = (self.start, self.start.rules());
        let point = |&cell: &Cell| {
            let (row, column) = rules.size().row_column(cell).unwrap_or((25, 25));
            format!("[{}{}]", char::from(b'a' + column as u8), char::from(b'a' + row as u8))
        };
        let mut sgf = match (rules.size().width(), rules.size().height()) {
            (width, height) if width == height => format!("(;FF[4]GM[4]CA[UTF-8]SZ[{width}]"),
            (width, height) => format!("(;FF[4]GM[4]CA[UTF-8]SZ[{width}:{height}]"),
        };
        sgf += &match (rules.k(), rules.is_misere()) {
            // Gomocup's number for five or more in a row.
            (5, false) => "RU[0]".to_owned(),
            (k, misere) => format!("RU[k={k}{}]", if misere { " misere" } else { "" }),
        };
        if self.players != ["", ""] {
            let [x, o] = self.players.each_ref().map(|name| escaped(name));
            sgf += &format!("GN[{}]PB[{x}]PW[{o}]", self.number);
        }
        match (self.winner().map(colour), &self.forfeit) {
            (Some(winner), Some(Forfeit::Illegal(_))) => sgf += &format!("RE[{winner}+F]"),
            (Some(winner), Some(Forfeit::TimedOut(_))) => sgf += &format!("RE[{winner}+T]"),
            (Some(winner), None) => sgf += &format!("RE[{winner}+]"),
            (None, _) if self.end().is_over() => sgf += "RE[0]",
            (None, _) => {}
        }
        for side in [Side::X, Side::O].into_iter().filter(|&side| !start.marks(side).is_empty()) {
            sgf += &format!("A{}", colour(side));
            sgf.extend(start.marks(side).iter().map(|cell| point(&cell)));
        }
        if start.ply() > 0 || start.turn() == Side::O {
            sgf += &format!("PL[{}]", colour(start.turn()));
        }
        for (ply, cell) in self.moves.iter().enumerate() {
            let side = if ply % 2 == 0 { start.turn() } else { !start.turn() };
            sgf += &format!(";{}{}", colour(side), point(cell));
            if ply < self.opening_plies {
                sgf += &format!("C[{OPENING_MOVE}]");
            }
        }
        sgf + ")\n"
    }
}

fn colour(side: Side) -> char {
    if side == Side::X { 'B' } else { 'W' }
}

/// A name is one line, and nothing in it can end its property.
fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " ")
}

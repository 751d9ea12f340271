//! The stones on the board, and the protocol's coordinates: `COLUMN,ROW` from 0.

use noughts::{Board, Cell, CellSet, Rules, Side};

const FIVE: usize = 5;

/// Between commands the stones need not be a legal position, since any one can be taken back.
#[derive(Clone, Copy)]
pub struct Game {
    rules: Rules,
    own: CellSet,
    theirs: CellSet,
}

impl Game {
    pub fn new(width: &str, height: &str) -> Result<Self, String> {
        let (width, height) = (number(width)?, number(height)?);
        // The message has no "20" in it, since Piskvork would then change to that size.
        let rules = Rules::new(width, height, FIVE).ok().filter(|_| width.min(height) >= FIVE);
        let rules = rules.ok_or("each side must have 5 to 16 cells; choose 15x15")?;
        Ok(Self { rules, own: CellSet::EMPTY, theirs: CellSet::EMPTY })
    }

    pub fn cleared(self) -> Self {
        Self { own: CellSet::EMPTY, theirs: CellSet::EMPTY, ..self }
    }

    pub fn with_own(self, cell: Cell) -> Self {
        Self { own: self.own | cell.into(), ..self }
    }

    pub fn with_theirs(self, place: &str) -> Result<Self, String> {
        Ok(Self { theirs: self.theirs | self.empty_cell(place)?.into(), ..self })
    }

    /// With the stone of a line that follows `BOARD`.
    pub fn with_listed(self, line: &str) -> Result<Self, String> {
        match line.rsplit_once(',').map(|(place, owner)| (place, owner.trim())) {
            Some((place, "1")) if place.contains(',') => Ok(self.with_own(self.empty_cell(place)?)),
            Some((place, "2")) if place.contains(',') => self.with_theirs(place),
            _ => Err(format!("expected COLUMN,ROW,1 or COLUMN,ROW,2 or DONE, not {line:?}")),
        }
    }

    pub fn without(self, place: &str) -> Result<Self, String> {
        let cell = self.cell(place)?;
        if !(self.own | self.theirs).contains(cell) {
            return Err(format!("{} has no stone", self.name(cell)));
        }
        Ok(Self { own: self.own - cell.into(), theirs: self.theirs - cell.into(), ..self })
    }

    /// With this engine to move.
    pub fn board(self) -> Result<Board, String> {
        Board::from_marks(self.rules, self.own, self.theirs, Side::X)
            .map_err(|error| format!("with noughts as X and to move: {error}"))
    }

    pub fn name(self, cell: Cell) -> String {
        let width = self.rules.size().width();
        format!("{},{}", cell.index() % width, cell.index() / width)
    }

    fn cell(self, place: &str) -> Result<Cell, String> {
        let (column, row) =
            place.split_once(',').ok_or_else(|| format!("expected COLUMN,ROW, not {place:?}"))?;
        let (column, row, size) = (number(column)?, number(row)?, self.rules.size());
        size.cell(row, column).ok_or_else(|| format!("{column},{row} is off the {size} board"))
    }

    fn empty_cell(self, place: &str) -> Result<Cell, String> {
        let cell = self.cell(place)?;
        if (self.own | self.theirs).contains(cell) {
            return Err(format!("{} is taken", self.name(cell)));
        }
        Ok(cell)
    }
}

fn number(text: &str) -> Result<usize, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number, not {text:?}"))
}

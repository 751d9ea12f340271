//! A position as the prover sees it: the lines that each side can still complete.

use crate::{Board, CellSet, Side};

/// The side whose win is in question, and the side that tries to stop it. They index [`Node::lines`].
pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

#[derive(Clone, Copy)]
pub struct Line {
    pub cells: u64,
    /// How many of them are empty.
    pub need: u32,
}

/// The weight of a completed line. Each empty cell halves it.
pub const COMPLETE: u32 = 1 << 16;

impl Line {
    #[inline]
    pub fn weight(self) -> u32 {
        COMPLETE >> self.need
    }
}

#[derive(Clone, Default)]
pub struct Node {
    pub lines: [Vec<Line>; 2],
    pub empty: u64,
}

/// What one pass over a side's lines tells.
#[derive(Clone, Copy)]
pub struct Survey {
    /// Every cell of every line.
    pub cells: u64,
    /// Empty cells that complete a line.
    pub threats: u64,
    /// Empty cells that make a threat.
    pub threat_makers: u64,
    /// Empty cells on two lines that need two marks.
    pub crossings: u64,
    pub least_need: u32,
    /// The sum of the lines' weights.
    pub potential: u32,
}

#[inline]
pub fn has_several(cells: u64) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

#[inline]
pub fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// The index of each set bit.
#[inline]
pub fn indices(cells: u64) -> impl Iterator<Item = usize> {
    CellSet(cells).iter().map(|cell| cell.index() % 64)
}

impl Node {
    pub fn new(board: Board, attacker: Side) -> Self {
        let (rules, empty) = (board.rules(), board.legal_moves().bits());
        let lines = [attacker, !attacker].map(|side| {
            let open = rules.lines_in(board.marks(side).bits() | empty);
            open.map(|cells| Line { cells, need: (cells & empty).count_ones() }).collect()
        });
        Self { lines, empty }
    }

    /// Becomes `parent` after `side` marks `cell`.
    #[inline]
    pub fn follow(&mut self, parent: &Self, side: usize, cell: u64) {
        self.empty = parent.empty ^ cell;
        let advanced =
            |line: &Line| Line { need: line.need - u32::from(line.cells & cell != 0), ..*line };
        self.lines[side].clear();
        self.lines[side].extend(parent.lines[side].iter().map(advanced));

        // Copies every line and advances past the open ones, which spares a branch for each.
        let (others, mut open) = (&mut self.lines[1 - side], 0);
        others.clone_from(&parent.lines[1 - side]);
        for &line in &parent.lines[1 - side] {
            others[open] = line;
            open += usize::from(line.cells & cell == 0);
        }
        others.truncate(open);
    }

    #[inline]
    pub fn survey(&self, side: usize) -> Survey {
        let mut survey = Survey {
            cells: 0,
            threats: 0,
            threat_makers: 0,
            crossings: 0,
            least_need: u32::MAX,
            potential: 0,
        };
        for line in &self.lines[side] {
            let if_needs =
                |need: u32| line.cells & self.empty & u64::from(line.need == need).wrapping_neg();
            survey.cells |= line.cells;
            survey.threats |= if_needs(1);
            survey.crossings |= survey.threat_makers & if_needs(2);
            survey.threat_makers |= if_needs(2);
            survey.least_need = survey.least_need.min(line.need);
            survey.potential += line.weight();
        }
        survey
    }

    /// The cells that `side` would threaten by marking `cell`.
    #[inline]
    pub fn threats_after(&self, side: usize, cell: u64) -> u64 {
        let through =
            self.lines[side].iter().filter(|line| line.need == 2 && line.cells & cell != 0);
        through.fold(0, |threats, line| threats | line.cells) & self.empty & !cell
    }

    /// Widens `zone` until it holds `least` (one or two) empty cells of each of the attacker's lines.
    /// Given the cells outside it, the attacker then has no line, or not even a threat.
    pub fn widen(&self, mut zone: u64, least: u32) -> u64 {
        for line in &self.lines[ATTACKER] {
            let empty = line.cells & self.empty;
            if empty & zone == 0 {
                zone |= lowest(empty);
            }
            if least == 2 && !has_several(empty & zone) {
                zone |= lowest(empty & !zone);
            }
        }
        zone
    }
}

//! A position as the prover sees it: the lines that each side can still complete.

use super::{
    CellMask,
    lines::{LineMap, LineSet},
};
use crate::rules::{Board, CellSet, Side};

/// The side whose win is in question, and the side that tries to stop it. They index [`Node::lines`].
pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

#[derive(Clone, Copy)]
pub struct Node<'g, M: CellMask> {
    pub map: &'g LineMap<M>,
    pub lines: [LineSet<M>; 2],
    pub empty: M,
}

/// How near one side is to completing a line.
#[derive(Clone, Copy)]
pub struct Survey<M> {
    /// Empty cells that complete a line.
    pub threats: M,
    /// Empty cells on a line that needs two marks at most.
    pub threat_makers: M,
    /// Empty cells on several such lines.
    crossings: M,
    /// The lines that need two marks at most, and three at most.
    pub within_two: LineSet<M>,
    pub within_three: LineSet<M>,
}

impl<'g, M: CellMask> Node<'g, M> {
    pub fn new(map: &'g LineMap<M>, board: Board, attacker: Side) -> Self {
        Self::with_marks(map, [board.marks(attacker), board.marks(!attacker)])
    }

    /// The attacker's marks come first. They may be any in number.
    pub fn with_marks(map: &'g LineMap<M>, marks: [CellSet; 2]) -> Self {
        let empty = (map.rules.size().cells() - marks[0] - marks[1]).mask::<M>();
        let open = |own: CellSet| map.without_redundant(map.within(own.mask::<M>() | empty), empty);
        Self { map, lines: marks.map(open), empty }
    }

    /// The position with the defender's lines ignored.
    #[inline]
    pub fn for_blocking(self) -> Self {
        Self { lines: [self.lines[ATTACKER], LineSet::NONE], ..self }
    }

    /// The position after `side` marks `cell`.
    #[inline]
    pub fn after(mut self, side: usize, cell: M) -> Self {
        self.empty ^= cell;
        self.lines[side] = self.map.without_redundant(self.lines[side], self.empty);
        self.lines[1 - side] -= self.map.through(cell);
        self
    }

    /// Every cell of each side's lines.
    #[inline]
    pub fn open_cells(&self) -> [M; 2] {
        [self.map.cells(self.lines[ATTACKER]), self.map.cells(self.lines[DEFENDER])]
    }

    /// The empty cells that complete a line of `side`. A survey has these too, but costs more.
    #[inline]
    pub fn threats(&self, side: usize) -> M {
        match self.lines[side] {
            lines if lines.is_empty() => M::NONE,
            lines => self.map.cells(self.map.by_need(lines, self.empty)[0]) & self.empty,
        }
    }

    #[inline]
    pub fn survey(&self, side: usize) -> Survey<M> {
        let [within_one, within_two, within_three] = match self.lines[side] {
            lines if lines.is_empty() => [lines; 3],
            lines => self.map.by_need(lines, self.empty),
        };
        let (threat_makers, crossings) = self.map.cells_and_crossings(within_two);
        Survey {
            threats: self.map.cells(within_one) & self.empty,
            threat_makers: threat_makers & self.empty,
            crossings: crossings & self.empty,
            within_two,
            within_three,
        }
    }

    /// The cells that the surveyed side, which has no threat yet, would threaten by marking `cell`.
    #[inline]
    pub fn threats_after(&self, survey: &Survey<M>, cell: M) -> M {
        self.map.cells(survey.within_two & self.map.through(cell)) & self.empty & !cell
    }

    /// The cells among `cells` that give the surveyed side two threats or more.
    #[inline]
    pub fn forks(&self, survey: &Survey<M>, cells: M) -> impl Iterator<Item = M> {
        (survey.crossings & cells)
            .each()
            .filter(|&cell| self.threats_after(survey, cell).has_several())
    }

    /// Whether `side` has a line that it could complete with this many marks.
    #[inline]
    pub fn has_line_within(&self, side: usize, marks: u32) -> bool {
        if marks as usize >= self.map.rules.k() {
            return !self.lines[side].is_empty();
        }
        if let 1..=3 = marks {
            return !self.map.by_need(self.lines[side], self.empty)[marks as usize - 1].is_empty();
        }
        let mut has_line = false;
        self.map.for_each(self.lines[side], |_, line| {
            has_line |= (line & self.empty).count_ones() <= marks;
        });
        has_line
    }

    /// Widens `zone` until it holds `least` (one or two) empty cells of each of the attacker's lines.
    /// Given the cells outside it, the attacker then has no line, or not even a threat.
    pub fn widen(&self, mut zone: M, least: u32) -> M {
        self.map.for_each(self.lines[ATTACKER], |_, line| {
            let empty = line & self.empty;
            if !empty.meets(zone) {
                zone |= empty.lowest();
            }
            if least == 2 && !(empty & zone).has_several() {
                zone |= (empty & !zone).lowest();
            }
        });
        zone
    }
}

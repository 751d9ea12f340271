//! What a proof rests on, so that it can serve other positions and refute many moves at once.
//!
//! A proof is a plan for the winner. It wins wherever the winner has the marks that it builds on, the
//! cells that it plays on are empty, and the loser cannot complete a line first. For that, it keeps
//! each line's *slack*: how many more marks the loser would need there. These are the relevance zones
//! of Wu and Lin, line by line, and the checker of proof files reasons in the same way.
//!
//! Each slack is a lower bound, for a loser with the marks of the position at hand. A mark that the
//! loser lacks cannot help it, so a slack also holds in the position before the loser's last move.

use super::{
    field::{Field, Marks},
    spots::{Lines, Spot, Spots},
};

/// A number from 0 to 7 for each line, as the lines that have each of its three bits.
#[derive(Clone, Copy)]
struct Slack([Lines; 3]);

impl Slack {
    /// Takes 1 from each of `lines` that is not at 0.
    fn shorten(&mut self, lines: Lines) {
        let [low, middle, high] = self.0;
        let lines = lines & (low | middle | high);
        self.0 = [low ^ lines, middle ^ (lines - low), high ^ (lines - low - middle)];
    }

    fn lower_to(&mut self, other: &Self) {
        // From the low bit up, each bit that differs overrules the ones before.
        let mut is_more = Lines::default();
        for (&ours, &theirs) in self.0.iter().zip(&other.0) {
            is_more = (ours - theirs) | (is_more - (theirs - ours));
        }
        for (ours, &theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = (*ours - is_more) | (theirs & is_more);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Cells {
    /// The winner's marks that a plan builds on.
    needs: Spots,
    /// The empty cells that it may play on.
    reserves: Spots,
}

impl Cells {
    /// With the winner to move.
    #[inline]
    pub fn fit(&self, marks: Marks) -> bool {
        ((self.needs - marks.mover) | (self.reserves & (marks.mover | marks.other))).is_empty()
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub cells: Cells,
    slack: Slack,
}

impl Plan {
    /// One that any change to the position spoils, but for the loss of a mark of the loser's.
    pub fn only_for(field: &Field, loser_to_move: Marks) -> Self {
        let slack = Slack([field.lines; 3]);
        let cells = Cells { needs: loser_to_move.other, reserves: field.empty(loser_to_move) };
        Self { cells, slack }
    }

    /// The moves of the loser's that could spoil it, where the winner has these marks.
    pub fn spoilers(&self, field: &Field, winner: Spots) -> Spots {
        let [_, middle, high] = self.slack.0;
        self.cells.reserves | field.cells_of(field.lines - middle - high - field.touching(winner))
    }

    /// The plan once the loser has made any one of `moves`, none of which spoils it.
    pub fn after_one_of(mut self, field: &Field, moves: Spots) -> Self {
        self.slack.shorten(field.touching(moves - self.cells.needs));
        self
    }

    /// Makes this a plan that follows itself or `other`, as the loser chooses.
    pub fn join(&mut self, other: &Self) {
        self.cells.needs |= other.cells.needs;
        self.cells.reserves |= other.cells.reserves;
        self.slack.lower_to(&other.slack);
    }

    /// The plan in a position that it fits, where the loser has `extras` and only the `open` lines
    /// are free of the winner's marks. It is `None` if the loser might complete one of them first.
    pub fn after_all_of(mut self, field: &Field, extras: Spots, open: Lines) -> Option<Self> {
        extras.iter().for_each(|spot| self.slack.shorten(field.through(spot)));
        let [low, middle, high] = self.slack.0;
        (open - low - middle - high).is_empty().then_some(self)
    }
}

/// A proof that the side to move wins.
#[derive(Clone, Copy)]
pub struct Win {
    pub spot: Spot,
    /// The length of the plan's longest line of play. A better plan may be shorter.
    pub plies: u32,
    /// The playouts that it took.
    pub effort: u64,
    pub plan: Plan,
}

impl Win {
    /// By a move after which `plan` wins. The loser never completes a line through that move.
    pub fn by(field: &Field, spot: Spot, mut plan: Plan, plies: u32) -> Self {
        plan.cells.needs -= spot;
        plan.cells.reserves |= spot;
        plan.slack.0.iter_mut().for_each(|bit| *bit = *bit | field.through(spot));
        Self { spot, plies, effort: 0, plan }
    }

    /// By a move that completes a line.
    pub fn at_once(field: &Field, marks: Marks, spot: Spot) -> Self {
        let completed = field.through(spot) - field.touching(Spots::ALL - marks.mover - spot);
        let slack = Slack(field.room(marks.other));
        let cells = Cells { needs: field.cells_of(completed), reserves: Spots::NONE };
        Self::by(field, spot, Plan { cells, slack }, 1)
    }
}

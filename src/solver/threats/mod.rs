//! Forced wins, and good moves where there is none, mostly on boards of over 64 cells.
//!
//! The prover must be able to prove a draw, so it gives up no line of play. This search proves only
//! wins and losses, and so can follow the few moves that look strong. Normal play only: its arguments
//! rest on an extra mark never hurting its owner.
//!
//! | file | job |
//! |---|---|
//! | `spots`, `field` | sets of cells, and the lines that they nearly complete |
//! | `zones` | which extra marks a proof can bear |
//! | `fours` | wins in which every reply is forced |
//! | `wins` | the table of proofs |
//! | `shapes`, `network` | guesses at values and moves; `examples/train_gomoku` makes the weights |
//! | `node`, `tree`, `search` | the search |
//! | `estimate` | its part in the solver's answer |

mod estimate;
mod field;
mod fours;
mod network;
mod node;
mod search;
mod shapes;
mod spots;
#[cfg(test)]
mod tests;
mod tree;
mod wins;
mod zones;

use std::sync::LazyLock;

use crate::{
    rules::{Board, Cell, CellSet, Mask, Rules},
    search::budget::{Meter, Stop},
};
use field::{Field, Marks};
use network::Weights;
use search::Search;
use spots::{Spot, Spots};
use tree::{Tree, Verdict};

static WEIGHTS: LazyLock<Box<Weights>> =
    LazyLock::new(|| Weights::from_bytes(include_bytes!("weights.bin")));

/// Whether this search is used for a game.
pub fn suits(rules: Rules) -> bool {
    rules.size().area() > u64::CELLS && !rules.is_misere()
}

/// Whether a game is so roomy that it is won by threats, and this search gets most of the budget.
pub fn leads(rules: Rules) -> bool {
    suits(rules) && rules.size().width().min(rules.size().height()) >= 9 && rules.k() <= 6
}

/// A search for one game, which keeps what it has proven from call to call.
pub struct Threats {
    rules: Rules,
    search: Search<'static>,
}

impl Threats {
    /// It takes `bytes` only as it fills them.
    pub fn new(rules: Rules, bytes: usize) -> Self {
        debug_assert!(!rules.is_misere());
        let field = Field::new(rules.size().width(), rules.size().height(), rules.k());
        Self { rules, search: Search::new(field, &WEIGHTS, bytes) }
    }

    /// One of `choices` that is proven to win for the mover, or `None` if they all lose. With any
    /// other result, only the meter ends the search.
    ///
    /// The sides may have any numbers of marks, but no line. A position that an earlier proof
    /// covers, or a mirror image of one, is answered from memory.
    pub fn winning_move(
        &mut self,
        sides: (CellSet, CellSet),
        choices: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stop> {
        let mut tree = self.tree(sides, choices);
        if (tree.choices & self.search.field.empty(tree.marks)).is_empty() {
            return Ok(None);
        }
        if let Some(spot) = self.known_in_some_image(&tree) {
            return Ok(Some(self.cell(spot)));
        }
        loop {
            match tree.verdict {
                Some(Verdict::Won(win)) => return Ok(Some(self.cell(win.spot))),
                Some(Verdict::Lost(_)) => return Ok(None),
                None => self.step(&mut tree, meter)?,
            }
        }
    }

    /// The move that looks best after so many playouts.
    pub fn likely_move(&mut self, board: Board, playouts: u32) -> Option<Cell> {
        let mut tree = self.tree(board.sides(), board.legal_moves());
        while tree.verdict.is_none() && tree.root.effort < playouts {
            self.search.play_out(&mut tree);
        }
        tree.best_move().map(|spot| self.cell(spot))
    }

    /// The empty cells near a mark, or near the centre of an empty board.
    pub fn near(&self, board: Board) -> CellSet {
        let (field, marks) = (&self.search.field, self.marks(board.sides()));
        let near = match board.ply() {
            0 => field.near(marks.after(field.centre())) | field.centre(),
            _ => field.near(marks),
        };
        near.iter().map(|spot| self.cell(spot)).collect()
    }

    fn known_in_some_image(&self, tree: &Tree) -> Option<Spot> {
        let field = &self.search.field;
        field.symmetries().find_map(|map| {
            let image = |side: Spots| side.iter().map(&map).collect();
            let marks = Marks { mover: image(tree.marks.mover), other: image(tree.marks.other) };
            let win = self.search.known_win(marks).ok()?;
            (tree.choices & field.empty(tree.marks)).iter().find(|&spot| map(spot) == win.spot)
        })
    }

    /// One playout. Each position that it passes through is a node to the meter.
    fn step(&mut self, tree: &mut Tree, meter: &mut Meter) -> Result<(), Stop> {
        meter.visit()?;
        let visits = self.search.play_out(tree);
        // The work is done, so a limit ends the next playout, and not this one.
        let _ = (1..visits).try_for_each(|_| meter.visit());
        Ok(())
    }

    fn tree(&self, sides: (CellSet, CellSet), choices: CellSet) -> Tree {
        let (marks, choices) = (self.marks(sides), self.spots(choices));
        let is_free = (self.search.field.empty(marks) - choices).is_empty();
        Tree::new(marks, if is_free { Spots::ALL } else { choices })
    }

    fn marks(&self, (mover, other): (CellSet, CellSet)) -> Marks {
        Marks { mover: self.spots(mover), other: self.spots(other) }
    }

    fn spots(&self, cells: CellSet) -> Spots {
        cells.iter().map(|cell| self.spot(cell)).collect()
    }

    fn spot(&self, cell: Cell) -> Spot {
        let width = self.rules.size().width();
        Spot::at(cell.index() / width, cell.index() % width)
    }

    fn cell(&self, spot: Spot) -> Cell {
        self.rules.size().cell(spot.row(), spot.column()).expect("the search keeps to the board")
    }
}

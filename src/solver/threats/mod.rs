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
//! | `store`, `search` | what is kept between calls and shared between threads |
//! | `shapes`, `network`, `weights` | guesses at values and moves; `examples/train_gomoku` makes the weights |
//! | `node`, `tree` | the search |
//! | `estimate` | its part in the solver's answer |

mod estimate;
mod field;
mod fours;
mod network;
mod node;
mod search;
mod shapes;
mod spots;
mod store;
#[cfg(test)]
mod tests;
mod tree;
mod weights;
mod zones;

use std::sync::LazyLock;

use crate::{
    rules::{Board, Cell, CellSet, Mask, Rules},
    search::budget::{Meter, Stop},
};
use field::{Field, Marks};
use node::Node;
use search::Search;
use spots::{Spot, Spots};
use tree::Tree;
use weights::Weights;

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("weights.bin")).expect("the file is whole")
});

/// Whether this search is used for a game.
pub fn suits(rules: Rules) -> bool {
    rules.size().area() > u64::CELLS && !rules.is_misere()
}

/// Whether a game is so roomy that it is won by threats, and this search gets most of the budget.
pub fn leads(rules: Rules) -> bool {
    suits(rules) && rules.size().width().min(rules.size().height()) >= 9 && rules.k() <= 6
}

/// Whether they lead, and over half of the board is empty. The prover's nodes are dear there, and
/// there is no hope of proving every move.
pub fn lead_alone(board: Board) -> bool {
    leads(board.rules()) && board.ply() < board.legal_moves().len()
}

/// A search for one game, which keeps what it has found from call to call.
///
/// Threads may share it. Those that ask about the same position help each other.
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
        &self,
        sides: (CellSet, CellSet),
        choices: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stop> {
        let (marks, empty) = (self.marks(sides), self.rules.size().cells() - sides.0 - sides.1);
        let choices = Spots::ALL - self.spots(empty - choices);
        if let Some(spot) = self.known_in_some_image(marks, choices) {
            return Ok(Some(self.cell(spot)));
        }
        let mut tree = Tree::new(&self.search, marks, choices);
        grow(&mut tree, meter, |_| true)?;
        Ok(tree.win.map(|win| self.cell(win.spot)))
    }

    /// The move that looks best after so many playouts.
    pub fn likely_move(&self, board: Board, playouts: u32) -> Option<Cell> {
        let mut tree = Tree::new(&self.search, self.marks(board.sides()), Spots::ALL);
        while !tree.is_settled() && tree.root.effort < playouts.into() {
            tree.grow();
        }
        // Of equally hopeless moves, one far from the marks would look like giving up.
        let (field, marks) = (&self.search.field, tree.marks);
        let near = field.near(marks);
        let rank = |&spot: &Spot| (near.contains(spot), self.stubbornness(marks, spot));
        let stubborn = || field.empty(marks).iter().max_by_key(rank);
        tree.best_move().or_else(stubborn).map(|spot| self.cell(spot))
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

    fn known_in_some_image(&self, marks: Marks, choices: Spots) -> Option<Spot> {
        let field = &self.search.field;
        let own = self.search.known_win(marks).map(|win| win.spot);
        own.filter(|&spot| choices.contains(spot)).or_else(|| {
            field.symmetries().skip(1).find_map(|map| {
                let image = |side: Spots| side.iter().map(&map).collect();
                let image = Marks { mover: image(marks.mover), other: image(marks.other) };
                let win = self.search.recall(image)?;
                (choices & field.empty(marks)).iter().find(|&spot| map(spot) == win.spot)
            })
        })
    }

    /// How long a move that loses holds out: the plies of the proof against it, and then its effort.
    fn stubbornness(&self, marks: Marks, spot: Spot) -> (u32, u64) {
        self.search.known_win(marks.after(spot)).map_or((0, 0), |win| (win.plies, win.effort))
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

/// Searches until the tree is settled, or is no longer `worth_it`. Each position visited is a node.
fn grow(tree: &mut Tree, meter: &mut Meter, worth_it: impl Fn(&Node) -> bool) -> Result<(), Stop> {
    while !tree.is_settled() && worth_it(&tree.root) {
        meter.visit()?;
        // The work is done, so a limit ends the next batch, and not this one.
        let _ = (1..tree.grow()).try_for_each(|_| meter.visit());
    }
    Ok(())
}

//! Several searches within one budget.

use web_time::Instant;

use crate::{
    rules::Board,
    search::budget::Budget,
    solver::{Analysis, Answer, Method, Solver},
};

/// A search may use an eighth of what is left, or an equal share if that is more. Most searches end
/// early, so equal shares alone would cut the few long ones short.
const MOST_SHARES: usize = 8;

/// A solver's budget for one position, spent on any number of searches. Its clock starts when it is made.
pub struct SharedBudget<'a> {
    solver: &'a Solver,
    start: Instant,
    nodes_spent: u64,
}

impl<'a> SharedBudget<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, start: Instant::now(), nodes_spent: 0 }
    }

    /// One of `shares` equal parts of what is left.
    pub fn share(&self, shares: usize) -> Budget {
        let whole = self.solver.limits();
        let time = whole.time.map(|time| time.saturating_sub(self.start.elapsed()) / shares as u32);
        let nodes = whole.nodes.map(|nodes| nodes.saturating_sub(self.nodes_spent) / shares as u64);
        whole.time(time).nodes(nodes)
    }

    /// Counts the nodes that an answer took.
    pub fn charge(&mut self, answer: &Answer) {
        if let Method::Search { nodes } = answer.method() {
            self.spend(nodes);
        }
    }

    pub fn spend(&mut self, nodes: u64) {
        self.nodes_spent += nodes;
    }

    /// Analyses `board` on all that is left.
    pub fn analyze(&mut self, board: Board) -> Analysis {
        self.analyze_one_of(board, 1)
    }

    /// Analyses `boards` in order, on what is left for all of them together.
    pub fn analyze_all(&mut self, boards: &[Board]) -> Vec<Analysis> {
        let waiting = |count: usize| (1..=count).rev();
        let mut analyses: Vec<Analysis> = boards
            .iter()
            .zip(waiting(boards.len()))
            .map(|(&board, left)| self.analyze_one_of(board, left))
            .collect();

        // What the quick searches left over goes to those that were cut short.
        let unfinished: Vec<_> = analyses.iter_mut().filter(|first| first.unproven() > 0).collect();
        for (left, first) in waiting(unfinished.len()).zip(unfinished) {
            let second = self.analyze_one_of(first.answer().board(), left);
            if second.unproven() < first.unproven() {
                *first = second;
            }
        }
        analyses
    }

    fn analyze_one_of(&mut self, board: Board, waiting: usize) -> Analysis {
        let budget = self.share(waiting.min(MOST_SHARES));
        let analysis = self.solver.clone().budget(budget).analyze(board);
        self.charge(analysis.answer());
        analysis
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rules, Side};

    #[test]
    fn a_position_and_its_replies_share_one_limit() {
        let board = Board::new(Rules::new(8, 8, 5).unwrap(), Side::X);
        let replies: Vec<Board> =
            board.legal_moves().iter().map(|cell| board.after(cell)).collect();
        let solver = Solver::new().budget(Budget::new().nodes(5000));
        let mut budget = SharedBudget::new(&solver);
        budget.analyze(board);
        budget.analyze_all(&replies);
        assert!((4000..=5000).contains(&budget.nodes_spent), "{}", budget.nodes_spent);
    }
}

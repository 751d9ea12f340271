//! Any number of searches that serve one question, such as a hint or the review of a game.

use super::{Analysis, Answer, Knowledge, Method, Scope, Solver, lookahead::look_ahead, threats};
use crate::{
    rules::Board,
    search::budget::{Meter, Part},
};

/// Its searches share what they prove, and draw on one [`Meter`].
pub struct Inquiry {
    pub solver: Solver,
}

impl Solver {
    /// Starts an inquiry, and the meter for its whole budget.
    ///
    /// One with a limit on nodes or depth has tables of its own, which no other search has changed.
    /// With those that the solver keeps, they must not come to twice the budget's memory.
    pub(crate) fn inquire(&self) -> (Inquiry, Meter<'_>) {
        let mut solver = self.clone();
        if self.budget.depth.is_some() {
            // Two players may share a solver, and the weaker must not cost the other its proofs.
            let bytes = self.budget.bytes() / if self.knowledge.is_empty() { 1 } else { 16 };
            (solver.budget, solver.knowledge) = (self.budget.memory(bytes), Knowledge::default());
        } else if self.budget.is_repeatable() {
            self.knowledge.forget();
            solver.knowledge = Knowledge::default();
        }
        let is_endless = self.budget.time.is_none() && self.budget.nodes.is_none();
        let budget = if is_endless { self.budget.time(Self::DEFAULT_TIME) } else { self.budget };
        (Inquiry { solver }, self.meter(budget))
    }
}

impl Inquiry {
    pub fn best(&self, board: Board, meter: &mut Meter) -> Answer {
        self.search(board, Scope::BestMove, meter).answer
    }

    /// Every move's worth. It spends nothing on their lines.
    pub fn analyze(&self, board: Board, meter: &mut Meter) -> Analysis {
        self.search(board, Scope::EveryMove, meter)
    }

    /// Analyses `boards` in order, on equal shares. What the quick ones leave goes to the others.
    pub fn analyze_all(&self, boards: &[Board], meter: &mut Meter) -> Vec<Analysis> {
        let mut analyze = |(board, waiting): (Board, usize)| {
            // With so much room there is no hope of proving every move, so the value is enough.
            let is_roomy = threats::leads(board.rules()) && board.ply() < board.legal_moves().len();
            let scope = if is_roomy { Scope::Value } else { Scope::EveryMove };
            meter
                .within(Part::share(1.0 / waiting as f64), |meter| self.search(board, scope, meter))
        };
        let queue = boards.iter().copied().zip((1..=boards.len()).rev());
        let mut analyses: Vec<Analysis> = queue.map(&mut analyze).collect();
        let unfinished = Vec::from_iter(analyses.iter_mut().filter(|first| first.unproven() > 0));
        for (waiting, first) in (1..=unfinished.len()).rev().zip(unfinished) {
            let second = analyze((first.answer.board, waiting));
            first.learn(second.answer.evaluation, &second.moves);
        }
        analyses
    }

    pub fn search(&self, board: Board, scope: Scope, meter: &mut Meter) -> Analysis {
        if let Some(lookup) = self.solver.lookup(board.rules()) {
            return Analysis::new(board, lookup.outcome(board).into(), lookup.moves(board));
        }
        let (budget, start) = (self.solver.budget, meter.nodes());
        let mut analysis = if budget.depth.is_some() || board.is_over() {
            look_ahead(board, scope, budget, meter)
        } else {
            self.prove_or_estimate(board, scope, meter)
        };
        analysis.answer.method = Method::Search { nodes: meter.nodes() - start };
        analysis
    }
}

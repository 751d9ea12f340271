//! Any number of searches that serve one question, such as a hint or the review of a game.

use super::{Analysis, Knowledge, Method, Scope, Solver, lookahead::look_ahead, threats};
use crate::{
    rules::{Board, with_mask},
    search::budget::{Meter, Part},
};

impl Solver {
    /// Starts an inquiry: a solver whose searches share what they prove, and the meter for all of
    /// them. The methods that take a meter are for that solver.
    ///
    /// One with a limit on nodes or depth has tables of its own, which no other search has changed.
    /// With those that the solver keeps, they must not come to twice the budget's memory.
    pub(crate) fn inquire(&self) -> (Self, Meter<'_>) {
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
        (solver, self.meter(budget))
    }

    /// The searches of this inquiry, for a caller that spells out a side's whole play.
    #[cfg(feature = "proof")]
    pub(crate) fn adviser(&self, rules: crate::Rules) -> Box<dyn super::Adviser> {
        with_mask!(rules.size(), M => {
            let memory = self.knowledge.prover::<M>(rules, self.budget);
            let threats = threats::leads(rules).then(|| self.knowledge.threats(rules, self.budget));
            Box::new(super::prover::Searches::new(rules, memory, threats))
        })
    }

    /// Analyses `boards` in order, on equal shares. What the quick ones leave goes to the others.
    pub(crate) fn analyze_all(&self, boards: &[Board], meter: &mut Meter) -> Vec<Analysis> {
        let mut analyze = |(board, waiting): (Board, usize)| {
            let scope = if threats::lead_alone(board) { Scope::Value } else { Scope::EveryMove };
            let share = Part::share(1.0 / waiting as f64);
            meter.within(share, |meter| self.search_on(board, scope, meter))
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

    /// One search. It spends nothing on lines.
    pub(crate) fn search_on(&self, board: Board, scope: Scope, meter: &mut Meter) -> Analysis {
        if let Some(lookup) = self.lookup(board.rules()) {
            return Analysis::new(board, lookup.outcome(board).into(), lookup.moves(board));
        }
        let start = meter.nodes();
        let mut analysis = with_mask!(board.rules().size(), M => {
            if self.budget.depth.is_some() || board.is_over() {
                let cells = board.legal_moves().iter().filter(|_| scope == Scope::EveryMove);
                look_ahead::<M>(board, &Vec::from_iter(cells), self.budget, meter)
            } else {
                self.prove_or_estimate::<M>(board, scope, meter)
            }
        });
        analysis.answer.method = Method::Search { nodes: meter.nodes() - start };
        analysis
    }
}

//! Answers a position with a proof if one is in reach, or else with the best move that resisted one.
//!
//! | stage | search | its part of what is left |
//! |---|---|---|
//! | a first try, which settles most positions | the prover | a tenth, or none where threats will soon decide |
//! | an estimate of each move | N plies, or threats on over 64 cells | a tenth, or nearly all where threats lead |
//! | a win that is plain to see but long | threats, on up to 64 cells | most, while the position looks won |
//! | the rest | the prover | all |
//!
//! The last stage starts with the best estimate. So the move that is played without a proof is the
//! one that the prover tried hardest to refute.

use super::{
    Analysis, Scope, Solver,
    knowledge::estimate_bytes,
    lookahead::look_ahead,
    prover::{Candidate, CellMask, LineMap, Prover, Root},
    threats,
};
use crate::{
    rules::{Board, Cell, Value},
    search::{
        budget::{Meter, Part},
        evaluation::Evaluation,
    },
    sort::sort_by_key,
};

const STAGE: Part = Part::share(0.1).at_most(600_000);
const PLAIN_WIN: Part = Part::share(0.875).at_most(3_000_000);
const LEADING_THREATS: Part = Part::share(0.97);

/// Nodes for what is only nice to know once the value is proven: distances, and ties between moves.
const REFINEMENT_NODES: u64 = 250_000;

/// An end that takes the threat search longer than this to prove is too far off to be measured.
const NODES_FOR_A_NEAR_END: u64 = 50_000;

impl Solver {
    /// For an unfinished position.
    pub(super) fn prove_or_estimate<M: CellMask>(
        &self,
        board: Board,
        scope: Scope,
        meter: &mut Meter,
    ) -> Analysis {
        let (rules, budget) = (board.rules(), self.budget);
        let (map, memory) = (LineMap::<M>::new(rules), self.knowledge.prover(rules, budget));
        let (mut root, threads) = (Root::new(&map, board), budget.usable_threads());
        let looks_decided =
            |meter: &mut Meter| self.knowledge.threats(rules, budget).looks_decided(board, meter);
        let first_try = match scope {
            Scope::Value if threats::lead_alone(board) => Part::nodes(0),
            Scope::BestMove if threats::lead_alone(board) && meter.within(STAGE, looks_decided) => {
                Part::nodes(0)
            }
            _ if threats::leads(rules) => STAGE.at_most(4000),
            _ => STAGE,
        };
        let start = meter.nodes();
        let first_try = meter.within(first_try, |meter| {
            let prover = &mut Prover::new(&map, &memory, threads, meter);
            root.prove_value(prover)?;
            if scope == Scope::EveryMove { root.prove_every_move(prover) } else { Ok(()) }
        });
        let estimate = match first_try {
            Ok(()) => Analysis::new(board, Evaluation::UNKNOWN, Vec::new()),
            Err(_) => self.estimate::<M>(&root, scope, meter),
        };
        for mv in &mut root.candidates {
            // Another move that is proven to win or lose may be faster, so the distance is left out.
            if let Some(value) = estimate.evaluation_of(mv.cell).and_then(Evaluation::value) {
                (mv.at_least, mv.at_most) = (value, value);
            }
        }
        root.prefer(|mv| estimate.evaluation_of(mv.cell).map(Evaluation::preference));
        if root.is_win_in_doubt() && !threats::suits(rules) && !rules.is_misere() {
            let threats = self.knowledge.threats(rules, budget);
            let win = meter.within(PLAIN_WIN, |meter| threats.plain_win(board, meter));
            let wins = |mv: &&mut Candidate| win.is_some_and(|cell| mv.alike.contains(cell));
            root.candidates.iter_mut().filter(wins).for_each(|mv| mv.at_least = Value::Win);
        }
        let is_far_off = threats::leads(rules) && meter.nodes() - start > NODES_FOR_A_NEAR_END;
        let refinement = match scope {
            Scope::Value if threats::lead_alone(board) => 0,
            Scope::Value => REFINEMENT_NODES / 100,
            Scope::BestMove if is_far_off => 0,
            _ => REFINEMENT_NODES,
        };
        let prover = &mut Prover::new(&map, &memory, threads, meter);
        if root.prove_value(prover).is_ok() {
            root.refine_best(prover, refinement);
            if scope == Scope::EveryMove && root.prove_every_move(prover).is_ok() {
                root.measure_every_move(prover, 2 * refinement);
            }
        }

        // Of two losses of unknown length, the estimate knows which is the harder to exploit.
        let place = |mv: &Candidate| estimate.moves.iter().position(|&(cell, _)| cell == mv.cell);
        sort_by_key(&mut root.candidates, |mv| place(mv).unwrap_or(usize::MAX));
        let moves = root.candidates.iter().flat_map(|mv| {
            let worth = mv.proven().unwrap_or_else(|| bounded(mv, &estimate));
            mv.alike.iter().map(move |cell| (cell, worth))
        });
        let value = root.best().map_or(Evaluation::UNKNOWN, |(_, proven)| proven);
        let analysis = Analysis::new(board, value, moves.collect());
        Analysis { lines: estimate.lines, ..analysis }
    }

    /// The worth of the moves that are not proven, and their lines.
    fn estimate<M: CellMask>(&self, root: &Root, scope: Scope, meter: &mut Meter) -> Analysis {
        let (board, rules, budget) = (root.board, root.board.rules(), self.budget);
        let unproven = root.candidates.iter().filter(|mv| mv.proven().is_none());
        let cells: Vec<Cell> = unproven.map(|mv| mv.cell).collect();
        meter.within(if threats::leads(rules) { LEADING_THREATS } else { STAGE }, |meter| {
            if !threats::suits(rules) {
                let budget = budget.memory(estimate_bytes(rules, budget));
                return look_ahead::<M>(board, &cells, budget, meter);
            }
            let threats = self.knowledge.threats(rules, budget);
            let moves =
                threats.evaluate_moves(board, &cells, scope, budget.usable_threads(), meter);
            let (moves, lines) = moves.into_iter().map(|mv| ((mv.cell, mv.worth), mv.line)).unzip();
            Analysis { lines, ..Analysis::new(board, Evaluation::UNKNOWN, moves) }
        })
    }
}

/// The estimate of a move that is not proven, kept within what is proven of it.
fn bounded(mv: &Candidate, estimate: &Analysis) -> Evaluation {
    let (score, depth) =
        estimate.evaluation_of(mv.cell).and_then(Evaluation::estimate).unwrap_or_default();
    let [least, most] = [mv.at_least, mv.at_most].map(|value| value as i16 * i16::MAX);
    Evaluation::Estimate { score: score.clamp(least, most), depth }
}

/// The solver uses tables on these boards, so only here can the search be compared with them.
#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{Budget, Rules, Side};

    /// Each with its true analysis.
    fn each_position(mut check: impl FnMut(Board, Analysis)) {
        let (solver, mut rng) = (Solver::new(), Rng::with_seed(0));
        let with_three = [(3, 3), (4, 3), (3, 5), (4, 4), (8, 2), (1, 14)].map(|size| (size, 3));
        for ((width, height), k) in with_three.into_iter().chain([((4, 4), 4), ((5, 3), 4)]) {
            for game in 0..60 {
                let rules = Rules::new(width, height, k).unwrap().misere(game % 12 == 0);
                let mut board = Board::new(rules, Side::X);
                while let Some(cell) = rng.choice(board.legal_moves()) {
                    if !rules.is_misere() || board.legal_moves().len() < 13 {
                        check(board, solver.analyze(board));
                    }
                    board = board.after(cell);
                }
            }
        }
    }

    fn search(board: Board, scope: Scope, budget: Budget) -> Analysis {
        let solver = Solver::new().budget(budget);
        let (inquiry, mut meter) = solver.inquire();
        inquiry.prove_or_estimate::<u64>(board, scope, &mut meter)
    }

    #[test]
    fn an_unlimited_search_agrees_with_the_tables() {
        let budget = Budget::new().nodes(u64::MAX);
        each_position(|board, truth| {
            assert_eq!(search(board, Scope::EveryMove, budget).moves, truth.moves, "{board:#}");
            assert_eq!(search(board, Scope::BestMove, budget).answer, truth.answer, "{board:#}");
        });
    }

    /// They are beyond the prover alone.
    #[test]
    fn long_wins_on_four_rows_are_proven_within_a_small_budget() {
        for width in [12, 16] {
            let board = Board::new(Rules::new(width, 4, 4).unwrap(), Side::X);
            let best = search(board, Scope::BestMove, Budget::new().nodes(3_000_000)).answer;
            assert_eq!(best.evaluation.value(), Some(Value::Win), "{}", board.rules());
        }
    }

    #[test]
    fn a_starved_search_claims_nothing_false() {
        let mut rng = Rng::with_seed(1);
        let agrees = |claim: Evaluation, truth: Evaluation| {
            claim.value().is_none_or(|value| Some(value) == truth.value())
                && claim.plies().is_none_or(|plies| Some(plies) == truth.plies())
        };
        each_position(|board, truth| {
            let budget = Budget::new().nodes(1 << rng.u32(..13)).memory(rng.usize(..20_000));
            for scope in [Scope::Value, Scope::BestMove, Scope::EveryMove] {
                let Analysis { answer, mut moves, .. } = search(board, scope, budget);
                assert!(agrees(answer.evaluation, truth.answer.evaluation), "{board:#}");
                moves.push((answer.best.unwrap(), answer.evaluation));
                for (cell, claim) in moves {
                    assert!(agrees(claim, truth.evaluation_of(cell).unwrap()), "{board:#}");
                }
            }
        });
    }
}

//! Answers a position by search: with a proof if one is in reach, or else with an estimate.

use std::{cmp::Reverse, iter};

use super::{
    OpenLines,
    prover::{Prover, Root},
};
use crate::{
    Board, Budget, Cell, Evaluation, Status, Value,
    search::{Game, Searcher, budget::Meter},
};

/// The prover's share of the budget. The rest is kept for an estimate, in case it fails.
const PROOF_PERCENT: u32 = 85;

/// Nodes for following the best line beyond its first move.
const LINE_NODES: u64 = 250_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    BestMove,
    EveryMove,
}

pub struct Findings {
    pub evaluation: Evaluation,
    /// Best first. Complete only for [`Scope::EveryMove`].
    pub moves: Vec<(Cell, Evaluation)>,
    pub line: Vec<Cell>,
}

impl Findings {
    /// For an unfinished position. Its evaluation is that of its best move, unless a move that is not
    /// proven could be better.
    pub fn from_moves(mut moves: Vec<(Cell, Evaluation)>) -> Self {
        moves.sort_by_key(|&(cell, evaluation)| (Reverse(evaluation.preference()), cell));
        let unproven =
            moves.iter().map(|&(_, evaluation)| evaluation).find(|e| e.value().is_none());
        let evaluation = match (moves[0].1, unproven) {
            (
                Evaluation::Proven { value: Value::Draw, .. },
                Some(Evaluation::Estimate { depth, .. }),
            ) => Evaluation::Estimate { score: 0, depth },
            (best, _) => best,
        };
        Self { evaluation, line: vec![moves[0].0], moves }
    }
}

/// The plain N-ply search.
pub fn look_ahead(board: Board, scope: Scope, budget: Budget, meter: &mut Meter) -> Findings {
    let mut searcher = Searcher::new(&OpenLines, budget, meter);
    if scope == Scope::BestMove || board.status() != Status::Ongoing {
        let found = searcher.best_move(&board);
        return Findings { evaluation: found.evaluation, moves: Vec::new(), line: found.line };
    }
    let cells: Vec<Cell> = board.legal_moves().iter().collect();
    let evaluations = searcher.evaluate_moves(&board, &cells);
    let mut findings = Findings::from_moves(iter::zip(cells, evaluations).collect());
    let depth = match findings.evaluation {
        Evaluation::Estimate { depth, .. } => depth,
        Evaluation::Proven { plies, .. } => plies.unwrap_or(u32::MAX),
    };
    findings.line = searcher.line(&board, findings.line[0], depth);
    findings
}

pub fn prove_or_estimate(
    board: Board,
    scope: Scope,
    budget: Budget,
    meter: &mut Meter,
) -> Findings {
    if board.result().is_some() {
        return look_ahead(board, scope, budget, meter);
    }
    meter.allow_percent(PROOF_PERCENT);
    let (root, line) = prove(board, scope, budget, meter);
    let best = root.best();
    if let (Scope::BestMove, Some((_, evaluation))) = (scope, best) {
        return Findings { evaluation, moves: Vec::new(), line };
    }

    meter.allow_percent(100);
    let unproven = || root.candidates.iter().filter(|candidate| candidate.proven().is_none());
    let cells: Vec<Cell> = unproven().map(|candidate| candidate.cell).collect();
    let estimates = Searcher::new(&OpenLines, budget, meter).evaluate_moves(&board, &cells);
    let estimated = unproven().zip(estimates).map(|(candidate, evaluation)| match evaluation {
        Evaluation::Estimate { score, depth } => {
            // What is proven of a move bounds the guess.
            let [least, most] =
                [candidate.at_least, candidate.at_most].map(|v| v as i16 * i16::MAX);
            (candidate.cell, Evaluation::Estimate { score: score.clamp(least, most), depth })
        }
        // Another move that is proven to win or lose may be faster, so this distance cannot rank them.
        Evaluation::Proven { value, .. } => {
            (candidate.cell, Evaluation::Proven { value, plies: None })
        }
    });
    let proven =
        root.candidates.iter().filter_map(|candidate| Some((candidate.cell, candidate.proven()?)));
    let mut findings = Findings::from_moves(proven.chain(estimated).collect());
    if let Some((_, evaluation)) = best {
        findings.evaluation = evaluation;
    }
    if line.first() == findings.line.first() {
        findings.line = line;
    }
    findings
}

/// What the prover can tell of the position, and the best line as far as it is proven.
fn prove(board: Board, scope: Scope, budget: Budget, meter: &mut Meter) -> (Root, Vec<Cell>) {
    let mut prover = Prover::new(board.rules(), budget.memory, meter);
    let mut root = Root::new(board);
    let finished = match scope {
        Scope::BestMove => root.prove_best(&mut prover),
        Scope::EveryMove => root.prove_all(&mut prover),
    };
    let Some((first, evaluation)) = root.best() else { return (root, Vec::new()) };

    let mut line = vec![first];
    if scope == Scope::EveryMove && finished.is_ok() {
        prover.capped(LINE_NODES, |prover| {
            let mut board = board.after(first);
            while board.status() == Status::Ongoing {
                let mut next = Root::new(board);
                next.prove_best(prover)?;
                // A line with a proven length goes on only by moves that keep it.
                let keeps_length = |(_, next): &(Cell, Evaluation)| {
                    evaluation.plies().is_none() || next.plies().is_some()
                };
                let Some((cell, _)) = next.best().filter(keeps_length) else { break };
                line.push(cell);
                board = board.after(cell);
            }
            Ok(())
        });
    }
    (root, line)
}

/// The solver uses tables on these boards, so only here can the search be compared with them.
#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{Rules, Side, Solver};

    fn each_position(mut check: impl FnMut(Board, &[(Cell, Evaluation)], &mut Rng)) {
        let (solver, mut rng) = (Solver::new(), Rng::with_seed(0));
        for (width, height, k) in [
            (3, 3, 3),
            (4, 3, 3),
            (3, 5, 3),
            (4, 4, 3),
            (4, 4, 4),
            (5, 3, 4),
            (8, 2, 3),
            (1, 14, 3),
        ] {
            for game in 0..60 {
                let rules = Rules::new(width, height, k).unwrap().misere(game % 12 == 0);
                let mut board = Board::new(rules, Side::X);
                while let Some(cell) = rng.choice(board.legal_moves()) {
                    if !rules.is_misere() || board.legal_moves().len() < 13 {
                        check(board, solver.analyze(board).moves(), &mut rng);
                    }
                    board = board.after(cell);
                }
            }
        }
    }

    fn search(board: Board, scope: Scope, budget: Budget) -> Findings {
        prove_or_estimate(board, scope, budget, &mut Meter::new(budget, None))
    }

    #[test]
    fn an_unlimited_search_agrees_with_the_tables() {
        each_position(|board, truth, _| {
            assert_eq!(
                search(board, Scope::EveryMove, Budget::new()).moves,
                truth,
                "{board} in {}",
                board.rules()
            );
            let best = search(board, Scope::BestMove, Budget::new());
            assert_eq!((best.line[0], best.evaluation), truth[0], "{board} in {}", board.rules());
        });
    }

    #[test]
    fn a_starved_search_claims_nothing_false() {
        let agrees = |claim: Evaluation, truth: Evaluation| {
            claim.value().is_none_or(|value| Some(value) == truth.value())
                && claim.plies().is_none_or(|plies| Some(plies) == truth.plies())
        };
        each_position(|board, truth, rng| {
            let budget = Budget::new().nodes(1 << rng.u32(..13)).memory(rng.usize(..20_000));
            let truth_of = |cell: Cell| truth.iter().find(|mv| mv.0 == cell).unwrap().1;
            for findings in
                [Scope::BestMove, Scope::EveryMove].map(|scope| search(board, scope, budget))
            {
                assert!(agrees(findings.evaluation, truth[0].1), "{board} in {}", board.rules());
                assert!(
                    agrees(findings.evaluation, truth_of(findings.line[0])),
                    "{board} in {}",
                    board.rules()
                );
                assert!(
                    findings.moves.iter().all(|&(cell, claim)| agrees(claim, truth_of(cell))),
                    "{board}"
                );
            }
        });
    }
}

//! Answers a position with a proof if one is in reach, or else with the best move that resisted one.
//!
//! A first try settles most positions. If it fails, an N-ply search estimates the moves that are
//! left, and the rest of the budget goes back to the prover, which starts with the best of them. So
//! the move that is played without a proof is the one that the prover tried hardest to refute.
//! On over 64 cells the threat search makes the estimates, and proves what wins it can. On fewer, it
//! is asked only for a win that is plain to see but too long for the first try.

use std::iter;

use super::{
    findings::{Findings, Scope},
    game::OpenLines,
    prover::{Candidate, Grid, Memory, Prover, Root, Width},
    threats::{self, Shelf, Threats},
};
use crate::{
    rules::{Board, Cell, Rules, Status, Value},
    search::{
        Searcher,
        budget::{Budget, Meter, Stop},
        evaluation::Evaluation,
    },
};

/// The first try and the estimate each get this much of the budget, and this many nodes at most.
const STAGE_PERCENT: u32 = 10;
const STAGE_NODES: u64 = 600_000;

/// Where the threat search leads, the prover's nodes are dear and seldom settle anything.
const FIRST_NODES_BEFORE_THREATS: u64 = 40_000;

/// The search for a plain win ends at this much of the budget, or after this many nodes.
const PLAIN_WIN_PERCENT: u32 = 90;
const PLAIN_WIN_NODES: u64 = 3_000_000;

/// Nodes for following the best line beyond its first move.
const LINE_NODES: u64 = 250_000;

/// The part of the budget's memory that is the prover's. Half of the rest is for an estimate, so that
/// two searches that share a table can each make one. Where the threat search leads, it has seven eighths.
pub fn prover_bytes(rules: Rules, budget: Budget) -> usize {
    budget.memory / 8 * if threats::leads(rules) { 1 } else { 7 }
}

pub fn estimate_bytes(rules: Rules, budget: Budget) -> usize {
    (budget.memory - prover_bytes(rules, budget)) / if threats::leads(rules) { 1 } else { 2 }
}

/// For an unfinished position.
pub fn prove_or_estimate<M: Width>(
    board: Board,
    scope: Scope,
    budget: Budget,
    memory: &Memory<M>,
    shelf: &Shelf,
    meter: &mut Meter,
) -> Findings {
    let grid = Grid::new(board.rules());
    let threads = budget.usable_threads();
    let mut root = Root::new(&grid, board);

    meter.allow_percent(STAGE_PERCENT);
    let nodes =
        if threats::leads(board.rules()) { FIRST_NODES_BEFORE_THREATS } else { STAGE_NODES };
    let first_try = Prover::new(&grid, memory, threads, meter)
        .capped(nodes, |prover| prove_values(&mut root, scope, prover));
    meter.allow_percent(2 * STAGE_PERCENT);
    let estimates = match first_try {
        Some(()) => Vec::new(),
        None => estimate(&mut root, board, scope, budget, shelf, meter),
    };
    if root.is_win_in_doubt() && !threats::suits(board.rules()) && !board.rules().is_misere() {
        prove_plain_win(&mut root, board, budget, meter);
    }

    meter.allow_percent(100);
    let prover = &mut Prover::new(&grid, memory, threads, meter);
    let mut line = Vec::new();
    if root.prove_value(prover).is_ok() {
        root.refine_best(prover);
        if scope != Scope::BestMove && root.prove_every_move(prover).is_ok() {
            root.measure_every_move(prover);
            if scope == Scope::EveryMoveAndLine {
                line = best_line(&root, &grid, board, prover);
            }
        }
    }

    let mut moves = Vec::new();
    for candidate in &root.candidates {
        let evaluation = candidate.proven().unwrap_or_else(|| bounded(candidate, &estimates));
        moves.extend(candidate.alike.iter().map(|cell| (cell, evaluation)));
    }
    let mut findings = Findings::from_moves(moves);
    if let Some(&(cell, _)) = estimates.first().filter(|_| threats::suits(board.rules())) {
        findings.prefer(cell);
    }
    if let Some((_, evaluation)) = root.best() {
        findings.evaluation = evaluation;
    }
    if line.first() == findings.line.first() {
        findings.line = line;
    }
    findings
}

fn prove_values(
    root: &mut Root,
    scope: Scope,
    prover: &mut Prover<impl Width>,
) -> Result<(), Stop> {
    root.prove_value(prover)?;
    if scope == Scope::BestMove { Ok(()) } else { root.prove_every_move(prover) }
}

/// Estimates the moves that are not proven, and sorts the candidates by that.
fn estimate(
    root: &mut Root,
    board: Board,
    scope: Scope,
    budget: Budget,
    shelf: &Shelf,
    meter: &mut Meter,
) -> Vec<(Cell, Evaluation)> {
    let unproven = root.candidates.iter().filter(|candidate| candidate.proven().is_none());
    let cells: Vec<Cell> = unproven.map(|candidate| candidate.cell).collect();
    meter.cap(STAGE_NODES);
    let budget = budget.memory(estimate_bytes(board.rules(), budget));
    let estimates = if threats::suits(board.rules()) {
        shelf.evaluate_moves(board, &cells, scope, budget.memory, meter)
    } else {
        let evaluations = Searcher::new(&OpenLines, budget, meter).evaluate_moves(&board, &cells);
        iter::zip(cells, evaluations).collect()
    };

    for candidate in &mut root.candidates {
        // Another move that is proven to win or lose may be faster, so the distance is left out.
        if let Some(value) = find(&estimates, candidate).and_then(Evaluation::value) {
            (candidate.at_least, candidate.at_most) = (value, value);
        }
    }
    root.prefer(|candidate| find(&estimates, candidate).map(Evaluation::preference));
    estimates
}

fn prove_plain_win(root: &mut Root, board: Board, budget: Budget, meter: &mut Meter) {
    meter.allow_percent(PLAIN_WIN_PERCENT);
    meter.cap(PLAIN_WIN_NODES);
    let mut threats = Threats::new(board.rules(), estimate_bytes(board.rules(), budget));
    let Some(cell) = threats.plain_win(board, meter) else { return };
    for candidate in root.candidates.iter_mut().filter(|candidate| candidate.alike.contains(cell)) {
        candidate.at_least = Value::Win;
    }
}

fn find(estimates: &[(Cell, Evaluation)], candidate: &Candidate) -> Option<Evaluation> {
    estimates.iter().find(|&&(cell, _)| cell == candidate.cell).map(|&(_, estimate)| estimate)
}

/// The estimate of a move that is not proven, kept within what is proven of it.
fn bounded(candidate: &Candidate, estimates: &[(Cell, Evaluation)]) -> Evaluation {
    let (score, depth) = match find(estimates, candidate) {
        Some(Evaluation::Estimate { score, depth }) => (score, depth),
        _ => (0, 0),
    };
    let [least, most] =
        [candidate.at_least, candidate.at_most].map(|value| value as i16 * i16::MAX);
    Evaluation::Estimate { score: score.clamp(least, most), depth }
}

/// The best move for each side in turn, as far as [`LINE_NODES`] prove it.
fn best_line<M: Width>(
    root: &Root,
    grid: &Grid<M>,
    board: Board,
    prover: &mut Prover<M>,
) -> Vec<Cell> {
    let Some((first, evaluation)) = root.best() else { return Vec::new() };
    let mut line = vec![first];
    prover.capped(LINE_NODES, |prover| {
        let mut board = board.after(first);
        while board.status() == Status::Ongoing {
            let mut next = Root::new(grid, board);
            next.prove_value(prover)?;
            next.refine_best(prover);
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
    line
}

/// The solver uses tables on these boards, so only here can the search be compared with them.
#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{
        rules::{Rules, Side},
        solver::Solver,
    };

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
        prove_or_estimate(
            board,
            scope,
            budget,
            &Memory::<u64>::private(budget.memory),
            &Shelf::default(),
            &mut Meter::new(budget, None),
        )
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

    /// They are beyond the prover alone.
    #[test]
    fn long_wins_on_four_rows_are_proven_within_a_small_budget() {
        for width in [12, 16] {
            let board = Board::new(Rules::new(width, 4, 4).unwrap(), Side::X);
            let best = search(board, Scope::BestMove, Budget::new().nodes(3_000_000));
            assert_eq!(best.evaluation.value(), Some(Value::Win), "{}", board.rules());
        }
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

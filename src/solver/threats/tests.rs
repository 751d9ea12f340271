//! The search against plain minimax, against the prover, and against opponents who try everything.

use fastrand::Rng;
use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::{network::Network, *};
use crate::{
    rules::{Side, Value},
    search::budget::Budget,
    solver::{
        Solver,
        minimax::{Minimax, scattered},
    },
};

const BYTES: usize = 16 << 20;

fn searched<'a>(threats: &'a Threats, sides: (CellSet, CellSet), playouts: u64) -> Tree<'a> {
    let mut tree = Tree::new(&threats.search, threats.marks(sides), Spots::ALL);
    grow(&mut tree, &mut Meter::new(Budget::new(), None, None), |root| root.effort < playouts)
        .unwrap();
    tree
}

#[test]
fn vector_instructions_agree_with_plain_counts_and_with_each_other() {
    let mut rng = Rng::with_seed(0);
    for (width, height, k) in [(16, 16, 5), (15, 15, 5), (16, 5, 4), (5, 16, 9), (16, 16, 16)] {
        let threats = Threats::new(Rules::new(width, height, k).unwrap(), 0);
        let (size, field) = (threats.rules.size(), &threats.search.field);
        for _ in 0..20 {
            let mut some = |one_in| size.cells().iter().filter(|_| rng.u8(..one_in) == 0).collect();
            let (gaps, other): (CellSet, CellSet) = (some(2), some(20));
            let mover = if k > 5 { size.cells() - (gaps & some(2)) } else { gaps } - other;
            let mut expected = [Spots::NONE; 4];
            for line in threats.rules.lines_in((size.cells() - other).0) {
                let missing = CellSet(line) - mover;
                for cells in expected.iter_mut().skip(missing.len().saturating_sub(1)) {
                    *cells |= threats.spots(missing);
                }
            }
            let marks = threats.marks((mover, other));
            assert_eq!(field.lacking(marks), expected);

            let [best, plainest] = [Level::new(), Level::baseline()].map(|level| {
                let (mut field, mut network) = (field.clone(), Network::new());
                field.level = level;
                (network.look(&WEIGHTS, &field, marks, expected[1], Spots::ALL), network.appeals)
            });
            assert_eq!(best, plainest);
        }
    }
}

/// One search serves all the positions of a game, so that its table of wins is tested too.
#[test]
fn wins_and_their_zones_agree_with_minimax() {
    let (mut rng, mut wins, mut extras) = (Rng::with_seed(1), 0, 0);
    for (width, height, k) in [(4, 4, 3), (5, 4, 4), (5, 5, 4), (7, 3, 3), (6, 5, 4), (16, 2, 3)] {
        let rules = Rules::new(width, height, k).unwrap();
        let threats = Threats::new(rules, BYTES);
        for _ in 0..60 {
            let mut truth = Minimax { rules, known: FxHashMap::default() };
            let (mover, other) = scattered(rules, 11, &mut rng);
            let empty = rules.size().cells() - mover - other;
            let others = empty.iter().take(3).map(|cell| other | cell.into());
            for other in others.filter(|&other| !rules.has_line(other)).chain([other]) {
                let is_won = truth.wins(mover, other);
                let playouts = if is_won { u64::MAX } else { 100 };
                let tree = searched(&threats, (mover, other), playouts);
                let Some(win) = tree.win else {
                    let loses = |mover| !rules.has_line(mover) && truth.wins(other, mover);
                    let mut moves = (empty - other).iter().map(|cell| mover | cell.into());
                    assert!(!tree.is_settled() || moves.all(loses));
                    continue;
                };
                wins += 1;
                assert!(truth.wins_by(threats.cell(win.spot), mover, other));
                let (mut free, mut more) = (Vec::from_iter(empty - other), other);
                rng.shuffle(&mut free);
                for cell in free {
                    let added = threats.spots((more - other) | cell.into());
                    if win.zones.after_all_of(&threats.search.field, added).is_some() {
                        more.insert(cell);
                        extras += 1;
                    }
                }
                assert!(!rules.has_line(more));
                assert!(truth.wins_by(threats.cell(win.spot), mover, more));
            }
        }
    }
    assert!(wins > 300 && extras > 300, "{wins} wins, {extras} extra marks");
}

/// Openings are too large for minimax, and need passes and symmetry.
#[test]
fn openings_agree_with_the_prover() {
    let (solver, mut rng) = (Solver::new().budget(Budget::new().nodes(300_000)), Rng::with_seed(2));
    let mut compared = 0;
    for (width, height, k) in [(6, 5, 4), (6, 6, 4), (7, 6, 4), (8, 8, 4)] {
        let rules = Rules::new(width, height, k).unwrap();
        // So small that both tables overflow.
        let threats = Threats::new(rules, 100_000);
        for game in 0..25 {
            let mut board = Board::new(rules, Side::X);
            for _ in 0..2 + game % 5 {
                board = board.after(rng.choice(board.legal_moves()).unwrap());
            }
            // Two threads, which also replace each other's nodes.
            let search = |_: &mut Meter| {
                Some(searched(&threats, board.sides(), 1000)).filter(Tree::is_settled).ok_or(Stop)
            };
            let Ok(tree) = Meter::new(Budget::new(), None, None).race(2, search, search) else {
                continue;
            };
            let asked = tree.win.map_or(board, |win| board.after(threats.cell(win.spot)));
            if let Some(value) = solver.best(asked).evaluation().value() {
                assert_eq!(value, Value::Loss, "{asked}");
                compared += 1;
            }
        }
    }
    assert!(compared > 50, "{compared}");
}

/// The opponent sometimes passes, and mostly plays its best.
#[test]
fn following_a_proof_on_15x15_wins_with_little_search() {
    let board = gomoku(&[(7, 7), (0, 0), (8, 8), (0, 14)]);
    let (rules, start) = (board.rules(), board.sides());
    let (threats, mut rng) = (Threats::new(rules, BYTES), Rng::with_seed(3));
    assert!(searched(&threats, start, 100_000).win.is_some());

    let opponent = Threats::new(rules, BYTES);
    for _ in 0..20 {
        let (mut winner, mut loser) = start;
        while !rules.has_line(winner) {
            assert!(!rules.has_line(loser));
            let meter = &mut Meter::new(Budget::new().nodes(2000), None, None);
            let cell = threats.winning_move((winner, loser), rules.size().cells(), meter);
            winner.insert(cell.unwrap().unwrap());
            let empty = rules.size().cells() - winner - loser;
            let reply = match rng.u8(..6) {
                _ if rules.has_line(winner) => None,
                0 => None,
                1 | 2 => rng.choice(empty),
                _ => opponent.likely_move(Board::trusted(rules, (loser, winner), Side::O), 5),
            };
            loser |= reply.into_iter().collect();
        }
    }
}

/// On 15x15, after moves that are given by row and column.
fn gomoku(moves: &[(usize, usize)]) -> Board {
    let rules = Rules::new(15, 15, 5).unwrap();
    let cells = moves.iter().map(|&(row, column)| rules.size().cell(row, column).unwrap());
    cells.fold(Board::new(rules, Side::X), Board::after)
}

#[test]
fn an_analysis_proves_that_ignoring_a_three_loses() {
    let board = gomoku(&[(7, 6), (0, 0), (7, 7), (0, 14), (7, 8)]);
    let analysis = Solver::new().budget(Budget::new().nodes(20_000)).analyze(board);
    assert_eq!(analysis.moves().len(), 220);
    let is_block = |cell: Cell| [7 * 15 + 5, 7 * 15 + 9].contains(&cell.index());
    for &(cell, worth) in analysis.moves() {
        assert!(is_block(cell) || worth.value() == Some(Value::Loss), "{cell:?}: {worth}");
    }
    assert!(is_block(analysis.answer().best_move().unwrap()));
}

#[test]
fn a_limit_on_nodes_gives_the_same_answer_after_other_searches() {
    let solver = Solver::new().budget(Budget::new().nodes(10_000));
    let board = gomoku(&[(7, 7), (10, 7), (6, 6), (5, 5)]);
    assert_eq!(solver.best(board), solver.best(board));
}

#[test]
fn a_file_of_weights_must_be_whole() {
    let file = include_bytes!("weights.bin");
    assert!(Weights::from_bytes(&file[2..]).is_none());
    assert!(Weights::from_bytes(&[file, &[0, 0][..]].concat()).is_none());
}

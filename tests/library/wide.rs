//! Boards of more than 64 cells.

use std::{collections::HashSet, time::Duration};

use fastrand::Rng;
use noughts::{Board, Budget, Cell, CellSet, Rules, Side, Size, Solver, Status, Value};

use crate::{cell, grid_of, indices, oracle_for, rules, truth_of, truths_of};

/// The usual boards, and those on each side of a change of mask. No board has 129 cells.
const SIZES: [(usize, usize); 6] = [(13, 5), (9, 9), (16, 8), (13, 10), (15, 15), (16, 16)];

fn within(nodes: u64) -> Solver {
    Solver::new().budget(Budget::new().nodes(nodes))
}

/// A position with seven or eight empty cells near `centre`, none of which completes a line.
///
/// Random play would leave only cells that do. So this starts from a pattern with no three in a
/// row, and swaps marks at random.
fn ending(game: Rules, centre: Cell, rng: &mut Rng) -> Board {
    let place = |cell: Cell| game.size().row_column(cell).unwrap();
    let distance = |cell: Cell| {
        place(cell).0.abs_diff(place(centre).0) + place(cell).1.abs_diff(place(centre).1)
    };
    let is_quiet = |x: CellSet, o: CellSet| {
        [Side::X, Side::O].into_iter().all(|turn| {
            let goes_on = |board: Board| board.winner().is_none();
            Board::from_marks(game, x, o, turn).is_ok_and(|board| {
                let mut next = board.legal_moves().iter().map(|cell| board.play(cell).unwrap());
                goes_on(board) && next.all(goes_on)
            })
        })
    };
    let mut cells: Vec<Cell> = game.size().cells().iter().collect();
    cells.sort_by_cached_key(|&cell| distance(cell) + rng.usize(..3));
    let (x, o): (Vec<Cell>, Vec<Cell>) =
        cells.iter().partition(|&&cell| (place(cell).0 + place(cell).1 / 2) % 2 == 0);
    let marks = (cells.len() - 7) / 2;
    let [x, o] = [x, o].map(|side| side[side.len() - marks..].to_vec());
    let [mut x, mut o]: [CellSet; 2] = [x, o].map(|side| side.into_iter().collect());

    for _ in 0..1000 {
        let swapped: CellSet = (0..2).map(|_| cells[rng.usize(..60)]).collect();
        if [x, o].iter().all(|&side| (side & swapped).len() == 1)
            && is_quiet(x ^ swapped, o ^ swapped)
        {
            (x, o) = (x ^ swapped, o ^ swapped);
        }
    }
    Board::from_marks(game, x, o, if rng.bool() { Side::X } else { Side::O }).unwrap()
}

/// Endings of every size, normal and misère: at the last cell, where two words meet, and anywhere.
fn endings(rounds: usize) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(23);
    let games = SIZES.into_iter().flat_map(move |size| (0..rounds).map(move |round| (size, round)));
    games.map(move |((width, height), round)| {
        let area = width * height;
        let centre = match round / 6 {
            0 => area - 1,
            1 => 64 * rng.usize(1..=(area - 1) / 64),
            _ => rng.usize(..area),
        };
        ending(rules(width, height, 3 + round % 3).misere(round % 2 == 1), cell(centre), &mut rng)
    })
}

#[test]
fn endings_match_the_oracle() {
    let mut truths = HashSet::new();
    for board in endings(24) {
        let mut oracle = oracle_for(board.rules());
        let moves = oracle.moves(&grid_of(board));
        let (analysis, answer) = (within(u64::MAX).analyze(board), within(u64::MAX).best(board));
        assert_eq!(truths_of(&analysis), moves, "{board:#}");
        assert_eq!(answer.best_move(), Some(cell(moves[0].0)), "{board:#}");
        assert_eq!(truth_of(answer.evaluation()), moves[0].1, "{board:#}");

        let plain = Solver::new().budget(Budget::new().depth(8)).analyze(board);
        assert_eq!(truths_of(&plain), moves, "{board:#}");

        let end = analysis.line().iter().fold(board, |board, &cell| board.play(cell).unwrap());
        assert_ne!(end.status(), Status::Ongoing);
        assert_eq!(indices(end.winning_cells()), oracle.line_cells(&grid_of(end)), "{end:#}");
        truths.extend(moves.iter().map(|&(_, truth)| (board.rules().is_misere(), truth)));
    }
    for (is_misere, win, loss) in [(false, 5, 4), (true, 6, 7)] {
        for truth in [(1, Some(win)), (0, None), (-1, Some(loss))] {
            assert!(truths.contains(&(is_misere, truth)), "no ending has {truth:?}: {truths:?}");
        }
    }
}

/// Where a cell goes if its column is reversed, then its row, then the two are swapped, as the
/// bits of `steps` say.
fn turned(cell: Cell, size: Size, steps: u8) -> Cell {
    let (row, column) = size.row_column(cell).unwrap();
    let column = if steps & 1 == 0 { column } else { size.width() - 1 - column };
    let row = if steps & 2 == 0 { row } else { size.height() - 1 - row };
    crate::cell(if steps & 4 == 0 {
        row * size.width() + column
    } else {
        column * size.height() + row
    })
}

/// A rotation or reflection, worked out from rows and columns.
pub fn image(board: Board, steps: u8) -> Board {
    let (game, size) = (board.rules(), board.rules().size());
    let on_its_side = rules(size.height(), size.width(), game.k()).misere(game.is_misere());
    let [x, o] = [Side::X, Side::O]
        .map(|side| board.marks(side).iter().map(|cell| turned(cell, size, steps)).collect());
    Board::from_marks(if steps & 4 == 0 { game } else { on_its_side }, x, o, board.turn()).unwrap()
}

#[test]
fn rotations_and_reflections_of_an_ending_agree() {
    for board in endings(14) {
        let analysis = within(u64::MAX).analyze(board);
        for steps in 1..8 {
            let image = image(board, steps);
            let other = within(u64::MAX).analyze(image);
            for &(cell, evaluation) in analysis.moves() {
                let cell = turned(cell, board.rules().size(), steps);
                assert_eq!(other.evaluation_of(cell), Some(evaluation), "{image:#}");
            }
            let (canonical, symmetry) = image.canonical();
            assert_eq!(symmetry.map_set(image.marks(Side::X)), canonical.marks(Side::X));
            assert_eq!(canonical == board.canonical().0, image.rules() == board.rules());
        }
    }
}

/// Near the opening the table stores one image for all, so one solver serves every image here.
#[test]
fn rotations_and_reflections_of_an_opening_share_their_proof() {
    let solver = Solver::new().budget(Budget::new().time(Duration::MAX));
    for (width, height) in SIZES {
        let size = Size::new(width, height).unwrap();
        let moves = [(2, 3), (height - 1, width - 1), (3, 4), (height - 1, 0)];
        let play =
            |board: Board, (row, column)| board.play(size.cell(row, column).unwrap()).unwrap();
        let board = moves.into_iter().fold(Board::new(rules(width, height, 4), Side::X), play);
        let expected = within(u64::MAX).best(board).evaluation();
        assert_eq!(expected.value(), Some(Value::Win));
        for steps in 0..8 {
            assert_eq!(solver.best(image(board, steps)).evaluation(), expected, "{board:#}");
        }
    }
}

#[test]
fn a_wide_board_survives_text_and_json() {
    for board in endings(2) {
        assert_eq!(format!("{board:#}").parse(), Ok(board));
        let json = serde_json::to_string(&board).unwrap();
        assert_eq!(serde_json::from_str::<Board>(&json).unwrap(), board);
        let json = serde_json::to_string(&board.marks(Side::O)).unwrap();
        assert_eq!(serde_json::from_str::<CellSet>(&json).unwrap(), board.marks(Side::O));
    }
}

#[test]
fn the_fullest_board_is_a_draw_after_256_plies() {
    let game = rules(16, 16, 3);
    let (x, o): (Vec<usize>, Vec<usize>) = (0..256).partition(|at| (at / 16 + at / 2) % 2 == 0);
    let moves = x.into_iter().zip(o).flat_map(<[usize; 2]>::from);
    let end = moves.fold(Board::new(game, Side::X), |board, at| board.play(cell(at)).unwrap());
    assert_eq!((end.ply(), end.status()), (256, Status::Draw));
}

#[test]
fn short_lines_win_and_long_lines_draw() {
    for (width, height) in [(13, 5), (13, 10), (16, 16)] {
        for (k, value) in [(3, Value::Win), (4, Value::Win), (9, Value::Draw)] {
            let answer = within(400_000).best(Board::new(rules(width, height, k), Side::X));
            assert_eq!(answer.evaluation().value(), Some(value), "{width}x{height} k={k}");
        }
    }
}

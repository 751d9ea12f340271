//! What a program needs around the lookup: coordinates, sets, symmetries and indices.

mod storing;

use std::{
    collections::{BTreeSet, HashSet},
    iter,
};

use fastrand::Rng;
use noughts::{Board, Cell, CellSet, Position, Rules, Side, Size, Status};

use crate::{cell, indices, oracle_for, rules, set, wide::image};

fn sizes() -> impl Iterator<Item = Size> {
    (1..=16).flat_map(|width| (1..=16).filter_map(move |height| Size::new(width, height).ok()))
}

#[test]
fn rows_and_columns_are_checked_both_ways() {
    for size in sizes() {
        let mut places = Vec::new();
        for row in (0..20).chain([usize::MAX]) {
            for column in (0..20).chain([usize::MAX]) {
                let found = size.cell(row, column);
                assert_eq!(found.is_some(), row < size.height() && column < size.width());
                if let Some(found) = found {
                    assert_eq!(found.index(), places.len());
                    places.push((row, column));
                }
            }
        }
        for index in 0..256 {
            assert_eq!(size.row_column(cell(index)), places.get(index).copied());
        }
    }
}

#[test]
fn set_operators_match_those_of_std() {
    let (a, b) = (BTreeSet::from([0, 1, 63, 64, 255]), BTreeSet::from([1, 2, 128, 255]));
    let set = |indices: &BTreeSet<usize>| indices.iter().copied().map(cell).collect::<CellSet>();
    let expected = [&a | &b, &a & &b, &a ^ &b, &a - &b].map(|indices| set(&indices));
    let (a, b) = (set(&a), set(&b));
    assert_eq!([a | b, a & b, a ^ b, a - b], expected);

    let mut assigned = [a; 4];
    assigned[0] |= b;
    assigned[1] &= b;
    assigned[2] ^= b;
    assigned[3] -= b;
    assert_eq!(assigned, expected);
    assert_eq!(indices(CellSet::from(cell(63))), [63]);
}

#[test]
fn a_position_and_its_board_agree() {
    for position in [Side::X, Side::O].into_iter().flat_map(Position::all) {
        let board = Board::from(position);
        assert_eq!(position.status(), board.status());
        assert_eq!((position.winner(), position.is_over()), (board.winner(), board.is_over()));
        assert_eq!(position.marks(Side::X), board.marks(Side::X));
        assert_eq!(position.marks(Side::O), board.marks(Side::O));
        for cell in (0..256).map(cell) {
            assert_eq!(position.mark_at(cell), board.mark_at(cell));
            assert_eq!(position.play(cell).map(Board::from), board.play(cell));
        }
    }
}

#[test]
fn the_winner_follows_the_rules() {
    let end = |x: u16, o: u16, misere| {
        let board =
            Board::from_marks(Rules::CLASSIC.misere(misere), set(x), set(o), Side::O).unwrap();
        (board.is_over(), board.winner())
    };
    assert_eq!(end(0o001, 0o000, false), (false, None));
    assert_eq!(end(0o007, 0o030, false), (true, Some(Side::X)));
    assert_eq!(end(0o007, 0o030, true), (true, Some(Side::O)));
    assert_eq!(end(0o615, 0o162, false), (true, None));
}

#[test]
fn every_position_comes_once_in_the_promised_order() {
    for (first, letter) in [(Side::X, b'X'), (Side::O, b'O')] {
        let oracle = oracle_for(Rules::CLASSIC).solved(letter);
        let mut grids: Vec<_> = oracle.known.keys().collect();
        grids.sort_by_key(|grid| {
            let (mover, opponent) = (grid.mask(grid.turn), grid.mask(b'X' + b'O' - grid.turn));
            ((mover | opponent).count_ones(), opponent, mover)
        });
        let texts = grids.into_iter().map(|grid| oracle.text(grid));
        assert!(Position::all(first).map(|position| position.to_string()).eq(texts));
        assert!(Position::all(first).map(Position::index).eq(0..Position::COUNT));
    }
}

#[test]
fn three_by_three_has_the_published_classes() {
    let classes: HashSet<Position> =
        Position::all(Side::X).map(|position| position.canonical().0).collect();
    assert_eq!(classes.len(), 765);
    assert_eq!(classes.iter().filter(|position| !position.is_over()).count(), 627);

    for position in Position::all(Side::O) {
        let (canonical, symmetry) = position.canonical();
        assert_eq!(symmetry.map_set(position.best_moves()), canonical.best_moves());
    }
}

#[test]
fn every_image_of_any_board_has_the_same_canonical_one() {
    let mut rng = Rng::with_seed(5);
    // As numbers, masks compare by their highest cells.
    let highest_first = |cells: CellSet| indices(cells).into_iter().rev().collect::<Vec<_>>();
    let masks = |board: &&Board| [Side::X, Side::O].map(|side| highest_first(board.marks(side)));
    for size in sizes().filter(|size| size.area() > 1) {
        let game = rules(size.width(), size.height(), size.width().max(size.height()));
        let symmetries = if size.width() == size.height() { 8 } else { 4 };
        let play = |board: &Board| board.play(rng.choice(board.legal_moves())?).ok();
        let boards = iter::successors(Some(Board::new(game, Side::O)), play);
        for board in boards.step_by(size.area().div_ceil(20)) {
            let images: Vec<Board> = (0..symmetries).map(|steps| image(board, steps)).collect();
            let least = *images.iter().min_by_key(masks).unwrap();
            for board in images {
                let (canonical, symmetry) = board.canonical();
                assert_eq!(canonical, least, "{board}");
                for cell in (0..256).map(cell) {
                    let image = symmetry.map(cell);
                    assert_eq!(canonical.mark_at(image), board.mark_at(cell), "{board}");
                    assert_eq!(symmetry.inverse().map(image), cell, "{board}");
                    assert!(size.cells().contains(cell) || image == cell);
                }
            }
        }
    }
}

#[test]
fn a_drawn_grid_reads_back() {
    for position in Position::all(Side::X) {
        assert_eq!(position.grid().to_string().parse(), Ok(position));
    }
    let drawn = |width, height| Board::new(rules(width, height, 2), Side::X).grid().to_string();
    assert_eq!(drawn(2, 1), ". | .");
    assert_eq!(drawn(1, 2), ".\n-\n.");
}

#[test]
fn the_lookup_runs_at_compile_time() {
    const FOUND: (Option<Cell>, Option<u32>, Status) = {
        let Ok(position) = Position::from_bits(0o003, 0o030, Side::X) else { panic!() };
        let Ok(next) = position.play(position.best_move().unwrap()) else { panic!() };
        (position.best_move(), position.outcome().plies(), next.status())
    };
    assert_eq!(FOUND, (Some(cell(2)), Some(1), Status::Won(Side::X)));
}

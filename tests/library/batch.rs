//! Many positions that share the cores.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use fastrand::Rng;
use noughts::{Board, Budget, Side, Solver};

use crate::{games::random_position, rules};

fn patient(threads: usize) -> Solver {
    Solver::new().budget(Budget::new().time(Duration::MAX).threads(threads))
}

/// No search of it ends by itself.
fn endless() -> Board {
    Board::new(rules(8, 8, 5).misere(true), Side::X)
}

#[test]
fn answers_come_in_order_and_are_those_of_one_thread() {
    let mut rng = Rng::with_seed(21);
    let boards: Vec<Board> =
        (0..60).map(|n| random_position(rules(5, 4, 4), Side::X, 4 + n % 14, &mut rng)).collect();
    let moves = |solver: &Solver, board: &Board| solver.analyze(*board).moves().to_vec();
    let expected: Vec<_> = boards.iter().map(|board| (*board, moves(&patient(1), board))).collect();
    for threads in [1, 3, 100] {
        let mut answers = Vec::new();
        let keep = |board: &Board, moves| {
            answers.push((*board, moves));
            Ok::<_, ()>(())
        };
        patient(threads).each(&boards, moves, keep).unwrap();
        assert_eq!(answers, expected);
    }
}

#[test]
fn an_answer_waits_for_no_later_one_and_an_error_ends_the_rest() {
    let boards = [Board::new(rules(5, 4, 4), Side::X), endless(), endless(), endless()];
    let result =
        patient(2).each(&boards, |solver, &board| solver.best(board), |&board, _| Err(board));
    assert_eq!(result, Err(boards[0]));
}

#[test]
fn the_calling_thread_hears_of_progress_and_can_stop_the_searches() {
    let (stop, caller) = (Arc::new(AtomicBool::new(false)), thread::current().id());
    let solver = patient(2).stop_on(Arc::clone(&stop)).on_progress(move |_| {
        assert_eq!(thread::current().id(), caller);
        stop.store(true, Ordering::Relaxed);
    });
    let mut moves = 0;
    let count = |_: &Board, cell: Option<_>| cell.map(|_| moves += 1).ok_or(());
    solver.each(&[endless(); 3], |solver, &board| solver.best(board).best_move(), count).unwrap();
    assert_eq!(moves, 3);
}

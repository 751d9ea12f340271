use std::{
    fs::{self, File},
    sync::Arc,
    time::Duration,
};

use fastrand::Rng;
use noughts::{Board, Budget, Side, Solver, Value, proof::ProveError};

use super::{bytes, check, file_for};
use crate::{games::random_position, grid_of, oracle_for, rules};

#[test]
fn proofs_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(2);
    for (width, height, k) in [
        (3, 3, 3),
        (4, 3, 3),
        (1, 9, 3),
        (2, 2, 2),
        (4, 4, 4),
        (5, 5, 4),
        (6, 4, 3),
        (9, 9, 5),
        (16, 16, 6),
    ] {
        for game in 0..24 {
            let rules = rules(width, height, k).misere(game % 3 == 0);
            let first = if game % 2 == 0 { Side::X } else { Side::O };
            let plies = (width * height).saturating_sub(rng.usize(1..=9));
            let mut board = random_position(rules, first, plies, &mut rng);
            if game % 4 == 3 {
                board = board.play(rng.choice(board.legal_moves()).unwrap()).unwrap();
            }
            if board.legal_moves().len() <= 10 {
                let proof = check(&file_for(board)).unwrap();
                let truth = oracle_for(rules).truth(&grid_of(board)).0;
                assert_eq!((proof.board(), proof.value() as i32), (board, truth), "{board:#}");
            }
        }
    }
}

#[test]
fn empty_boards_have_their_published_values() {
    use Value::{Draw, Win};
    for (width, height, k, value) in [
        (4, 4, 3, Win),
        (4, 4, 4, Draw),
        (6, 4, 4, Draw),
        (6, 6, 5, Draw),
        (15, 15, 3, Win),
        (16, 16, 10, Draw),
    ] {
        let file = file_for(Board::new(rules(width, height, k), Side::X));
        assert_eq!(check(&file).unwrap().value(), value, "{width}x{height}");
    }
}

#[test]
fn runs_that_are_too_short_add_up_to_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(rules(9, 6, 5), Side::X), folder.path().join("proof"));
    let run =
        || Solver::new().budget(Budget::new().nodes(20_000)).prove(board, &path, |_| {}).unwrap();

    let first = run();
    assert!(first.value.is_none() && first.parts_done < first.parts, "{first:?}");
    assert!(check(&fs::read(&path).unwrap()).unwrap_err().is_unfinished());
    assert!((0..40).any(|_| run().value.is_some()));
    assert_eq!(check(&fs::read(&path).unwrap()).unwrap().value(), Value::Draw);
}

#[test]
fn a_file_that_was_cut_anywhere_is_finished() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(rules(3, 3, 3), Side::X), folder.path().join("proof"));
    let whole = file_for(board);
    for length in 0..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        Solver::new().prove(board, &path, |_| {}).unwrap();
        let file = fs::read(&path).unwrap();
        assert_eq!(check(&file).unwrap().value(), Value::Draw);
        assert_eq!(
            bytes::contents(&file)[1],
            bytes::contents(&whole)[1],
            "no claim is written twice"
        );
    }
}

#[test]
fn a_file_that_holds_something_else_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(rules(3, 3, 3), Side::X), folder.path().join("proof"));
    let longer = [file_for(board), b"notes".to_vec()].concat();
    let other = file_for(Board::new(rules(3, 3, 3), Side::O));
    for (content, cause) in [
        (b"notes".to_vec(), "something other"),
        (other, "another position"),
        (longer, "goes on after"),
    ] {
        fs::write(&path, &content).unwrap();
        let error = Solver::new().prove(board, &path, |_| {}).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(&path).unwrap(), content);
    }

    let in_use = File::create(&path).unwrap();
    in_use.lock().unwrap();
    assert!(matches!(Solver::new().prove(board, &path, |_| {}), Err(ProveError::InUse)));
}

#[test]
fn a_tail_of_zeros_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(rules(3, 3, 3), Side::X), folder.path().join("proof"));
    let whole = file_for(board);
    let heading = bytes::file([]).len() + 8 + usize::from(whole[16]);
    for length in (heading..whole.len() - 4).step_by(3) {
        for zeros in [4, whole.len() - length, 600_000] {
            fs::write(&path, [&whole[..length], &vec![0; zeros]].concat()).unwrap();
            Solver::new().prove(board, &path, |_| {}).unwrap();
            assert_eq!(check(&fs::read(&path).unwrap()).unwrap().value(), Value::Draw);
        }
    }
}

#[test]
fn a_finished_file_that_is_spoilt_anywhere_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(rules(3, 3, 3), Side::X), folder.path().join("proof"));
    let whole = file_for(board);
    let flipped = (0..8 * whole.len()).map(|bit| {
        let mut file = whole.clone();
        file[bit / 8] ^= 1 << (bit % 8);
        file
    });
    let zeros_within = [&whole[..60], &[0; 600_000], &whole[60..]].concat();
    for file in flipped.chain([zeros_within]) {
        fs::write(&path, &file).unwrap();
        assert!(Solver::new().prove(board, &path, |_| {}).is_err());
        assert_eq!(fs::read(&path).unwrap(), file);
    }
}

#[test]
fn a_run_out_of_memory_keeps_its_work_for_one_with_more() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(rules(7, 7, 5), Side::X), folder.path().join("proof"));
    let run = |bytes| Solver::new().budget(Budget::new().memory(bytes)).prove(board, &path, |_| {});
    assert!(matches!(run(10_000), Err(ProveError::OutOfMemory)));
    let start = fs::read(&path).unwrap();
    assert!(bytes::contents(&start).len() > 1 && check(&start).unwrap_err().is_unfinished());

    assert!(matches!(run(5_000), Err(ProveError::OutOfMemory)));
    assert_eq!(run(64 << 20).unwrap().value, Some(Value::Draw));
    assert!(fs::read(&path).unwrap().starts_with(&start));
}

#[test]
fn a_run_that_is_stopped_while_it_reads_says_so_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) = (Board::new(rules(5, 5, 4), Side::X), folder.path().join("proof"));
    let whole = file_for(board);
    let start = &whole[..whole.len() - 1];
    let out_of_time = Solver::new().budget(Budget::new().time(Duration::ZERO));
    for solver in [out_of_time, Solver::new().stop_on(Arc::new(true.into()))] {
        fs::write(&path, start).unwrap();
        let report = solver.prove(board, &path, |_| {}).unwrap();
        assert_eq!((report.value, report.added, report.reading), (None, 0, Duration::ZERO));
        assert_eq!(fs::read(&path).unwrap(), start);
    }
}

#[test]
fn threads_write_one_proof_between_them() {
    let solver = Solver::new().budget(Budget::new().threads(3));
    let misere = Board::new(rules(4, 3, 3).misere(true), Side::X);
    let opening = ["h8", "a1", "i9", "a3", "g9", "a15"];
    let gomoku = (opening.iter()).fold(Board::new(rules(15, 15, 5), Side::X), |board, name| {
        board.play(board.cell_named(name).unwrap()).unwrap()
    });
    for (board, value) in [
        (Board::new(rules(7, 7, 5), Side::X), Value::Draw),
        (Board::new(rules(6, 5, 4), Side::O), Value::Win),
        (misere, solver.best(misere).evaluation().value().unwrap()),
        (gomoku, Value::Win),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof");
        let report = solver.prove(board, &path, |_| {}).unwrap();
        assert_eq!((report.value, report.parts_done), (Some(value), report.parts));
        assert_eq!(check(&fs::read(path).unwrap()).unwrap().value(), value);
    }
}

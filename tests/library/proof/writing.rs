use std::fs::{self, File};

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

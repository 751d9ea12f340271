//! Files of SGF games: our own, and very long ones.

use fastrand::Rng;
use noughts::{Board, Rules, Side, log::PlayedGame};
use serde_json::json;

use crate::{includes, piped, review::objects};

#[test]
fn what_is_written_reads_back_as_the_same_game() {
    let names = ["a]b\\", "(;GM[1]C[é\n)"];
    let (mut rng, mut file, mut expected) = (Rng::with_seed(1), String::new(), Vec::new());
    for _ in 0..40 {
        let rules = Rules::new(rng.usize(3..=16), rng.usize(5..=16), rng.usize(3..=5)).unwrap();
        let first = rng.choice([Side::X, Side::O]).unwrap();
        let mut boards = vec![Board::new(rules.misere(rng.bool()), first)];
        let mut cells = Vec::new();
        while let Some(cell) =
            rng.choice(boards[cells.len()].legal_moves()).filter(|_| cells.len() < 12)
        {
            boards.push(boards[cells.len()].play(cell).unwrap());
            cells.push(cell);
        }
        let (set_up, end) = (rng.usize(..3), boards[cells.len()]);
        file += &PlayedGame::new(boards[set_up], cells[set_up..].to_vec(), names.map(String::from))
            .sgf();
        expected.push(json!({
            "start": boards[set_up].to_string(), "position": end.to_string(), "illegal": [],
            "k": rules.k(), "misere": end.rules().is_misere(), "players": ["a]b\\", "(;GM[1]C[é )"],
        }));
    }
    let reviews = json!(objects(&piped("review --json --nodes 1", file)));
    assert!(includes(&reviews, &json!(expected)), "{reviews}");
}

#[test]
fn a_file_of_any_length_is_read_game_by_game() {
    let (game, long) = ("(;GM[4]SZ[3];B[aa];W[ab];B[ba];W[bb])", "n".repeat(3 << 20));
    let many = format!("{game}\n").repeat(20_000) + &game.repeat(2_000);
    let run = piped("best", format!("{many}\n(;GM[4]SZ[3]C[{long}])\n{game}"));
    run.assert_fails(1, "line 20002: this is over the limit of 1 MiB");
    assert!(run.answers() == "2 ".repeat(22_000) + "error 2");
}

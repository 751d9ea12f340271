//! The checker never panics, whatever it accepts is true, and the player gets that value.
//!
//! The input is cut into frames, which get their checksums here, so that it reaches the rules.

#![no_main]

use std::sync::{Arc, LazyLock};

use libfuzzer_sys::fuzz_target;
use noughts::{
    Solver, Value,
    proof::{Proof, ProofPlayer},
};

static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

const MEMORY: usize = 1 << 24;
const END_OF_FRAME: u8 = 0xff;

fn framed(bytes: &[u8]) -> Vec<u8> {
    let mut file = b"noughts proof 1\n".to_vec();
    for content in bytes.split(|&byte| byte == END_OF_FRAME) {
        // DEFLATE's header for content that is stored as it is.
        let length = content.len() as u16;
        let data = [&[1], &length.to_le_bytes()[..], &(!length).to_le_bytes(), content].concat();
        file.extend((data.len() as u32).to_le_bytes());
        file.extend(crc32fast::hash(&data).to_le_bytes());
        file.extend(data);
    }
    file
}

fuzz_target!(|bytes: &[u8]| {
    let _ = Proof::check(bytes, MEMORY);
    let Ok(proof) = Proof::check(&framed(bytes)[..], MEMORY) else { return };
    let (mut board, value) = (proof.board(), proof.value());
    if board.rules().size().area() <= 12 {
        assert_eq!(SOLVER.best(board).evaluation().value(), Some(value), "{board:#}");
    }

    let hero = if value == Value::Loss { !board.turn() } else { board.turn() };
    let mut player = ProofPlayer::new(Arc::new(proof));
    while let Some(any) = board.legal_moves().first() {
        let cell =
            if board.turn() == hero { player.choose(board).expect("it is covered") } else { any };
        board = board.play(cell).unwrap();
    }
    assert!(board.winner().map_or(value == Value::Draw, |winner| winner == hero), "{board:#}");
});

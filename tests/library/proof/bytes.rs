//! Writes and splits proof files as the manual's page says, with no help from the crate.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use noughts::{Board, Side, Value};

const FIRST_LINE: &[u8] = b"noughts proof 1\n";

pub const NOTHING: u8 = 0;
pub const LINE: u8 = 1;

/// The basis for an earlier claim, not turned.
pub const fn on(claim: u8) -> u8 {
    2 + 8 * claim
}

fn list(items: &[u8]) -> Vec<u8> {
    [&[items.len() as u8], items].concat()
}

pub fn sequel(pairs: &[[u8; 2]], basis: u8) -> Vec<u8> {
    [&[pairs.len() as u8], pairs.as_flattened(), &[basis]].concat()
}

pub fn case(answer: u8, basis: u8) -> Vec<u8> {
    vec![answer, 0, basis]
}

pub fn claim(hero: &[u8], opponent: &[u8], cases: &[Vec<u8>]) -> Vec<u8> {
    [list(hero), list(opponent), vec![cases.len() as u8], cases.concat()].concat()
}

pub fn game(board: Board) -> Vec<u8> {
    let (rules, size) = (board.rules(), board.rules().size());
    let flags = [rules.is_misere(), board.turn() == Side::O].map(usize::from);
    let marks =
        |side| list(&Vec::from_iter(board.marks(side).iter().map(|cell| cell.index() as u8)));
    let head = [size.width(), size.height(), rules.k(), flags[0], flags[1]].map(|n| n as u8);
    [head.to_vec(), marks(Side::X), marks(Side::O)].concat()
}

pub fn proof(board: Board, claims: &[Vec<u8>], value: Value, play: &[Vec<u8>]) -> Vec<u8> {
    let claims = claims.iter().map(|claim| [&[0], &claim[..]].concat());
    let conclusion = [vec![1, (value as i8 + 1) as u8], play.concat()].concat();
    file([game(board)].into_iter().chain(claims).chain([conclusion]))
}

pub fn file(contents: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut file = FIRST_LINE.to_vec();
    for content in contents {
        file.extend(frame(&content, b""));
    }
    file
}

/// `extra` follows the DEFLATE stream, within the frame's length and checksum.
pub fn frame(content: &[u8], extra: &[u8]) -> Vec<u8> {
    let data = [&compress_to_vec(content, 1), extra].concat();
    [&(data.len() as u32).to_le_bytes(), &crc32fast::hash(&data).to_le_bytes(), &data[..]].concat()
}

pub fn contents(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut rest, mut contents) = (&file[FIRST_LINE.len()..], Vec::new());
    while let Some(length) = rest.first_chunk() {
        let (frame, after) = rest.split_at(8 + u32::from_le_bytes(*length) as usize);
        contents.push(decompress_to_vec(&frame[8..]).unwrap());
        rest = after;
    }
    contents
}

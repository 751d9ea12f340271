//! 3x3, beside other tables and other crates.

mod arrays;
mod contest;
mod peers;
mod playing;
mod stock_phf;

use std::collections::HashMap;

use criterion::{Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use noughts::{Board, Budget, Cell, Position, Side, Solver};
use rustc_hash::FxHashMap;

use arrays::{Array, WideArray};
use contest::Contest;
use stock_phf::StockPhf;

/// Each unfinished position this often, in one shuffled run that a branch predictor cannot learn.
const COPIES: usize = 16;

/// Every engine answers with a cell's index, or with one of the C library's codes.
const GAME_OVER: u8 = -1i8 as u8;
const ILLEGAL: u8 = -2i8 as u8;

fn positions(copies: usize) -> Vec<Position> {
    let unfinished = Position::all(Side::X).filter(|position| !position.is_over());
    let mut positions = unfinished.collect::<Vec<_>>().repeat(copies);
    Rng::with_seed(1).shuffle(&mut positions);
    positions
}

fn answer(best: Option<Cell>) -> u8 {
    best.map_or(GAME_OVER, |cell| cell.index() as u8)
}

/// The mover's marks, then the opponent's.
fn masks(position: Position) -> [u16; 2] {
    [position.turn(), !position.turn()].map(|side| position.marks(side).words()[0] as u16)
}

fn key([mover, opponent]: [u16; 2]) -> u32 {
    u32::from(mover) | u32::from(opponent) << 16
}

/// Every legal position's masks and answer.
fn answers() -> impl Iterator<Item = ([u16; 2], u8)> {
    Position::all(Side::X).map(|position| (masks(position), answer(position.best_move())))
}

fn map<M: FromIterator<(u32, u8)>>() -> M {
    answers().map(|(masks, answer)| (key(masks), answer)).collect()
}

fn enter_tables(contest: &mut Contest) {
    let (array, wide) = (Array::new(), WideArray::new());
    let (hash_map, fx_hash_map): (HashMap<_, _>, FxHashMap<_, _>) = (map(), map());
    let phf_map = StockPhf::new(map());
    let key_of = |position| key(masks(position));
    contest.enter("noughts", |position| position, |position| answer(position.best_move()));
    contest.enter("array", masks, |&mut masks| array.get(masks));
    contest.enter("wide_array", masks, |&mut masks| wide.get(masks));
    contest.enter("fx_hash_map", key_of, |key| fx_hash_map[key]);
    contest.enter("hash_map", key_of, |key| hash_map[key]);
    contest.enter("phf_map", key_of, |&mut key| phf_map.get(key));

    let tablebase = ai_tictactoe::Tablebase::build();
    contest.enter("ai_tictactoe", peers::ai_tictactoe, |position| {
        tablebase.best_move(*position).map_or(GAME_OVER, |best| best.square().index() as u8)
    });
}

fn lookup(criterion: &mut Criterion) {
    enter_tables(&mut Contest::new(criterion, "lookup", positions(COPIES)));
}

fn latency(criterion: &mut Criterion) {
    enter_tables(&mut Contest::new(criterion, "latency", positions(COPIES)).chained());
}

/// From two `u16`s that could be anything.
fn checked_masks(criterion: &mut Criterion) {
    let (array, wide) = (Array::new(), WideArray::new());
    let fx_hash_map: FxHashMap<_, _> = map();
    let mut contest = Contest::new(criterion, "checked_masks", positions(COPIES));
    contest.enter_checked("noughts", |[mover, opponent]| {
        let position = Position::from_bits(mover, opponent, Side::X);
        position.map_or(ILLEGAL, |position| answer(position.best_move()))
    });
    contest.enter_checked("array", |masks| array.get_checked(masks));
    contest.enter_checked("wide_array", |masks| wide.get_checked(masks));
    contest.enter_checked("fx_hash_map", |masks| *fx_hash_map.get(&key(masks)).unwrap_or(&ILLEGAL));
}

/// Inlined, as it would be in a program that has one loop over strings.
#[inline(always)]
fn read_and_answer(text: &str) -> u8 {
    answer(text.parse::<Position>().unwrap().best_move())
}

fn string_to_move(criterion: &mut Criterion) {
    let canonical = |position: Position| position.to_string();
    let flat = |position: Position| canonical(position)[..11].replace('/', "");
    let entry = |position: Position| (canonical(position), answer(position.best_move()));
    let hash_map: HashMap<_, _> = Position::all(Side::X).map(entry).collect();
    let fx_hash_map: FxHashMap<_, _> = Position::all(Side::X).map(entry).collect();

    let mut contest = Contest::new(criterion, "string_to_move", positions(COPIES));
    contest.enter("noughts", canonical, |text| read_and_answer(text));
    contest.enter("noughts_flat", flat, |text| read_and_answer(text));
    contest.enter("fx_hash_map", canonical, |text| fx_hash_map[text]);
    contest.enter("hash_map", canonical, |text| hash_map[text]);
}

/// With no table. Ours is a general search that deepens a ply at a time, and `norts` is for 3x3 only.
fn alpha_beta(criterion: &mut Criterion) {
    let solver = Solver::new().budget(Budget::new().depth(9));
    let mut contest = Contest::new(criterion, "alpha_beta", positions(1));
    contest.enter("noughts", Board::from, |board| answer(solver.best(*board).best_move()));
    contest.enter("norts", peers::norts, |board| {
        board.best_move().map_or(GAME_OVER, |best| best as u8)
    });
}

criterion_group!(benches, lookup, latency, checked_masks, string_to_move, alpha_beta, playing::all);
criterion_main!(benches);

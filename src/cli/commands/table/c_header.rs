//! The table as a self-contained C header.

use std::io::Write;

use crate::{
    Board, CellSet, Side, Table,
    cli::{exit::Failure, terminal::Output},
};

/// Four bits hold a cell or one of the two codes, and sixteen hold each count of `endings`.
const MAX_CELLS: usize = 12;
const GAME_OVER: u8 = 14;
const ILLEGAL: u8 = 15;

pub fn write(table: &Table) -> Result<(), Failure> {
    let rules = table.rules();
    let cells = rules.size().area();
    if cells > MAX_CELLS {
        return Err(Failure::usage(format!(
            "--format c covers at most {MAX_CELLS} cells; this board has {cells}"
        )));
    }
    let entries = entries(table);
    let byte = |pair: &[u8]| format!("0x{:x}{:x},", pair.get(1).unwrap_or(&ILLEGAL), pair[0]);
    let bytes: Vec<String> = entries.chunks(2).map(byte).collect();
    let lines: Vec<String> = bytes.chunks(16).map(|line| line.concat()).collect();
    let row = |left: usize| {
        let leads = -(cells as i32)..=cells as i32;
        let counts: Vec<String> = leads.map(|lead| endings(left, lead).to_string()).collect();
        format!("{{{}}},", counts.join(","))
    };
    let rows: Vec<String> = (0..cells).map(row).collect();

    Ok(write!(
        Output,
        include_str!("c_header.h.in"),
        rules = rules.to_string().replace('è', "e"),
        cells = cells,
        endings = rows.join("\n        "),
        length = bytes.len(),
        entries = lines.join("\n        "),
        game_over = GAME_OVER,
        illegal = ILLEGAL,
    )?)
}

/// An entry for each board whose counts of marks are right, in the order that the header describes.
fn entries(table: &Table) -> Vec<u8> {
    let mut boards = vec![(0u64, 0u64)];
    for _ in 0..table.rules().size().area() {
        let with_next_cell = |(mover, opponent): (u64, u64)| {
            [(0, 0), (1, 0), (0, 1)].map(|cell| (mover << 1 | cell.0, opponent << 1 | cell.1))
        };
        boards = boards.into_iter().flat_map(with_next_cell).collect();
    }
    boards.retain(|(mover, opponent)| opponent.count_ones().wrapping_sub(mover.count_ones()) <= 1);

    let entry = |(mover, opponent)| {
        let [mover, opponent] = [mover, opponent].map(CellSet::from_bits);
        let Ok(board) = Board::from_marks(table.rules(), mover, opponent, Side::X) else {
            return ILLEGAL;
        };
        let best = table.best_moves(board).and_then(|moves| moves.first());
        best.map_or(GAME_OVER, |cell| cell.index() as u8)
    };
    boards.into_iter().map(entry).collect()
}

/// The ways to fill `left` more cells so that the opponent, now `lead` marks ahead, ends level or
/// one ahead.
fn endings(left: usize, lead: i32) -> u32 {
    match left {
        0 => matches!(lead, 0 | 1).into(),
        _ => (lead - 1..=lead + 1).map(|lead| endings(left - 1, lead)).sum(),
    }
}

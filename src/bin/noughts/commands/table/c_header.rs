//! The table as a self-contained C header.

use std::io::Write;

use noughts::{Board, Side, Table};

use crate::{exit::Failure, terminal::Output};

/// Four bits hold a cell or one of the two codes, and the array stays a size that compilers take.
const MAX_CELLS: usize = 12;
const GAME_OVER: u8 = 14;
const ILLEGAL: u8 = 15;

pub fn write(out: &mut Output, table: &Table) -> Result<(), Failure> {
    let rules = table.rules();
    let cells = rules.size().area();
    if cells > MAX_CELLS {
        return Err(Failure::Usage(format!(
            "--format c covers at most {MAX_CELLS} cells; this board has {cells}"
        )));
    }
    let mut entries = vec![ILLEGAL; 3usize.pow(cells as u32) + 1];
    for board in table.positions(Side::X) {
        let best = table.best_moves(board).and_then(|moves| moves.first());
        entries[base_three(board)] = best.map_or(GAME_OVER, |cell| cell.index() as u8);
    }
    let bytes: Vec<String> =
        entries.chunks(2).map(|pair| format!("0x{:x}{:x},", pair[1], pair[0])).collect();
    let lines: Vec<String> =
        bytes.chunks(16).map(|line| format!("        {}", line.concat())).collect();
    let (length, data, rules) =
        (bytes.len(), lines.join("\n"), rules.to_string().replace('è', "e"));

    Ok(write!(
        out,
        r"/* Perfect play for {rules}. Written by `noughts table --format c`. */
#ifndef NOUGHTS_TABLE_H
#define NOUGHTS_TABLE_H

#include <stdint.h>

#define NOUGHTS_TABLE_CELLS {cells}
#define NOUGHTS_TABLE_GAME_OVER (-1)
#define NOUGHTS_TABLE_ILLEGAL (-2)

/* The best cell for the side to move, or one of the two negative codes.
 * Bit i of a mask is cell i, counted row by row from 0 at the top left. Either side may have started. */
static inline int noughts_table_best_move(uint16_t mover, uint16_t opponent)
{{
    /* Four bits to a position, the low ones first. Its index has a base-3 digit for each cell,
     * cell 0 lowest: 0 for empty, 1 for the mover and 2 for the opponent. */
    static const uint8_t entries[{length}] = {{
{data}
    }};
    uint32_t index = 0;
    int cell, entry;

    if ((mover & opponent) || (mover | opponent) >> NOUGHTS_TABLE_CELLS)
        return NOUGHTS_TABLE_ILLEGAL;
    for (cell = NOUGHTS_TABLE_CELLS - 1; cell >= 0; cell--)
        index = index * 3 + (mover >> cell & 1u) + 2 * (opponent >> cell & 1u);
    entry = entries[index / 2] >> (index % 2 * 4) & 15;
    return entry == {ILLEGAL} ? NOUGHTS_TABLE_ILLEGAL : entry == {GAME_OVER} ? NOUGHTS_TABLE_GAME_OVER : entry;
}}

#endif
"
    )?)
}

fn base_three(board: Board) -> usize {
    let weight = |side: Side| {
        board.marks(side).iter().map(|cell| 3usize.pow(cell.index() as u32)).sum::<usize>()
    };
    weight(board.turn()) + 2 * weight(!board.turn())
}

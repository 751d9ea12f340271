//! Pairing strategies. If each of the attacker's lines holds a pair of empty cells, and no two pairs
//! overlap, the defender answers one cell of a pair with the other and no line is ever completed.

use super::node::{Line, indices};

/// The cost of leaving a line with too few cells for a pair.
const RUINOUS: i32 = 1 << 20;

/// Looks greedily for a pairing, and returns its cells.
pub fn find(lines: &[Line], empty: u64) -> Option<u64> {
    // For each line, how many of its cells are still free; for each cell, the set of lines through it.
    let (mut room, mut through) = ([0u32; 64], [0u64; 64]);
    if lines.len() > room.len() {
        return None;
    }
    for (at, line) in lines.iter().enumerate() {
        room[at] = line.need;
        indices(line.cells & empty).for_each(|cell| through[cell] |= 1 << at);
    }

    let mut unpaired = u64::MAX.checked_shr(64 - lines.len() as u32).unwrap_or(0);
    let mut paired = 0;
    while let Some(tightest) = indices(unpaired).min_by_key(|&line| room[line]) {
        // A pair serves the lines that hold both its cells, and cramps those that hold one.
        let urgency = |line: usize| 2048 >> room[line].min(8);
        let harm = |line: usize| if room[line] <= 2 { RUINOUS } else { urgency(line) };
        let worth = |a: usize, b: usize| {
            let served: i32 = indices(through[a] & through[b] & unpaired).map(urgency).sum();
            served - indices((through[a] ^ through[b]) & unpaired).map(harm).sum::<i32>()
        };
        let cells = lines[tightest].cells & empty & !paired;
        let pairs =
            indices(cells).flat_map(|a| indices(cells & ((1 << a) - 1)).map(move |b| (a, b)));
        let (a, b) = pairs.max_by_key(|&(a, b)| worth(a, b))?;
        paired |= 1 << a | 1 << b;
        unpaired &= !(through[a] & through[b]);
        indices((through[a] | through[b]) & unpaired).for_each(|line| room[line] -= 1);
    }
    Some(paired)
}

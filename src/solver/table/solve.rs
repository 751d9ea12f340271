//! Fills a table one layer at a time, from the full board back to the empty one.
//!
//! Splits in which the side to move has a line are filled like the rest. No legal position leads to
//! one, and skipping them would cost a branch.

use std::{array, iter, sync::Mutex};

use super::{
    bits::{self, Halves, Shuffle},
    index::{self, Index},
};
use crate::{
    rules::{Outcome, Rules},
    search::threads::with_helpers,
};

/// Moves to weigh in one batch of rows. A layer with fewer is not worth a thread's start.
const MOVES_PER_BATCH: usize = 1 << 16;

/// Any `u16` indexes this many slots with no bounds check.
const WINDOW: usize = 1 << 16;

pub fn solve(rules: Rules, index: &Index, threads: usize) -> Vec<Outcome> {
    let area = rules.size().area();
    let has_line = masks_with_lines(rules);
    // The spare slots give even the last row a whole window.
    let mut outcomes = vec![Outcome::DRAW; index.slots + WINDOW];
    let mut solved_from = index.slots;
    for (marks, rows) in index.layers.iter().enumerate().rev() {
        let (unsolved, solved) = outcomes.split_at_mut(solved_from);
        let (all, row_len) = (((1u32 << marks) - 1) as u16, index::row_len(marks));
        let splits: Vec<u16> = bits::with_count(marks, marks / 2).collect();
        let layer = Layer {
            rules,
            index,
            solved,
            solved_from,
            has_line: &has_line,
            marks,
            opponents: splits.iter().map(|split| Halves::new(all ^ split, marks)).collect(),
            slots: splits.iter().map(|split| split & (all >> 1)).collect(),
        };

        solved_from -= rows.len() * row_len;
        let rows_per_batch = MOVES_PER_BATCH.div_ceil(splits.len() * (area - marks + 1));
        let batches = iter::zip(
            rows.chunks(rows_per_batch),
            unsolved[solved_from..].chunks_mut(rows_per_batch * row_len),
        );
        let (helpers, batches) =
            (threads.min(batches.len() / 2).saturating_sub(1), Mutex::new(batches));
        let work = || {
            let mut scratch = Scratch::new(splits.len());
            for (rows, outcomes) in iter::from_fn(|| batches.lock().ok()?.next()) {
                for (&occupied, row) in iter::zip(rows, outcomes.chunks_mut(row_len)) {
                    layer.solve(occupied, row, &mut scratch);
                }
            }
        };
        with_helpers(helpers, &work, &mut |_| work());
    }
    outcomes
}

/// For each set of marks, whether it holds a line.
fn masks_with_lines(rules: Rules) -> Box<[bool; 1 << 16]> {
    let mut has_line: Box<[bool; 1 << 16]> =
        vec![false; 1 << 16].try_into().expect("the lengths match");
    let all = rules.size().cells().words()[0];
    for line in rules.lines_in(all) {
        let supersets =
            iter::successors(Some(line), |&marks| (marks < all).then_some((marks + 1) | line));
        supersets.for_each(|marks| has_line[marks as usize] = true);
    }
    has_line
}

struct Layer<'a> {
    rules: Rules,
    index: &'a Index,
    /// The fuller layers, and the slot that they start at.
    solved: &'a [Outcome],
    solved_from: usize,
    has_line: &'a [bool; 1 << 16],
    marks: usize,
    /// For each split: the opponent's share of the occupied cells, and the slot in a row.
    opponents: Vec<Halves>,
    slots: Vec<u16>,
}

struct Scratch {
    /// For each split, the worst that a move can leave the opponent with.
    worst: Vec<Outcome>,
    one: Shuffle<1>,
    two: Shuffle<2>,
    four: Shuffle<4>,
}

impl Scratch {
    fn new(splits: usize) -> Self {
        Self {
            worst: vec![Outcome::DRAW; splits],
            one: Shuffle::UNSET,
            two: Shuffle::UNSET,
            four: Shuffle::UNSET,
        }
    }
}

impl Layer<'_> {
    fn solve(&self, occupied: u16, row: &mut [Outcome], scratch: &mut Scratch) {
        let Scratch { worst, one, two, four } = scratch;
        let mut empty = self.rules.size().cells().words()[0] as u16 ^ occupied;
        worst.fill(if empty == 0 { Outcome::DRAW } else { Outcome::win(0) });
        self.weigh(occupied, &mut empty, four, worst);
        self.weigh(occupied, &mut empty, two, worst);
        self.weigh(occupied, &mut empty, one, worst);

        let mut cells = [[0]; 16];
        iter::zip(&mut cells, bits::indices(occupied)).for_each(|(bit, cell)| *bit = [1 << cell]);
        one.set(&cells[..self.marks]);
        worst.iter_mut().for_each(|outcome| *outcome = outcome.before_move());
        let finished = if self.rules.is_misere() { Outcome::win(0) } else { Outcome::loss(0) };
        for ((&outcome, &opponent), &slot) in worst.iter().zip(&self.opponents).zip(&self.slots) {
            let [marks] = one.apply(opponent);
            // An index, because a branch here cannot be predicted.
            row[usize::from(slot)] =
                [outcome, finished][usize::from(self.has_line[usize::from(marks)])];
        }
    }

    /// Takes moves out of `empty`, `N` at a time, and lowers `worst` by what they lead to.
    #[inline(never)]
    fn weigh<const N: usize>(
        &self,
        occupied: u16,
        empty: &mut u16,
        shuffle: &mut Shuffle<N>,
        worst: &mut [Outcome],
    ) {
        while empty.count_ones() as usize >= N {
            let mut targets = [[0; N]; 16];
            let next_rows: [&[Outcome; WINDOW]; N] = array::from_fn(|n| {
                let cell = *empty & empty.wrapping_neg();
                *empty ^= cell;
                let (row, row_len) =
                    (self.index.row(occupied | cell), index::row_len(self.marks + 1));
                let bit_of = row.bits();
                for (target, cell) in iter::zip(&mut targets, bits::indices(occupied)) {
                    target[n] = bit_of(cell) & (row_len - 1) as u16;
                }
                self.solved[row.start - self.solved_from..]
                    .first_chunk()
                    .expect("the table has spare slots")
            });
            shuffle.set(&targets[..self.marks]);
            // After the move it is the opponent's turn, so its marks are the split to look up.
            for (worst, &opponent) in iter::zip(&mut *worst, &self.opponents) {
                let slots = iter::zip(next_rows, shuffle.apply(opponent));
                *worst = slots.fold(*worst, |worst, (row, slot)| worst.min(row[usize::from(slot)]));
            }
        }
    }
}

//! Answers whatever position is in `MARKS`. A real device would read buttons and light lamps instead.

#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU8, AtomicU16, Ordering::Relaxed};

use noughts::{Position, Side};
use panic_halt as _;

const NO_MOVE: u8 = u8::MAX;

/// The device's marks, then the person's. `#[used]` tells the compiler that others may write them.
#[used]
static MARKS: [AtomicU16; 2] = [AtomicU16::new(0), AtomicU16::new(0)];
#[used]
static MOVE: AtomicU8 = AtomicU8::new(NO_MOVE);

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let position = Position::from_bits(MARKS[0].load(Relaxed), MARKS[1].load(Relaxed), Side::X);
        let best = position.ok().and_then(Position::best_move);
        MOVE.store(best.map_or(NO_MOVE, |cell| cell.index() as u8), Relaxed);
    }
}

//! The practical floors: bare arrays of moves, with the illegal entries marked.

use std::array;

use crate::{ILLEGAL, answers};

/// A byte for each base-3 index: 20 KB in use. The rest is there so that no index needs a bounds check.
pub struct Array {
    base_three: [u16; 512],
    best: [u8; 1 << 16],
}

impl Array {
    pub fn new() -> Self {
        let digits = |mask: u16| (0..9).map(|cell| (mask >> cell & 1) * 3u16.pow(cell)).sum();
        let mut array =
            Self { base_three: array::from_fn(|mask| digits(mask as u16)), best: [ILLEGAL; _] };
        answers().for_each(|(masks, answer)| array.best[array.index(masks)] = answer);
        array
    }

    fn index(&self, masks: [u16; 2]) -> usize {
        let [mover, opponent] = masks.map(|mask| self.base_three[usize::from(mask) % 512]);
        usize::from(mover + 2 * opponent)
    }

    pub fn get(&self, masks: [u16; 2]) -> u8 {
        self.best[self.index(masks)]
    }

    pub fn get_checked(&self, masks @ [mover, opponent]: [u16; 2]) -> u8 {
        if mover | opponent < 512 && mover & opponent == 0 { self.get(masks) } else { ILLEGAL }
    }
}

/// A byte for each pair of masks: 256 KB.
pub struct WideArray([[u8; 512]; 512]);

impl WideArray {
    pub fn new() -> Self {
        let mut best = [[ILLEGAL; _]; _];
        for ([mover, opponent], answer) in answers() {
            best[usize::from(mover)][usize::from(opponent)] = answer;
        }
        Self(best)
    }

    pub fn get(&self, [mover, opponent]: [u16; 2]) -> u8 {
        self.0[usize::from(mover) % 512][usize::from(opponent) % 512]
    }

    pub fn get_checked(&self, masks @ [mover, opponent]: [u16; 2]) -> u8 {
        if mover | opponent < 512 { self.get(masks) } else { ILLEGAL }
    }
}

//! The board's lines, and the marks on it.

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::spots::{AREA, Lines, SIDE, Spot, Spots};

/// The step of each direction in rows and columns: across, down, falling and rising.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// The same steps, in the indices of spots.
pub const STEPS: [usize; 4] = [1, SIDE, SIDE + 1, SIDE - 1];

/// Nearly every good move is within this many rows and columns of a mark.
const NEAR: isize = 2;

/// Has the compiler unroll the loops over a line's cells, for the k that matters most.
macro_rules! unrolled {
    ($length:expr, |$k:ident| $work:expr) => {
        match $length {
            5 => {
                let $k = 5;
                $work
            }
            $k => $work,
        }
    };
}
pub(super) use unrolled;

/// A position. The numbers of marks may differ by any amount, since a side may have passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub mover: Spots,
    pub other: Spots,
}

impl Marks {
    #[inline]
    pub fn after(self, spot: Spot) -> Self {
        Self { mover: self.other, other: self.mover | spot }
    }

    #[inline]
    pub fn after_pass(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    /// Unlike that of a hash map, it is the same on every platform.
    #[inline]
    pub fn hash(self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let side = |seed, spots: Spots| spots.0.into_iter().fold(seed, mix);
        mix(side(0x243f_6a88_85a3_08d3, self.mover), side(0x1319_8a2e_0370_7344, self.other))
    }
}

/// A board's size and k. A line is k cells in a row.
#[derive(Clone)]
pub struct Field {
    pub width: usize,
    pub height: usize,
    pub k: usize,
    /// The vector instructions that this processor has. They all give the same numbers.
    pub level: Level,
    cells: Spots,
    pub lines: Lines,
    through: Vec<Lines>,
    stars: Vec<Spots>,
    surroundings: Vec<Spots>,
}

impl Field {
    pub fn new(width: usize, height: usize, k: usize) -> Self {
        let cells: Spots = (0..width * height).map(|at| Spot::at(at / width, at % width)).collect();
        let step = |from: Spot, (down, right): (isize, isize), times: isize| {
            let row = from.row().checked_add_signed(down * times)?;
            let column = from.column().checked_add_signed(right * times)?;
            (row < height && column < width).then(|| Spot::at(row, column))
        };
        let reach = k as isize - 1;
        let starts = |way| cells.iter().filter(|&spot| step(spot, way, reach).is_some()).collect();
        let (lines, mut through) = (Lines(DIRECTIONS.map(starts)), vec![Lines::default(); AREA]);
        let (mut stars, mut surroundings) = (vec![Spots::NONE; AREA], vec![Spots::NONE; AREA]);
        for spot in cells.iter() {
            let ray = |way| (-reach..=reach).filter_map(move |times| step(spot, way, times));
            stars[spot.index()] = DIRECTIONS.into_iter().flat_map(ray).collect();
            let back = |way| (-reach..=0).filter_map(|times| step(spot, way, times)).collect();
            through[spot.index()] = lines & Lines(DIRECTIONS.map(back));
            let square =
                (-NEAR..=NEAR).flat_map(|down| (-NEAR..=NEAR).map(move |right| (down, right)));
            surroundings[spot.index()] = square.filter_map(|way| step(spot, way, 1)).collect();
        }
        Self { width, height, k, level: Level::new(), cells, lines, through, stars, surroundings }
    }

    #[inline]
    pub fn empty(&self, marks: Marks) -> Spots {
        self.cells - marks.mover - marks.other
    }

    /// The empty cells near a mark.
    #[inline(always)]
    pub fn near(&self, marks: Marks) -> Spots {
        let taken = marks.mover | marks.other;
        taken.iter().fold(Spots::NONE, |near, spot| near | self.surroundings[spot.index()]) - taken
    }

    pub fn centre(&self) -> Spot {
        Spot::at((self.height - 1) / 2, (self.width - 1) / 2)
    }

    /// Holds every line through `spot`.
    #[inline]
    pub fn star(&self, spot: Spot) -> Spots {
        self.stars[spot.index()]
    }

    #[inline]
    pub fn through(&self, spot: Spot) -> Lines {
        self.through[spot.index()]
    }

    /// The lines that hold any of `spots`.
    pub fn touching(&self, spots: Spots) -> Lines {
        dispatch!(self.level, simd => unrolled!(self.k, |k| {
            let spots = Slide::new(spots.rows(simd));
            self.lines & Lines(each_direction(#[inline(always)] |n| Spots::from_rows(spots.within(DIRECTIONS[n], k))))
        }))
    }

    pub fn cells_of(&self, lines: Lines) -> Spots {
        dispatch!(self.level, simd => unrolled!(self.k, |k| {
            let [a, b, c, d] = each_direction(#[inline(always)] |n| Slide::new(lines.0[n].rows(simd)).within(back(n), k));
            Spots::from_rows(a | b | c | d)
        }))
    }

    /// How many cells of each line are not `taken`, up to 7, as the lines that have each bit of that.
    pub fn room(&self, taken: Spots) -> [Lines; 3] {
        let counts = dispatch!(self.level, simd => unrolled!(self.k, |k| {
            let free = Slide::new(!taken.rows(simd));
            each_direction(#[inline(always)] |n| {
                let [mut low, mut middle, mut high] = [u16x16::splat(simd, 0); 3];
                for steps in 0..k {
                    let more = free.before(DIRECTIONS[n], steps) & !(low & middle & high);
                    (low, middle, high) = (low ^ more, middle ^ (more & low), high | (more & low & middle));
                }
                [Spots::from_rows(low), Spots::from_rows(middle), Spots::from_rows(high)]
            })
        }));
        array::from_fn(|bit| Lines(each_direction(|n| counts[n][bit])))
    }

    /// Entry n holds the empty cells of the lines that the mover could complete with n + 1 marks or
    /// fewer. So entry 0 wins at once, and with k=5 entry 1 makes a four.
    pub fn lacking<const N: usize>(&self, marks: Marks) -> [Spots; N] {
        dispatch!(self.level, simd => unrolled!(self.k, |k| {
            let (mover, other) = (Slide::new(marks.mover.rows(simd)), Slide::new(marks.other.rows(simd)));
            let mut cells = [Spots::NONE; N];
            each_direction(#[inline(always)] |direction| {
                // These sets hold the starts of lines.
                let open = self.lines.0[direction].rows(simd) & !other.within(DIRECTIONS[direction], k);
                let (mut whole, mut short) = (open, [open; N]);
                for steps in 0..k {
                    let marked = mover.before(DIRECTIONS[direction], steps);
                    for n in (1..N).rev() {
                        short[n] = short[n] & marked | short[n - 1];
                    }
                    (whole, short[0]) = (whole & marked, short[0] & marked | whole);
                }
                for n in 0..N {
                    if short[n].simd_ne(0).any_true() {
                        cells[n] |= Spots::from_rows(Slide::new(short[n]).within(back(direction), k)) - marks.mover;
                    }
                }
            });
            cells
        }))
    }

    /// The board's rotations and reflections.
    pub fn symmetries(&self) -> impl Iterator<Item = impl Fn(Spot) -> Spot> {
        let count = if self.width == self.height { 8 } else { 4 };
        (0..count).map(move |way| {
            move |spot: Spot| {
                let row = if way & 1 == 0 { spot.row() } else { self.height - 1 - spot.row() };
                let column =
                    if way & 2 == 0 { spot.column() } else { self.width - 1 - spot.column() };
                if way & 4 == 0 { Spot::at(row, column) } else { Spot::at(column, row) }
            }
        })
    }

    /// The moves that a symmetry of the position makes the same as a move with a lower index.
    pub fn repeats(&self, marks: Marks) -> Spots {
        let mut repeats = Spots::NONE;
        for map in self.symmetries().skip(1) {
            let keeps = |side: Spots| side.iter().all(|spot| side.contains(map(spot)));
            if keeps(marks.mover) && keeps(marks.other) {
                let is_repeat = |&spot: &Spot| map(spot).index() < spot.index();
                repeats |= self.empty(marks).iter().filter(is_repeat).collect::<Spots>();
            }
        }
        repeats
    }
}

/// Written out, so that each call sees a constant.
#[inline(always)]
fn each_direction<T>(mut work: impl FnMut(usize) -> T) -> [T; 4] {
    [work(0), work(1), work(2), work(3)]
}

#[inline(always)]
fn back(direction: usize) -> (isize, isize) {
    (-DIRECTIONS[direction].0, -DIRECTIONS[direction].1)
}

/// The rows of a set between empty rows, from which a shifted copy is one unaligned load.
struct Slide<S> {
    simd: S,
    rows: [u16; 3 * SIDE],
}

impl<S: Simd> Slide<S> {
    #[inline(always)]
    fn new(set: u16x16<S>) -> Self {
        let mut rows = [0; _];
        set.store_slice(&mut rows[SIDE..2 * SIDE]);
        Self { simd: set.simd, rows }
    }

    /// The spots from which this many steps lead into the set.
    #[inline(always)]
    fn before(&self, (down, right): (isize, isize), steps: usize) -> u16x16<S> {
        let from = SIDE.wrapping_add_signed(down * (steps % SIDE) as isize);
        let rows = u16x16::from_slice(self.simd, &self.rows[from..from + SIDE]);
        match right {
            0 => rows,
            1 => rows >> steps as u32,
            _ => rows << steps as u32,
        }
    }

    /// The spots from which fewer than `k` steps lead into the set.
    #[inline(always)]
    fn within(&self, way: (isize, isize), k: usize) -> u16x16<S> {
        let mut spots = self.before(way, 0);
        for steps in 1..k {
            spots |= self.before(way, steps);
        }
        spots
    }
}

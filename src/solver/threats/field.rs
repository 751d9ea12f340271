//! The board's lines, and the marks on it.

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::spots::{AREA, SIDE, Spot, Spots};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// The first cell of every line, by direction.
    pub starts: [Spots; 4],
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
        let starts = DIRECTIONS
            .map(|way| cells.iter().filter(|&spot| step(spot, way, reach).is_some()).collect());
        let (mut stars, mut surroundings) = (vec![Spots::NONE; AREA], vec![Spots::NONE; AREA]);
        for spot in cells.iter() {
            let ray = |way| (-reach..=reach).filter_map(move |times| step(spot, way, times));
            stars[spot.index()] = DIRECTIONS.into_iter().flat_map(ray).collect();
            let square =
                (-NEAR..=NEAR).flat_map(|down| (-NEAR..=NEAR).map(move |right| (down, right)));
            surroundings[spot.index()] = square.filter_map(|way| step(spot, way, 1)).collect();
        }
        Self { width, height, k, level: Level::new(), cells, starts, stars, surroundings }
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

    /// Entry n holds the empty cells of the lines that the mover could complete with n + 1 marks or
    /// fewer. So entry 0 wins at once, and with k=5 entry 1 makes a four.
    pub fn lacking<const N: usize>(&self, marks: Marks) -> [Spots; N] {
        dispatch!(self.level, simd => {
            let sides = [Slide::new(marks.mover.rows(simd)), Slide::new(marks.other.rows(simd))];
            let mut cells = [Spots::NONE; N];
            // Written out, so that each call sees a constant.
            unrolled!(self.k, |k| {
                self.add_lines(k, 0, &sides, &mut cells);
                self.add_lines(k, 1, &sides, &mut cells);
                self.add_lines(k, 2, &sides, &mut cells);
                self.add_lines(k, 3, &sides, &mut cells);
            });
            cells.iter_mut().for_each(|cells| *cells -= marks.mover);
            cells
        })
    }

    /// Adds to entry n the cells of the lines in one direction that lack n + 1 marks at most.
    #[inline(always)]
    fn add_lines<S: Simd, const N: usize>(
        &self,
        k: usize,
        direction: usize,
        [mover, other]: &[Slide<S>; 2],
        cells: &mut [Spots; N],
    ) {
        // These sets hold the starts of lines.
        let (down, right) = DIRECTIONS[direction];
        let open = self.starts[direction].rows(mover.simd) & !other.within((down, right), k);
        let (mut whole, mut short) = (open, [open; N]);
        for steps in 0..k {
            let marked = mover.before((down, right), steps);
            for n in (1..N).rev() {
                short[n] = short[n] & marked | short[n - 1];
            }
            (whole, short[0]) = (whole & marked, short[0] & marked | whole);
        }
        for (cells, starts) in cells.iter_mut().zip(short) {
            if starts.simd_ne(0).any_true() {
                *cells |= Spots::from_rows(Slide::new(starts).within((-down, -right), k));
            }
        }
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

//! The board's lines, and the marks on it.

use std::array;

use super::spots::{AREA, Slide, Spot, Spots};

/// The step of each direction in rows and columns: across, down, falling and rising.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Nearly every good move is within this many rows and columns of a mark.
const NEAR: isize = 2;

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
    cells: Spots,
    /// The first cell of every line, by direction.
    starts: [Spots; 4],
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
        Self { width, height, k, cells, starts, stars, surroundings }
    }

    #[inline]
    pub fn empty(&self, marks: Marks) -> Spots {
        self.cells - marks.mover - marks.other
    }

    /// The empty cells near a mark.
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
        let sides = [Slide::new(marks.mover), Slide::new(marks.other)];
        let across = self.starts_lacking::<N, 0, 1>(&sides, self.starts[0]);
        let down = self.starts_lacking::<N, 1, 0>(&sides, self.starts[1]);
        let falling = self.starts_lacking::<N, 1, 1>(&sides, self.starts[2]);
        let rising = self.starts_lacking::<N, 1, -1>(&sides, self.starts[3]);
        array::from_fn(|n| {
            let cells = self.lines_from::<0, -1>(across[n])
                | self.lines_from::<-1, 0>(down[n])
                | self.lines_from::<-1, -1>(falling[n])
                | self.lines_from::<-1, 1>(rising[n]);
            cells - marks.mover
        })
    }

    /// Entry n holds the starts of the lines in one direction that lack n + 1 marks at most.
    #[inline(always)]
    fn starts_lacking<const N: usize, const DOWN: isize, const RIGHT: isize>(
        &self,
        [mover, other]: &[Slide; 2],
        mut open: Spots,
    ) -> [Spots; N] {
        let (mut whole, mut within) = (Spots::ALL, [Spots::ALL; N]);
        for steps in 0..self.k {
            let marked = mover.before::<DOWN, RIGHT>(steps);
            for n in (1..N).rev() {
                within[n] = within[n] & marked | within[n - 1];
            }
            within[0] = within[0] & marked | whole;
            whole &= marked;
            open -= other.before::<DOWN, RIGHT>(steps);
        }
        array::from_fn(|n| within[n] & open)
    }

    /// The cells of the lines with these starts. `DOWN` and `RIGHT` lead back to a line's start.
    #[inline(always)]
    fn lines_from<const DOWN: isize, const RIGHT: isize>(&self, starts: Spots) -> Spots {
        if starts.is_empty() {
            return starts;
        }
        let slide = Slide::new(starts);
        (1..self.k).fold(starts, |cells, steps| cells | slide.before::<DOWN, RIGHT>(steps))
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

//! Plain minimax on a grid of characters. It shares no code with the crate.

use rustc_hash::FxHashMap;

/// 1, 0 or -1 for the side to move, and the plies to the end unless it is a draw.
pub type Truth = (i32, Option<u32>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub cells: Vec<u8>,
    pub turn: u8,
}

impl Grid {
    /// Reads the canonical form.
    pub fn read(text: &str) -> Self {
        let (rows, turn) = text.split_once(' ').unwrap();
        Self {
            cells: rows.bytes().filter(|&c| c != b'/').collect(),
            turn: turn.to_uppercase().as_bytes()[0],
        }
    }

    pub fn mask(&self, mark: u8) -> u64 {
        self.cells.iter().rev().fold(0, |mask, &cell| mask * 2 + u64::from(cell == mark))
    }

    pub fn play(&self, cell: usize) -> Self {
        let mut cells = self.cells.clone();
        cells[cell] = self.turn;
        Self { cells, turn: if self.turn == b'X' { b'O' } else { b'X' } }
    }
}

pub struct Oracle {
    width: usize,
    height: usize,
    misere: bool,
    lines: Vec<Vec<usize>>,
    /// Every position that has been reached.
    pub known: FxHashMap<Grid, Truth>,
}

impl Oracle {
    pub fn new(width: usize, height: usize, k: usize, misere: bool) -> Self {
        let mut lines = Vec::new();
        for (x, y) in (0..width * height).map(|cell| ((cell % width) as i32, (cell / width) as i32))
        {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
                let line: Vec<usize> = (0..k as i32)
                    .map(|step| (x + dx * step, y + dy * step))
                    .filter(|&(x, y)| 0 <= x && x < width as i32 && y < height as i32)
                    .map(|(x, y)| y as usize * width + x as usize)
                    .collect();
                if line.len() == k {
                    lines.push(line);
                }
            }
        }
        Self { width, height, misere, lines, known: FxHashMap::default() }
    }

    /// With every position of the games that `first` starts solved.
    pub fn solved(mut self, first: u8) -> Self {
        self.truth(&Grid { cells: vec![b'.'; self.width * self.height], turn: first });
        self
    }

    pub fn text(&self, grid: &Grid) -> String {
        let rows: Vec<_> = grid.cells.chunks(self.width).map(String::from_utf8_lossy).collect();
        format!("{} {}", rows.join("/"), grid.turn.to_ascii_lowercase() as char)
    }

    fn complete_lines(&self, grid: &Grid) -> impl Iterator<Item = &Vec<usize>> {
        self.lines.iter().filter(|line| {
            grid.cells[line[0]] != b'.'
                && line.iter().all(|&cell| grid.cells[cell] == grid.cells[line[0]])
        })
    }

    pub fn line_cells(&self, grid: &Grid) -> Vec<usize> {
        let mut cells: Vec<usize> = self.complete_lines(grid).flatten().copied().collect();
        cells.sort();
        cells.dedup();
        cells
    }

    /// Every legal move and its result for the side that plays it, best first.
    pub fn moves(&mut self, grid: &Grid) -> Vec<(usize, Truth)> {
        let mut moves = Vec::new();
        if self.complete_lines(grid).next().is_none() {
            for cell in (0..grid.cells.len()).filter(|&cell| grid.cells[cell] == b'.') {
                let (value, plies) = self.truth(&grid.play(cell));
                moves.push((cell, (-value, plies.map(|plies| plies + 1))));
            }
        }
        moves.sort_by_key(|&(cell, (value, plies))| {
            (-value, value * plies.unwrap_or(0) as i32, cell)
        });
        moves
    }

    pub fn truth(&mut self, grid: &Grid) -> Truth {
        if let Some(&truth) = self.known.get(grid) {
            return truth;
        }
        let truth = match self.moves(grid).first() {
            Some(&(_, best)) => best,
            None if self.complete_lines(grid).next().is_none() => (0, None),
            None => (if self.misere { 1 } else { -1 }, Some(0)),
        };
        self.known.insert(grid.clone(), truth);
        truth
    }
}

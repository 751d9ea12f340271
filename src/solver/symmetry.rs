//! The rotations and reflections of a board.

use crate::Size;

/// For each distinct symmetry, the cell that each cell goes to. The identity comes first.
pub fn symmetries(size: Size) -> Vec<Vec<usize>> {
    let (width, height) = (size.width(), size.height());
    let mut all = Vec::new();
    for choice in 0..if width == height { 8 } else { 4 } {
        let image = |cell: usize| {
            let (column, row) = (cell % width, cell / width);
            let column = if choice & 1 == 0 { column } else { width - 1 - column };
            let row = if choice & 2 == 0 { row } else { height - 1 - row };
            if choice & 4 == 0 { row * width + column } else { column * width + row }
        };
        let images: Vec<usize> = (0..size.area()).map(image).collect();
        if !all.contains(&images) {
            all.push(images);
        }
    }
    all
}

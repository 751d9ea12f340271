//! Tells a bar at a grid's edge from the bar beside a column of empty cells.

use alloc::vec::Vec;

use super::{Readings, labels::Rows, row};
use crate::notation::{Cause, Parser, setup};

#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// The longest rule drawn across the grid, which shows how far the grid reaches.
    pub rule: Option<&'a str>,
    /// Cells are padded with underscores.
    pub is_underlined: bool,
}

pub fn readings(grid: &Rows, drawing: Drawing, parser: &Parser) -> Readings {
    let mut readings = match row::separator(&grid.rows) {
        Some('|') => between_bars(grid, drawing, parser),
        _ => row::readings(&grid.rows, parser),
    };
    for reading in &mut readings {
        if reading.is_ok_and(|layout| grid.width.is_some_and(|width| width != layout.size.width()))
        {
            *reading =
                Err(Cause::Expected("as many cells in a row as there are column labels").into());
        }
    }
    readings
}

fn between_bars(grid: &Rows, drawing: Drawing, parser: &Parser) -> Readings {
    let Drawing { rule, is_underlined } = drawing;
    let rows: Vec<Vec<&str>> = grid.rows.iter().map(|line| row::fields(line, '|')).collect();
    let length = |text: &str| text.chars().count();
    let all = |test: &dyn Fn(&[&str]) -> bool| rows.iter().all(|fields| test(fields));
    let left_is_blank = all(&|fields| fields.len() > 1 && row::is_blank(fields[0]));
    let right_is_blank = all(&|fields| fields.len() > 1 && row::is_blank(fields[fields.len() - 1]));

    let first_bar = grid.margin + length(rows[0][0]);
    let last_bar = grid.margin + length(grid.rows[0].trim_end());
    let reaches_left = rule.map(|rule| length(rule) - length(rule.trim_start()) < first_bar);
    // `X | O | X | ` ends in a bar and its padding. An empty cell takes more room than that.
    let padding = usize::from(rows[0].get(1).is_some_and(|field| length(field) > 1));
    let reaches_right = rule.is_some_and(|rule| length(rule.trim_end()) > last_bar + padding)
        || all(&|fields| length(fields[fields.len() - 1]) > padding);

    let at_margin = all(&|fields| fields[0].is_empty());
    let left_border = left_is_blank && (at_margin || reaches_left != Some(true));
    let left_cells = !left_is_blank || !(at_margin || reaches_left == Some(false));
    let width_is_known = grid.width.is_some() || parser.size.is_some();
    let borders = [
        (true, true, left_border && right_is_blank),
        (true, false, left_border && (!right_is_blank && grid.margin > 0 || width_is_known)),
        (false, false, left_cells),
        (false, true, !left_is_blank && right_is_blank && !reaches_right),
    ];

    let mut readings = Readings::new();
    for (left, right, _) in borders.into_iter().filter(|&(_, _, possible)| possible) {
        let inner =
            rows.iter().map(|fields| &fields[left.into()..fields.len() - usize::from(right)]);
        if left && inner.clone().all(|fields| fields.len() == 1) {
            // A frame round rows of another kind: `| X O X |`.
            let unpad = |text| {
                str::strip_prefix(text, ' ').and_then(|t| t.strip_suffix(' ')).unwrap_or(text)
            };
            readings.extend(row::readings(
                &inner.map(|fields| unpad(fields[0])).collect::<Vec<_>>(),
                parser,
            ));
        } else {
            let cell = |field| row::cell(field).trim_matches(|c| is_underlined && c == '_');
            readings
                .push(setup::layout(inner.map(|fields| fields.iter().copied().map(cell)), parser));
        }
    }
    if readings.is_empty() {
        readings.push(Err(
            Cause::Expected("a bar at both ends of each row, or at neither").at(grid.rows[0])
        ));
    }
    readings
}

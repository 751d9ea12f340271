//! The values as SVG: a panel for each k, with a square for each width and height.

use std::ops::RangeInclusive;

use noughts::{Rules, Value};

const WIDTHS: RangeInclusive<usize> = 5..=16;
const HEIGHTS: RangeInclusive<usize> = 2..=8;
const KS: RangeInclusive<usize> = 3..=16;

/// Lengths below are in squares, each of this many pixels.
const SQUARE: usize = 18;
const PANEL: (usize, usize) = (15, 10);
const PANELS_ACROSS: usize = 3;

pub fn draw(values: &[(Rules, Option<Value>)]) -> String {
    let mut parts = Vec::new();
    for k in KS {
        let (left, top) = corner(k);
        parts.push(label(left + 2, top, &format!("k = {k}"), "title"));
        parts.extend(
            WIDTHS.map(|width| label(left + column(width), top + 1, &width.to_string(), "axis")),
        );
        parts.extend(
            HEIGHTS.map(|height| label(left + 1, top + height, &height.to_string(), "axis")),
        );
    }
    for &(rules, value) in values {
        let ((left, top), size) = (corner(rules.k()), rules.size());
        parts.push(square(left + column(size.width()), top + size.height(), value));
    }

    // The key takes the place after the last panel.
    let (left, top) = corner(KS.end() + 1);
    parts.push(label(left + 2, top + 1, "width across, height down", "key"));
    let key = [
        (Some(Value::Win), "the first player wins"),
        (Some(Value::Draw), "a draw"),
        (None, "unfinished"),
    ];
    let used = key.into_iter().filter(|&(value, _)| values.iter().any(|game| game.1 == value));
    for (row, (value, meaning)) in (top + 3..).zip(used) {
        parts.extend([square(left + 2, row, value), label(left + 4, row, meaning, "key")]);
    }

    let [width, height] =
        [PANELS_ACROSS * PANEL.0, top + PANEL.1 - 1].map(|length| length * SQUARE + 8);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         font-family='sans-serif' font-size='11' text-anchor='middle'>\n\
         <style>.title{{font-weight:bold}} .title,.key{{font-size:13px;text-anchor:start}} \
         .axis{{fill:#555}} rect.W{{fill:#b34700}} text.W{{fill:#fff}} rect.D{{fill:#cfe2f3}} rect.U{{fill:#eee}}</style>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n{}\n</svg>\n",
        parts.join("\n")
    )
}

fn corner(k: usize) -> (usize, usize) {
    let panel = k - KS.start();
    (panel % PANELS_ACROSS * PANEL.0, panel / PANELS_ACROSS * PANEL.1)
}

fn column(width: usize) -> usize {
    2 + width - WIDTHS.start()
}

fn square(column: usize, row: usize, value: Option<Value>) -> String {
    let (class, letter) = match value {
        Some(Value::Win) => ("W", "W"),
        Some(Value::Draw) => ("D", "D"),
        Some(Value::Loss) => unreachable!("the first player cannot lose"),
        None => ("U", "?"),
    };
    let (x, y, side) = (column * SQUARE, row * SQUARE, SQUARE - 1);
    format!("<rect class='{class}' x='{x}' y='{y}' width='{side}' height='{side}'/>")
        + &label(column, row, letter, class)
}

fn label(column: usize, row: usize, text: &str, class: &str) -> String {
    let (x, y) = (column * SQUARE + SQUARE / 2, row * SQUARE + SQUARE * 7 / 10);
    format!("<text class='{class}' x='{x}' y='{y}'>{text}</text>")
}

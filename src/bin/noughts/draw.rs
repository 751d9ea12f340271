//! Draws boards for people.

use anstyle::{AnsiColor, Style};
use noughts::{Board, Cell, CellStyle, Side, Value};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

pub fn colour_of(value: Option<Value>) -> Style {
    match value {
        Some(Value::Win) => AnsiColor::Green.on_default(),
        Some(Value::Loss) => AnsiColor::Red.on_default(),
        Some(Value::Draw) => Style::new(),
        None => DIM,
    }
}

/// A labelled grid, with `fill`'s text in the empty cells and a completed line in brackets.
pub fn board(board: Board, fill: impl Fn(Cell) -> (String, Style)) -> String {
    let size = board.rules().size();
    let content = |cell: Cell| {
        let Some(side) = board.mark_at(cell) else { return fill(cell) };
        let style =
            if side == Side::X { AnsiColor::Cyan } else { AnsiColor::Yellow }.on_default().bold();
        match board.winning_cells().contains(cell) {
            true => (format!("[{side}]"), style.invert()),
            false => (side.to_string(), style),
        }
    };
    let contents: Vec<(String, Style)> = size.cells().iter().map(content).collect();
    // Brackets take the place of the padding.
    let padded = |(text, _): &(String, Style)| text.trim_matches(['[', ']']).chars().count() + 2;
    let width = contents.iter().map(padded).max().unwrap_or(0);

    let rule = |[left, middle, right]: [&str; 3]| {
        format!(
            "   {DIM}{left}{}{right}{DIM:#}\n",
            vec!["─".repeat(width); size.width()].join(middle)
        )
    };
    let letters: String =
        ('a'..='z').take(size.width()).map(|letter| format!(" {letter:^width$}")).collect();
    let rows = contents.chunks(size.width()).zip(1..).map(|(row, number)| {
        let cells =
            row.iter().map(|(text, style)| format!("{style}{text:^width$}{style:#}{DIM}│{DIM:#}"));
        format!("{number:>2} {DIM}│{DIM:#}{}\n", cells.collect::<String>())
    });
    let rows = rows.collect::<Vec<_>>().join(&rule(["├", "┼", "┤"]));
    format!("   {}\n{}{rows}{}", letters.trim_end(), rule(["┌", "┬", "┐"]), rule(["└", "┴", "┘"]))
}

/// Moves with spaces between them.
pub fn moves(cells: impl IntoIterator<Item = Cell>, style: CellStyle, board: Board) -> String {
    let labels = cells.into_iter().map(|cell| style.label(cell, board.rules().size()).to_string());
    labels.collect::<Vec<_>>().join(" ")
}

/// `4 (b2)`, or just `b2` if that is the style.
pub fn named(cell: Cell, style: CellStyle, board: Board) -> String {
    let name = moves([cell], CellStyle::Name, board);
    if style == CellStyle::Name {
        name
    } else {
        format!("{} ({name})", moves([cell], style, board))
    }
}

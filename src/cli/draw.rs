//! Draws boards and lays out text for people.

use crate::{Board, Cell, CellStyle, Side, Size, Status, Value};
use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use textwrap::WordSplitter;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// The columns that a line of text may fill.
const WIDTH: usize = 80;

/// With lines between its cells, a larger board would not fit a terminal.
const MAX_RULED_CELLS: usize = 64;

/// Whether a board is drawn with no lines, and with room for only three characters in a cell.
pub fn is_large(size: Size) -> bool {
    size.area() > MAX_RULED_CELLS
}

pub fn colour_of(value: Option<Value>) -> Style {
    match value {
        Some(Value::Win) => AnsiColor::Green.on_default(),
        Some(Value::Loss) => AnsiColor::Red.on_default(),
        Some(Value::Draw) => PLAIN,
        None => DIM,
    }
}

/// A labelled grid, with `fill`'s text in the empty cells and a completed line in brackets.
pub fn board(board: Board, fill: &dyn Fn(Cell) -> (String, Style)) -> String {
    let size = board.rules().size();
    let content = |cell: Cell| {
        let Some(side) = board.mark_at(cell) else { return fill(cell) };
        let style = colour_of_side(side).bold();
        match board.winning_cells().contains(cell) {
            true => (format!("[{side}]"), style.invert()),
            false => (side.to_string(), style),
        }
    };
    let contents: Vec<(String, Style)> = size.cells().iter().map(content).collect();
    let widest = contents.iter().map(|(text, _)| text.trim_matches(['[', ']']).chars().count());
    let (widest, is_open) = (widest.max().unwrap_or(0), is_large(size));

    // A large board has a dot for each blank cell and no lines, as gomoku is printed.
    let (width, bar) = if is_open { (widest.max(2) + 1, "") } else { (widest + 2, "│") };
    // A mark stands under its letter, and its brackets take the place of the padding.
    let place = |text: &str| match text.trim() {
        _ if !is_open => format!("{text:^width$}"),
        "" => format!("{:>width$}", ". "),
        text if text.len() == 1 => format!("{:>width$}", format!("{text} ")),
        text => format!("{text:>width$}"),
    };
    let rule = |[left, middle, right]: [char; 3]| {
        let line = vec!["─".repeat(width); size.width()].join(&middle.to_string());
        if is_open { String::new() } else { format!("   {DIM}{left}{line}{right}{DIM:#}\n") }
    };
    let gap = if is_open { "" } else { " " };
    let letters = ('a'..).take(size.width()).map(|it| gap.to_owned() + &place(&it.to_string()));
    let mut text = format!("   {}\n", String::from_iter(letters).trim_end());
    for (above, row) in contents.chunks(size.width()).enumerate() {
        text += &rule(if above == 0 { ['┌', '┬', '┐'] } else { ['├', '┼', '┤'] });
        text += &format!("{:>2} {DIM}{bar}{DIM:#}", board.rows().count(above, size) + 1);
        for (content, style) in row {
            text += &format!("{style}{}{style:#}{DIM}{bar}{DIM:#}", place(content));
        }
        text.push('\n');
    }
    text + &rule(['└', '┴', '┘'])
}

pub fn bare_board(bare: Board) -> String {
    board(bare, &|_| (" ".to_owned(), DIM))
}

/// The board with the moves of a `line` that is still to be played, numbered from `first`, and then
/// those moves as text after `label`.
pub fn line(start: Board, line: &[Cell], first: usize, label: &str) -> String {
    let grid = board(start, &|cell| match line.iter().position(|&mv| mv == cell) {
        Some(at) if at % 2 == 0 => ((first + at).to_string(), colour_of_side(start.turn())),
        Some(at) => ((first + at).to_string(), colour_of_side(!start.turn())),
        None => (" ".to_owned(), DIM),
    });
    let moves = line.iter().zip(first..).map(|(&mv, n)| format!("{n}.{}", start.name_of(mv)));
    grid + &paragraph("", &format!("{label}{}", Vec::from_iter(moves).join(" ")), PLAIN)
}

fn colour_of_side(side: Side) -> Style {
    if side == Side::X { AnsiColor::Cyan } else { AnsiColor::Yellow }.on_default()
}

/// Moves with spaces between them.
pub fn moves(cells: impl IntoIterator<Item = Cell>, style: CellStyle, board: Board) -> String {
    let labels = cells.into_iter().map(|cell| style.label(cell, board).to_string());
    labels.collect::<Vec<_>>().join(" ")
}

pub fn count(number: usize) -> HumanCount {
    HumanCount(number as u64)
}

/// Rounding never shows 0% or 100% for a share that is neither.
pub fn percent(share: f64) -> String {
    let is_extreme = share == 0.0 || share == 1.0;
    format!("{:.1}%", if is_extreme { share * 100.0 } else { (share * 100.0).clamp(0.1, 99.9) })
}

pub fn percent_or_dash(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), percent)
}

/// Names, and beside them a column of figures under each further header.
pub fn table(headers: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let header = Vec::from_iter(headers.iter().map(|&header| header.to_owned()));
    let rows = Vec::from_iter([header].into_iter().chain(rows));
    let width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or(0);
    let line = |(number, row): (usize, &Vec<String>)| {
        let style = if number == 0 { BOLD } else { PLAIN };
        let figures = row[1..headers.len()].iter().map(|figure| format!(" {figure:>9}"));
        format!("{style}{:width$}{}{style:#}\n", printable(&row[0]), String::from_iter(figures))
    };
    rows.iter().enumerate().map(line).collect()
}

/// Someone else's text, without the control characters that could steer the terminal.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

/// `X to move`, or how the game ended.
pub fn status(board: Board) -> String {
    match board.status() {
        Status::Ongoing => format!("{} to move", board.turn()),
        Status::Won(side) => format!("{side} has won"),
        Status::Draw => "The game is a draw".to_owned(),
    }
}

/// `text` after `label`, broken between words. Further lines are indented a little more than the first.
pub fn paragraph(label: &str, text: &str, style: Style) -> String {
    let indent = " ".repeat(label.len() + 2);
    let options = textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent);
    let lines = textwrap::wrap(text, options.word_splitter(WordSplitter::NoHyphenation));
    format!("{style}{}{style:#}\n", lines.join("\n"))
}

//! What a person types at the prompt.

use std::io::{self, BufRead, Read};

use crate::{Board, Cell, CellStyle, IllegalReply, ReplyReader};

/// The bytes of a line that are kept. No request comes near it.
const LONGEST_LINE: u64 = 1024;

pub enum Request {
    Move(Cell),
    Hint,
    Undo,
    Help,
    Quit,
}

/// The next line of standard input, trimmed, or `None` at its end.
pub fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // The mark keeps the start of the line from passing for all of it.
        bytes.extend("…".bytes());
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}

impl Request {
    pub fn parse(line: &str, cells: CellStyle, board: Board) -> Result<Self, String> {
        match line.to_lowercase().as_str() {
            "hint" => Ok(Self::Hint),
            "undo" => Ok(Self::Undo),
            "help" | "h" | "?" => Ok(Self::Help),
            "quit" | "exit" | "q" => Ok(Self::Quit),
            _ => {
                let is_pair = ReplyReader::new(CellStyle::RowCol).read(line, board)
                    != Err(IllegalReply::Unreadable);
                let style = if is_pair { pair_style(cells) } else { cells };
                let cell = style.parse(line, board);
                cell.map(Self::Move).map_err(|error| error.to_string())
            }
        }
    }
}

/// A row and a column are understood in every style. They count from 1 unless `cells` says otherwise.
fn pair_style(cells: CellStyle) -> CellStyle {
    if cells.is_row_and_column() { cells } else { CellStyle::RowCol }
}

pub fn help(cells: CellStyle) -> String {
    let first = if pair_style(cells) == CellStyle::RowCol0 { 0 } else { 1 };
    format!(
        "\
To move, type a cell's name (a1 is the top left), or its row and column from {first}
({first} {first}), or the number that it shows.
  hint   a good move, and why
  undo   take back your last move
  help   this text
  quit   leave the game
"
    )
}

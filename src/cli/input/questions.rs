//! The positions that a command is asked about: one in its arguments, or those of a stream.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::Args;

use super::{Columns, Kind, Problem, ReadError, Records, Request, Text, Wanted};
use crate::{
    Board, CellStyle, Digits, Parser, Position, Side,
    cli::{
        args::{RuleArgs, option},
        dashes::unshield,
        exit::Failure,
        terminal,
    },
    log,
};

#[derive(Args)]
pub struct PositionArgs {
    /// A position such as XO./.X./..O, or `empty`. Without one, positions are read from standard input
    #[arg(value_parser = unshield, conflicts_with = "file")]
    position: Vec<String>,
    /// Play these moves first, from POSITION, the one position of --file, or the empty board: 4,0,8
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Read positions from a file: a line each, a table, drawn grids, a JSON array, SGF or .psq
    #[arg(long)]
    file: Option<PathBuf>,
    /// The kind of stream [default: detected]
    #[arg(long, value_name = "KIND", conflicts_with = "position")]
    input: Option<Kind>,
    /// Where a table or an object keeps the position and the side: position=obs,turn=3 or position=1-9
    #[arg(long, value_name = "ROLE=WHERE,…", conflicts_with = "position")]
    columns: Option<Columns>,
    /// The side to move
    #[arg(long, value_name = "x|o", value_parser = option("turn", |it| it.turn))]
    turn: Option<Side>,
    /// What numbers mean as cells, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, value_parser = option("digits", |it| it.digits))]
    digits: Option<Digits>,
    /// How moves are written: index (from 0), number (from 1), numpad, name (a1), rowcol (1,1) or rowcol0 [default: index]
    #[arg(long, value_name = "STYLE")]
    pub cells: Option<CellStyle>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

pub struct Question {
    pub board: Result<Board, Problem>,
    /// The line that it starts on, if it came in a stream.
    pub line: Option<usize>,
}

impl PositionArgs {
    /// `out` is flushed before each wait for input.
    pub fn questions(&self, out: impl Write + 'static) -> Result<Questions, Failure> {
        let (parser, cells) = (self.parser(), self.cells.unwrap_or_default());
        // Without a size, the other rules can be checked only against each position.
        if self.rules.size.is_some() || self.rules.k.is_some_and(|k| k < 2) {
            self.rules.start(cells)?;
        }
        if self.position.is_empty() && self.moves.is_none() {
            return self.stream(out);
        }
        let start = match self.names_stream() {
            true => self.stream(out)?.only("--moves starts from")?,
            false => None,
        };
        let mut question = start.unwrap_or_else(|| self.argument());
        if let (Some(moves), Ok(start)) = (&self.moves, &question.board) {
            let refuse = |error| Problem::new(format_args!("--moves: {error}"));
            question = Question { board: cells.play(moves, *start).map_err(refuse), line: None };
        }
        Ok(Questions { given: Some(question), records: None, parser })
    }

    /// One position. It is the empty board unless one is given, or comes from a pipe.
    pub fn only(&self) -> Result<Board, Failure> {
        let is_given = !self.position.is_empty() || self.moves.is_some() || self.names_stream();
        let is_piped = self.rules.size.is_none() && !io::stdin().is_terminal();
        let found = match is_given || is_piped {
            true => self.questions(io::sink())?.only("this command takes")?,
            false => None,
        };
        let Question { board, line } = match found {
            Some(question) => question,
            None if is_given => return Err(Failure::Input("the input has no positions".into())),
            None => self.rules.start(self.cells.unwrap_or_default()).map(|_| self.argument())?,
        };
        board.map_err(|it| Failure::Input(line.map_or(it.cause.clone(), |line| it.describe(line))))
    }

    fn parser(&self) -> Parser {
        self.rules.parser().turn(self.turn).digits(self.digits)
    }

    fn names_stream(&self) -> bool {
        self.file.is_some() || self.input.is_some() || self.columns.is_some()
    }

    fn argument(&self) -> Question {
        let text = if self.position.is_empty() { "empty".into() } else { self.position.join(" ") };
        let board = log::read_position(&text, &self.parser()).map_err(|error| {
            match Path::new(&text).is_file() {
                true => Problem::new("that is a file's name, not a position; read it with --file"),
                false => Problem::new(error),
            }
        });
        Question { board, line: None }
    }

    fn stream(&self, out: impl Write + 'static) -> Result<Questions, Failure> {
        if self.file.is_none() && io::stdin().is_terminal() {
            terminal::note(
                "reading positions such as XO./.X./..O, one per line, until the input ends",
            );
        }
        let (parser, columns) = (self.parser(), self.columns.clone().unwrap_or_default());
        let request = Request { wanted: Wanted::Positions, parser, kind: self.input, columns };
        let records = Records::new(Text::open(self.file.as_deref(), out)?, request)?;
        records.require_position()?;
        Ok(Questions { given: None, records: Some(records), parser })
    }
}

pub struct Questions {
    given: Option<Question>,
    records: Option<Records>,
    parser: Parser,
}

impl Questions {
    /// Whether another can be had without waiting for a program that waits for an answer.
    pub fn has_arrived(&self) -> bool {
        self.records.as_ref().is_some_and(Records::has_arrived)
    }

    /// Takes the plain 3x3 positions that come next, far faster than the iterator does.
    pub fn take_plain(&mut self, mut take: impl FnMut(Position)) {
        let Some(records) = &mut self.records else { return };
        records.take_plain(|position, _| {
            take(position);
            true
        });
    }

    /// The question, if there is one. `asker` starts the refusal of a second.
    fn only(mut self, asker: &str) -> Result<Option<Question>, Failure> {
        let first = self.next().transpose()?;
        match self.next().transpose()? {
            None => Ok(first),
            Some(_) => Err(Failure::Input(format!("{asker} one position, and the input has more"))),
        }
    }
}

impl Iterator for Questions {
    type Item = Result<Question, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(records) = &mut self.records else { return self.given.take().map(Ok) };
        let mut plain = None;
        records.take_plain(|position, line| {
            plain = Some(Question { board: Ok(self.parser.board(position)), line: Some(line) });
            false
        });
        plain.map(Ok).or_else(|| {
            let record = records.next().transpose()?;
            Some(record.map(|record| Question { board: record.board(), line: Some(record.line) }))
        })
    }
}

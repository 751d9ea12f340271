//! A text that is a position or a game. The library reads both; this only tells which is meant.

use std::collections::HashSet;

use noughts::{
    Board, CellStyle, ParseError, Parser, ReplyReader, Rules, Side,
    log::{self, GameLog, LogReader},
};
use serde::Serialize;

use crate::{question::Question, refusal::Refusal, replay::Step};

#[derive(Serialize)]
pub struct Paste {
    /// The start, and the position after each move.
    steps: Vec<Step>,
    /// What was left out: a move that cannot be played, or a file's later games.
    unplayed: Option<String>,
    /// X's name and O's, if a record gives them.
    players: Option<[String; 2]>,
}

impl Paste {
    pub fn new(question: &Question) -> Result<Self, Refusal> {
        let (text, parser) = (question.text()?, question.options.parser());
        let refuse = |error| question.source.refuse(error);
        let read =
            |text, parser| LogReader::new(parser, ReplyReader::new(question.cells)).read(text);
        if log::is_record(text) {
            let mut records = log::records(text);
            let game = read(records.next().unwrap_or(text), parser).map_err(refuse)?;
            let mut paste = Self::of_game(game, question);
            if let more @ 1.. = records.count() {
                paste.unplayed.get_or_insert(format!("this is the first of {} games", more + 1));
            }
            return Ok(paste);
        }

        let position = question.read(text, parser);
        let has_moves = log::has_moves(text);
        if !has_moves && (position.is_ok() || !is_list_of_moves(text, question)) {
            let steps = vec![Step::new(position.map_err(refuse)?, None)];
            return Ok(Self { steps, unplayed: None, players: None });
        }
        let chosen = position.or_else(|_| chosen_board(question)).map_err(refuse)?;
        let game = match read(text, with_rules_of(chosen, parser)) {
            // An object may have rules of its own.
            Err(error) if has_moves && error.option().is_some() => read(text, parser)
                .map_err(|own| if own.option() == error.option() { error } else { own }),
            game => game,
        };
        Ok(Self::of_game(game.map_err(refuse)?, question))
    }

    /// A move that cannot be played is passed over, as a review does.
    fn of_game(game: GameLog, question: &Question) -> Self {
        let (mut board, mut steps) = (game.start, vec![Step::new(game.start, None)]);
        for logged in &game.moves {
            if let Some(after) = logged.played_on(board) {
                board = after;
                steps.push(Step::new(board, logged.cell.ok()));
            }
        }
        let unplayed = game.end().err().map(|error| question.source.message(&error));
        Self { steps, unplayed, players: game.players }
    }
}

/// The empty board for a game that names none.
fn chosen_board(question: &Question) -> Result<Board, ParseError> {
    let size = question.options.size.or(question.like.map(|like| like.rules().size()));
    let rows = question.options.rows.or(question.like.map(Board::rows));
    question.read("empty", question.options.parser().size(size).rows(rows))
}

fn with_rules_of(board: Board, parser: Parser) -> Parser {
    let rules = board.rules();
    parser.size(rules.size()).k(rules.k()).misere(rules.is_misere()).rows(board.rows())
}

/// Whether a text that is no position is better explained as a game than as a faulty board.
fn is_list_of_moves(text: &str, question: &Question) -> bool {
    let style =
        if question.cells == CellStyle::Numpad { CellStyle::Number } else { question.cells };
    let largest = Board::new(Rules::new(16, 16, 5).expect("this is the largest board"), Side::X);
    // Only a list of moves can be refused for its numbering or its pairs.
    let is_mostly_moves = style.split(text, largest).map_or(true, |words| {
        let are_moves = Vec::from_iter(words.map(|word| style.parse(word, largest).is_ok()));
        are_moves.iter().filter(|&&is_move| is_move).count() * 2 > are_moves.len()
    });
    is_mostly_moves && !has_numbers_for_marks(text, question)
}

/// It has if it reads as a board with the usual numbers, as `000 001 002` does, or if it has at
/// most three different numbers and they cannot be a game's.
fn has_numbers_for_marks(text: &str, question: &Question) -> bool {
    let reads =
        |digits: &str| question.options.parser().digits(digits.parse().ok()).read(text).is_ok();
    let words = text.split(|c: char| c.is_whitespace() || "[](){},;|/".contains(c));
    let numbers = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let are_marks = numbers.iter().all(|number| number.parse::<f64>().is_ok())
        && HashSet::<&&str>::from_iter(&numbers).len() <= 3;
    let is_no_game = match question.cells.is_row_and_column() {
        true => false,
        false => {
            numbers.len() > 6 || (text.trim_start().starts_with("[[") && numbers.len() % 2 == 1)
        }
    };
    reads("0,1,2")
        || reads("0,1,-1")
        || (are_marks && (question.options.digits.is_some() || is_no_game))
}

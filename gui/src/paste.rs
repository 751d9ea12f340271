//! A text that is a position or a game.

use noughts::{Board, GameLog, ParseError, Parser, Rules};
use serde::Serialize;

use crate::{question::Question, refusal::Refusal, replay::Step};

#[derive(Serialize)]
pub struct Paste {
    /// The start, and the position after each move.
    steps: Vec<Step>,
    /// Why the moves beside a board are left out.
    unplayed: Option<String>,
}

impl Paste {
    /// An object's `moves` come first. Any other text is a list of moves only if it is no board.
    pub fn new(question: &Question) -> Result<Self, Refusal> {
        let (text, parser) = (question.text()?, question.options.parser());
        let refuse = |error| question.source.refuse(error);
        let position = question.read(text, parser);
        let chosen = position.clone().or_else(|_| chosen_board(question)).map_err(refuse)?.rules();
        let ruled = parser.size(chosen.size()).k(chosen.k()).misere(chosen.is_misere());

        let object = match GameLog::from_object(text, &ruled, question.cells) {
            // The object has rules of its own.
            Err(error) if error.option().is_some() => {
                GameLog::from_object(text, &parser, question.cells)
            }
            object => object,
        };
        match (object.transpose().map(|game| Self::of_game(&game?, question)), position) {
            (Some(Ok(game)), _) => Ok(game),
            (Some(Err(error)), Ok(board)) => {
                Ok(Self::of_board(board, Some(question.source.message(&error))))
            }
            (Some(Err(error)), Err(_)) => Err(refuse(error)),
            (None, Ok(board)) => Ok(Self::of_board(board, None)),
            (None, Err(error)) if is_board_of_numbers(text, parser) => Err(refuse(error)),
            (None, Err(error)) => match GameLog::from_list(text, &ruled, question.cells) {
                Ok(game) if !is_mostly_moves(&game, question) => Err(refuse(error)),
                game => game.and_then(|game| Self::of_game(&game, question)).map_err(|error| {
                    Refusal::of("read as a game")(question.source.message(&error))
                }),
            },
        }
    }

    fn of_board(board: Board, unplayed: Option<String>) -> Self {
        Self { steps: vec![Step::new(board, None)], unplayed }
    }

    fn of_game(game: &GameLog, question: &Question) -> Result<Self, ParseError> {
        let (mut board, mut paste) = (game.start, Self::of_board(game.start, None));
        for cell in game.cells(question.cells)? {
            board = board.play(cell).expect("the log's cells are legal");
            paste.steps.push(Step::new(board, Some(cell)));
        }
        Ok(paste)
    }
}

/// The empty board for a game that names none.
fn chosen_board(question: &Question) -> Result<Board, ParseError> {
    let size = question.options.size.or(question.like.map(|like| like.rules().size()));
    question.read("empty", question.options.parser().size(size))
}

/// Whether the text lacks only the meaning of its numbers. `000 001 002` is not three moves.
fn is_board_of_numbers(text: &str, parser: Parser) -> bool {
    let reads = |digits: &str| parser.digits(digits.parse().ok()).read(text).is_ok();
    reads("0,1,2") || reads("0,1,-1")
}

/// Whether a faulty text is better explained as a game than as a board.
fn is_mostly_moves(game: &GameLog, question: &Question) -> bool {
    let largest = Rules::new(16, 16, 5).expect("this is the largest board");
    let largest = Board::new(largest, game.start.turn());
    let board = if question.cells.check(largest).is_ok() { largest } else { game.start };
    let is_move = |text: &String| question.cells.parse(text, board).is_ok();
    let moves = game.moves.iter().map(|logged| logged.written.to_string()).filter(is_move);
    moves.count() * 2 > game.moves.len()
}

//! All that the page needs to show a game, found with no search.

use noughts::{Board, Cell, Strategy, log::PlayedGame};
use serde::Serialize;

use crate::{question::Question, refusal::Refusal};

/// The opponents that the page offers, where they can play.
const MENU: [Strategy; 10] = [
    Strategy::Perfect,
    Strategy::Tricky,
    Strategy::Hard,
    Strategy::Medium,
    Strategy::Easy,
    Strategy::Random,
    Strategy::Blocker,
    Strategy::Depth(2),
    Strategy::Depth(4),
    Strategy::Depth(6),
];

#[derive(Serialize)]
pub struct Replay {
    /// The start, and the position after each move.
    steps: Vec<Step>,
    /// Why the steps end before the moves do.
    unplayed: Option<String>,
    /// The opponent that was asked for, if there is one of that name and it can play this game.
    opponent: Option<String>,
    opponents: Vec<String>,
    sgf: String,
}

impl Replay {
    pub fn new(question: &Question) -> Result<Self, Refusal> {
        let start = question.start()?;
        let mut steps = vec![Step::new(start, None)];
        let unplayed = play(question, start, &mut steps).err();

        let can_play = |strategy: &Strategy| strategy.check(start.rules()).is_ok();
        let opponent = question.opponent.as_deref().and_then(|name| name.parse().ok());
        let opponent = opponent.filter(can_play);
        let extra = opponent.filter(|strategy| !MENU.contains(strategy));
        let opponents = MENU.into_iter().filter(can_play).chain(extra);
        let moves: Vec<_> = steps.iter().filter_map(|step| step.cell).collect();
        Ok(Self {
            sgf: PlayedGame::new(start, moves, Default::default()).sgf(),
            steps,
            unplayed,
            opponent: opponent.map(|strategy| strategy.to_string()),
            opponents: opponents.map(|strategy| strategy.to_string()).collect(),
        })
    }
}

/// Adds a step for each move, up to the first that cannot be played.
fn play(question: &Question, mut board: Board, steps: &mut Vec<Step>) -> Result<(), String> {
    let message = |error| question.source.message(&error);
    for text in question.cells.split(&question.moves, board).map_err(message)? {
        let cell = question.cells.parse(text, board).map_err(message)?;
        board = board.play(cell).map_err(|why| format!("cannot play {text}: {why}"))?;
        steps.push(Step::new(board, Some(cell)));
    }
    Ok(())
}

/// A position, and the move that made it.
#[derive(Serialize)]
pub struct Step {
    #[serde(flatten)]
    board: Board,
    full_form: String,
    #[serde(rename = "move")]
    cell: Option<Cell>,
    name: Option<String>,
}

impl Step {
    pub fn new(board: Board, cell: Option<Cell>) -> Self {
        let name = cell.map(|cell| board.name_of(cell).to_string());
        Self { board, full_form: format!("{board:#}"), cell, name }
    }
}

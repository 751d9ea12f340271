//! The protocol's commands.

use std::time::Instant;

use noughts::Solver;

use crate::{game::Game, limits::Limits};

const ABOUT: &str = concat!(r#"name="noughts", version=""#, env!("CARGO_PKG_VERSION"), '"');
const NO_GAME: &str = "there is no game yet; send START first";

/// The answer, or the cause that follows `ERROR`.
type Answer = Result<String, String>;

pub struct Brain {
    solver: Solver,
    limits: Limits,
    is_free_style: bool,
    game: Option<Game>,
    /// From `BOARD` until `DONE`: the position so far, or the first fault in it.
    draft: Option<Result<Game, String>>,
}

impl Brain {
    pub fn new(solver: Solver) -> Self {
        Self { solver, limits: Limits::default(), is_free_style: true, game: None, draft: None }
    }

    /// For a line that is trimmed and in upper case.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        let answer = match (first_word(line), self.draft.take()) {
            (("DONE", ""), Some(draft)) => draft.and_then(|game| self.play(game)),
            (("", _), draft) => {
                self.draft = draft;
                return None;
            }
            (("INFO", setting), draft) => {
                self.draft = draft;
                self.set(setting);
                return None;
            }
            (_, Some(draft)) => {
                self.draft = Some(draft.and_then(|game| game.with_listed(line)));
                return None;
            }
            (("BOARD", ""), None) => {
                self.draft = Some(self.game().map(Game::cleared));
                return None;
            }
            ((command, argument), None) => self.obey(command, argument),
        };
        Some(answer.unwrap_or_else(|cause| format!("ERROR {cause}")))
    }

    fn obey(&mut self, command: &str, argument: &str) -> Answer {
        match (command, argument) {
            ("START", side) => self.start(Game::new(side, side)),
            ("RECTSTART", size) => {
                let sides = size.split_once(',').ok_or("expected WIDTH,HEIGHT".to_owned());
                self.start(sides.and_then(|(width, height)| Game::new(width, height)))
            }
            ("RESTART", "") => self.start(self.game().map(Game::cleared)),
            ("BEGIN", "") => self.play(self.game()?),
            ("TURN", place) => self.play(self.game()?.with_theirs(place)?),
            ("TAKEBACK", place) => {
                self.game = Some(self.game()?.without(place)?);
                Ok("OK".to_owned())
            }
            ("ABOUT", "") => Ok(ABOUT.to_owned()),
            _ => Ok("UNKNOWN".to_owned()),
        }
    }

    fn set(&mut self, setting: &str) {
        match first_word(setting) {
            ("RULE", rule) => self.is_free_style = rule.parse() == Ok(0),
            (key, value) => self.limits.set(key, value),
        }
    }

    fn game(&self) -> Result<Game, String> {
        self.game.ok_or(NO_GAME.to_owned())
    }

    /// A size that is refused ends the earlier game too, so that no move is made on the wrong board.
    fn start(&mut self, game: Result<Game, String>) -> Answer {
        self.game = game.as_ref().ok().copied();
        self.limits.restart();
        game.map(|_| "OK".to_owned())
    }

    fn play(&mut self, game: Game) -> Answer {
        if !self.is_free_style {
            return Err("only rule 0 is played: free-style, where five or more win".to_owned());
        }
        let (start, board) = (Instant::now(), game.board()?);
        self.game = Some(game);
        let best = self.solver.clone().budget(self.limits.budget()).best(board);
        self.limits.spend(start.elapsed());
        let cell = best.best_move().ok_or("the game is over")?;
        self.game = Some(game.with_own(cell));
        Ok(game.name(cell))
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

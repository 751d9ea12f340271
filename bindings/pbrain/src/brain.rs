//! The protocol's commands, and those of Yixin-Board's extension that a game needs.

use std::{mem, num::NonZeroUsize, thread, time::Instant};

use noughts::Solver;

use crate::{
    game::Game,
    input::{Line, MAX_BYTES},
    limits::Limits,
};

const ABOUT: &str = concat!(r#"name="noughts", version=""#, env!("CARGO_PKG_VERSION"), '"');

/// The answer if there is one, or the cause that follows `ERROR`.
type Answer = Result<Option<String>, String>;

#[derive(Default)]
pub struct Brain {
    solver: Solver,
    limits: Limits,
    has_other_rule: bool,
    game: Option<Game>,
    block: Block,
}

/// A command that goes on over the next lines, until `DONE`.
#[derive(Default)]
enum Block {
    #[default]
    None,
    /// The position so far, or the first fault in it.
    Board { draft: Result<Game, String>, wants_move: bool },
    /// An unknown command, which has had its answer. Cells may follow it.
    Unknown,
}

impl Brain {
    pub fn answer(&mut self, line: &Line) -> Option<String> {
        match first_word(&line.text) {
            ("" | "YXSTOP", _) => None,
            ("INFO", setting) => {
                self.set(setting);
                None
            }
            _ => self.take(line).unwrap_or_else(|cause| Some(format!("ERROR {cause}"))),
        }
    }

    fn set(&mut self, setting: &str) {
        match first_word(setting) {
            ("RULE", rule) => self.has_other_rule = rule.parse() != Ok(0),
            (key, value) => self.limits.set(key, value),
        }
    }

    fn take(&mut self, line: &Line) -> Answer {
        let text = match line.is_too_long {
            true => Err(format!("a line has over {MAX_BYTES} bytes")),
            false => Ok(line.text.as_str()),
        };
        match (mem::take(&mut self.block), text) {
            (Block::Board { draft, wants_move: true }, Ok("DONE")) => {
                return self.play(draft?, line);
            }
            (Block::Board { draft, .. }, Ok("DONE")) => self.game = Some(draft?),
            (Block::Board { draft, wants_move }, stone) => {
                let draft = draft.and_then(|game| game.with_listed(stone?));
                self.block = Block::Board { draft, wants_move };
            }
            (Block::Unknown, Ok("DONE")) => {}
            (Block::Unknown, Ok(cell)) if cell.starts_with(char::is_numeric) => {
                self.block = Block::Unknown;
            }
            (_, command) => return self.obey(first_word(command?), line),
        }
        Ok(None)
    }

    fn obey(&mut self, command: (&str, &str), line: &Line) -> Answer {
        match command {
            ("START", size) => match first_word(size) {
                (side, "") => self.start(Game::new(side, side)),
                // Yixin-Board gives the width first here, but the row first in a move. So the
                // engine plays on the mirror image of its board.
                (width, height) => self.start(Game::new(height, width)),
            },
            ("RECTSTART", size) => {
                let sides = size.split_once(',').ok_or("expected WIDTH,HEIGHT".to_owned());
                self.start(sides.and_then(|(width, height)| Game::new(width, height)))
            }
            ("RESTART", "") => self.start(self.game().map(Game::cleared)),
            ("BEGIN", "") => self.play(self.game()?, line),
            ("TURN", place) => self.play(self.game()?.with_theirs(place)?, line),
            ("TAKEBACK", place) => {
                self.game = Some(self.game()?.without(place)?);
                say("OK")
            }
            (name @ ("BOARD" | "YXBOARD"), "") => {
                let draft = self.game().map(Game::cleared);
                self.block = Block::Board { draft, wants_move: name == "BOARD" };
                Ok(None)
            }
            ("ABOUT", "") => say(ABOUT),
            ("YXSHOWINFO", "") => {
                let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
                say(format!("MESSAGE INFO MAX_THREAD_NUM {cores}"))
            }
            // No move is forbidden in free-style.
            ("YXSHOWFORBID", "") => say("FORBID ."),
            ("YXHASHCLEAR", "") => {
                self.solver = Solver::new();
                Ok(None)
            }
            _ => {
                self.block = Block::Unknown;
                say("UNKNOWN")
            }
        }
    }

    fn game(&self) -> Result<Game, String> {
        self.game.ok_or("there is no game yet; send START first".to_owned())
    }

    /// A size that is refused ends the earlier game too, so that no move is made on the wrong board.
    fn start(&mut self, game: Result<Game, String>) -> Answer {
        self.game = game.as_ref().ok().copied();
        self.limits.restart();
        game.and(say("OK"))
    }

    fn play(&mut self, game: Game, line: &Line) -> Answer {
        if self.has_other_rule {
            return Err("only rule 0 is played: free-style, where five or more win".to_owned());
        }
        let (start, board) = (Instant::now(), game.board()?);
        self.game = Some(game);
        let solver = self.solver.clone().budget(self.limits.budget()).stop_on(line.stop.clone());
        let (best, cells) = solver.best_with_line(board);
        self.limits.spend(start.elapsed());
        let cell = best.best_move().ok_or("the game is over")?;
        self.game = Some(game.with_own(cell));
        let names = Vec::from_iter(cells.into_iter().map(|cell| game.name(cell))).join(" ");
        say(format!("MESSAGE {}: {names}\n{}", best.evaluation(), game.name(cell)))
    }
}

fn say(text: impl Into<String>) -> Answer {
    Ok(Some(text.into()))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

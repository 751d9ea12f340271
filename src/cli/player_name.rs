//! Players as the command line names them.

use std::{ffi::OsString, str::FromStr, time::Duration};

use super::program::{Form, Program};
use crate::{Agent, Player, PlayerError, ReplyReader, Solver, Strategy};

/// A built-in player's name, `proof:FILE`, `run:COMMAND` or `pbrain:COMMAND`.
#[derive(Clone)]
pub struct PlayerName {
    pub text: String,
    command: Option<(Vec<OsString>, Form)>,
}

impl PlayerName {
    /// The player. `timeout` and `reader` are for a program's replies.
    pub fn player(
        &self,
        seed: u64,
        solver: &mut Solver,
        timeout: Duration,
        reader: &ReplyReader,
    ) -> Result<Box<dyn Player>, PlayerError> {
        Ok(match self.command.clone() {
            Some((words, form)) => Box::new(Program::new(words, form, timeout, reader.clone())),
            None => Box::new(self.agent(seed, solver)?),
        })
    }

    /// The player, unless it is a program. A proof takes its memory from `solver`'s budget.
    pub fn agent(&self, seed: u64, solver: &mut Solver) -> Result<Agent, PlayerError> {
        if self.command.is_some() {
            return Err(PlayerError::failed("a program can play only in a match or for a grade"));
        }
        Agent::named(&self.text, seed, solver)
    }
}

impl FromStr for PlayerName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = |text: &dyn ToString, command| Ok(Self { text: text.to_string(), command });
        let others = "use proof:FILE, run:COMMAND or pbrain:COMMAND";
        match text.split_once(':') {
            Some((kind @ ("proof" | "run" | "pbrain"), rest)) if rest.trim().is_empty() => {
                Err(format!("there is nothing after {kind}:, so {others}"))
            }
            Some(("proof", _)) => named(&text, None),
            Some(("run", command)) => named(&text, Some((words(command)?, Form::Full))),
            Some(("pbrain", command)) => named(&text, Some((words(command)?, Form::Piskvork))),
            _ => named(&text.parse::<Strategy>().map_err(|it| format!("{it}; or {others}"))?, None),
        }
    }
}

/// Splits a command as a shell does, except that a backslash escapes only a space or a quote. So
/// `C:\Python311\python.exe` and `\\server\share` stay as they are.
fn words(command: &str) -> Result<Vec<OsString>, &'static str> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter, quote) {
            ('\\', None | Some('"')) => {
                let special = if quote.is_some() { "\"" } else { "\"' " };
                let escaped = letters.next_if(|&next| special.contains(next));
                word.get_or_insert_default().push(escaped.unwrap_or(letter));
            }
            ('"' | '\'', None) => (quote, word) = (Some(letter), word.or(Some(String::new()))),
            _ if quote == Some(letter) => quote = None,
            (_, None) if letter.is_whitespace() => words.extend(word.take().map(OsString::from)),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word.map(OsString::from));
    quote.map_or(Ok(words), |_| Err("the command has an unclosed quote"))
}

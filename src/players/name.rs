//! Players as the command line names them.
//!
//! A name can start a program, so text from a network must be parsed as a [`Strategy`] instead.

use std::{ffi::OsString, fmt, str::FromStr, time::Duration};

use super::{
    Kind, Player, PlayerError,
    program::{Form, Program},
};
use crate::{agents::Strategy, notation::ReplyReader, rules::Rules};

/// A built-in player's name, or `run:COMMAND`.
#[derive(Clone, Debug)]
pub struct PlayerName {
    text: String,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    BuiltIn(Strategy),
    Command(Vec<OsString>),
}

impl PlayerName {
    /// The player, if it can play under `rules`. `reader` and `timeout` are for a program's replies.
    pub fn player(
        &self,
        rules: Rules,
        reader: &ReplyReader,
        timeout: Duration,
    ) -> Result<Player<'static>, PlayerError> {
        let kind = match &self.source {
            &Source::BuiltIn(strategy) => {
                strategy.check(rules).map_err(PlayerError::failed)?;
                return Ok(strategy.into());
            }
            Source::Command(words) => {
                let program = Program::new(words.clone(), Form::Full, timeout);
                Kind::Program(Box::new(program), reader.clone())
            }
        };
        Ok(Player { name: self.text.clone(), kind })
    }

    /// The program and its arguments, if the name is a command.
    pub fn command(&self) -> Option<&[OsString]> {
        match &self.source {
            Source::Command(words) => Some(words),
            _ => None,
        }
    }
}

impl FromStr for PlayerName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let source = match text.split_once(':') {
            Some(("run", command)) => {
                let words = shlex::split(command).ok_or("the command has an unclosed quote")?;
                if words.is_empty() {
                    return Err("write the command after run:, as in 'run:python3 agent.py'".into());
                }
                Source::Command(words.into_iter().map(OsString::from).collect())
            }
            _ => Source::BuiltIn(
                text.parse().map_err(|error| format!("{error}; a program is run:COMMAND"))?,
            ),
        };
        Ok(Self { text: text.to_owned(), source })
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

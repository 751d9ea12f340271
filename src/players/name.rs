//! Players as the command line names them.
//!
//! A name can start a program or open a file, so text from a network must be parsed as a [`Strategy`] instead.

use std::{ffi::OsString, fmt, fs::File, path::PathBuf, str::FromStr, sync::Arc, time::Duration};

use super::{
    Chooser, Kind, Player, PlayerError,
    program::{Form, Program},
};
use crate::{
    agents::Strategy,
    notation::ReplyReader,
    proof::{Proof, ProofPlayer},
    rules::Rules,
};

/// A built-in player's name, `proof:FILE` or `run:COMMAND`.
#[derive(Clone, Debug)]
pub struct PlayerName {
    text: String,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    BuiltIn(Strategy),
    Proof(PathBuf),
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
            Source::BuiltIn(_) | Source::Proof(_) => {
                let chooser = self.chooser(0)?;
                chooser.check(rules)?;
                Kind::Chooser(Box::new(chooser))
            }
            Source::Command(words) => {
                let program = Program::new(words.clone(), Form::Full, timeout);
                Kind::Program(Box::new(program), reader.clone())
            }
        };
        Ok(Player { name: self.text.clone(), kind })
    }

    /// The player, unless it is a program. A proof is checked first.
    pub fn chooser(&self, seed: u64) -> Result<Chooser, PlayerError> {
        match &self.source {
            &Source::BuiltIn(strategy) => Ok(Chooser::new(strategy, seed)),
            Source::Proof(path) => {
                let refuse = |cause: &dyn fmt::Display| {
                    PlayerError::failed(format!("cannot play from {path:?}: {cause}"))
                };
                let file = File::open(path).map_err(|error| refuse(&error))?;
                let proof =
                    Proof::check(file, Proof::DEFAULT_MEMORY).map_err(|error| refuse(&error))?;
                let mut chooser = Chooser::new(Strategy::Perfect, seed);
                chooser.proof = Some(ProofPlayer::new(Arc::new(proof)));
                Ok(chooser)
            }
            Source::Command(_) => {
                Err(PlayerError::failed("a program can play only in a match or for a grade"))
            }
        }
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
            Some(("proof", "")) => {
                return Err("write the file after proof:, as in proof:7x7.proof".into());
            }
            Some(("proof", path)) => Source::Proof(path.into()),
            Some(("run", command)) => {
                let words = shlex::split(command).ok_or("the command has an unclosed quote")?;
                if words.is_empty() {
                    return Err("write the command after run:, as in 'run:python3 agent.py'".into());
                }
                Source::Command(words.into_iter().map(OsString::from).collect())
            }
            _ => Source::BuiltIn(
                text.parse()
                    .map_err(|error| format!("{error}; or use proof:FILE or run:COMMAND"))?,
            ),
        };
        let text = match source {
            Source::BuiltIn(strategy) => strategy.to_string(),
            _ => text.to_owned(),
        };
        Ok(Self { text, source })
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

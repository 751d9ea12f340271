//! Lets a position start with a dash, while flags may still follow it.

use std::{convert::Infallible, env, ffi::OsString};

use clap::CommandFactory;

use crate::commands::Cli;

/// Hides a position's leading dash from clap. No real argument can hold this character.
const SHIELD: &str = "\0";

pub fn unshield(word: &str) -> Result<String, Infallible> {
    Ok(word.trim_start_matches(SHIELD).to_owned())
}

impl Cli {
    /// clap can let a value start with a dash, but then it takes every later flag for a value too.
    pub fn from_env() -> Self {
        let mut words: Vec<OsString> = env::args_os().collect();
        let command = Self::command();
        let takes_positions = |name: &&OsString| *name == "best" || *name == "analyze";
        if let Some(subcommand) =
            words.get(1).filter(takes_positions).and_then(|name| command.find_subcommand(name))
        {
            let options =
                subcommand.get_arguments().filter(|option| option.get_action().takes_values());
            let mut wants_value: Vec<OsString> = vec!["-k".into()];
            wants_value.extend(
                options.filter_map(|option| Some(format!("--{}", option.get_long()?).into())),
            );
            for at in 2..words.len() {
                if let Some(word) = words[at].to_str().filter(|word| starts_with_empty_cell(word))
                    && !wants_value.contains(&words[at - 1])
                {
                    words[at] = format!("{SHIELD}{word}").into();
                }
            }
        }
        clap::Parser::parse_from(words)
    }
}

/// Tells `--x-o----` from `--json`, and a mistyped one of either from the other.
fn starts_with_empty_cell(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or(word);
    let letters = name.chars().filter(|c| c.is_ascii_alphabetic() && !"xoXO".contains(*c)).count();
    let is_flag = match name.strip_prefix("--") {
        Some(long) => long.is_empty() || letters >= long.len().min(2),
        None => letters > 0 && name.chars().skip(1).all(|c| c.is_ascii_alphanumeric()),
    };
    word.starts_with('-') && (!is_flag || word.contains('\n'))
}

//! Positions among the arguments: one may start with a dash, or be given with no command.

use std::{convert::Infallible, env, ffi::OsString};

use clap::{
    Command, Parser,
    error::{ContextKind, ContextValue, ErrorKind},
};

/// Hides a position's leading dash from clap. No real argument can hold this character.
const SHIELD: &str = "\0";

pub fn unshield(word: &str) -> Result<String, Infallible> {
    Ok(word.trim_start_matches(SHIELD).to_owned())
}

/// clap can let a value start with a dash, but then it takes every later flag for a value too.
pub fn parse_arguments<Cli: Parser>() -> Cli {
    let mut words: Vec<OsString> = env::args_os().collect();
    let command = Cli::command();
    let subcommand = words.get(1).and_then(|name| command.find_subcommand(name));
    if let Some(subcommand) = subcommand.filter(|subcommand| takes_position(subcommand)) {
        let options =
            subcommand.get_arguments().filter(|option| option.get_action().takes_values());
        let mut wants_value: Vec<OsString> = vec!["-k".into()];
        wants_value
            .extend(options.filter_map(|option| Some(format!("--{}", option.get_long()?).into())));
        for at in 2..words.len() {
            if let Some(word) = words[at].to_str().filter(|word| starts_with_empty_cell(word))
                && !wants_value.contains(&words[at - 1])
            {
                words[at] = format!("{SHIELD}{word}").into();
            }
        }
    }
    Cli::try_parse_from(&words).unwrap_or_else(|error| point_to_best(error, &words).exit())
}

fn takes_position(command: &Command) -> bool {
    command.get_positionals().any(|argument| argument.get_id() == "position")
}

/// Adds a tip where a position may have been given in place of a command.
fn point_to_best(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    let first_word = words.get(1).and_then(|word| word.to_str());
    let may_be_position = match error.kind() {
        ErrorKind::InvalidSubcommand => error.get(ContextKind::SuggestedSubcommand).is_none(),
        ErrorKind::UnknownArgument => first_word.is_some_and(starts_with_empty_cell),
        _ => false,
    };
    if may_be_position {
        let tip = "for the best move in a position, use `noughts best POSITION`";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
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

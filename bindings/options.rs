//! The options that the Python and JavaScript bindings take, which both pass as JSON.

use std::{error::Error, fmt::Display, sync::LazyLock, time::Duration};

use noughts::{Budget, Digits, Parser, Side, Size, Solver};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Every call uses a clone of this, so a table is solved once.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

pub struct Options {
    pub parser: Parser,
    pub solver: Solver,
}

impl Options {
    pub fn from_json(json: &str) -> Fallible<Self> {
        let (mut parser, mut budget) = (Parser::new(), Budget::new());
        for (name, value) in serde_json::from_str::<Map<String, Value>>(json)? {
            let applied = apply(&name, value, &mut parser, &mut budget);
            applied.map_err(|cause| format!("option {}: {cause}", name.escape_debug()))?;
        }
        Ok(Self { parser, solver: SOLVER.clone().budget(budget) })
    }
}

fn apply(name: &str, value: Value, parser: &mut Parser, budget: &mut Budget) -> Fallible<()> {
    match name {
        _ if value.is_null() => {}
        "size" => *parser = parser.size(parse::<Size>(value, "x")?),
        "k" => *parser = parser.k(typed::<usize>(value)?),
        "misere" => *parser = parser.misere(typed(value)?),
        "turn" => *parser = parser.turn(parse::<Side>(value, ",")?),
        "first" => *parser = parser.first(parse::<Side>(value, ",")?),
        "digits" => *parser = parser.digits(parse::<Digits>(value, ",")?),
        "time" => *budget = budget.time(Duration::try_from_secs_f64(typed(value)?)?),
        "nodes" => *budget = budget.nodes(typed::<u64>(value)?),
        "memory" => *budget = budget.memory(typed::<usize>(value)?.saturating_mul(1 << 20)),
        "depth" => *budget = budget.depth(typed::<std::num::NonZeroU32>(value)?.get()),
        _ => Err(
            "unknown; the options are size, k, misere, turn, first, digits, time, nodes, memory and depth",
        )?,
    }
    Ok(())
}

fn typed<T: DeserializeOwned>(value: Value) -> Fallible<T> {
    Ok(serde_json::from_value(value)?)
}

/// Reads `"4x3"` and `[4, 3]` alike.
fn parse<T: std::str::FromStr<Err: Display>>(value: Value, separator: &str) -> Fallible<T> {
    let text = match value {
        Value::Array(numbers) => {
            numbers.iter().map(Value::to_string).collect::<Vec<_>>().join(separator)
        }
        value => typed(value)?,
    };
    Ok(text.parse().map_err(|error: T::Err| error.to_string())?)
}

use core::{error::Error, fmt, str::FromStr};

use crate::rules::Rules;

/// How an [`Agent`](crate::Agent) plays. It parses from, and prints as, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// A random one of the best moves. Beyond the tables, of those that are proven equal.
    #[default]
    Perfect,
    /// Always takes a win and blocks a loss, but is sometimes caught by a fork.
    Hard,
    /// Always takes a win and mostly blocks a loss.
    Medium,
    /// Often overlooks even a win.
    Easy,
    /// `depth:N`: sees every win and loss within N plies.
    Depth(u32),
    /// Any legal move.
    Random,
    /// Takes the centre, else blocks a row or a column, else takes the last empty cell column by
    /// column. It ignores diagonals and its own wins. Classic 3x3 only.
    Blocker,
    /// Never gives value away, and among such moves takes the best odds against a player who errs.
    Tricky,
}

impl Strategy {
    const NAMES: [(Self, &str); 7] = [
        (Self::Perfect, "perfect"),
        (Self::Tricky, "tricky"),
        (Self::Hard, "hard"),
        (Self::Medium, "medium"),
        (Self::Easy, "easy"),
        (Self::Random, "random"),
        (Self::Blocker, "blocker"),
    ];

    /// Checks that this strategy can play a game.
    pub fn check(self, rules: Rules) -> Result<(), StrategyError> {
        match self {
            Self::Blocker if rules != Rules::CLASSIC => Err(StrategyError::ClassicOnly),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Depth(plies) = self {
            return write!(f, "depth:{plies}");
        }
        Self::NAMES.iter().filter(|it| it.0 == *self).try_for_each(|(_, name)| f.write_str(name))
    }
}

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let strategy = match text.split_once(':') {
            Some((name, plies)) if name.eq_ignore_ascii_case("depth") => {
                plies.parse().ok().filter(|&plies| plies > 0).map(Self::Depth)
            }
            _ => Self::NAMES.iter().find(|it| it.1.eq_ignore_ascii_case(text)).map(|it| it.0),
        };
        strategy.ok_or(StrategyError::Unknown)
    }
}

/// Why a strategy cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StrategyError {
    /// No strategy has that name.
    Unknown,
    /// The strategy plays only [`Rules::CLASSIC`].
    ClassicOnly,
    /// The player has a proof of another game, with these rules.
    OtherGame(Rules),
}

impl fmt::Display for StrategyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown => "the players are perfect, tricky, hard, medium, easy, random, blocker and depth:N, with N from 1",
            Self::ClassicOnly => "blocker plays only classic 3x3 tic-tac-toe",
            Self::OtherGame(rules) => return write!(f, "the proof is for another game: {rules}"),
        })
    }
}

impl Error for StrategyError {}

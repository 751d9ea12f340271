//! A player's grade, and the score of a match.

use super::{Entries, Text, entries, objects, solver::game};
use crate::{
    Reply,
    grade::{Mistake, Report, Seat},
    matches::Score,
};

objects!(Report => report, Seat => seat, Mistake => mistake, Score => score);

pub fn report(report: &Report) -> impl Entries {
    entries!(
        "verdict" => Text(report.verdict),
        ..game(report.start),
        "either_first" => report.either_first,
        "positions" => report.positions,
        "total" => report.total,
        "unproven" => report.unproven,
        "estimated" => report.estimated,
        "critical" => report.critical,
        "illegal" => report.illegal,
        "illegal_kinds" => report.illegal_kinds,
        "accuracy" => report.accuracy,
        "accuracy_interval" => report.accuracy_interval,
        "slow_wins" => report.slow_wins,
        "blunders" => report.blunders,
        "as_x" => &report.as_x,
        "as_o" => &report.as_o,
        "seconds_per_move" => report.time_per_move.map(|time| time.as_secs_f64()),
        "by_ply" => &report.by_ply,
        "worst" => &report.worst,
    )
}

fn seat(seat: &Seat) -> impl Entries {
    entries!("beaten_by" => &seat.beaten_by, "vs_random" => seat.vs_random)
}

fn mistake(mistake: &Mistake) -> impl Entries {
    let kind = mistake.change.map(|(before, after)| format!("{before}_to_{after}"));
    let (cell, reply) = match &mistake.reply {
        Reply::Move(cell) => (Some(cell), None),
        Reply::Text(text) => (None, Some(entries!("reply" => text))),
    };
    entries!(
        "position" => Text(mistake.board),
        "kind" => kind.unwrap_or_else(|| "illegal".to_owned()),
        "move" => cell,
        ..reply,
        "right_moves" => mistake.right_moves,
    )
}

fn score(score: &Score) -> impl Entries {
    entries!(
        "players" => &score.players,
        "games" => score.games(),
        "distinct_games" => score.distinct_games(),
        "as_x" => score.as_x,
        "as_o" => score.as_o,
        "score" => score.share(),
        "score_interval" => score.interval(),
        "elo" => score.share().map(Score::elo),
        "elo_interval" => score.interval().map(|(low, high)| [low, high].map(Score::elo)),
        "stronger" => score.stronger(),
        "forfeits" => score.forfeits,
        "moves_outside_proof" => score.moves_outside_proof,
        ..game(score.start),
    )
}

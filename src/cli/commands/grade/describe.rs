//! A grade as text for a person.

use super::{args::GradeArgs, clues::StyleClues};
use crate::{
    CellStyle, Reply, Side, Value,
    cli::{
        draw::{self, BOLD, DIM, count, percent},
        input::quoted,
    },
    grade::{Blunders, IllegalKinds, Mistake, Report, Verdict},
};

/// A report, and what is known of the replies behind it.
pub struct Graded {
    /// From the column of `--by`.
    pub name: Option<String>,
    pub report: Report,
    pub clues: StyleClues,
    /// How many of the answers came from the `--save` file.
    pub resumed: usize,
}

pub fn report(&Graded { ref report, resumed, .. }: &Graded, args: &GradeArgs) -> String {
    let mut sections =
        vec![verdict(report, args) + &coverage(report, args, resumed), counts(report)];
    if report.blunders.total() > 0 {
        sections.push(by_ply(report));
    }
    sections.extend(report.worst.iter().map(|worst| mistake(worst, args.log.cells)));
    sections.push([Side::X, Side::O].map(|side| seat(side, report, args.log.cells)).concat());
    sections.extend(report.time_per_move.map(|time| format!("Time per move: {time:.1?}\n")));
    sections.join("\n")
}

/// Tells a report from the others of a log.
pub fn title(graded: &Graded) -> String {
    let rules = graded.report.start.rules();
    let name = graded.name.as_deref().map(draw::printable);
    name.map_or(rules.to_string(), |name| format!("{name} on {rules}"))
}

/// A row for each report.
pub fn summary(all: &[Graded]) -> String {
    let rows = all.iter().map(|graded @ Graded { report, .. }| {
        let counts = [report.positions, report.critical, report.blunders.total(), report.illegal];
        let counts = counts.map(|number| count(number).to_string());
        [&[title(graded)], &counts[..], &[draw::percent_or_dash(report.accuracy)]].concat()
    });
    draw::table(&["", "positions", "critical", "blunders", "illegal", "accuracy"], rows)
}

fn verdict(report: &Report, args: &GradeArgs) -> String {
    let is_flawed = report.blunders.total() + report.illegal > 0;
    let (remark, value) = match report.verdict {
        Verdict::Perfect => (String::new(), Value::Win),
        Verdict::Unbeatable if is_flawed => (" but not perfect".into(), Value::Draw),
        Verdict::Unbeatable => ("; too few answers to tell if it is perfect".into(), Value::Draw),
        Verdict::Beatable => (String::new(), Value::Loss),
        Verdict::Unknown => {
            (format!(", so it may be beatable; {}", next_step(report, args)), Value::Draw)
        }
    };
    let style = draw::colour_of(Some(value)).bold();
    format!("{style}Verdict: {}{remark}{style:#}\n", report.verdict)
}

/// How to turn an unknown verdict into a known one.
fn next_step(report: &Report, args: &GradeArgs) -> &'static str {
    let is_cut_short = args.sample.is_some_and(|most| report.positions >= most);
    match (args.exploit, &args.answers) {
        (false, Some(_)) => "to find out, grade the agent itself with --exploit",
        (false, None) => "to find out, let --exploit play against it",
        (true, _) if is_cut_short => "--exploit ran out of questions, so raise --sample",
        (true, _) => "a larger --time may show whether perfect play loses that seat too",
    }
}

fn coverage(report: &Report, args: &GradeArgs, resumed: usize) -> String {
    let answered = count(report.positions);
    let positions = match report.total {
        Some(total) if total == report.positions => format!("all {answered} unfinished positions"),
        _ if args.exploit => format!("{answered} positions, in play against it"),
        Some(total) => format!("{answered} of {} unfinished positions", count(total)),
        None => format!("{answered} positions"),
    };
    let first = match report.either_first {
        true => "either side".to_owned(),
        false => report.start.turn().to_string(),
    };
    let mut text = format!("Covered: {positions} ({}, {first} first)\n", report.start.rules());
    if let (Some(path), 1..) = (&args.save, resumed) {
        text += &format!("Resumed: {} of the answers came from {path:?}\n", count(resumed));
    }
    text
}

fn counts(report: &Report) -> String {
    let interval = report.accuracy_interval.map_or(String::new(), |(low, high)| {
        format!(" (95% interval {} to {})", percent(low), percent(high))
    });
    let accuracy = report.accuracy.map_or("unknown; no position was critical".into(), |share| {
        format!("{} of {} critical positions{interval}", percent(share), count(report.critical))
    });
    let Blunders { win_to_loss, draw_to_loss, win_to_draw } = report.blunders;
    let IllegalKinds { taken, off_board, unreadable } = report.illegal_kinds;
    let blunders = [
        (win_to_loss, "win to loss"),
        (draw_to_loss, "draw to loss"),
        (win_to_draw, "win to draw"),
    ];
    let illegal = [(taken, "taken"), (off_board, "off the board"), (unreadable, "unreadable")];
    let mut text = format!(
        "Accuracy:  {accuracy}\nBlunders:  {}\nSlow wins: {}\nIllegal:   {}\n",
        by_kind(blunders),
        count(report.slow_wins),
        if report.illegal == 0 { "0".to_owned() } else { by_kind(illegal) },
    );
    let [estimated, unproven] = [report.estimated, report.unproven].map(count);
    if report.estimated > 0 {
        text += &format!(
            "Estimated: {estimated} critical positions are not fully proven; there a move is right if \
             it is proven to win or, where none is, if it is not proven to lose\n"
        );
    } else if report.unproven > 0 {
        text += &format!(
            "Unproven:  {unproven} positions are left out; a larger --time may settle them\n"
        );
    }
    text
}

/// `3 (2 taken, 0 off the board, 1 unreadable)`
fn by_kind(kinds: [(usize, &str); 3]) -> String {
    let parts = kinds.map(|(number, kind)| format!("{} {kind}", count(number)));
    format!("{} ({})", count(kinds.iter().map(|kind| kind.0).sum()), parts.join(", "))
}

fn by_ply(report: &Report) -> String {
    let rows = report.by_ply.iter().map(|it| [it.ply, it.positions, it.critical, it.blunders]);
    let rows = rows.map(|counts| counts.map(|number| number.to_string()).into());
    draw::table(&["ply", "positions", "critical", "blunders"], rows)
}

fn mistake(mistake: &Mistake, cells: CellStyle) -> String {
    let &Mistake { board, right_moves, .. } = mistake;
    let played = match &mistake.reply {
        Reply::Move(cell) => cells.named(*cell, board),
        Reply::Text(text) => quoted(text),
    };
    let cost = mistake.change.map_or("is not a legal move".into(), |(before, after)| {
        format!("turns a {before} into a {after}")
    });
    let grid = draw::board(board, &|cell| {
        let mark = |text: &str, value| (text.to_owned(), draw::colour_of(Some(value)).bold());
        match cell {
            _ if mistake.reply == Reply::Move(cell) => mark("?", Value::Loss),
            _ if right_moves.contains(cell) => mark("!", Value::Win),
            _ => (" ".to_owned(), draw::PLAIN),
        }
    });
    let right = draw::moves(right_moves, cells, board);
    format!(
        "In {BOLD}{board}{BOLD:#}, {played} {cost}. Right: {right}\n{grid}   {DIM}? played, ! right{DIM:#}\n"
    )
}

fn seat(side: Side, report: &Report, cells: CellStyle) -> String {
    let (seat, start) = (if side == Side::X { &report.as_x } else { &report.as_o }, report.start);
    let loss = match &seat.beaten_by {
        Some(game) => {
            let is_over = game.iter().fold(start, |board, &cell| board.after(cell)).is_over();
            let moves = draw::moves(game.iter().copied(), cells, start);
            let forfeit = if is_over { "" } else { " (then an illegal move)" };
            format!("beaten by {}", (moves + forfeit).trim())
        }
        None if seat.vs_random.is_some() => "never loses".to_owned(),
        // The verdict leaves out only a seat that is lost anyway.
        None if report.verdict == Verdict::Unbeatable => {
            "not judged, since perfect play loses this seat too".to_owned()
        }
        None => "unknown; too few answers to play out every game".to_owned(),
    };
    let odds = seat.vs_random.map_or("unknown".into(), |odds| {
        let [win, draw, loss] = [odds.win, odds.draw, odds.loss].map(percent);
        format!("wins {win}, draws {draw}, loses {loss}")
    });
    let games = match report.either_first {
        true => format!(", with {} first", start.turn()),
        false => String::new(),
    };
    format!("{BOLD}As {side}{games}:{BOLD:#} {loss}\n      against random: {odds}\n")
}

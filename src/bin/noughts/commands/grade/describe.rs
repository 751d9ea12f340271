//! A grade as text for a person.

use std::time::Duration;

use anstyle::Style;
use indicatif::HumanCount;
use noughts::{
    Board, CellStyle, Side, Status, Value,
    grade::{Mistake, Reply, Report, Seat, Verdict},
};

use crate::{
    draw::{self, BOLD, DIM},
    input::quoted,
};

pub fn report(report: &Report, cells: CellStyle) -> String {
    let mut sections = vec![verdict(report), counts(report)];
    if report.blunders.total() > 0 {
        sections.push(by_ply(report));
    }
    sections.extend(report.worst.iter().map(|worst| mistake(worst, cells)));
    sections.push(
        [(Side::X, &report.as_x), (Side::O, &report.as_o)]
            .map(|(side, s)| seat(side, s, report.start, cells))
            .concat(),
    );
    sections
        .extend(report.time_per_move.map(|time: Duration| format!("Time per move: {time:.1?}\n")));
    sections.join("\n")
}

fn count(number: usize) -> HumanCount {
    HumanCount(number as u64)
}

/// Rounding never shows 0% or 100% for a share that is neither.
fn percent(share: f64) -> String {
    let is_extreme = share == 0.0 || share == 1.0;
    format!("{:.1}%", if is_extreme { share * 100.0 } else { (share * 100.0).clamp(0.1, 99.9) })
}

fn verdict(report: &Report) -> String {
    let (verdict, value) = match report.verdict {
        Verdict::Perfect => ("perfect", Some(Value::Win)),
        Verdict::Unbeatable if report.blunders.total() + report.illegal > 0 => {
            ("unbeatable but not perfect", Some(Value::Draw))
        }
        Verdict::Unbeatable => {
            ("unbeatable; too few answers to tell if it is perfect", Some(Value::Draw))
        }
        Verdict::Beatable => ("beatable", Some(Value::Loss)),
        Verdict::Unknown => ("unknown; the answers cover too little to tell", Some(Value::Draw)),
    };
    let answered = count(report.positions);
    let coverage = match report.total {
        Some(total) if total == report.positions => format!("all {answered} unfinished positions"),
        Some(total) => format!("{answered} of {} unfinished positions", count(total)),
        None => format!("{answered} positions"),
    };
    let (style, start) = (draw::colour_of(value).bold(), report.start);
    format!(
        "{style}Verdict: {verdict}{style:#}\nCovered: {coverage} ({}, {} first)\n",
        start.rules(),
        start.turn()
    )
}

fn counts(report: &Report) -> String {
    let interval = report
        .accuracy_interval
        .map(|(low, high)| format!(" (95% interval {} to {})", percent(low), percent(high)));
    let accuracy = match report.accuracy {
        Some(share) => format!(
            "{} of {} critical positions{}",
            percent(share),
            count(report.critical),
            interval.unwrap_or_default()
        ),
        None => "unknown; no position was critical".to_owned(),
    };
    let blunders = report.blunders;
    let [all, win_to_loss, draw_to_loss, win_to_draw, slow_wins, illegal, unproven] = [
        blunders.total(),
        blunders.win_to_loss,
        blunders.draw_to_loss,
        blunders.win_to_draw,
        report.slow_wins,
        report.illegal,
        report.unproven,
    ]
    .map(count);
    let mut text = format!(
        "Accuracy:  {accuracy}\n\
         Blunders:  {all} ({win_to_loss} win to loss, {draw_to_loss} draw to loss, {win_to_draw} win to draw)\n\
         Slow wins: {slow_wins}\n\
         Illegal:   {illegal}\n"
    );
    if report.unproven > 0 {
        text += &format!(
            "Unproven:  {unproven} positions are left out; a larger --time may settle them\n"
        );
    }
    text
}

fn by_ply(report: &Report) -> String {
    let rows = report.by_ply.iter().map(|ply| {
        format!("{:>4}{:>11}{:>10}{:>10}\n", ply.ply, ply.positions, ply.critical, ply.blunders)
    });
    format!("{BOLD} ply  positions  critical  blunders{BOLD:#}\n{}", rows.collect::<String>())
}

fn mistake(mistake: &Mistake, cells: CellStyle) -> String {
    let &Mistake { board, right_moves, .. } = mistake;
    let played = match &mistake.reply {
        Reply::Move(cell) => draw::named(*cell, cells, board),
        Reply::Unreadable(text) => quoted(text),
    };
    let cost = mistake.change.map_or("is not a legal move".into(), |(before, after)| {
        format!("turns a {before} into a {after}")
    });
    let grid = draw::board(board, |cell| match cell {
        _ if mistake.reply == Reply::Move(cell) => {
            ("?".to_owned(), draw::colour_of(Some(Value::Loss)).bold())
        }
        _ if right_moves.contains(cell) => {
            ("!".to_owned(), draw::colour_of(Some(Value::Win)).bold())
        }
        _ => (" ".to_owned(), Style::new()),
    });
    let right = draw::moves(right_moves, cells, board);
    format!(
        "In {BOLD}{board}{BOLD:#}, {played} {cost}. Right: {right}\n{grid}   {DIM}? played, ! right{DIM:#}\n"
    )
}

fn seat(side: Side, seat: &Seat, start: Board, cells: CellStyle) -> String {
    let loss = match &seat.beaten_by {
        Some(game) => {
            let end = game.iter().try_fold(start, |board, &cell| board.play(cell));
            let forfeit = if end.is_ok_and(|board| board.status() == Status::Ongoing) {
                " (then an illegal move)"
            } else {
                ""
            };
            format!(
                "beaten by {}",
                format!("{}{forfeit}", draw::moves(game.iter().copied(), cells, start)).trim()
            )
        }
        None if seat.vs_random.is_some() => "never loses".to_owned(),
        None => "no lost game found".to_owned(),
    };
    let odds = seat.vs_random.map_or("unknown".into(), |odds| {
        format!(
            "wins {}, draws {}, loses {}",
            percent(odds.win),
            percent(odds.draw),
            percent(odds.loss)
        )
    });
    format!("{BOLD}As {side}:{BOLD:#} {loss}\n      against random: {odds}\n")
}

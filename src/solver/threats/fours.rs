//! Wins by fours alone: each move threatens to complete a line, so each reply is forced.

use super::{
    field::{Field, Marks},
    spots::{Spot, Spots},
    zones::Win,
};

/// Positions for one question. The tree finds the runs that this misses.
const EFFORT: u32 = 60;

pub fn win_by_fours(field: &Field, marks: Marks) -> Option<Win> {
    let [fives, fours] = field.lacking(marks);
    match fives.first() {
        Some(spot) => Some(Win::at_once(field, marks, spot)),
        None => run(field, marks, fours, Spots::ALL, &mut { EFFORT }),
    }
}

/// For a mover who cannot win at once. Unless it must block, it tries only the `fours` that are
/// `near` its last one, since unrelated fours can be played in very many orders.
fn run(field: &Field, marks: Marks, fours: Spots, near: Spots, effort: &mut u32) -> Option<Win> {
    if fours.is_empty() {
        return None;
    }
    let [threats] = field.lacking(marks.after_pass());
    let fours = match threats.first() {
        None => fours & near,
        Some(threat) if threats == threat.into() => fours & threat,
        Some(_) => return None,
    };

    let mut singles = Vec::new();
    for spot in fours.iter() {
        let [fives] = field.lacking(marks.after(spot).after_pass());
        let mut blocks = fives.iter();
        let block = blocks.next()?;
        if let Some(second) = blocks.next() {
            let rest = Win::at_once(field, marks.after(spot).after(block), second);
            return Some(four_then(field, marks, spot, block, &rest));
        }
        singles.push((spot, block));
    }
    for (spot, block) in singles {
        *effort = effort.checked_sub(1)?;
        let next = marks.after(spot).after(block);
        let [_, fours] = field.lacking(next);
        if let Some(rest) = run(field, next, fours, field.star(spot), effort) {
            return Some(four_then(field, marks, spot, block, &rest));
        }
    }
    None
}

/// The win by a four on `spot`: `rest` answers the block, and the line any other reply.
fn four_then(field: &Field, marks: Marks, spot: Spot, block: Spot, rest: &Win) -> Win {
    let unblocked = Win::at_once(field, marks.after(spot).after_pass(), block);
    Win::by(spot, &unblocked.zones.after_any_mark().union(&rest.zones), rest.plies + 2)
}

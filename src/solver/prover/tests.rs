//! Each rule against plain minimax, zones included. The marks are scattered in any numbers, so the
//! positions are more varied than those of real games.

use fastrand::Rng;

use super::{pairing::Pairing, *};
use crate::{
    rules::{CellSet, Mask, Rules},
    search::budget::Budget,
    solver::minimax::{Minimax, scattered},
};

/// The attacker's marks and the defender's.
type Marks = [u64; 2];

impl Minimax {
    fn empty(&self, marks: Marks) -> u64 {
        self.rules.size().cells().words()[0] & !(marks[0] | marks[1])
    }

    fn attacker_wins(&mut self, marks: Marks, mover: usize) -> bool {
        let [attacker, defender] = marks.map(CellSet::from_bits);
        match (self.rules.has_line(attacker), self.rules.has_line(defender)) {
            (false, false) if mover == ATTACKER => self.wins(attacker, defender),
            (false, false) => self.loses(defender, attacker),
            (has_won, _) => has_won,
        }
    }

    fn holds_within(&mut self, marks: Marks, mover: usize, zone: u64) -> bool {
        !self.attacker_wins(with(marks, ATTACKER, self.empty(marks) & !zone), mover)
    }
}

fn with(mut marks: Marks, side: usize, cells: u64) -> Marks {
    marks[side] |= cells;
    marks
}

/// Calls `check` on positions where the attacker has lines but no threat, and asserts that it often
/// finds something to check. All the games share one small table.
fn on_random_positions(
    mut check: impl FnMut(&mut Prover<u64>, &Node<u64>, Marks, &mut Minimax) -> bool,
) {
    let (mut rng, memory, mut checked) = (Rng::with_seed(13), Memory::new(100_000, true), 0);
    for (width, height, k) in [
        (4, 4, 3),
        (5, 4, 4),
        (4, 5, 4),
        (5, 5, 4),
        (6, 5, 5),
        (2, 11, 3),
        (16, 1, 4),
        (16, 4, 4),
        (8, 8, 5),
    ] {
        let rules = Rules::new(width, height, k).unwrap();
        let (map, mut meter) = (LineMap::new(rules), Meter::new(Budget::new(), None, None));
        let mut prover = Prover::new(&map, &memory, 1, &mut meter);
        for _ in 0..150 {
            let mut minimax = Minimax { rules, known: Default::default() };
            let sides: [CellSet; 2] = scattered(rules, rng.usize(8..=12), &mut rng).into();
            let (node, marks) = (Node::with_marks(&map, sides), sides.map(CellSet::mask));
            if node.threats(ATTACKER) == 0 && !node.lines[ATTACKER].is_empty() {
                checked += u32::from(check(&mut prover, &node, marks, &mut minimax));
            }
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_pairing_holds_within_its_zone() {
    on_random_positions(|_, node, marks, minimax| {
        let holds =
            |&zone: &u64| assert!(minimax.holds_within(marks, ATTACKER, zone), "{marks:x?}");
        Pairing::new(node).zone().inspect(holds).is_some()
    });
}

#[test]
fn a_defence_by_blocking_holds_within_its_zone() {
    for mover in [ATTACKER, DEFENDER] {
        on_random_positions(|prover, node, marks, minimax| {
            let holds =
                |&zone: &u64| assert!(minimax.holds_within(marks, mover, zone), "{marks:x?}");
            prover.blocking_defence(node, mover).unwrap().inspect(holds).is_some()
        });
    }
}

#[test]
fn a_run_of_threats_wins_despite_any_mark_outside_its_zone() {
    on_random_positions(|prover, node, marks, minimax| {
        let found = prover.forcing_win(node, &node.survey(ATTACKER), UNBOUNDED).unwrap();
        let Some(zone) = found.map(|run| run.zone) else { return false };
        for extra in (node.empty & !zone).each().chain([0]) {
            assert!(minimax.attacker_wins(with(marks, DEFENDER, extra), ATTACKER), "{marks:x?}");
        }
        true
    });
}

#[test]
fn the_whole_search_is_exact_and_its_zones_hold() {
    for mover in [ATTACKER, DEFENDER] {
        on_random_positions(|prover, node, marks, minimax| {
            let limits = Limits { plies: UNBOUNDED, costs: [f32::INFINITY; 2] };
            match prover.search(node, mover, limits).unwrap().zone() {
                Some(zone) => assert!(minimax.holds_within(marks, mover, zone), "{marks:x?}"),
                None => assert!(minimax.attacker_wins(marks, mover), "{marks:x?}"),
            }
            true
        });
    }
}

//! Guesses which of the defender's blocks leads to the smallest proof. No finding depends on it.

use super::{
    CellMask, Prover, UNBOUNDED,
    moves::{LINE_WEIGHTS, Moves},
    node::{ATTACKER, Node},
    pairing::Pairing,
    proof_numbers::power,
    twins::Reduced,
};
use crate::{search::budget::Stop, sort::sort_by_key};

/// The look ahead is for this many replies, if their difficulty is this near to the least.
const RIVALS: usize = 4;
const MARGIN: i32 = 150;

/// It follows this many attacks, and this many blocks of each.
const ATTACKS: usize = 8;
const BLOCKS: usize = 5;

/// Grows with the size of the proof that a reply of this weight is likely to need, if it leaves this
/// attempt at a pairing. It compares only replies to one attack. The factors were tuned on the number
/// of nodes for boards of 56 to 64 cells.
#[inline]
pub fn difficulty<M: CellMask>(
    Pairing { shortfall, crowding, .. }: Pairing<M>,
    weight: u32,
) -> i32 {
    let harder = 40 * shortfall + 60 * crowding.shortfall + 30 * crowding.groups;
    let easier = 6 * crowding.contested.count_ones() + weight / (LINE_WEIGHTS[2] / 200);
    harder as i32 - easier as i32
}

/// Whether to look ahead, when every reply leaves a pairing this many cells short. That pays only
/// for large proofs, and only in games like those that [`relative_size`] was fitted to.
#[inline]
pub fn is_worth_a_look(node: &Node<impl CellMask>, shortfall: u32) -> bool {
    let rules = node.map.rules;
    shortfall >= 7 && rules.k() == 5 && (56..=81).contains(&rules.size().area())
}

/// In proportion to the nodes that a position's proof is likely to take. The factors are a
/// least-squares fit to the logarithm of those nodes, on 9x7 and 12x5 with k=5.
fn relative_size<M: CellMask>(Reduced { node, live, .. }: &Reduced<M>, pairing: Pairing<M>) -> f32 {
    const BY_MARKS_NEEDED: [i32; 6] = [0, 0, 160, 64, 27, 16];
    let Pairing { shortfall, crowding, .. } = pairing;
    let crowded = 13 * shortfall + 12 * crowding.shortfall + 16 * crowding.groups;
    let mut percents = crowded as i32 - 27 * live.count_ones() as i32;
    node.map.for_each(node.lines[ATTACKER], |_, line| {
        percents += BY_MARKS_NEEDED[(line & node.empty).count_ones() as usize];
    });
    power(1.01, percents)
}

impl<M: CellMask> Prover<'_, '_, M> {
    /// Reorders the first of `replies`, which are sorted by difficulty, by a look two plies further.
    #[inline(never)]
    pub(super) fn look_further(
        &mut self,
        node: &Node<M>,
        replies: &mut [(i32, M)],
    ) -> Result<(), Stop> {
        let Some(&(easiest, _)) = replies.first() else { return Ok(()) };
        let rivals = replies.partition_point(|&(own, _)| own - easiest < MARGIN).min(RIVALS);
        if rivals == 1 {
            return Ok(());
        }
        let mut outlooks = Vec::new();
        for &rival @ (_, reply) in &replies[..rivals] {
            outlooks.push((self.outlook(&Reduced::after(node, reply))?, rival));
        }
        // Floats that are not negative are in the order of their bits.
        sort_by_key(&mut outlooks, |(size, _)| size.to_bits());
        replies.iter_mut().zip(outlooks).for_each(|(place, (_, rival))| *place = rival);
        Ok(())
    }

    /// The relative size of the proofs against the strongest attacks.
    fn outlook(&mut self, position: &Reduced<M>) -> Result<f32, Stop> {
        let Reduced { node, live, .. } = position;
        if self.forcing_win(node, &node.survey(ATTACKER), UNBOUNDED)?.is_some() {
            return Ok(f32::INFINITY);
        }
        let mut size = 0.0;
        for attack in Moves::new(node).best_first(*live).take(ATTACKS) {
            size += self.easiest_block(&node.after(ATTACKER, attack), *live ^ attack)?;
        }
        Ok(size)
    }

    /// The least size of proof that the defender, to move, can choose among the likeliest of `cells`.
    fn easiest_block(&mut self, node: &Node<M>, cells: M) -> Result<f32, Stop> {
        let attacker = node.survey(ATTACKER);
        let blocks = match attacker.threats.count_to_two() {
            0 => self.relevant_replies(node, &attacker, cells, UNBOUNDED)?,
            1 => attacker.threats,
            _ => M::NONE,
        };
        let mut least = f32::INFINITY;
        for block in Moves::new(node).best_first(blocks).take(BLOCKS) {
            self.meter.visit()?;
            let next = Reduced::after(node, block);
            let pairing = Pairing::new(&next.node);
            if pairing.zone().is_some() {
                return Ok(0.0);
            }
            least = least.min(relative_size(&next, pairing));
        }
        Ok(least)
    }
}

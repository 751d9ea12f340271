//! What a solver's searches have proven so far, and how they divide the budget's memory.

use std::{
    any::Any,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    Budget,
    prover::{CellMask, Memory},
    threats::{self, Threats},
};
use crate::rules::Rules;

/// Clones share it.
#[derive(Clone, Default)]
pub struct Knowledge(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    /// A `Memory`, for the width of mask that was used last.
    prover: Option<Arc<dyn Any + Send + Sync>>,
    threats: Option<(Rules, Arc<Threats>)>,
}

/// Seven eighths of the memory go to the search that leads.
fn prover_bytes(rules: Rules, budget: Budget) -> usize {
    budget.bytes() / 8 * if threats::leads(rules) { 1 } else { 7 }
}

/// For the threat search, or an N-ply estimate. Where the prover leads, it may have both beside it.
pub fn estimate_bytes(rules: Rules, budget: Budget) -> usize {
    (budget.bytes() - prover_bytes(rules, budget)) / if threats::leads(rules) { 1 } else { 2 }
}

impl Knowledge {
    /// The prover's table. If the memory must be divided anew, everything is forgotten.
    pub fn prover<M: CellMask>(&self, rules: Rules, budget: Budget) -> Arc<Memory<M>> {
        let (mut kept, bytes) = (self.lock(), prover_bytes(rules, budget));
        let memory = kept.prover.clone().and_then(|memory| memory.downcast::<Memory<M>>().ok());
        memory.filter(|memory| memory.bytes == bytes).unwrap_or_else(|| {
            let memory = Arc::new(Memory::new(bytes, !budget.is_repeatable()));
            *kept = Kept { prover: Some(memory.clone()), threats: None };
            memory
        })
    }

    /// The threat search, which is new if the last was for another game.
    pub fn threats(&self, rules: Rules, budget: Budget) -> Arc<Threats> {
        let kept = &mut self.lock().threats;
        kept.take_if(|(game, _)| *game != rules);
        let new = || (rules, Arc::new(Threats::new(rules, estimate_bytes(rules, budget))));
        kept.get_or_insert_with(new).1.clone()
    }

    pub fn is_empty(&self) -> bool {
        self.lock().prover.is_none()
    }

    pub fn forget(&self) {
        *self.lock() = Kept::default();
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

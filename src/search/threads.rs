//! The one way to start threads for a search.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

/// Does `work` on this thread, and `help` on up to so many more. It starts no more once one has
/// ended, or where none can be started, as on the web. `work` is told whether it has any help.
pub fn with_helpers(helpers: usize, help: &(dyn Fn() + Sync), work: &mut dyn FnMut(bool)) {
    if helpers == 0 {
        return work(false);
    }
    let has_ended = AtomicBool::new(false);
    let help = || {
        help();
        has_ended.store(true, Relaxed);
    };
    thread::scope(|scope| {
        let start = || thread::Builder::new().spawn_scoped(scope, help).is_ok();
        work((0..helpers).take_while(|_| !has_ended.load(Relaxed) && start()).count() > 0);
    });
}

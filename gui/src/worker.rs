//! The routes as WebAssembly, for the worker in `noughts.html`.

use std::sync::LazyLock;

use noughts::Solver;
use wasm_bindgen::prelude::*;

use crate::Request;

/// Every request uses this, so a table is solved once.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

/// What the server would send.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

#[wasm_bindgen]
pub fn answer(route: &str, query: &str) -> Reply {
    match Request::new(route, query).and_then(|request| request.answer(&SOLVER)) {
        Ok(body) => Reply { status: 200, body },
        Err(refusal) => Reply { status: refusal.status, body: refusal.json() },
    }
}

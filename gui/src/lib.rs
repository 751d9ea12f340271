//! The page's routes, which `docs/page.md` lists. They know nothing of HTTP, so the server and the
//! worker in `noughts.html` answer with the same code.

mod paste;
mod question;
mod refusal;
mod replay;
mod routes;
#[cfg(target_family = "wasm")]
mod worker;

pub use refusal::Refusal;
pub use routes::{Request, Work};

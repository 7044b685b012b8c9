//! Judging each move of a record with an engine, and the reports on that.

mod json;
mod judge;
mod pgn;
#[cfg(not(target_family = "wasm"))]
mod pool;
mod report;
mod summary;
mod text;

#[cfg(not(target_family = "wasm"))]
pub use pool::{Pending, Pool};
pub use report::{Origin, Report};
pub use summary::Summary;

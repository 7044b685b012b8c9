//! Judging each move of a game with an engine, and the reports on that.

mod explore;
mod json;
mod judgement;
mod look;
mod pgn;
#[cfg(not(target_family = "wasm"))]
mod pool;
mod puzzle;
mod report;
mod review;
mod summary;
mod text;

pub use judgement::{Candidate, Change, Judgement};
#[cfg(not(target_family = "wasm"))]
pub use pool::Pool;
pub use report::{Origin, Report};
pub use review::Review;
pub use summary::Summary;

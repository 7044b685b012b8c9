//! Judging each move of a game with an engine, and the reports on that.

mod judgement;
mod look;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod report;
mod review;

pub use judgement::{Candidate, Change, Judgement};
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use report::{Origin, Pool, Report, Summary};
pub use review::Review;

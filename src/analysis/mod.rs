//! Judging each move of a game with an engine, and the reports on that.

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod explore;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod json;
mod judgement;
mod look;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod pgn;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod pool;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod puzzle;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod report;
mod review;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod summary;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod text;

pub use judgement::{Candidate, Change, Judgement};
pub use review::Review;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use {pool::Pool, report::Origin, report::Report, summary::Summary};

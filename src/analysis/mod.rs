//! Judging the moves of a game, through the protocol alone.
//!
//! At each ply the engine searches for the best move other than the one played (`examiner`). These
//! searches are independent, so they run on all cores (`pool`). The played move is worth what the
//! next position is worth, so the values are then carried back from the end (`report`).

mod annotate;
mod evaluation;
mod examiner;
mod json;
mod pool;
mod report;
mod text;

pub use pool::{Pending, Pool, searches};
pub use report::Report;

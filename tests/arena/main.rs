//! `muehle match`, `check`, `report` and `meter`, through the real binary.

mod bots;
#[cfg(unix)]
mod contest;
#[cfg(unix)]
mod dialects;
mod fastchess;
mod games;
mod man;
mod meter;
#[cfg(unix)]
mod misbehaviour;
mod openings;
mod ratings;
mod resume;
#[cfg(unix)]
mod scripts;
mod shards;
#[cfg(unix)]
mod signals;
#[path = "../support/mod.rs"]
pub mod support;
#[cfg(unix)]
mod values;
mod workspace;

//! `muehle match`, `report` and `meter`, through the real binary.

mod games;
mod meter;
#[cfg(unix)]
mod misbehaviour;
mod openings;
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

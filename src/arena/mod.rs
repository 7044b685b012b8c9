//! Matches between engine processes, their statistics, and the error meter.
//!
//! A match's only state is its PGN file: every game carries the [`plan::Plan`] and all that the
//! summary needs, so resuming a match and merging its shards both come down to reading games.

mod driver;
mod journal;
mod judge;
mod limits;
mod match_file;
mod merge;
pub mod meter;
mod openings;
mod plan;
mod process;
mod progress;
mod referee;
mod runner;
mod schedule;
mod sheet;
mod spec;
mod stats;
mod stop;
mod summary;
mod table;
mod tally;
mod words;
mod workers;

use std::fmt::Display;
use std::io::Write;

pub use driver::Conditions;
pub use judge::Judge;
pub use merge::Merged;
pub use openings::Openings;
pub use plan::Goal;
pub use runner::Match;
pub use schedule::{MOST_ROUNDS, Shard, Tournament};
pub use spec::EngineSpec;
pub use stats::{PairCounts, Sprt};
pub use stop::Stop;
pub use summary::CountsSummary;

/// The exit status after Ctrl-C, as shells report it.
pub const INTERRUPTED: u8 = 130;

/// Tells the user something beside the result. A closed stderr is no reason to stop a match.
fn tell(news: impl Display) {
    let _ = std::io::stderr().write_all(format!("{news}\n").as_bytes());
}

fn warn(warning: impl Display) {
    tell(format_args!("warning: {warning}"));
}

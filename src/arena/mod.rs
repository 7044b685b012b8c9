//! Matches between engine processes, their statistics, the error meter and the check of a bot.
//!
//! A match's only state is its PGN file: every game carries the [`plan::MatchPlan`] and all that
//! the summary needs, so resuming a match and merging its shards both come down to reading games.

mod check;
mod collection;
mod console;
mod driver;
mod journal;
mod judge;
mod limits;
pub mod meter;
mod openings;
mod plan;
mod process;
mod referee;
mod runner;
mod schedule;
mod scoreboard;
mod scoresheet;
mod stats;
mod stop;
mod summary;
mod words;
mod workers;

pub use check::check;
pub use collection::Collection;
pub use driver::{Conditions, DialogueLog, EngineSpec};
pub use judge::MoveJudge;
pub use openings::Openings;
pub use plan::Goal;
pub use runner::Match;
pub use schedule::{MOST_ROUNDS, Shard, Tournament};
pub use scoresheet::DEFAULT_EVENT;
pub use stats::{PairCounts, Sprt};
pub use stop::{INTERRUPTED, Stop};
pub use summary::CountsSummary;

//! Matches between engine processes, their statistics, the error meter and the check of a bot.
//!
//! A match is the set of games that its entrants owe each other, and an entrant is a name with one
//! build. The match's only state is its PGN file, which `README.md` beside this file describes. So
//! resuming, changing the field and merging all come down to reading games into a [`Collection`]
//! and counting those of one field on a scoreboard.

mod check;
mod collection;
mod console;
mod driver;
mod entrant;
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
mod trial;
mod words;
mod workers;

pub use check::{Checklist, check};
pub use collection::Collection;
pub use driver::{Conditions, DialogueLog, EngineSpec};
pub use judge::MoveJudge;
pub use openings::Openings;
pub use plan::{Goal, Terms, Tournament};
pub use runner::Match;
pub use schedule::{MOST_ROUNDS, Shard};
pub use scoresheet::DEFAULT_EVENT;
pub use stats::{PairCounts, Sprt};
pub use stop::{INTERRUPTED, Stop};
pub use summary::{CountsSummary, Summary};

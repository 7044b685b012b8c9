//! The search: a [`Job`] goes in, and [`Event`]s and a [`BestMove`] come out.
//!
//! From the top down: `searcher` starts the threads, `root` lists the moves to choose among,
//! `proof` ranks them by the tables and `traps` among draws, `deepening` searches them ever
//! deeper, `node` is the alpha-beta search with the rules in `pruning` and the order from
//! `picker`, `mills` and `quiets`, and `quiescence` ends each line.

mod bench;
mod control;
mod deepening;
mod draws;
mod event;
mod fan;
mod history;
mod job;
mod mills;
mod node;
mod pages;
mod picker;
mod proof;
mod pruning;
mod quiescence;
mod quiets;
mod repetition;
mod root;
mod score;
mod searcher;
mod skill;
#[cfg(test)]
mod table_tests;
mod taste;
#[cfg(test)]
mod tests;
mod timer;
mod transposition;
mod traps;
mod worker;

pub use bench::{Measurement, bench};
pub use control::Control;
#[cfg(feature = "train")]
pub use draws::mix;
pub use event::{BestMove, Event, Info, Shortage, per_second};
pub use job::{Clock, Job, Limits, Settings};
pub use score::{Score, ScoreKind};
pub use searcher::Searcher;
pub use skill::Skill;

/// The plies that are still to be searched.
type Depth = i32;

/// No search goes deeper than this.
pub const MAX_DEPTH: u32 = 100;
/// No line is longer than this.
const MAX_PLY: usize = 127;
/// The stack that is enough for a searching thread, also in an unoptimised build.
pub const STACK_BYTES: usize = 8 << 20;

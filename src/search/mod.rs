//! The search: a [`Job`] goes in, and [`Event`]s and a [`BestMove`] come out.
//!
//! From the top down: `searcher` starts the threads, `root` lists the moves to choose among,
//! `deepening` searches them ever deeper, `node` is the alpha-beta search with the rules in
//! `pruning` and the order from `picker`, and `quiescence` ends each line.

mod control;
mod deepening;
mod draws;
mod event;
mod history;
mod job;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod score;
mod searcher;
mod timer;
mod transposition;
mod worker;

pub use control::Control;
pub use event::{BestMove, Event, Info, Shortage};
pub use job::{Clock, Job, Limits, Settings};
pub use score::{Score, ScoreKind};
pub use searcher::Searcher;

/// The plies that are still to be searched.
type Depth = i32;

const MAX_DEPTH: u32 = 100;
/// No line is longer than this.
const MAX_PLY: usize = 127;
/// The stack that is enough for a searching thread, also in an unoptimised build.
pub const STACK_BYTES: usize = 8 << 20;

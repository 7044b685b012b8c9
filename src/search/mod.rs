//! The search: a [`Job`] goes in, and a [`SearchInfo`] for each iteration comes out.
//!
//! From the top down: `searcher` starts the threads, `root` lists the moves and chooses among
//! them, with `proof` from the tables and `traps` among draws, `deepening` searches them ever
//! deeper, `node` is the alpha-beta search with the rules in `pruning` and the order from
//! `picker`, `mills` and `quiets`, and `quiescence` ends each line.

mod bias;
mod completions;
mod control;
mod deepening;
mod draws;
mod fan;
mod history;
mod info;
mod job;
mod limits;
mod mills;
mod node;
#[cfg_attr(target_family = "wasm", path = "heap_pages.rs")]
mod pages;
mod picker;
mod proof;
mod pruning;
mod quiescence;
mod quiets;
mod ranked;
mod repetition;
mod root;
mod root_move;
mod score;
mod searcher;
mod settings;
mod skill;
mod timer;
mod transposition;
mod traps;
mod tuning;
mod verdict;
mod worker;

pub use control::Control;
#[cfg(feature = "train")]
pub use draws::mix;
pub use info::{ScoredLine, SearchInfo, Warning, per_second};
pub use job::Job;
pub use limits::{Clock, Limits};
pub use proof::Prover;
pub use score::Score;
pub use searcher::Searcher;
pub use settings::Settings;
pub use skill::Skill;
pub use timer::NO_DEADLINE;
#[cfg(feature = "tune")]
pub use tuning::TUNABLES;
pub use verdict::Verdict;

/// The plies that are still to be searched.
type Depth = i32;

/// No search goes deeper than this.
pub const MAX_DEPTH: u32 = 100;
/// No line is longer than this.
const MAX_PLY: usize = 127;
/// The stack that is enough for a searching thread, also in an unoptimised build.
pub const STACK_BYTES: usize = 8 << 20;

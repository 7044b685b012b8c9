//! The rules: positions, moves, and games with their history and outcome.

mod game;
mod legality;
mod movegen;
mod moves;
mod outcome;
mod outlook;
mod perft;
mod phase;
mod position;
mod rule_set;
mod setup;
#[cfg(test)]
pub mod testing;
mod wdl;

pub use game::{Game, ReplayError};
pub use legality::IllegalMove;
pub use movegen::{MAX_MOVES, Origin};
pub use moves::Move;
pub use outcome::{EndReason, Outcome};
pub use outlook::{Outlook, Sets};
pub use perft::perft;
pub use phase::Phase;
pub use position::Position;
pub use rule_set::{FEWEST_STONES, FLYING_STONES, MOST_STONES, RuleSet, Rules};
pub use setup::{Setup, SetupError};
pub use wdl::Wdl;

//! The rules: positions, moves, and games with their history and outcome.

pub mod fan;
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
#[cfg(test)]
pub mod testing;
mod wdl;

pub use game::Game;
pub use legality::IllegalMove;
pub use movegen::MAX_MOVES;
pub use moves::Move;
pub use outcome::{EndReason, Outcome};
pub use outlook::{Outlook, Sets};
pub use perft::perft;
pub use phase::Phase;
pub use position::{Position, STONES_PER_SIDE, Setup, SetupError};
pub use rule_set::{RuleSet, Rules};
pub use wdl::Wdl;

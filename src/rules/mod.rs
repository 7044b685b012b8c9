//! The rules: their switches, positions, moves, and games with their history and outcome.

mod ban;
mod captures;
mod choice;
mod game;
mod legality;
mod movegen;
mod moves;
#[cfg(test)]
pub mod naive;
mod outcome;
mod outlook;
mod perft;
mod phase;
mod position;
mod relevance;
mod setup;
mod switch;
#[cfg(test)]
pub mod testing;
mod variant;
mod wdl;

pub use choice::{PartialRules, RulesChoice};
pub use game::{Game, ReplayError};
pub use legality::IllegalMove;
pub use movegen::Origin;
pub use moves::Move;
pub use outcome::{EndReason, Outcome};
pub use outlook::{Outlook, Sets};
pub use phase::Phase;
pub use position::Position;
pub use relevance::Material;
pub use setup::{Setup, SetupError};
pub use switch::Switch;
pub use variant::{FEWEST_STONES, FLYING_STONES, Flying, MOST_STONES, Protection, Rules};
pub use wdl::Wdl;

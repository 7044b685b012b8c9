//! The opening of each round. It depends on the seed, never on the number of rounds or the shard.

mod book;
mod random;
mod sequence;

pub use sequence::Openings;

use crate::rules::{Game, PartialRules};

/// The moves that a game begins with, all legal and leaving it live.
pub struct Opening {
    pub game: Game,
    /// What of its rules is no guess.
    pub known: PartialRules,
}

//! The opening of each round. It depends on the seed, never on the number of rounds or the shard.

mod book;
mod opening;
mod random;
mod sequence;

pub use sequence::Openings;

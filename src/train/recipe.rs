//! How much each network is taught.

use crate::eval::network::{LASKER, NINE, Network, TOURNAMENT, TWELVE};

pub struct Recipe {
    pub network: &'static Network,
    /// The most positions for each bucket and preset in the last round.
    pub positions: usize,
    /// For each round, the part of those that it plays, and its other fields.
    rounds: &'static [(usize, usize, usize, f32)],
}

/// A round's work for each bucket.
#[derive(Clone, Copy)]
pub struct Round {
    /// New positions under each preset, at most.
    pub positions: usize,
    /// So many presets take part. One is enough to find what is worth learning.
    pub teachers: usize,
    /// How often each sample so far is looked at.
    pub epochs: usize,
    /// The learning rate at its start.
    pub rate: f32,
}

const ALL: usize = usize::MAX;
const FROM_SCRATCH: &[(usize, usize, usize, f32)] =
    &[(1000, 1, 20, 0.002), (150, 1, 12, 0.002), (16, ALL, 10, 0.002), (1, ALL, 20, 0.002)];

impl Recipe {
    pub const ALL: [Self; 4] = [
        Self { network: &NINE, positions: 10_000_000, rounds: FROM_SCRATCH },
        // This game is so near to `standard` that faster learning would forget more than it gains.
        Self { network: &TOURNAMENT, positions: 1_500_000, rounds: &[(1, ALL, 6, 0.0005)] },
        Self {
            network: &LASKER,
            positions: 5_000_000,
            rounds: &[(10, ALL, 8, 0.002), (1, ALL, 20, 0.002)],
        },
        Self { network: &TWELVE, positions: 3_000_000, rounds: FROM_SCRATCH },
    ];

    pub fn name(&self) -> &'static str {
        self.network.path.trim_end_matches(".bin")
    }

    /// The rounds that end with so many `positions`.
    pub fn rounds(&self, positions: usize) -> impl Iterator<Item = Round> {
        self.rounds.iter().map(move |&(part, teachers, epochs, rate)| Round {
            positions: positions / part,
            teachers,
            epochs,
            rate,
        })
    }
}

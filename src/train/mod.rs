//! Makes an embedded network from the tables of its presets.
//!
//! In each round the search plays itself with the network so far, the tables label the positions
//! that it judged, and the network learns from all samples so far. Players and buckets share
//! nothing, so the result does not depend on the number of threads.

mod bundle;
mod learner;
mod model;
mod recipe;
mod sample;
mod selfplay;
mod teacher;

use std::path::Path;

use rayon::prelude::*;

pub use self::bundle::{bundle, counted_draws};
use self::learner::Learner;
pub use self::recipe::{Recipe, Round};
use self::sample::Example;
use self::selfplay::SelfPlay;
use crate::cpu::Portable;
use crate::eval::accumulator::Accumulator;
use crate::eval::features::features;
use crate::eval::network::{NINE, Network, stage};
use crate::eval::shape::Weights;
use crate::rules::Position;
use crate::search::mix;
use crate::tables::{Address, Tables};

/// One position in this many is never learned from, in any symmetry or under any rules.
const HELD_OUT_ODDS: u64 = 64;
/// So many players share the games under one preset.
const PLAYERS: usize = 16;

/// Trains one network.
pub struct Trainer {
    network: &'static Network,
    random: fastrand::Rng,
    buckets: Vec<BucketTraining>,
}

struct BucketTraining {
    learner: Learner,
    samples: Vec<Example>,
    held_out: Vec<Example>,
}

impl Trainer {
    /// A network that leaves stages to [`NINE`] starts from that one's weights.
    pub fn new(network: &'static Network, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let bucket = |&first: &u8| {
            let start = NINE.bucket(first).filter(|_| network.builds_on_nine());
            let learner = Learner::new(start.map(|it| &NINE.weights()[it]), random.fork());
            BucketTraining { learner, samples: Vec::new(), held_out: Vec::new() }
        };
        Self { network, buckets: network.firsts.iter().map(bucket).collect(), random }
    }

    pub fn weights(&self) -> Vec<Weights> {
        self.buckets.iter().map(|bucket| bucket.learner.weights()).collect()
    }

    /// Plays the new positions of `round`, and labels them from the sets in the folder `tables`.
    pub fn gather(&mut self, round: Round, tables: &Path) -> anyhow::Result<()> {
        // A search keeps its weights for good.
        let (weights, network) = (&*self.weights().leak(), self.network);
        for &rules in network.teachers.iter().take(round.teachers) {
            let quota = round.positions.div_ceil(PLAYERS);
            let play = |random| SelfPlay::new(rules, weights, quota, random).positions();
            let players = [(); PLAYERS].map(|()| self.random.fork());
            let addresses = players.into_par_iter().flat_map_iter(play).collect();
            for sample in teacher::label(&Tables::open(tables, rules), addresses)? {
                let Some(bucket) = network.bucket(stage(&sample.position, rules)) else { continue };
                let bucket = &mut self.buckets[bucket];
                let row = Address::of(&sample.position).row();
                let is_held_out = mix(row).is_multiple_of(HELD_OUT_ODDS);
                if is_held_out { &mut bucket.held_out } else { &mut bucket.samples }.push(sample);
            }
        }
        Ok(())
    }

    /// Lets each bucket look at its samples so far.
    pub fn learn(&mut self, round: Round) {
        self.buckets.par_iter_mut().with_max_len(1).for_each(|bucket| {
            let lessons = round.epochs * bucket.samples.len();
            bucket.learner.learn(&mut bucket.samples, lessons, round.rate);
        });
    }

    pub fn samples(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.samples.len()).sum()
    }

    /// The share of the held-out positions that `selects` picks whose value the network misnames,
    /// if it picks any.
    pub fn error_rate(&self, selects: impl Fn(&Position) -> bool) -> Option<f64> {
        let (mut wrong, mut all) = (0, 0);
        for (bucket, weights) in self.buckets.iter().zip(self.weights()) {
            let mut accumulator = Accumulator::EMPTY;
            for sample in bucket.held_out.iter().filter(|sample| selects(&sample.position)) {
                let features = features(&sample.position, sample.set);
                wrong += u32::from(
                    !sample.is_judged_right(accumulator.output(Portable, &weights, features)),
                );
                all += 1;
            }
        }
        (all > 0).then(|| f64::from(wrong) / f64::from(all))
    }
}

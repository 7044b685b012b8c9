//! Makes the embedded network from the tables of both rule sets.
//!
//! In each round the network so far plays itself, the tables label the positions, and the network
//! learns from all samples so far. Buckets share nothing, so the result does not depend on the
//! number of threads.

mod bundle;
mod learner;
mod model;
mod sample;
mod selfplay;

use std::path::Path;

use anyhow::Context;
use rayon::prelude::*;

pub use self::bundle::bundle;
use self::learner::Learner;
use self::sample::Sample;
use self::selfplay::{SelfPlay, identity};
use crate::cpu::Portable;
use crate::eval::Evaluator;
use crate::eval::features::BUCKETS;
use crate::eval::network::Weights;
use crate::rules::{Position, RuleSet};
use crate::search::mix;
use crate::tables::Tables;

/// One position in this many is never learned from, in any symmetry or under either rule set.
const HELD_OUT_ODDS: u64 = 32;
const CACHE_BYTES: usize = 2 << 30;

/// A round's work for each bucket.
#[derive(Clone, Copy)]
pub struct Round {
    /// New positions under each rule set.
    pub positions: usize,
    /// Samples looked at, at most.
    pub lessons: usize,
}

pub const ROUNDS: [Round; 3] = [
    Round { positions: 6_000, lessons: 100_000 },
    Round { positions: 40_000, lessons: 1_000_000 },
    Round { positions: 600_000, lessons: 160_000_000 },
];

/// What a bucket's lessons are divided by. The lopsided ones, and those that the embedded tables
/// cover, matter less.
const EASE: [usize; BUCKETS] = [
    1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 10, 16, 16, 5, 16, 16, 16, 5, 5, 5, 5, 3, 2, 2, 2, 1, 1, 3, 1, 1,
];

pub struct Trainer {
    players: [(Tables, SelfPlay); 2],
    buckets: Vec<Bucket>,
}

struct Bucket {
    learner: Learner,
    samples: Vec<Sample>,
    held_out: Vec<Sample>,
}

impl Trainer {
    pub fn new(tables: &Path, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let players = RuleSet::NINE_MEN.map(RuleSet::rules).map(|rules| {
            (Tables::with_cache(tables, rules, CACHE_BYTES), SelfPlay::new(rules, random.fork()))
        });
        let bucket = |_| Bucket {
            learner: Learner::new(random.fork()),
            samples: Vec::new(),
            held_out: Vec::new(),
        };
        Self { players, buckets: (0..BUCKETS).map(bucket).collect() }
    }

    pub fn network(&self) -> Vec<Weights> {
        self.buckets.iter().map(|bucket| bucket.learner.weights()).collect()
    }

    /// Plays and labels up to `quota` new positions for each bucket and rule set.
    pub fn gather(&mut self, quota: usize) -> anyhow::Result<()> {
        let network = self.network();
        let label_games = |(tables, play): &mut (Tables, SelfPlay)| {
            let buckets = play.positions(&network, quota).into_iter();
            buckets.map(|positions| label(tables, positions)).collect::<anyhow::Result<Vec<_>>>()
        };
        for labelled in self.players.par_iter_mut().map(label_games).collect::<Vec<_>>() {
            for (bucket, samples) in self.buckets.iter_mut().zip(labelled?) {
                for sample in samples {
                    let is_held_out = mix(identity(&sample.position)).is_multiple_of(HELD_OUT_ODDS);
                    if is_held_out { &mut bucket.held_out } else { &mut bucket.samples }
                        .push(sample);
                }
            }
        }
        Ok(())
    }

    /// Lets each bucket look at up to `lessons` samples.
    pub fn learn(&mut self, lessons: usize) {
        let buckets = self.buckets.par_iter_mut().zip(EASE).with_max_len(1);
        buckets
            .for_each(|(bucket, ease)| bucket.learner.learn(&mut bucket.samples, lessons / ease));
    }

    pub fn samples(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.samples.len()).sum()
    }

    /// The share of the held-out positions that `selects` picks whose value the network misnames.
    pub fn error_rate(&self, selects: impl Fn(&Position) -> bool) -> f64 {
        let network = self.network();
        let mut evaluator = Evaluator::new(&network);
        let held_out = self.buckets.iter().flat_map(|bucket| &bucket.held_out);
        let (mut wrong, mut all) = (0, 0);
        for sample in held_out.filter(|sample| selects(&sample.position)) {
            let score = evaluator.evaluate(Portable, &sample.position, sample.set.rules());
            wrong += u32::from(!sample.is_judged_right(score));
            all += 1;
        }
        f64::from(wrong) / f64::from(all.max(1))
    }
}

fn label(tables: &Tables, mut positions: Vec<Position>) -> anyhow::Result<Vec<Sample>> {
    let set = tables.rules().set();
    positions.sort_by_cached_key(identity);
    let label = |position| {
        let value = tables.probe(&position).with_context(|| match tables.take_faults().pop() {
            Some(fault) => fault.to_string(),
            None => format!("the tables lack {position}; run `muehle solve --rules {set}` first"),
        })?;
        Ok(Sample { position, set, value })
    };
    positions.into_iter().map(label).collect()
}

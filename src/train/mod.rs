//! Makes an embedded network from the tables of its board's rule sets.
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
use self::sample::Example;
use self::selfplay::{SelfPlay, identity};
use crate::board::Board;
use crate::cpu::Portable;
use crate::eval::shape::Weights;
use crate::eval::{Evaluator, buckets};
use crate::rules::{Position, Rules};
use crate::search::mix;
use crate::tables::Tables;

/// The rules whose values are learned. Those of `twelve` and `twelve-draw` are the same once a stone
/// has been taken, and the distances tell what a count would change.
const TEACHERS: [Rules; 3] = [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE_DRAW.with_draw_plies(0)];
/// One position in this many is never learned from, in any symmetry or under either rule set.
const HELD_OUT_ODDS: u64 = 32;
const CACHE_BYTES: usize = 2 << 30;

/// A round's work for each bucket.
#[derive(Clone, Copy)]
pub struct TrainingRound {
    /// New positions under each rule set, at most.
    pub positions: usize,
    /// How often each sample so far is looked at.
    pub epochs: usize,
}

/// The rounds that end with `positions` for each bucket and rule set.
pub fn rounds(positions: usize) -> [TrainingRound; 3] {
    [(200, 8), (20, 6), (1, 12)]
        .map(|(part, epochs)| TrainingRound { positions: positions / part, epochs })
}

/// Trains the network of one board.
pub struct Trainer {
    players: Vec<(Tables, SelfPlay)>,
    buckets: Vec<BucketTraining>,
}

struct BucketTraining {
    learner: Learner,
    samples: Vec<Example>,
    held_out: Vec<Example>,
}

impl Trainer {
    /// A trainer that reads the sets of [`TEACHERS`] in the folder `tables`.
    pub fn new(board: Board, tables: &Path, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let player = |rules| {
            (Tables::with_cache(tables, rules, CACHE_BYTES), SelfPlay::new(rules, random.fork()))
        };
        let rules = TEACHERS.into_iter().filter(|rules| rules.board() == board);
        let players = rules.map(player).collect();
        let bucket = |_| BucketTraining {
            learner: Learner::new(random.fork()),
            samples: Vec::new(),
            held_out: Vec::new(),
        };
        Self { players, buckets: (0..buckets::count(board)).map(bucket).collect() }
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

    /// Lets each bucket look at its samples `epochs` times.
    pub fn learn(&mut self, epochs: usize) {
        self.buckets.par_iter_mut().with_max_len(1).for_each(|bucket| {
            let lessons = epochs * bucket.samples.len();
            bucket.learner.learn(&mut bucket.samples, lessons);
        });
    }

    pub fn samples(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.samples.len()).sum()
    }

    /// The share of the held-out positions that `selects` picks whose value the network misnames.
    pub fn error_rate(&self, selects: impl Fn(&Position) -> bool) -> f64 {
        let network = self.network();
        let mut evaluator = Evaluator::new(|_| &network);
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

fn label(tables: &Tables, mut positions: Vec<Position>) -> anyhow::Result<Vec<Example>> {
    let (set, plies) = (tables.rules().set(), tables.rules().draw_plies());
    positions.sort_by_cached_key(identity);
    let label = |position| {
        let value = tables.probe(&position).with_context(|| match tables.take_faults().pop() {
            Some(fault) => fault.to_string(),
            None => format!("the tables lack {position}; run `muehle solve --rules {set} --draw-plies {plies}` first"),
        })?;
        Ok(Example { position, set, value })
    };
    positions.into_iter().map(label).collect()
}

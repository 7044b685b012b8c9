//! Makes an embedded network from the tables of its board's rule sets.
//!
//! In each round the search plays itself with the network so far, the tables label the positions
//! that it judged, and the network learns from all samples so far. Players and buckets share
//! nothing, so the result does not depend on the number of threads.

mod bundle;
mod learner;
mod model;
mod sample;
mod selfplay;
mod teacher;

use std::path::Path;

use rayon::prelude::*;

pub use self::bundle::bundle;
use self::learner::Learner;
use self::sample::Example;
use self::selfplay::SelfPlay;
use self::teacher::TEACHERS;
use crate::board::Board;
use crate::cpu::Portable;
use crate::eval::shape::Weights;
use crate::eval::{Evaluator, buckets};
use crate::rules::Position;
use crate::search::mix;
use crate::tables::Address;

/// One position in this many is never learned from, in any symmetry or under either rule set.
const HELD_OUT_ODDS: u64 = 64;
/// So many players share the games under one rule set.
const PLAYERS: usize = 16;

/// A round's work for each bucket.
#[derive(Clone, Copy)]
pub struct TrainingRound {
    /// New positions under each rule set, at most.
    positions: usize,
    /// So many rule sets take part. One is enough to find what is worth learning.
    teachers: usize,
    /// How often each sample so far is looked at.
    pub epochs: usize,
}

/// The rounds that end with `positions` for each bucket and rule set.
pub fn rounds(positions: usize) -> [TrainingRound; 4] {
    [(1000, 1, 20), (150, 1, 12), (16, 2, 10), (1, 2, 20)].map(|(part, teachers, epochs)| {
        TrainingRound { positions: positions / part, teachers, epochs }
    })
}

/// Trains the network of one board.
pub struct Trainer {
    board: Board,
    random: fastrand::Rng,
    buckets: Vec<BucketTraining>,
}

struct BucketTraining {
    learner: Learner,
    samples: Vec<Example>,
    held_out: Vec<Example>,
}

impl Trainer {
    pub fn new(board: Board, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let bucket = |_| BucketTraining {
            learner: Learner::new(random.fork()),
            samples: Vec::new(),
            held_out: Vec::new(),
        };
        Self { board, buckets: (0..buckets::count(board)).map(bucket).collect(), random }
    }

    pub fn network(&self) -> Vec<Weights> {
        self.buckets.iter().map(|bucket| bucket.learner.weights()).collect()
    }

    /// Plays the new positions of `round`, and labels them from the sets in the folder `tables`.
    pub fn gather(&mut self, round: TrainingRound, tables: &Path) -> anyhow::Result<()> {
        // A search keeps its network for good.
        let (network, board) = (&*self.network().leak(), self.board);
        for teacher in TEACHERS.iter().filter(|it| it.rules.board() == board).take(round.teachers) {
            let quota = round.positions.div_ceil(PLAYERS);
            let play = |random| SelfPlay::new(teacher.rules, network, quota, random).positions();
            let players = [(); PLAYERS].map(|()| self.random.fork());
            let addresses = players.into_par_iter().flat_map_iter(play).collect();
            for sample in teacher.label(&teacher.tables(tables), addresses)? {
                let bucket =
                    &mut self.buckets[buckets::of(buckets::stage(&sample.position, true), board)];
                let row = Address::of(&sample.position).row();
                let is_held_out = mix(row).is_multiple_of(HELD_OUT_ODDS);
                if is_held_out { &mut bucket.held_out } else { &mut bucket.samples }.push(sample);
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
            let score = evaluator.evaluate(Portable, &sample.position, sample.set);
            wrong += u32::from(!sample.is_judged_right(score));
            all += 1;
        }
        f64::from(wrong) / f64::from(all.max(1))
    }
}

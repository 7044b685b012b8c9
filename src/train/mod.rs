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
mod teacher;

use std::path::Path;

use rayon::prelude::*;

pub use self::bundle::bundle;
use self::learner::Learner;
use self::sample::Example;
use self::selfplay::{SelfPlay, identity};
use self::teacher::TEACHERS;
use crate::board::Board;
use crate::cpu::Portable;
use crate::eval::shape::Weights;
use crate::eval::{Evaluator, buckets};
use crate::rules::Position;
use crate::search::mix;

/// One position in this many is never learned from, in any symmetry or under either rule set.
const HELD_OUT_ODDS: u64 = 64;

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
pub fn rounds(positions: usize) -> [TrainingRound; 3] {
    [(400, 1, 20), (40, 1, 12), (1, 2, 24)].map(|(part, teachers, epochs)| TrainingRound {
        positions: positions / part,
        teachers,
        epochs,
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
        let (network, board) = (self.network(), self.board);
        let teachers = TEACHERS.iter().filter(|it| it.rules.board() == board).take(round.teachers);
        let mut players: Vec<_> = teachers
            .map(|it| (it, SelfPlay { rules: it.rules, random: self.random.fork() }))
            .collect();
        let played = players.par_iter_mut().map(|it| it.1.positions(&network, round.positions));
        for (positions, (teacher, _)) in played.collect::<Vec<_>>().into_iter().zip(players) {
            for sample in teacher.label(tables, positions)? {
                let bucket = &mut self.buckets[buckets::of(&sample.position, board)];
                let is_held_out = mix(identity(&sample.position)).is_multiple_of(HELD_OUT_ODDS);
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
            let score = evaluator.evaluate(Portable, &sample.position, sample.set.rules());
            wrong += u32::from(!sample.is_judged_right(score));
            all += 1;
        }
        f64::from(wrong) / f64::from(all.max(1))
    }
}

//! Tunes the search's constants for few errors, by SPSA.
//!
//! Each trial varies all constants at once, up or down at random, and searches one position with
//! that variation and with its opposite. If only one of the two errs, the constants move away
//! from it.

use crate::engine::Engine;
use crate::rules::{Game, Move};
use crate::search::{Limits, Settings, TUNABLES};

/// By how many of its steps a constant would wander in a run in which every trial were a coin toss.
const WANDERING: f64 = 1.2;

/// A position with the moves that keep its value.
pub struct Puzzle {
    pub game: Game,
    pub solutions: Vec<Move>,
}

/// Runs `trials` on `puzzles`, and leaves the constants at what they found.
pub fn tune(puzzles: &[Puzzle], limits: &Limits, trials: u32, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut values: Vec<f64> = TUNABLES.iter().map(|tunable| tunable.get().into()).collect();
    let (mut engine, rate) = (engine(), WANDERING / f64::from(trials).sqrt());
    for _ in 0..trials {
        let Some(puzzle) = random.choice(puzzles) else { break };
        let signed = |step: i32| f64::from(if random.bool() { step } else { -step });
        let steps: Vec<_> = TUNABLES.iter().map(|tunable| tunable.step).map(signed).collect();
        let [varied, opposite] = [1.0, -1.0].map(|sign| {
            set_all(values.iter().zip(&steps).map(|(value, step)| value + sign * step));
            f64::from(puzzle.is_solved_by(&mut engine, limits))
        });
        for (value, step) in values.iter_mut().zip(steps) {
            *value += rate * step * (varied - opposite);
        }
    }
    set_all(values.into_iter());
}

/// How many of `puzzles` the constants get wrong.
pub fn errors(puzzles: &[Puzzle], limits: &Limits) -> usize {
    let mut engine = engine();
    puzzles.iter().filter(|puzzle| !puzzle.is_solved_by(&mut engine, limits)).count()
}

impl Puzzle {
    fn is_solved_by(&self, engine: &mut Engine, limits: &Limits) -> bool {
        engine.clear_hash();
        engine.search(&self.game, limits).best_move().is_some_and(|mv| self.solutions.contains(&mv))
    }
}

/// With a small hash, which is quick to clear.
fn engine() -> Engine {
    Engine::new(Settings { hash_mib: 1, ..Settings::default() })
}

fn set_all(values: impl Iterator<Item = f64>) {
    for (tunable, value) in TUNABLES.iter().zip(values) {
        tunable.set(value.round() as i32);
    }
}

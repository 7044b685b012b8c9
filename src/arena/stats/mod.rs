//! What the results of game pairs say about strength.
//!
//! The two games of a pair share their opening and so are not independent. All errors and
//! likelihoods are therefore taken from the pairs' points, not from single games.

mod elo;
mod sprt;

use std::str::FromStr;

pub use elo::Estimate;
pub use sprt::{Sprt, SprtState};

/// The share of the points in a pair that gave 0, ½, 1, 1½ and 2 of them.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct PairCounts(pub [u32; 5]);

impl PairCounts {
    pub const MOST_HALF_POINTS: usize = 4;

    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }
}

/// Reads `34,54,63,64,75`, with or without the brackets and spaces that it is printed with.
impl FromStr for PairCounts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let counts = text.trim().trim_matches(['[', ']']).split(',');
        let counts: Option<Vec<u32>> = counts.map(|count| count.trim().parse().ok()).collect();
        let five = counts.and_then(|counts| counts.try_into().ok());
        five.map(Self).ok_or("expected five counts, like 34,54,63,64,75")
    }
}

/// The probability of each of [`PAIR_SCORES`].
#[derive(Clone, Copy, Debug)]
struct Distribution([f64; 5]);

impl Distribution {
    fn proportional_to(weights: [f64; 5]) -> Self {
        let total: f64 = weights.iter().sum();
        Self(weights.map(|weight| weight / total))
    }

    fn expectation(&self, values: [f64; 5]) -> f64 {
        self.0.iter().zip(values).map(|(probability, value)| probability * value).sum()
    }

    fn mean(&self) -> f64 {
        self.expectation(PAIR_SCORES)
    }

    fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.expectation(PAIR_SCORES.map(|score| (score - mean).powi(2))).sqrt()
    }
}

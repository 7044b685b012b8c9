//! Elo differences and their errors.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;

use super::results::{Distribution, HeadToHead, PairCounts};

/// The standard deviations on each side of a 95 % interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// The normalised Elo of a lead of one standard deviation of a pair's score.
pub(super) const NORMALIZED_ELO_PER_DEVIATION: f64 = 800.0 / LN_10 / SQRT_2;

/// A difference in strength. A figure is missing where the counts leave it unbounded.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    /// Logistic Elo.
    pub elo: Option<f64>,
    /// Half the width of its 95 % interval.
    pub elo_error: Option<f64>,
    /// Elo in units of the results' spread, which does not shrink as draws get more common.
    pub normalized_elo: Option<f64>,
    pub normalized_elo_error: Option<f64>,
}

impl From<PairCounts> for Estimate {
    fn from(counts: PairCounts) -> Self {
        let observed = Distribution::proportional_to(counts.0.map(f64::from));
        let (score, deviation) = (observed.mean(), observed.deviation());
        let relative_error = Z_95 / (counts.total() as f64).sqrt();
        let margin = deviation * relative_error;
        // Pairs that all ended alike say nothing about the spread; an error of 0 would mislead.
        let if_spread = |value: f64| finite(value).filter(|_| deviation > 0.0);
        Self {
            elo: finite(elo_of(score)),
            elo_error: if_spread((elo_of(score + margin) - elo_of(score - margin)) / 2.0),
            normalized_elo: if_spread((score - 0.5) / deviation * NORMALIZED_ELO_PER_DEVIATION),
            normalized_elo_error: if_spread(relative_error * NORMALIZED_ELO_PER_DEVIATION),
        }
    }
}

/// All pairs give the difference, and the distinct ones its spread.
impl From<HeadToHead> for Estimate {
    fn from(results: HeadToHead) -> Self {
        Self { elo: Self::from(results.pairs).elo, ..results.distinct_pairs.into() }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let elo = with_error(self.elo, self.elo_error);
        let normalized = with_error(self.normalized_elo, self.normalized_elo_error);
        write!(f, "Elo {elo}, normalized Elo {normalized}")
    }
}

fn with_error(value: Option<f64>, error: Option<f64>) -> String {
    match (value, error) {
        (Some(value), Some(error)) => format!("{value:+.2} +/- {error:.2}"),
        (Some(value), None) => format!("{value:+.2} +/- ?"),
        (None, _) => "?".to_owned(),
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

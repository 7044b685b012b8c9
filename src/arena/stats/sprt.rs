//! The sequential probability ratio test, on the maximum likelihood of the pair counts.

use std::fmt;

use anyhow::{Result, bail, ensure};

use super::elo::{NORMALIZED_ELO_PER_DEVIATION, score_of};
use super::results::{Distribution, PAIR_SCORES, PairCounts};
use crate::arena::words::{self, Word};

/// Stands in for a count of zero, so that a hypothesis may give that result some weight.
const PSEUDO_COUNT: f64 = 1e-3;
const WIDEST_BOUND: f64 = 200.0;
const BISECTIONS: usize = 60;
const REFINEMENTS: usize = 200;
const PRECISION: f64 = 1e-12;

/// A test of "the lead is `elo0`" (H0) against "the lead is `elo1`" (H1).
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    beta: f64,
    model: EloModel,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum EloModel {
    Normalized,
    Logistic,
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

/// Where a test stands after some pairs.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub pair_counts: PairCounts,
    llr: f64,
    lower_bound: f64,
    upper_bound: f64,
    pub verdict: Option<Hypothesis>,
}

impl Sprt {
    /// Reads words like `elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized`.
    pub fn from_words(words: &[impl AsRef<str>]) -> Result<Self> {
        let mut test =
            Self { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: EloModel::Normalized };
        words::for_each(words, |word| test.set(word))?;
        ensure!(test.elo0 < test.elo1, "elo0 must be less than elo1");
        let (Self { elo0, elo1, alpha, beta, .. }, most) = (test, WIDEST_BOUND);
        ensure!(-most <= elo0 && elo1 <= most, "elo0 and elo1 must lie between -{most} and {most}");
        let are_chances = alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0;
        ensure!(are_chances, "alpha and beta must be above 0, and below 1 together");
        Ok(test)
    }

    fn set(&mut self, word: Word) -> Result<()> {
        match word.key {
            "elo0" => self.elo0 = word.number()?,
            "elo1" => self.elo1 = word.number()?,
            "alpha" => self.alpha = word.number()?,
            "beta" => self.beta = word.number()?,
            "model" => self.model = word.variant()?,
            _ => bail!("unknown key; choose elo0, elo1, alpha, beta or model"),
        }
        Ok(())
    }

    pub fn after(self, pair_counts: PairCounts) -> SprtState {
        let llr = self.llr(pair_counts);
        let lower_bound = (self.beta / (1.0 - self.alpha)).ln();
        let upper_bound = ((1.0 - self.beta) / self.alpha).ln();
        let verdict = (llr >= upper_bound)
            .then_some(Hypothesis::H1)
            .or((llr <= lower_bound).then_some(Hypothesis::H0));
        SprtState { test: self, pair_counts, llr, lower_bound, upper_bound, verdict }
    }

    /// The log-likelihood ratio of H1 to H0.
    fn llr(&self, counts: PairCounts) -> f64 {
        let weights = counts.0.map(|count| f64::from(count).max(PSEUDO_COUNT));
        let observed = Distribution::proportional_to(weights);
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => likeliest_with_score(&observed, score_of(elo)),
            EloModel::Normalized => {
                likeliest_with_lead(&observed, elo / NORMALIZED_ELO_PER_DEVIATION)
            }
        });
        let log_ratios = std::array::from_fn(|result| (h1.0[result] / h0.0[result]).ln());
        counts.total() as f64 * observed.expectation(log_ratios)
    }
}

/// Of the distributions with mean `score`, the one that explains `observed` best.
fn likeliest_with_score(observed: &Distribution, score: f64) -> Distribution {
    likeliest_balancing(observed, PAIR_SCORES.map(|result| result - score))
}

/// The same for a mean that is `lead` standard deviations above ½. That condition is not
/// linear, so it is met by linearising it around ever better guesses.
fn likeliest_with_lead(observed: &Distribution, lead: f64) -> Distribution {
    let mut guess = Distribution::proportional_to([1.0; 5]);
    for _ in 0..REFINEMENTS {
        let (mean, deviation) = (guess.mean(), guess.deviation());
        let spread = |result: f64| (deviation + (result - mean).powi(2) / deviation) / 2.0;
        let excess = PAIR_SCORES.map(|result| result - 0.5 - lead * spread(result));
        let better = likeliest_balancing(observed, excess);
        if (better.deviation() - deviation).abs() + (better.mean() - mean).abs() < PRECISION {
            return better;
        }
        // Half steps, as whole ones overshoot when nearly every pair ends alike.
        guess = Distribution(std::array::from_fn(|at| (guess.0[at] + better.0[at]) / 2.0));
    }
    guess
}

/// The distribution that explains `observed` best while `excess` has the expectation 0. It is
/// `observed / (1 + x * excess)`, where bisection finds the Lagrange multiplier `x`.
fn likeliest_balancing(observed: &Distribution, excess: [f64; 5]) -> Distribution {
    let mut low = -1.0 / excess.into_iter().fold(PRECISION, f64::max);
    let mut high = -1.0 / excess.into_iter().fold(-PRECISION, f64::min);
    for _ in 0..BISECTIONS {
        let x = (low + high) / 2.0;
        let imbalance = observed.expectation(excess.map(|excess| excess / (1.0 + x * excess)));
        *(if imbalance > 0.0 { &mut low } else { &mut high }) = x;
    }
    let x = (low + high) / 2.0;
    let divisors = excess.map(|excess| (1.0 + x * excess).max(f64::EPSILON));
    Distribution::proportional_to(std::array::from_fn(|at| observed.0[at] / divisors[at]))
}

/// The words that [`Sprt::from_words`] reads.
impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta, model } = self;
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta} model={model}")
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test, llr, lower_bound, upper_bound, .. } = self;
        write!(f, "SPRT {test}: LLR {llr:.2} ({lower_bound:.2}, {upper_bound:.2}), ")?;
        match self.verdict {
            Some(verdict) => write!(f, "{verdict:?} accepted")?,
            None => f.write_str("undecided")?,
        }
        write!(f, " after {} pairs", self.pair_counts.total())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeliest_distribution_has_the_lead_however_lopsided_the_counts() {
        for pattern in 0..3_u32.pow(5) {
            let weight = |at| [PSEUDO_COUNT, 3.0, 5000.0][(pattern / 3_u32.pow(at) % 3) as usize];
            let observed = Distribution::proportional_to([0, 1, 2, 3, 4].map(weight));
            for elo in [-WIDEST_BOUND, -5.0, 0.0, 2.0, 30.0, WIDEST_BOUND] {
                let found = likeliest_with_lead(&observed, elo / NORMALIZED_ELO_PER_DEVIATION);
                let lead = (found.mean() - 0.5) / found.deviation() * NORMALIZED_ELO_PER_DEVIATION;
                assert!((lead - elo).abs() < 0.01, "{observed:?} at {elo} gave {lead}");
            }
        }
    }

    #[test]
    fn errs_about_as_often_as_it_promises() {
        let test =
            Sprt::from_words(&["elo1=40", "alpha=0.1", "beta=0.1", "model=logistic"]).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let false_alarms = (0..300).filter(|_| {
            let mut counts = PairCounts::default();
            while test.after(counts).verdict.is_none() {
                counts.0[usize::from(random.u8(0..3) + random.u8(0..3))] += 1;
            }
            test.after(counts).verdict == Some(Hypothesis::H1)
        });
        assert!((15..=45).contains(&false_alarms.count()));
    }
}

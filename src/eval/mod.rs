//! The static evaluation: a small network, trained on solved values.

mod cache;
pub mod features;
mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
pub mod network;
#[cfg(target_feature = "simd128")]
mod simd128;
mod simple;

use cache::Cache;
use features::Key;
pub use kernel::Kernel;
use network::{Accumulator, LOGIT, Weights};

use crate::board::BySide;
use crate::rules::{Outlook, Position, Rules};

/// The evaluation at which a win is as likely as not.
pub const EVEN_CHANCE: i32 = 144;

/// The chance that a position with this evaluation is won with best play. That of a loss is the
/// same function of its negation.
pub fn win_chance(centistones: f32) -> f32 {
    1.0 / (1.0 + ((EVEN_CHANCE as f32 - centistones) / LOGIT as f32).exp())
}

/// What is worked out of a position before it is judged. A search needs it too.
pub struct Survey {
    key: Key,
    pub outlook: Outlook,
}

/// Judges positions without looking ahead.
pub struct Evaluator<'a> {
    buckets: &'a [Weights],
    /// For each bucket and side, the position judged last. In a search that is a near relative
    /// of the next, so updating it is cheap, and a move need not touch the network at all.
    accumulators: Vec<BySide<Accumulator>>,
    cache: Cache,
}

impl Default for Evaluator<'_> {
    fn default() -> Self {
        Self::new(network::embedded())
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(buckets: &'a [Weights]) -> Self {
        Self {
            buckets,
            accumulators: vec![BySide([Accumulator::EMPTY; 2]); buckets.len()],
            cache: Cache::default(),
        }
    }

    /// The worth of a live `position` for the side to move, in hundredths of a stone.
    #[inline(always)]
    pub fn evaluate(&mut self, kernel: impl Kernel, position: &Position, rules: Rules) -> i32 {
        self.judge(kernel, position, &self.survey(position, rules))
    }

    /// The first half of [`Self::evaluate`]. Meanwhile the cache's slot comes from memory.
    #[inline(always)]
    pub fn survey(&self, position: &Position, rules: Rules) -> Survey {
        let key = Key::of(position, rules);
        self.cache.prefetch(key.0);
        Survey { key, outlook: position.outlook(rules.board()) }
    }

    /// The second half of [`Self::evaluate`].
    #[inline(always)]
    pub fn judge(&mut self, kernel: impl Kernel, position: &Position, survey: &Survey) -> i32 {
        self.cache.get(survey.key.0).unwrap_or_else(
            #[inline(always)]
            || {
                kernel.run(
                    #[inline(always)]
                    || {
                        if !survey.key.is_nine_men() {
                            return simple::evaluate(position, &survey.outlook);
                        }
                        let bucket = features::bucket(position);
                        let accumulator = &mut self.accumulators[bucket][position.side_to_move()];
                        let features = survey.key.features(position, &survey.outlook);
                        let score = accumulator.output(kernel, &self.buckets[bucket], features);
                        self.cache.put(survey.key.0, score)
                    },
                )
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Portable, with_best_cpu};
    use crate::rules::testing::random_game;

    #[test]
    fn updates_with_simd_equal_a_fresh_portable_evaluation() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut updated = Evaluator::default();
        for rules in [Rules::HOUSE, Rules::STANDARD].repeat(10) {
            for position in random_game(rules, 200, &mut random).earlier_positions() {
                let fast = with_best_cpu!(|cpu| updated.evaluate(cpu, position, rules));
                assert_eq!(fast, Evaluator::default().evaluate(Portable, position, rules));
            }
        }
    }

    #[test]
    fn the_start_is_a_draw_and_a_large_lead_a_win() {
        let chances = |text: &str| {
            let score =
                Evaluator::default().evaluate(Portable, &text.parse().unwrap(), Rules::HOUSE);
            [score, -score].map(|score| win_chance(score as f32) > 0.5)
        };
        assert_eq!(chances(".../.../.../....../.../.../... w 9 9 0"), [false, false]);
        assert_eq!(chances("ww./.wb/.w./.wb.ww/.b./bw./... w 0 0 0"), [true, false]);
        assert_eq!(chances("ww./.wb/.w./.wb.ww/.b./bw./... b 0 0 0"), [false, true]);
    }
}

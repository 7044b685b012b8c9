//! The static evaluation: a small network, trained on solved values.

pub mod accumulator;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cache;
pub mod features;
mod kernel;
mod lines;
#[cfg(target_arch = "aarch64")]
mod neon;
pub mod network;
pub mod shape;
#[cfg(target_feature = "simd128")]
mod simd128;
pub mod simple;

use accumulator::Accumulator;
use arrayvec::ArrayVec;
use cache::EvalCache;
use features::EvalKey;
pub use kernel::Kernel;
use network::{NINE, Network, STAGES};
use shape::{LOGIT, Weights};

#[cfg(target_arch = "x86_64")]
use crate::cpu::Cpu;
use crate::rules::{Outlook, Position, Rules};

/// The evaluation at which a win is as likely as not.
pub const EVEN_CHANCE: i32 = 144;
/// Beyond this evaluation the game is decided, and a greater one says little of a nearer mate.
pub const DECIDED: i32 = 2 * EVEN_CHANCE;

/// The chance that a position with this evaluation is won with best play. That of a loss is the
/// same function of its negation.
pub fn win_chance(centistones: f32) -> f32 {
    1.0 / (1.0 + ((EVEN_CHANCE as f32 - centistones) / LOGIT as f32).exp())
}

/// What is worked out of a position before it is evaluated. A search needs it too.
pub struct Prepared {
    key: EvalKey,
    pub outlook: Outlook,
}

/// For each side and each turn of the board, the position that was evaluated last. In a search
/// that is a near relative of the next, so updating it is cheap, and a move need not touch the
/// network at all.
type Accumulators = [[Accumulator; 8]; 2];

/// Judges positions under one set of rules, without looking ahead.
#[derive(Default)]
pub struct Evaluator<'a> {
    buckets: Vec<(&'a Weights, Accumulators)>,
    /// The bucket of each stage. One that is not there stands for weights that are missing.
    by_stage: ArrayVec<u8, STAGES>,
    cache: EvalCache,
    /// If it is kept, each position that the network has judged, with its score.
    #[cfg(feature = "train")]
    pub journal: Option<Vec<(Position, i32)>>,
}

impl<'a> Evaluator<'a> {
    /// Takes the network for `rules`, unless it has one.
    pub fn load_nearest(&mut self, rules: Rules) {
        if self.buckets.is_empty() {
            self.load(Network::nearest(rules), Network::nearest(rules).weights());
        }
    }

    pub fn load(&mut self, network: &Network, own: &'a [Weights]) {
        let nine = if network.builds_on_nine() { NINE.weights() } else { &[] };
        let place = |stage: usize| {
            let own = network.bucket(stage as u8).map(|bucket| nine.len() + bucket);
            own.or(NINE.bucket(stage as u8)).unwrap_or_default() as u8
        };
        let bucket = |weights| (weights, [const { [Accumulator::EMPTY; _] }; _]);
        self.buckets = nine.iter().chain(own).map(bucket).collect();
        self.by_stage = (0..STAGES).map(place).collect();
    }

    /// The worth of a live `position` for the side to move, in hundredths of a stone.
    #[inline(always)]
    pub fn evaluate(&mut self, kernel: impl Kernel, position: &Position, rules: Rules) -> i32 {
        self.finish(kernel, position, rules, &self.prepare(position, rules))
    }

    /// The first half of [`Self::evaluate`]. Meanwhile the cache's slot comes from memory.
    #[inline(always)]
    pub fn prepare(&self, position: &Position, rules: Rules) -> Prepared {
        let key = EvalKey::of(position, rules);
        self.cache.prefetch(key.0);
        Prepared { key, outlook: position.outlook(rules) }
    }

    /// The second half of [`Self::evaluate`].
    #[inline(always)]
    pub fn finish(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        rules: Rules,
        prepared: &Prepared,
    ) -> i32 {
        self.cache.get(prepared.key.0).unwrap_or_else(
            #[inline(always)]
            || {
                // Only the network gains from VNNI, so the search is not compiled for it.
                #[cfg(target_arch = "x86_64")]
                if let Some(kernel) = kernel.avx_vnni() {
                    return kernel.run(
                        #[inline(always)]
                        || self.infer(kernel, position, rules, prepared),
                    );
                }
                kernel.run(
                    #[inline(always)]
                    || self.infer(kernel, position, rules, prepared),
                )
            },
        )
    }

    #[inline(always)]
    fn infer(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        rules: Rules,
        prepared: &Prepared,
    ) -> i32 {
        let (Prepared { key, outlook }, stage) = (prepared, network::stage(position, rules));
        let bucket = usize::from(self.by_stage[usize::from(stage)]);
        let Some((weights, accumulators)) = self.buckets.get_mut(bucket) else {
            return simple::evaluate(position, outlook);
        };
        let features = key.features(position, rules, stage, outlook);
        let accumulator =
            &mut accumulators[position.side_to_move() as usize][features.turn.index()];
        let score = accumulator.output(kernel, weights, features);
        #[cfg(feature = "train")]
        if let Some(journal) = &mut self.journal {
            journal.push((*position, score));
        }
        self.cache.put(key.0, score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Portable, with_best_cpu};
    use crate::rules::testing::random_game;

    fn evaluator(rules: Rules) -> Evaluator<'static> {
        let mut evaluator = Evaluator::default();
        evaluator.load_nearest(rules);
        evaluator
    }

    #[test]
    fn updates_with_simd_equal_a_fresh_portable_evaluation() {
        let mut random = fastrand::Rng::with_seed(1);
        for rules in Rules::PRESETS.map(|(_, rules)| rules).repeat(2) {
            let mut updated = evaluator(rules);
            for position in random_game(rules, 200, &mut random).earlier_positions() {
                let fast = with_best_cpu!(|cpu| updated.evaluate(cpu, position, rules));
                assert_eq!(fast, evaluator(rules).evaluate(Portable, position, rules));
            }
        }
    }

    #[test]
    fn the_start_is_a_draw_and_a_large_lead_a_win() {
        let chances = |text: &str| {
            let score =
                evaluator(Rules::HOUSE).evaluate(Portable, &text.parse().unwrap(), Rules::HOUSE);
            [score, -score].map(|score| win_chance(score as f32) > 0.5)
        };
        assert_eq!(chances(".../.../.../....../.../.../... w 9 9 0"), [false, false]);
        assert_eq!(chances("ww./.wb/.w./.wb.ww/.b./bw./... w 0 0 0"), [true, false]);
        assert_eq!(chances("ww./.wb/.w./.wb.ww/.b./bw./... b 0 0 0"), [false, true]);
    }
}

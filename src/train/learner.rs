//! Fits one bucket's weights to its samples, with AdamW.

use super::model::FloatNetwork;
use super::sample::Example;
use crate::cpu::{Cpu, with_best_cpu};
use crate::eval::features::features;
use crate::eval::shape::{LOGIT, Weights};

const BATCH: usize = 1024;
/// Without it the network learns its samples by heart.
const WEIGHT_DECAY: f32 = 0.025;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
const EPSILON: f32 = 1e-3;
/// A sample with a smaller slope is passed back only now and then, and counts the more.
const SMALL_SLOPE: f32 = 0.5;

pub struct Learner {
    model: Box<FloatNetwork>,
    gradient: Box<FloatNetwork>,
    /// Running means of the gradient and of its square.
    means: Box<FloatNetwork>,
    squares: Box<FloatNetwork>,
    random: fastrand::Rng,
}

impl Learner {
    pub fn new(start: Option<&Weights>, mut random: fastrand::Rng) -> Self {
        let [gradient, means, squares] = [(); 3].map(|()| FloatNetwork::zeroed());
        let model = start.map_or_else(|| FloatNetwork::random(&mut random), FloatNetwork::of);
        Self { model, gradient, means, squares, random }
    }

    pub fn weights(&self) -> Weights {
        self.model.quantised()
    }

    /// Looks at `lessons` variations of `samples`, while the learning `rate` falls to zero.
    pub fn learn(&mut self, samples: &mut [Example], lessons: usize, rate: f32) {
        self.random.shuffle(samples);
        let batches = lessons / BATCH;
        for (number, batch) in samples.chunks(BATCH).cycle().take(batches).enumerate() {
            let rate = rate * (1.0 - number as f32 / batches as f32);
            with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || {
                    self.add_gradient(batch);
                    self.step(rate);
                }
            ));
        }
    }

    #[inline(always)]
    fn add_gradient(&mut self, batch: &[Example]) {
        for sample in batch {
            let sample = sample.varied(&mut self.random);
            let pass = self.model.forward(features(&sample.position, sample.set));
            let slope = sample.slope(pass.logit * LOGIT as f32);
            if slope.abs() > SMALL_SLOPE * self.random.f32() {
                let slope = slope.abs().max(SMALL_SLOPE).copysign(slope);
                self.model.backward(&pass, slope, &mut self.gradient);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let moments = self.means.layers().into_iter().zip(self.squares.layers());
        let layers = self.model.layers().into_iter().zip(self.gradient.layers()).zip(moments);
        for (((weights, most), (slopes, _)), ((means, _), (squares, _))) in layers {
            let moments = means.iter_mut().zip(squares);
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
                // The tiny term keeps unused weights and moments from becoming denormal, and slow.
                let slope = std::mem::take(slope) + EPSILON * EPSILON * EPSILON;
                *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
                *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
                let step = *mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *weight;
                *weight = (*weight - rate * step).max(-most).min(most);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::eval::accumulator::Accumulator;
    use crate::rules::Rules;
    use crate::rules::testing::random_setup;
    use crate::tables::Value;

    #[test]
    fn a_simple_rule_is_learned_alike_from_the_same_seed() {
        let mut random = fastrand::Rng::with_seed(1);
        let samples: Vec<_> = (0..8000)
            .map(|_| random_setup(&mut random))
            .map(|position| {
                let value = [Value::loss(1), Value::DRAW, Value::win(1)]
                    [(position.lead().signum() + 1) as usize];
                Example { position, set: Rules::HOUSE, value }
            })
            .collect();
        let (seen, unseen) = samples.split_at(7500);
        let learn = || {
            let mut learner = Learner::new(None, fastrand::Rng::with_seed(2));
            learner.learn(&mut seen.to_vec(), 120 * BATCH, 0.002);
            learner.weights()
        };
        let (weights, mut accumulator) = (learn(), Accumulator::EMPTY);
        let right = unseen.iter().filter(|sample| {
            let features = features(&sample.position, sample.set);
            sample.is_judged_right(accumulator.output(Portable, &weights, features))
        });
        assert!(right.count() > 475);
        assert!(weights == learn());
    }
}

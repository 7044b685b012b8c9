//! One bucket of the network in floating point, with its gradient.

use std::array;

use arrayvec::ArrayVec;

use crate::eval::features::{Inputs, SWITCH_SLOT};
use crate::eval::shape::{
    BUCKET_BYTES, HIDDEN, HIDDEN_CEILING, HIDDEN_ONE, INPUTS, OUTPUT_ONE, PRODUCTS, ROW_ONE, SLOTS,
    VALUES, WIDTH, Weights,
};

/// Sums are kept in this many parts, so that they vectorise and give the same result everywhere.
const LANES: usize = 8;
/// So many numbers of a row stay in registers.
const TILE: usize = 64;
const MOST_BYTE: f32 = i8::MAX as f32;
/// Keeps the quantised output within an `i32`.
const MOST_OUTPUT_WEIGHT: f32 = 8.0;

/// The weights, or one number for each of them.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct FloatNetwork {
    rows: [[f32; WIDTH]; INPUTS],
    hidden: [[f32; PRODUCTS]; HIDDEN],
    hidden_biases: [f32; HIDDEN],
    output: [f32; HIDDEN],
    output_bias: [f32; 1],
}

/// What the layers held for one position.
pub struct Pass {
    inputs: ArrayVec<u16, SLOTS>,
    sum: [f32; WIDTH],
    products: [f32; PRODUCTS],
    hidden: [f32; HIDDEN],
    pub logit: f32,
}

impl FloatNetwork {
    pub fn zeroed() -> Box<Self> {
        Box::new(Self {
            rows: [[0.0; WIDTH]; INPUTS],
            hidden: [[0.0; PRODUCTS]; HIDDEN],
            hidden_biases: [0.0; HIDDEN],
            output: [0.0; HIDDEN],
            output_bias: [0.0],
        })
    }

    /// Small weights, with the sums in the middle of their clipping range.
    pub fn random(random: &mut fastrand::Rng) -> Box<Self> {
        const RANGES: [(f32, f32); 5] =
            [(-0.1, 0.13), (-0.2, 0.2), (0.1, 0.3), (-1.0, 1.0), (0.0, 0.0)];
        let mut model = Self::zeroed();
        for ((layer, _), (least, most)) in model.layers().into_iter().zip(RANGES) {
            layer.fill_with(|| least + (most - least) * random.f32());
        }
        for unused in model.rows.iter_mut().step_by(VALUES) {
            unused.fill(0.0);
        }
        model
    }

    /// Each layer's numbers, and how large they may grow and still be quantised.
    #[inline(always)]
    pub fn layers(&mut self) -> [(&mut [f32], f32); 5] {
        [
            (self.rows.as_flattened_mut(), MOST_BYTE / ROW_ONE as f32),
            (self.hidden.as_flattened_mut(), MOST_BYTE / HIDDEN_ONE as f32),
            (&mut self.hidden_biases, MOST_OUTPUT_WEIGHT),
            (&mut self.output, MOST_OUTPUT_WEIGHT),
            (&mut self.output_bias, MOST_OUTPUT_WEIGHT),
        ]
    }

    #[inline(always)]
    pub fn forward(&self, features: Inputs) -> Pass {
        let inputs = inputs(features);
        let mut sum = [0.0; WIDTH];
        for (tile, sums) in sum.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut held = [0.0; TILE];
            for &input in &inputs {
                add_scaled(&mut held, 1.0, &self.rows[usize::from(input)].as_chunks().0[tile]);
            }
            *sums = held;
        }
        let (mut products, mut hidden) = ([0.0; PRODUCTS], self.hidden_biases);
        for (index, product) in products.iter_mut().enumerate() {
            *product = clip(sum[index], 1.0) * clip(sum[PRODUCTS + index], 1.0);
        }
        for (neuron, weights) in hidden.iter_mut().zip(&self.hidden) {
            *neuron = clip(*neuron + dot(weights, &products), HIDDEN_CEILING as f32);
        }
        let logit = self.output_bias[0] + dot(&self.output, &hidden);
        Pass { inputs, sum, products, hidden, logit }
    }

    /// Adds to `gradient` that of a loss whose slope at the logit of `pass` is `slope`.
    #[inline(always)]
    pub fn backward(&self, pass: &Pass, slope: f32, gradient: &mut Self) {
        gradient.output_bias[0] += slope;
        add_scaled(&mut gradient.output, slope, &pass.hidden);
        let mut by_product = [0.0; PRODUCTS];
        for neuron in 0..HIDDEN {
            if is_unclipped(pass.hidden[neuron], HIDDEN_CEILING as f32) {
                let slope = slope * self.output[neuron];
                gradient.hidden_biases[neuron] += slope;
                add_scaled(&mut gradient.hidden[neuron], slope, &pass.products);
                add_scaled(&mut by_product, slope, &self.hidden[neuron]);
            }
        }
        let mut by_sum = [0.0; WIDTH];
        for (index, slope) in by_product.into_iter().enumerate() {
            let (left, right) = (pass.sum[index], pass.sum[PRODUCTS + index]);
            let through =
                |own, other| if is_unclipped(own, 1.0) { slope * clip(other, 1.0) } else { 0.0 };
            (by_sum[index], by_sum[PRODUCTS + index]) =
                (through(left, right), through(right, left));
        }
        for (tile, &held) in by_sum.as_chunks::<TILE>().0.iter().enumerate() {
            for &input in &pass.inputs {
                add_scaled(
                    &mut gradient.rows[usize::from(input)].as_chunks_mut().0[tile],
                    1.0,
                    &held,
                );
            }
        }
    }

    /// The reverse of [`Self::quantised`].
    pub fn of(weights: &Weights) -> Box<Self> {
        let (mut model, mut bytes) =
            (Self::zeroed(), weights.iter().map(|&it| f32::from(it as i8)));
        for (weight, byte) in model.rows.as_flattened_mut().iter_mut().zip(&mut bytes) {
            *weight = byte / ROW_ONE as f32;
        }
        // The nine men's network has never seen this slot, so its rows hold what chance put there.
        model.rows[SWITCH_SLOT * VALUES..][..VALUES].fill([0.0; WIDTH]);
        for ((neuron, product), byte) in hidden_order().zip(bytes) {
            model.hidden[neuron][product] = byte / HIDDEN_ONE as f32;
        }
        let words = weights[INPUTS * WIDTH + PRODUCTS * HIDDEN..].as_chunks().0;
        let word = |index: usize, one: i32| i32::from_le_bytes(words[index]) as f32 / one as f32;
        model.hidden_biases = array::from_fn(|neuron| word(neuron, ROW_ONE * HIDDEN_ONE));
        model.output = array::from_fn(|neuron| word(HIDDEN + neuron, OUTPUT_ONE));
        model.output_bias = [word(2 * HIDDEN, ROW_ONE * HIDDEN_ONE * OUTPUT_ONE)];
        model
    }

    pub fn quantised(&self) -> Weights {
        let byte = |weight: f32, one: i32| (weight * one as f32).round() as i8 as u8;
        let word = |weight: f32, one: i32| ((weight * one as f32).round() as i32).to_le_bytes();
        let mut bytes = Vec::with_capacity(BUCKET_BYTES);
        bytes.extend(self.rows.as_flattened().iter().map(|&weight| byte(weight, ROW_ONE)));
        bytes.extend(
            hidden_order().map(|(neuron, product)| byte(self.hidden[neuron][product], HIDDEN_ONE)),
        );
        bytes.extend(self.hidden_biases.iter().flat_map(|&bias| word(bias, ROW_ONE * HIDDEN_ONE)));
        bytes.extend(self.output.iter().flat_map(|&weight| word(weight, OUTPUT_ONE)));
        bytes.extend(word(self.output_bias[0], ROW_ONE * HIDDEN_ONE * OUTPUT_ONE));
        array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
    }
}

/// The neuron and the product of each of the [`HiddenWeights`](crate::eval::shape::HiddenWeights).
fn hidden_order() -> impl Iterator<Item = (usize, usize)> {
    (0..PRODUCTS * HIDDEN).map(|index| (index / 4 % HIDDEN, index / (4 * HIDDEN) * 4 + index % 4))
}

/// The rows that are not zero.
#[inline(always)]
fn inputs(Inputs { values, stances, .. }: Inputs) -> ArrayVec<u16, SLOTS> {
    let (mut inputs, mut count) = ([0; SLOTS], 0);
    for (slot, &value) in
        values.map(u64::to_le_bytes).as_flattened().iter().chain(&stances).enumerate()
    {
        // Written whether it is kept or not, as a branch here is mispredicted.
        inputs[count] = (slot * VALUES) as u16 + u16::from(value);
        count += usize::from(value != 0);
    }
    let mut inputs = ArrayVec::from(inputs);
    inputs.truncate(count);
    inputs
}

/// Written with comparisons, which vectorise, as `f32::clamp` and its care for NaN do not.
#[inline(always)]
fn clip(value: f32, ceiling: f32) -> f32 {
    let floored = if value > 0.0 { value } else { 0.0 };
    if floored < ceiling { floored } else { ceiling }
}

#[inline(always)]
fn is_unclipped(value: f32, ceiling: f32) -> bool {
    (value > 0.0) & (value < ceiling)
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = term.mul_add(scale, *sum);
    }
}

#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut parts = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            parts[lane] = left[lane].mul_add(right[lane], parts[lane]);
        }
    }
    // Without this fence the compiler vectorises across the callers' loops instead, and badly.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(parts);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::eval::accumulator::Accumulator;
    use crate::eval::features::features;
    use crate::eval::shape::LOGIT;
    use crate::rules::Rules;
    use crate::rules::testing::random_setup;

    #[test]
    fn the_quantised_network_agrees_with_the_model() {
        let mut random = fastrand::Rng::with_seed(1);
        let model = FloatNetwork::random(&mut random);
        let (weights, mut accumulator) = (model.quantised(), Accumulator::EMPTY);
        for _ in 0..200 {
            let features = features(&random_setup(&mut random), Rules::HOUSE);
            let quantised = accumulator.output(Portable, &weights, features) as f32 / LOGIT as f32;
            assert!((quantised - model.forward(features).logit).abs() < 0.25);
        }
    }

    #[test]
    fn a_model_made_of_weights_gives_them_back() {
        let weights = FloatNetwork::of(&crate::eval::network::NINE.weights()[9]).quantised();
        assert!(FloatNetwork::of(&weights).quantised() == weights);
        assert!(
            weights[INPUTS * WIDTH..] == crate::eval::network::NINE.weights()[9][INPUTS * WIDTH..]
        );
    }

    #[test]
    fn the_gradient_predicts_a_small_step_in_each_layer() {
        // So small a step takes no neuron across its clipping.
        const PREDICTED: f32 = 1e-3;
        let mut random = fastrand::Rng::with_seed(2);
        let model = FloatNetwork::random(&mut random);
        let features = features(&random_setup(&mut random), Rules::HOUSE);
        let (pass, mut gradient) = (model.forward(features), FloatNetwork::zeroed());
        model.backward(&pass, 1.0, &mut gradient);
        for (layer, (slopes, _)) in gradient.layers().into_iter().enumerate() {
            let step = PREDICTED / slopes.iter().map(|slope| slope * slope).sum::<f32>();
            let mut stepped = model.clone();
            for (weight, slope) in stepped.layers()[layer].0.iter_mut().zip(&*slopes) {
                *weight += step * slope;
            }
            let change = stepped.forward(features).logit - pass.logit;
            assert!((change / PREDICTED - 1.0).abs() < 0.01, "layer {layer}: {change}");
        }
    }
}

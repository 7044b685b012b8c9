//! The arithmetic of a quantised network.
//!
//! The rows of the active inputs are summed. The two halves of that sum are clipped and
//! multiplied pairwise, and one hidden layer turns the products into a logit.

use super::features::{Inputs, STANCE_SLOTS, Values};
use super::kernel::{Exchange, Kernel, Sums};
use super::shape::{
    HIDDEN, HIDDEN_CEILING, HIDDEN_ONE, INPUTS, LOGIT, OUTPUT_ONE, PRODUCTS, ROW_ONE, VALUES,
    WIDTH, Weights,
};

/// The sum of the rows of some inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Accumulator {
    sums: Sums,
    values: Values,
}

impl Accumulator {
    pub const EMPTY: Self = Self { sums: [0; _], values: [0; _] };

    /// The network's output for `features`, in hundredths of a stone. It touches only the rows
    /// in which they differ from the last.
    #[inline(always)]
    pub fn output(&mut self, kernel: impl Kernel, weights: &Weights, features: Inputs) -> i32 {
        let rows = weights.as_chunks().0;
        let row = |slot: usize, value: u8| &rows[slot * VALUES + usize::from(value)];
        let before = self.values;
        let mut changes = kernel.replace(&mut self.values, features.values);
        let exchanges = std::iter::from_fn(
            #[inline(always)]
            || {
                let slot = (changes != 0).then(|| changes.trailing_zeros() as usize)?;
                changes &= changes - 1;
                let (added, removed) = (row(slot, self.values[slot]), row(slot, before[slot]));
                Some(Exchange { added, removed })
            },
        );
        let stances = [0, 1].map(|side| row(STANCE_SLOTS[side], features.stances[side]));
        let products = kernel.products(&mut self.sums, exchanges, stances);
        let (hidden_weights, tail) = weights[INPUTS * WIDTH..].split_at(PRODUCTS * HIDDEN);
        let word = |index: usize| i32::from_le_bytes(tail.as_chunks().0[index]);
        let sums = kernel.hidden_sums(&products, &hidden_weights.as_chunks().0[0]);
        let mut output = word(2 * HIDDEN);
        for (neuron, sum) in sums.into_iter().enumerate() {
            let active = (sum + word(neuron)).clamp(0, HIDDEN_CEILING * ROW_ONE * HIDDEN_ONE);
            output += active * word(HIDDEN + neuron);
        }
        output / (ROW_ONE * HIDDEN_ONE * OUTPUT_ONE / LOGIT)
    }
}

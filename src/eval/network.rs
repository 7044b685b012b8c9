//! The quantised network: its shape, its bytes and its arithmetic.
//!
//! The rows of the active inputs are summed. The two halves of that sum are clipped and
//! multiplied pairwise, and one hidden layer turns the products into a logit.

use super::features::{BUCKETS, Features, INPUTS, SET_INPUTS};
use super::kernel::{Exchange, Kernel, Sums};

pub const WIDTH: usize = 128;
pub const PRODUCTS: usize = WIDTH / 2;
pub const HIDDEN: usize = 16;

/// An input's weights, as `i8`.
pub type Row = [u8; WIDTH];
/// What stands for 1 in the rows, their sum and the products.
pub const ROW_ONE: i32 = 128;
/// What stands for 1 in the hidden layer's weights, and in the output's.
pub const HIDDEN_ONE: i32 = 64;
pub const OUTPUT_ONE: i32 = 128;
/// Hidden neurons are clipped to this.
pub const HIDDEN_CEILING: i32 = 4;
/// The hundredths of a stone that one logit is worth.
pub const LOGIT: i32 = 32;

/// Neuron by neuron.
pub type HiddenWeights = [u8; PRODUCTS * HIDDEN];

/// The hidden layer's biases, the output's weights and its bias, filled up to a cache line.
const TAIL_WORDS: usize = (2 * HIDDEN + 1).next_multiple_of(16);
pub const BUCKET_BYTES: usize = INPUTS * WIDTH + PRODUCTS * HIDDEN + TAIL_WORDS * size_of::<i32>();

/// One bucket's weights: the rows and the hidden weights as `i8`, then little-endian `i32`s.
pub type Weights = [u8; BUCKET_BYTES];

#[repr(align(64))]
struct Aligned([u8; BUCKETS * BUCKET_BYTES]);

/// Written by `muehle train`.
static EMBEDDED: Aligned = Aligned(*include_bytes!("network.bin"));

pub fn embedded() -> &'static [Weights] {
    EMBEDDED.0.as_chunks().0
}

/// The sum of the rows of some inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Accumulator {
    sums: Sums,
    set: u128,
}

impl Accumulator {
    pub const EMPTY: Self = Self { sums: [0; WIDTH], set: 0 };

    /// The network's output for `features`, in hundredths of a stone. It touches only the rows
    /// in which they differ from the last.
    #[inline(always)]
    pub fn output(&mut self, kernel: impl Kernel, weights: &Weights, features: Features) -> i32 {
        let rows = weights.as_chunks().0;
        let before = std::mem::replace(&mut self.set, features.set);
        let (mut added, mut removed) = (features.set & !before, before & !features.set);
        let take_row = |inputs: &mut u128| {
            let row = rows[..SET_INPUTS].get(inputs.trailing_zeros() as usize);
            *inputs &= inputs.wrapping_sub(1);
            row.unwrap_or(&[0; WIDTH])
        };
        let exchanges = std::iter::from_fn(
            #[inline(always)]
            || {
                (added | removed != 0).then(|| Exchange {
                    added: take_row(&mut added),
                    removed: take_row(&mut removed),
                })
            },
        );
        let stances = features.stances.map(|input| &rows[input]);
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

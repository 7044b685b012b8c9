//! The network's sizes and scales.

/// A position fills each slot with one of [`VALUES`] values, and each value has a row of weights.
/// The rows of the value 0 are zero.
pub const SLOTS: usize = 26;
pub const VALUES: usize = 27;
pub const INPUTS: usize = SLOTS * VALUES;

pub const WIDTH: usize = 128;
pub const PRODUCTS: usize = WIDTH / 2;
pub const HIDDEN: usize = 16;

/// An input's weights, as `i8`.
pub type WeightRow = [u8; WIDTH];
/// What stands for 1 in the rows, their sum and the products.
pub const ROW_ONE: i32 = 128;
/// What stands for 1 in the hidden layer's weights, and in the output's.
pub const HIDDEN_ONE: i32 = 64;
pub const OUTPUT_ONE: i32 = 128;
/// Hidden neurons are clipped to this.
pub const HIDDEN_CEILING: i32 = 4;
/// The hundredths of a stone that one logit is worth.
pub const LOGIT: i32 = 32;

/// For each four products, each neuron's four weights. So no sum runs across a vector.
pub type HiddenWeights = [u8; PRODUCTS * HIDDEN];

/// The hidden layer's biases, the output's weights and its bias, filled up to a cache line.
const TAIL_WORDS: usize = (2 * HIDDEN + 1).next_multiple_of(16);
pub const BUCKET_BYTES: usize = INPUTS * WIDTH + PRODUCTS * HIDDEN + TAIL_WORDS * size_of::<i32>();

/// One bucket's weights: the rows and the hidden weights as `i8`, then little-endian `i32`s.
pub type Weights = [u8; BUCKET_BYTES];

//! The quantised networks and their arithmetic.
//!
//! The rows of the active inputs are summed. The two halves of that sum are clipped and
//! multiplied pairwise, and one hidden layer turns the products into a logit.

use super::features::{Inputs, STANCE_SLOTS};
use super::kernel::{Exchange, Kernel, Sums};
use super::shape::{
    HIDDEN, HIDDEN_CEILING, HIDDEN_ONE, INPUTS, LOGIT, OUTPUT_ONE, PRODUCTS, ROW_ONE, VALUES,
    WIDTH, Weights,
};
use crate::board::Board;
use crate::host::embedded_bytes;

/// The buckets of the network for the game on `board`, as `muehle train` wrote them. The static
/// site has none for twelve men at first.
pub fn embedded(board: Board) -> &'static [Weights] {
    let bytes = match board {
        Board::Plain => embedded_bytes!("nine.bin"),
        Board::Diagonal => embedded_bytes!("twelve.bin", fetched),
    };
    bytes.as_chunks().0
}

/// The sum of the rows of some inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Accumulator {
    sums: Sums,
    values: [[u8; 8]; 3],
}

impl Accumulator {
    pub const EMPTY: Self = Self { sums: [0; _], values: [[0; _]; _] };

    /// The network's output for `features`, in hundredths of a stone. It touches only the rows
    /// in which they differ from the last.
    #[inline(always)]
    pub fn output(&mut self, kernel: impl Kernel, weights: &Weights, features: Inputs) -> i32 {
        let rows = weights.as_chunks().0;
        let row = |slot: usize, value: u8| &rows[slot * VALUES + usize::from(value)];
        let before = std::mem::replace(&mut self.values, features.values);
        let mut changes = changes(before, features.values);
        let exchanges = std::iter::from_fn(
            #[inline(always)]
            || {
                let bit = (changes != 0).then(|| changes.trailing_zeros() as usize)?;
                changes &= changes - 1;
                let slot = bit % 8 * 8 + bit / 8;
                let row = |values: &[[u8; 8]; 3]| row(slot, values.as_flattened()[slot]);
                Some(Exchange { added: row(&features.values), removed: row(&before) })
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

/// Bit 8 × byte + word is set where the two differ. No value has its highest bit set.
#[inline(always)]
fn changes(before: [[u8; 8]; 3], after: [[u8; 8]; 3]) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let changed = |word: usize| {
        let difference = u64::from_le_bytes(before[word]) ^ u64::from_le_bytes(after[word]);
        ((difference + 0x7f * ONES) >> 7 & ONES) << word
    };
    changed(0) | changed(1) | changed(2)
}

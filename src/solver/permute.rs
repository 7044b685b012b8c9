//! Renaming the variables of a truth table: the one operation behind every kind of move.
//!
//! The six low variables of a column select a bit within a word, and the others select the word.

use arrayvec::ArrayVec;

use crate::cpu::Cpu;
use crate::tables::layer::ALL_STONES;

pub const WORD_VARIABLES: usize = 6;
pub const MOST_VARIABLES: usize = ALL_STONES as usize;
const MOST_WORDS: usize = 1 << (MOST_VARIABLES - WORD_VARIABLES);

/// For each low variable, the bits of a word in which it is 1.
pub const WORD_PATTERNS: [u64; WORD_VARIABLES] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The working memory of [`Permuter::permute`].
#[repr(align(64))]
pub struct Permuter {
    words: [u64; MOST_WORDS],
    destinations: [u16; MOST_WORDS],
}

impl Permuter {
    pub fn new() -> Box<Self> {
        Box::new(Self { words: [0; MOST_WORDS], destinations: [0; MOST_WORDS] })
    }

    /// The table in which `source`'s variable `v` has become variable `renamed[v]`. `renamed` is
    /// a permutation of at least six variables, and `source` ignores those that it lacks.
    #[inline(always)]
    pub fn permute(&mut self, cpu: impl Cpu, source: &[u64], renamed: &[u8]) -> &[u64] {
        cpu.run(
            #[inline(always)]
            || self.permute_in_place(source, renamed),
        );
        &self.words[..1 << (renamed.len() - WORD_VARIABLES)]
    }

    #[inline(always)]
    fn permute_in_place(&mut self, source: &[u64], renamed: &[u8]) {
        let (low, high) = renamed.split_at(WORD_VARIABLES);
        // The new name of the variable in each low slot.
        let mut slots: [usize; WORD_VARIABLES] = std::array::from_fn(|slot| low[slot].into());
        let mut exchanges = ArrayVec::<_, WORD_VARIABLES>::new();
        for (index, &name) in high.iter().enumerate() {
            let mut place = usize::from(name);
            // A variable that must enter the word first goes where one that must leave belongs.
            if place < WORD_VARIABLES {
                let leaves = |slot: &usize| slots[*slot] >= WORD_VARIABLES;
                let slot = Some(place)
                    .filter(leaves)
                    .or_else(|| (0..WORD_VARIABLES).find(leaves))
                    .unwrap_or(place);
                std::mem::swap(&mut slots[slot], &mut place);
                exchanges.push((slot, 1 << (place - WORD_VARIABLES)));
            }
            let (known, new) = self.destinations.split_at_mut(1 << index);
            for (new, known) in new.iter_mut().zip(known) {
                *new = *known | 1 << (place - WORD_VARIABLES);
            }
        }
        let length = 1 << high.len();
        for destinations in self.destinations[..length].chunks(source.len()) {
            for (&destination, &word) in destinations.iter().zip(source) {
                self.words[usize::from(destination) % MOST_WORDS] = word;
            }
        }
        let words = &mut self.words[..length];
        for (slot, stride) in exchanges {
            // Constant strides let the compiler vectorise across the short runs.
            match stride {
                1 => exchange(words, slot, 1),
                2 => exchange(words, slot, 2),
                4 => exchange(words, slot, 4),
                8 => exchange(words, slot, 8),
                _ => exchange(words, slot, stride),
            }
        }
        for slot in 0..WORD_VARIABLES {
            while slots[slot] != slot {
                let home = slots[slot];
                swap_within_words(words, slot, home);
                slots.swap(slot, home);
            }
        }
    }
}

/// Swaps the low variable `slot` with the high one that tells words `stride` apart.
#[inline(always)]
fn exchange(words: &mut [u64], slot: usize, stride: usize) {
    let (shift, clear) = (1 << slot, !WORD_PATTERNS[slot]);
    for pair in words.chunks_exact_mut(2 * stride) {
        let (zeros, ones) = pair.split_at_mut(stride);
        for (zero, one) in zeros.iter_mut().zip(ones) {
            let differing = (*zero >> shift ^ *one) & clear;
            *one ^= differing;
            *zero ^= differing << shift;
        }
    }
}

#[inline(always)]
fn swap_within_words(words: &mut [u64], lower: usize, upper: usize) {
    let (shift, moving_up) =
        ((1 << upper) - (1 << lower), WORD_PATTERNS[lower] & !WORD_PATTERNS[upper]);
    for word in words {
        let differing = (*word >> shift ^ *word) & moving_up;
        *word ^= differing | differing << shift;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Portable, with_best_cpu};
    use crate::solver::plane::has_bit;

    #[test]
    fn every_bit_goes_where_its_variables_say() {
        let mut random = fastrand::Rng::with_seed(9);
        let mut permuter = Permuter::new();
        for variables in (6..=14).cycle().take(200) {
            let source: Vec<u64> = (0..1 << (variables - 6)).map(|_| random.u64(..)).collect();
            let mut renamed: Vec<u8> = (0..variables).collect();
            random.shuffle(&mut renamed);
            let portable = permuter.permute(Portable, &source, &renamed).to_vec();
            assert_eq!(with_best_cpu!(|cpu| permuter.permute(cpu, &source, &renamed)), portable);
            for column in 0..1 << variables {
                let moved = (0..).zip(&renamed).map(|(v, name)| (column >> v & 1) << name).sum();
                assert_eq!(has_bit(&portable, moved), has_bit(&source, column));
            }
        }
    }
}

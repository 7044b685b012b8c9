//! Renaming the variables of a truth table: the one operation behind every kind of move.
//!
//! The six low variables of a column select a bit within a word, and the others select the word.

use arrayvec::ArrayVec;

use super::plane::wordwise;
use crate::cpu::Cpu;

pub const WORD_VARIABLES: usize = 6;

/// For each low variable, the bits of a word in which it is 1.
pub const WORD_PATTERNS: [u64; WORD_VARIABLES] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// Evaluates `$body` with a short `$stride` as a constant, so that it is vectorised across runs.
macro_rules! with_constant {
    ($stride:ident => $body:expr) => {
        with_constant!($stride in 1, 2, 4, 8, 16 => $body)
    };
    ($stride:ident in $($short:literal),* => $body:expr) => {
        match $stride {
            $($short => {
                let $stride: usize = $short;
                $body
            })*
            _ => $body,
        }
    };
}

/// The working memory of [`Permuter::permute`].
#[derive(Default)]
pub struct Permuter {
    words: Vec<u64>,
    destinations: Vec<u32>,
}

impl Permuter {
    /// The table in which `source`'s variable `v` has become variable `renamed[v]`. `renamed` is
    /// a permutation of all its variables, which are at least six.
    #[inline(always)]
    pub fn permute<'a>(
        &'a mut self,
        cpu: impl Cpu,
        source: &'a [u64],
        renamed: &[u8],
    ) -> &'a [u64] {
        if (0..).zip(renamed).fold(0, |moved, (variable, name)| moved | variable ^ name) == 0_u8 {
            return source;
        }
        self.words.resize(source.len(), 0);
        self.destinations.resize(source.len(), 0);
        cpu.run(
            #[inline(always)]
            || self.permute_into_words(source, renamed),
        );
        &self.words
    }

    #[inline(always)]
    fn permute_into_words(&mut self, source: &[u64], renamed: &[u8]) {
        let (low, high) = renamed.split_at(WORD_VARIABLES);
        // The new name of the variable in each low slot.
        let mut slots: [usize; WORD_VARIABLES] = std::array::from_fn(|slot| low[slot].into());
        let mut exchanges = ArrayVec::<_, WORD_VARIABLES>::new();
        let mut strides = ArrayVec::<u32, { u32::BITS as usize }>::new();
        for &name in high {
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
            strides.push(1 << (place - WORD_VARIABLES));
        }
        match strides[..] {
            [1, 2, 4, ref others @ ..] => self.scatter::<8>(source, others),
            [1, 2, ref others @ ..] => self.scatter::<4>(source, others),
            [1, ref others @ ..] => self.scatter::<2>(source, others),
            _ => self.scatter::<1>(source, &strides),
        }
        let words = &mut self.words[..];
        for (slot, stride) in exchanges {
            with_constant!(stride => exchange(words, slot, stride));
        }
        for slot in 0..WORD_VARIABLES {
            while slots[slot] != slot {
                let home = slots[slot];
                swap_within_words(words, slot, home);
                slots.swap(slot, home);
            }
        }
    }

    /// Copies runs of words. Each bit of a run's number moves it on by one of `strides`.
    #[inline(always)]
    fn scatter<const RUN: usize>(&mut self, source: &[u64], strides: &[u32]) {
        for (bit, stride) in strides.iter().enumerate() {
            let (known, new) = self.destinations.split_at_mut(1 << bit);
            for (new, known) in new.iter_mut().zip(known) {
                *new = *known + stride / RUN as u32;
            }
        }
        let (runs, _) = self.words.as_chunks_mut::<RUN>();
        for (&destination, &run) in self.destinations.iter().zip(source.as_chunks().0) {
            runs[destination as usize] = run;
        }
    }
}

/// What becomes of `variable` when `gone` leaves a table whose last variable is `top`. The
/// variables above a high one move down, and the last takes the place of a low one.
#[inline(always)]
pub fn after_narrowing(variable: usize, gone: usize, top: usize) -> usize {
    if gone >= WORD_VARIABLES {
        variable - usize::from(variable > gone)
    } else if variable == top {
        gone
    } else {
        variable
    }
}

/// Writes the half of `source` in which `variable` has `value`.
#[inline(always)]
pub fn narrow(cpu: impl Cpu, source: &[u64], variable: usize, value: bool, out: &mut Vec<u64>) {
    out.resize(source.len().div_ceil(2), 0);
    let (out, value) = (&mut out[..], usize::from(value));
    cpu.run(
        #[inline(always)]
        || {
            if let Some(high) = variable.checked_sub(WORD_VARIABLES) {
                let stride = 1 << high;
                return with_constant!(stride => {
                    let pairs = source.chunks_exact(2 * stride);
                    for (out, pair) in out.chunks_exact_mut(stride).zip(pairs) {
                        out.copy_from_slice(&pair[value * stride..][..stride]);
                    }
                });
            }
            let (shift, clear) = (1 << variable, !WORD_PATTERNS[variable]);
            let chosen = |word: u64| word >> (value * shift) & clear;
            wordwise!(out in out, zero in source, one in source[source.len() / 2..]
                => *out = chosen(zero) | chosen(one) << shift);
        },
    );
}

/// Undoes [`narrow`], with a table that ignores `variable`.
#[inline(always)]
pub fn widen(cpu: impl Cpu, source: &[u64], variable: usize, out: &mut Vec<u64>) {
    out.resize(2 * source.len(), 0);
    let out = &mut out[..];
    cpu.run(
        #[inline(always)]
        || {
            if let Some(high) = variable.checked_sub(WORD_VARIABLES) {
                let stride = 1 << high;
                return with_constant!(stride => {
                    let pairs = out.chunks_exact_mut(2 * stride);
                    for (pair, run) in pairs.zip(source.chunks_exact(stride)) {
                        pair[..stride].copy_from_slice(run);
                        pair[stride..].copy_from_slice(run);
                    }
                });
            }
            let (shift, set) = (1 << variable, WORD_PATTERNS[variable]);
            let (zeros, ones) = out.split_at_mut(source.len());
            wordwise!(out in zeros, word in source => *out = word & !set | (word & !set) << shift);
            wordwise!(out in ones, word in source => *out = word & set | (word & set) >> shift);
        },
    );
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
        let mut permuter = Permuter::default();
        for variables in (6..=14).cycle().take(200) {
            let source: Vec<u64> = (0..1 << (variables - 6)).map(|_| random.u64(..)).collect();
            let mut renamed: Vec<u8> = (0..variables).collect();
            let kept = random.usize(..renamed.len());
            random.shuffle(&mut renamed[kept % 10 * (kept % 2)..]);
            let portable = permuter.permute(Portable, &source, &renamed).to_vec();
            assert_eq!(with_best_cpu!(|cpu| permuter.permute(cpu, &source, &renamed)), portable);
            for column in 0..1 << variables {
                let moved = (0..).zip(&renamed).map(|(v, name)| (column >> v & 1) << name).sum();
                assert_eq!(has_bit(&portable, moved), has_bit(&source, column));
            }
        }
    }

    #[test]
    fn a_widened_table_ignores_its_new_variable_and_narrows_back() {
        let mut random = fastrand::Rng::with_seed(10);
        let source: Vec<u64> = (0..128).map(|_| random.u64(..)).collect();
        let (mut wide, mut back) = (Vec::new(), Vec::new());
        for variable in 0..14 {
            widen(Portable, &source, variable, &mut wide);
            assert!(
                (0..1 << 14).all(|it| has_bit(&wide, it) == has_bit(&wide, it ^ 1 << variable))
            );
            for value in [false, true] {
                narrow(Portable, &wide, variable, value, &mut back);
                assert_eq!(back, source);
            }
        }
    }
}

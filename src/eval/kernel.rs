//! The network's two wide layers. Compilers vectorise this plain form, but do not find the byte
//! products that make the others faster.

use super::features::Values;
use super::shape::{HIDDEN, HiddenWeights, PRODUCTS, ROW_ONE, WIDTH, WeightRow};
use crate::cpu::{Cpu, Portable};

pub type Sums = [i16; WIDTH];

/// A row to add, and one to take away.
pub struct Exchange<'a> {
    pub added: &'a WeightRow,
    pub removed: &'a WeightRow,
}

pub trait Kernel: Cpu {
    /// Puts `words` in the place of `values`, and returns a bit for each that this changes.
    #[inline(always)]
    fn replace(self, values: &mut Values, words: [u64; 3]) -> u32 {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        /// Multiplies the lowest bit of each byte into the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut changes = 0;
        for (index, (bytes, word)) in values.as_chunks_mut().0.iter_mut().zip(words).enumerate() {
            // No value has its highest bit set.
            let differ = ((u64::from_le_bytes(*bytes) ^ word) + 0x7f * ONES) >> 7 & ONES;
            changes |= ((differ.wrapping_mul(GATHER) >> 56) as u32) << (8 * index);
            *bytes = word.to_le_bytes();
        }
        changes
    }

    /// Makes `exchanges` in `sums`. Returns the products of those sums with `passing` added too.
    fn products<'a>(
        self,
        sums: &mut Sums,
        exchanges: impl Iterator<Item = Exchange<'a>>,
        passing: [&WeightRow; 2],
    ) -> [u8; PRODUCTS];

    /// Each neuron's weighted sum of `products`, none of which is above 128. No weight is -128.
    fn hidden_sums(self, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN];
}

impl Kernel for Portable {
    #[inline(always)]
    fn products<'a>(
        self,
        sums: &mut Sums,
        exchanges: impl Iterator<Item = Exchange<'a>>,
        passing: [&WeightRow; 2],
    ) -> [u8; PRODUCTS] {
        let weight = |row: &WeightRow, index: usize| i16::from(row[index] as i8);
        for Exchange { added, removed } in exchanges {
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum += weight(added, index) - weight(removed, index);
            }
        }
        let mut sums = *sums;
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum += weight(passing[0], index) + weight(passing[1], index);
        }
        let clipped = |index: usize| sums[index].clamp(0, ROW_ONE as i16) as u16;
        let mut products = [0; PRODUCTS];
        for (index, product) in products.iter_mut().enumerate() {
            let rounded = clipped(index) * clipped(PRODUCTS + index) + ROW_ONE as u16 / 2;
            *product = (rounded / ROW_ONE as u16) as u8;
        }
        products
    }

    #[inline(always)]
    fn hidden_sums(self, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN] {
        let mut sums = [0; HIDDEN];
        for (products, weights) in
            products.as_chunks::<4>().0.iter().zip(weights.as_chunks::<{ 4 * HIDDEN }>().0)
        {
            for (sum, weights) in sums.iter_mut().zip(weights.as_chunks::<4>().0) {
                for (&product, &weight) in products.iter().zip(weights) {
                    *sum += i32::from(i16::from(product) * i16::from(weight as i8));
                }
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::with_best_cpu;

    #[test]
    fn every_kernel_of_this_machine_equals_the_portable_one() {
        with_best_cpu!(|cpu| compare(cpu));
        #[cfg(target_arch = "x86_64")]
        {
            crate::cpu::Avx2::detect().into_iter().for_each(compare);
            crate::cpu::AvxVnni::detect().into_iter().for_each(compare);
        }
    }

    fn compare(kernel: impl Kernel) {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut fast, mut plain) = ([0; _], [0; _]);
        for _ in 0..200 {
            let words = [(); 3].map(|()| random.u64(..) & 0x4101_0101_0101_0141);
            assert_eq!(kernel.replace(&mut fast, words), Portable.replace(&mut plain, words));
            assert_eq!(fast, plain);
        }
        let rows: Vec<WeightRow> =
            (0..50).map(|_| std::array::from_fn(|_| random.u8(..))).collect();
        let mut pair = || [(); 2].map(|()| &rows[random.usize(..rows.len())]);
        for count in (0..9).cycle().take(200) {
            let (mut fast, mut plain) = ([0; WIDTH], [0; WIDTH]);
            for _ in 0..2 {
                let (pairs, passing): (Vec<_>, _) = ((0..count).map(|_| pair()).collect(), pair());
                let exchanges =
                    || pairs.iter().map(|&[added, removed]| Exchange { added, removed });
                let expected = Portable.products(&mut plain, exchanges(), passing);
                assert_eq!(kernel.products(&mut fast, exchanges(), passing), expected);
            }
        }
        let random_cases = (0..200).map(|_| {
            let products = std::array::from_fn(|_| random.u8(..=128));
            (products, std::array::from_fn(|_| random.i8(-127..) as u8))
        });
        let extremes = [127, -127_i8].map(|weight| ([128; PRODUCTS], [weight as u8; _]));
        for (products, weights) in random_cases.chain(extremes) {
            let expected = Portable.hidden_sums(&products, &weights);
            assert_eq!(kernel.hidden_sums(&products, &weights), expected);
        }
    }
}

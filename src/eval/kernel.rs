//! The network's two wide layers, plainly and for AVX2. Compilers vectorise the plain form, but
//! do not find the byte products that make the other, and `neon.rs`, faster.

use super::shape::{HIDDEN, HiddenWeights, PRODUCTS, ROW_ONE, WIDTH, WeightRow};
use crate::cpu::{Cpu, Portable};

pub type Sums = [i16; WIDTH];

/// A row to add, and one to take away.
pub struct Exchange<'a> {
    pub added: &'a WeightRow,
    pub removed: &'a WeightRow,
}

pub trait Kernel: Cpu {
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
        for (sum, weights) in sums.iter_mut().zip(weights.as_chunks::<PRODUCTS>().0) {
            for (&product, &weight) in products.iter().zip(weights) {
                *sum += i32::from(i16::from(product) * i16::from(weight as i8));
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::*;
    use crate::cpu::X86;

    /// The sums fit into so many registers.
    const VECTORS: usize = WIDTH / 16;

    #[inline(always)]
    fn widened(_: impl Cpu, row: &WeightRow, vector: usize) -> __m256i {
        // SAFETY: the first argument proves AVX2.
        unsafe { _mm256_cvtepi8_epi16(cast(row.as_chunks::<16>().0[vector])) }
    }

    #[inline(always)]
    fn product(_: impl Cpu, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: the first argument proves AVX2.
        unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ROW_ONE as i16));
            let left = _mm256_min_epi16(_mm256_max_epi16(left, zero), one);
            let right = _mm256_min_epi16(_mm256_max_epi16(right, zero), one);
            _mm256_mulhrs_epi16(_mm256_slli_epi16::<7>(left), _mm256_add_epi16(right, right))
        }
    }

    impl<const L: usize> Kernel for X86<L> {
        #[inline(always)]
        fn products<'a>(
            self,
            sums: &mut Sums,
            exchanges: impl Iterator<Item = Exchange<'a>>,
            passing: [&WeightRow; 2],
        ) -> [u8; PRODUCTS] {
            let mut held: [__m256i; VECTORS] = cast(*sums);
            // SAFETY: `self` proves AVX2.
            unsafe {
                for Exchange { added, removed } in exchanges {
                    for (vector, sum) in held.iter_mut().enumerate() {
                        *sum = _mm256_add_epi16(*sum, widened(self, added, vector));
                        *sum = _mm256_sub_epi16(*sum, widened(self, removed, vector));
                    }
                }
                *sums = cast(held);
                for (vector, sum) in held.iter_mut().enumerate() {
                    *sum = _mm256_add_epi16(*sum, widened(self, passing[0], vector));
                    *sum = _mm256_add_epi16(*sum, widened(self, passing[1], vector));
                }
                let (left, right) = held.split_at(VECTORS / 2);
                let mut products = [_mm256_setzero_si256(); PRODUCTS / 32];
                for (index, products) in products.iter_mut().enumerate() {
                    let low = product(self, left[2 * index], right[2 * index]);
                    let high = product(self, left[2 * index + 1], right[2 * index + 1]);
                    // Packing interleaves the quarters.
                    *products =
                        _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high));
                }
                cast(products)
            }
        }

        #[inline(always)]
        fn hidden_sums(self, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN] {
            // SAFETY: `self` proves AVX2.
            unsafe {
                let products: [__m256i; PRODUCTS / 32] = cast(*products);
                let mut parts = [[_mm256_setzero_si256(); 8]; HIDDEN / 8];
                for (part, weights) in
                    parts.as_flattened_mut().iter_mut().zip(weights.as_chunks::<PRODUCTS>().0)
                {
                    for (&products, &weights) in products.iter().zip(weights.as_chunks::<32>().0) {
                        let pairs = _mm256_maddubs_epi16(products, cast(weights));
                        *part =
                            _mm256_add_epi32(*part, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                    }
                }
                let mut sums = [_mm256_setzero_si256(); HIDDEN / 8];
                for (sum, [a, b, c, d, e, f, g, h]) in sums.iter_mut().zip(parts) {
                    let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
                    let second =
                        _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
                    let crossed = _mm256_permute2x128_si256::<0x21>(first, second);
                    *sum = _mm256_add_epi32(crossed, _mm256_blend_epi32::<0xf0>(first, second));
                }
                cast(sums)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::with_best_cpu;

    #[test]
    fn the_fast_products_equal_the_portable_ones() {
        let mut random = fastrand::Rng::with_seed(1);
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
                assert_eq!(
                    with_best_cpu!(|cpu| cpu.products(&mut fast, exchanges(), passing)),
                    expected
                );
            }
        }
    }

    #[test]
    fn the_fast_hidden_layer_equals_the_portable_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let random_cases = (0..200).map(|_| {
            let products = std::array::from_fn(|_| random.u8(..=128));
            (products, std::array::from_fn(|_| random.i8(-127..) as u8))
        });
        let extremes = [127, -127_i8].map(|weight| ([128; PRODUCTS], [weight as u8; _]));
        for (products, weights) in random_cases.chain(extremes) {
            let expected = Portable.hidden_sums(&products, &weights);
            assert_eq!(with_best_cpu!(|cpu| cpu.hidden_sums(&products, &weights)), expected);
        }
    }
}

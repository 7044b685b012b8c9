//! The network's two wide layers for AVX2, with or without its VNNI. The test in `kernel.rs` holds
//! them equal to the portable ones.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::features::Values;
use super::kernel::{Exchange, Kernel, Sums};
use super::shape::{HIDDEN, HiddenWeights, PRODUCTS, ROW_ONE, WIDTH, WeightRow};
use crate::cpu::{Cpu, X86};

/// The sums fit into so many registers.
const VECTORS: usize = WIDTH / 16;

impl<const LEVEL: usize> X86<LEVEL> {
    #[inline(always)]
    fn widened(self, row: &WeightRow, vector: usize) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_cvtepi8_epi16(cast(row.as_chunks::<16>().0[vector])) }
    }

    #[inline(always)]
    fn product(self, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ROW_ONE as i16));
            let left = _mm256_min_epi16(_mm256_max_epi16(left, zero), one);
            let right = _mm256_min_epi16(_mm256_max_epi16(right, zero), one);
            _mm256_mulhrs_epi16(_mm256_slli_epi16::<7>(left), _mm256_add_epi16(right, right))
        }
    }

    /// Adds to each of `sums` four of `products` times their `weights`.
    #[inline(always)]
    fn add_fours(self, sums: __m256i, products: __m256i, weights: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2, and at this level VNNI.
        unsafe {
            if LEVEL == crate::cpu::AVX_VNNI {
                return _mm256_dpbusd_avx_epi32(sums, products, weights);
            }
            let pairs = _mm256_maddubs_epi16(products, weights);
            _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }
    }
}

impl<const LEVEL: usize> Kernel for X86<LEVEL> {
    #[inline(always)]
    fn replace(self, values: &mut Values, [a, b, c]: [u64; 3]) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let after = _mm256_setr_epi64x(a as i64, b as i64, c as i64, 0);
            let before = std::mem::replace(values, cast(after));
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(cast(before), after)) as u32
        }
    }

    #[inline(always)]
    fn products<'a>(
        self,
        sums: &mut Sums,
        exchanges: impl Iterator<Item = Exchange<'a>>,
        passing: [&WeightRow; 2],
    ) -> [u8; PRODUCTS] {
        if let Some(cpu) = self.avx512() {
            return super::avx512::products(cpu, sums, exchanges, passing);
        }
        let mut held: [__m256i; VECTORS] = cast(*sums);
        // SAFETY: `self` proves AVX2.
        unsafe {
            for Exchange { added, removed } in exchanges {
                for (vector, sum) in held.iter_mut().enumerate() {
                    *sum = _mm256_add_epi16(*sum, self.widened(added, vector));
                    *sum = _mm256_sub_epi16(*sum, self.widened(removed, vector));
                }
            }
            *sums = cast(held);
            for (vector, sum) in held.iter_mut().enumerate() {
                *sum = _mm256_add_epi16(*sum, self.widened(passing[0], vector));
                *sum = _mm256_add_epi16(*sum, self.widened(passing[1], vector));
            }
            let (left, right) = held.split_at(VECTORS / 2);
            let mut products = [_mm256_setzero_si256(); PRODUCTS / 32];
            for (index, products) in products.iter_mut().enumerate() {
                let low = self.product(left[2 * index], right[2 * index]);
                let high = self.product(left[2 * index + 1], right[2 * index + 1]);
                // Packing interleaves the quarters.
                *products =
                    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high));
            }
            cast(products)
        }
    }

    #[inline(always)]
    fn hidden_sums(self, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN] {
        if let Some(cpu) = self.avx512() {
            return super::avx512::hidden_sums(cpu, products, weights);
        }
        // SAFETY: `self` proves AVX2.
        unsafe {
            // Two sums for each neuron, so that the additions need not wait for each other.
            let mut parts = [[_mm256_setzero_si256(); HIDDEN / 8]; 2];
            let fours: [i32; PRODUCTS / 4] = cast(*products);
            for (index, weights) in weights.as_chunks::<{ 4 * HIDDEN }>().0.iter().enumerate() {
                for (sums, &weights) in parts[index % 2].iter_mut().zip(weights.as_chunks::<32>().0)
                {
                    *sums = self.add_fours(*sums, _mm256_set1_epi32(fours[index]), cast(weights));
                }
            }
            let [[a, b], [c, d]] = parts;
            cast([_mm256_add_epi32(a, c), _mm256_add_epi32(b, d)])
        }
    }
}

//! The network's two wide layers for AVX-512 with VNNI. The test in `kernel.rs` holds them equal to
//! the portable ones.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::kernel::{Exchange, Sums};
use super::shape::{HIDDEN, HiddenWeights, PRODUCTS, ROW_ONE, WIDTH, WeightRow};
use crate::cpu::Avx512;

/// The sums fit into so many registers.
const VECTORS: usize = WIDTH / 32;

#[inline(always)]
fn widened(_: Avx512, row: &WeightRow, vector: usize) -> __m512i {
    // SAFETY: the first argument proves AVX-512.
    unsafe { _mm512_cvtepi8_epi16(cast(row.as_chunks::<32>().0[vector])) }
}

#[inline(always)]
pub fn products<'a>(
    cpu: Avx512,
    sums: &mut Sums,
    exchanges: impl Iterator<Item = Exchange<'a>>,
    passing: [&WeightRow; 2],
) -> [u8; PRODUCTS] {
    let mut held: [__m512i; VECTORS] = cast(*sums);
    // SAFETY: `cpu` proves AVX-512.
    unsafe {
        for Exchange { added, removed } in exchanges {
            for (vector, sum) in held.iter_mut().enumerate() {
                let change =
                    _mm512_sub_epi16(widened(cpu, added, vector), widened(cpu, removed, vector));
                *sum = _mm512_add_epi16(*sum, change);
            }
        }
        *sums = cast(held);
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ROW_ONE as i16));
        for (vector, sum) in held.iter_mut().enumerate() {
            let more = _mm512_add_epi16(
                widened(cpu, passing[0], vector),
                widened(cpu, passing[1], vector),
            );
            *sum = _mm512_min_epi16(_mm512_max_epi16(_mm512_add_epi16(*sum, more), zero), one);
        }
        let [a, b, c, d] = held;
        let low = _mm512_mulhrs_epi16(_mm512_slli_epi16::<7>(a), _mm512_add_epi16(c, c));
        let high = _mm512_mulhrs_epi16(_mm512_slli_epi16::<7>(b), _mm512_add_epi16(d, d));
        // Packing interleaves the eighths.
        let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
        cast(_mm512_permutexvar_epi64(order, _mm512_packus_epi16(low, high)))
    }
}

#[inline(always)]
pub fn hidden_sums(_: Avx512, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN] {
    // SAFETY: the first argument proves AVX-512 with VNNI.
    unsafe {
        // Four sums for each neuron, so that the additions need not wait for each other.
        let mut parts = [_mm512_setzero_si512(); 4];
        for (index, &weights) in weights.as_chunks::<{ 4 * HIDDEN }>().0.iter().enumerate() {
            let four = _mm512_permutexvar_epi32(_mm512_set1_epi32(index as i32), cast(*products));
            parts[index % 4] = _mm512_dpbusd_epi32(parts[index % 4], four, cast(weights));
        }
        let [a, b, c, d] = parts;
        cast(_mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)))
    }
}

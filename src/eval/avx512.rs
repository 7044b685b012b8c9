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
        let mut parts = [_mm512_setzero_si512(); HIDDEN];
        for (part, &weights) in parts.iter_mut().zip(weights.as_chunks::<PRODUCTS>().0) {
            *part = _mm512_dpbusd_epi32(*part, cast(*products), cast(weights));
        }
        // Each step adds neighbouring lanes, and so gets two vectors into one.
        let evens = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        let odds = _mm512_add_epi32(evens, _mm512_set1_epi32(1));
        for vectors in [8, 4, 2, 1] {
            for vector in 0..vectors {
                let (a, b) = (parts[2 * vector], parts[2 * vector + 1]);
                parts[vector] = _mm512_add_epi32(
                    _mm512_permutex2var_epi32(a, evens, b),
                    _mm512_permutex2var_epi32(a, odds, b),
                );
            }
        }
        cast(parts[0])
    }
}

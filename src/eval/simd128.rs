//! The network's two wide layers for WebAssembly's vectors. The browser tests hold the site's
//! bench signature equal to the native one.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::kernel::{Exchange, Kernel, Sums};
use super::shape::{HIDDEN, HiddenWeights, PRODUCTS, ROW_ONE, WIDTH, WeightRow};
use crate::cpu::Simd128;

const LANES: usize = 8;
const VECTORS: usize = WIDTH / LANES;

#[inline(always)]
fn widened(weights: &[u8], vector: usize) -> v128 {
    let bytes = u64::from_le_bytes(weights.as_chunks().0[vector]);
    i16x8_extend_low_i8x16(u64x2(bytes, 0))
}

#[inline(always)]
fn product(left: v128, right: v128) -> v128 {
    let clipped = |sums| i16x8_min(i16x8_max(sums, i16x8_splat(0)), i16x8_splat(ROW_ONE as i16));
    let exact = i16x8_mul(clipped(left), clipped(right));
    u16x8_shr(i16x8_add(exact, i16x8_splat(ROW_ONE as i16 / 2)), ROW_ONE.ilog2())
}

/// The sums of neighbouring lanes.
#[inline(always)]
fn pair_sums(a: v128, b: v128) -> v128 {
    i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b))
}

impl Kernel for Simd128 {
    #[inline(always)]
    fn products<'a>(
        self,
        sums: &mut Sums,
        exchanges: impl Iterator<Item = Exchange<'a>>,
        passing: [&WeightRow; 2],
    ) -> [u8; PRODUCTS] {
        let mut held: [v128; VECTORS] = cast(*sums);
        for Exchange { added, removed } in exchanges {
            for (vector, sum) in held.iter_mut().enumerate() {
                *sum = i16x8_add(*sum, i16x8_sub(widened(added, vector), widened(removed, vector)));
            }
        }
        *sums = cast(held);
        for (vector, sum) in held.iter_mut().enumerate() {
            *sum = i16x8_add(
                *sum,
                i16x8_add(widened(passing[0], vector), widened(passing[1], vector)),
            );
        }
        let mut products = [i16x8_splat(0); PRODUCTS / 16];
        for (index, products) in products.iter_mut().enumerate() {
            let low = product(held[2 * index], held[VECTORS / 2 + 2 * index]);
            let high = product(held[2 * index + 1], held[VECTORS / 2 + 2 * index + 1]);
            *products = u8x16_narrow_i16x8(low, high);
        }
        cast(products)
    }

    #[inline(always)]
    fn hidden_sums(self, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN] {
        // Each neuron has two neighbouring lanes.
        let mut parts = [i32x4_splat(0); HIDDEN / 2];
        for (&four, weights) in
            products.as_chunks().0.iter().zip(weights.as_chunks::<{ 4 * HIDDEN }>().0)
        {
            let four = u16x8_extend_low_u8x16(u32x4_splat(u32::from_le_bytes(four)));
            for (vector, part) in parts.iter_mut().enumerate() {
                *part = i32x4_add(*part, i32x4_dot_i16x8(four, widened(weights, vector)));
            }
        }
        let [a, b, c, d, e, f, g, h] = parts;
        cast([pair_sums(a, b), pair_sums(c, d), pair_sums(e, f), pair_sums(g, h)])
    }
}

//! The network's two wide layers for Arm's NEON. The tests in `kernel.rs` hold them equal to the
//! portable ones.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::kernel::{Exchange, Kernel, Sums};
use super::shape::{HIDDEN, HiddenWeights, PRODUCTS, ROW_ONE, WIDTH, WeightRow};
use crate::cpu::Neon;

/// The sums of 16 weights, which is what one load brings.
type Group = [int16x8_t; 2];

const GROUPS: usize = WIDTH / 16;
const ROW_ONE_BITS: i32 = ROW_ONE.ilog2() as i32;

#[inline(always)]
fn weights(row: &WeightRow, group: usize) -> int8x16_t {
    cast(row.as_chunks::<16>().0[group])
}

#[inline(always)]
fn clipped(_: Neon, [low, high]: Group) -> uint8x16_t {
    // SAFETY: the first argument proves NEON.
    unsafe { vminq_u8(vqmovun_high_s16(vqmovun_s16(low), high), vdupq_n_u8(ROW_ONE as u8)) }
}

impl Kernel for Neon {
    #[inline(always)]
    fn products<'a>(
        self,
        sums: &mut Sums,
        exchanges: impl Iterator<Item = Exchange<'a>>,
        passing: [&WeightRow; 2],
    ) -> [u8; PRODUCTS] {
        let mut held: [Group; GROUPS] = cast(*sums);
        // SAFETY: `self` proves NEON.
        unsafe {
            for Exchange { added, removed } in exchanges {
                for (group, [low, high]) in held.iter_mut().enumerate() {
                    let (added, removed) = (weights(added, group), weights(removed, group));
                    *low = vaddq_s16(*low, vsubl_s8(vget_low_s8(added), vget_low_s8(removed)));
                    *high = vaddq_s16(*high, vsubl_high_s8(added, removed));
                }
            }
            *sums = cast(held);
            for (group, [low, high]) in held.iter_mut().enumerate() {
                let (first, second) = (weights(passing[0], group), weights(passing[1], group));
                *low = vaddq_s16(*low, vaddl_s8(vget_low_s8(first), vget_low_s8(second)));
                *high = vaddq_s16(*high, vaddl_high_s8(first, second));
            }
            let mut products = [vdupq_n_u8(0); GROUPS / 2];
            for (group, products) in products.iter_mut().enumerate() {
                let left = clipped(self, held[group]);
                let right = clipped(self, held[GROUPS / 2 + group]);
                let low = vmull_u8(vget_low_u8(left), vget_low_u8(right));
                let high = vmull_high_u8(left, right);
                *products =
                    vrshrn_high_n_u16::<ROW_ONE_BITS>(vrshrn_n_u16::<ROW_ONE_BITS>(low), high);
            }
            cast(products)
        }
    }

    #[inline(always)]
    fn hidden_sums(self, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN] {
        // SAFETY: `self` proves NEON.
        unsafe {
            // A signed byte holds -128 but not 128, so the products are negated until the end.
            let mut negated: [int8x16_t; PRODUCTS / 16] = cast(*products);
            for products in &mut negated {
                *products = vnegq_s8(*products);
            }
            let fours: [i32; PRODUCTS / 4] = cast(negated);
            // Each neuron has two neighbouring lanes.
            let mut parts = [vdupq_n_s32(0); HIDDEN / 2];
            for (four, weights) in fours.into_iter().zip(weights.as_chunks::<{ 4 * HIDDEN }>().0) {
                let four = vreinterpret_s8_s32(vdup_n_s32(four));
                for (part, &weights) in parts.iter_mut().zip(weights.as_chunks::<8>().0) {
                    *part = vpadalq_s16(*part, vmull_s8(four, cast(weights)));
                }
            }
            let mut sums = [vdupq_n_s32(0); HIDDEN / 4];
            for (sum, &[a, b]) in sums.iter_mut().zip(parts.as_chunks().0) {
                *sum = vnegq_s32(vpaddq_s32(a, b));
            }
            cast(sums)
        }
    }
}

//! The network's two wide layers, plainly and for AVX2. Compilers vectorise the plain form, on Arm
//! with NEON, but do not find the byte products that make the other twice as fast.

use super::network::{HIDDEN, HiddenWeights, PRODUCTS, ROW_ONE, ROW_ZERO, Row, WIDTH};
use crate::cpu::{Cpu, Portable};

/// The sums of rows, in an order that is the kernel's own.
pub type Sums = [i16; WIDTH];

/// Two rows, each to be added with its sign: 1, -1 or 0.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub rows: [&'a Row; 2],
    pub signs: [i8; 2],
}

pub trait Kernel: Cpu {
    /// Adds `changes` to `sums`. Returns the products of those sums with `passing` added too.
    fn products(self, sums: &mut Sums, changes: &[Pair], passing: Pair) -> [u8; PRODUCTS];

    /// Each neuron's weighted sum of `products`, none of which is above 128. No weight is -128.
    fn hidden_sums(self, products: &[u8; PRODUCTS], weights: &HiddenWeights) -> [i32; HIDDEN];
}

impl Kernel for Portable {
    #[inline(always)]
    fn products(self, sums: &mut Sums, changes: &[Pair], passing: Pair) -> [u8; PRODUCTS] {
        let add = |sums: &mut Sums, pair: &Pair| {
            for (row, sign) in pair.rows.into_iter().zip(pair.signs) {
                for (sum, &byte) in sums.iter_mut().zip(row) {
                    *sum =
                        sum.wrapping_add(i16::from(sign).wrapping_mul(i16::from(byte) - ROW_ZERO));
                }
            }
        };
        changes.iter().for_each(|pair| add(sums, pair));
        let mut sums = *sums;
        add(&mut sums, &passing);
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

    use bytemuck::{cast, cast_mut};

    use super::*;
    use crate::cpu::Avx2;

    /// Of each half of the sums, so many vectors of a row are taken at once, and stay in registers.
    const TILE: usize = 2;
    const HALF: usize = PRODUCTS / 32;
    /// For each half and each vector of a row, the sums of its two unpacked parts.
    type Tile = [[[__m256i; 2]; TILE]; 2];

    /// Adds a tile of `pair`, still with the rows' offset from zero.
    #[inline(always)]
    fn add(_: Avx2, tile: &mut Tile, number: usize, pair: &Pair) {
        // SAFETY: the first argument proves AVX2.
        unsafe {
            let signs = _mm256_set1_epi16(cast(pair.signs));
            for (half, sums) in tile.iter_mut().enumerate() {
                for (place, [low, high]) in sums.iter_mut().enumerate() {
                    let chunk = half * HALF + number * TILE + place;
                    let first = cast(pair.rows[0].as_chunks::<32>().0[chunk]);
                    let second = cast(pair.rows[1].as_chunks::<32>().0[chunk]);
                    *low = _mm256_add_epi16(
                        *low,
                        _mm256_maddubs_epi16(_mm256_unpacklo_epi8(first, second), signs),
                    );
                    *high = _mm256_add_epi16(
                        *high,
                        _mm256_maddubs_epi16(_mm256_unpackhi_epi8(first, second), signs),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn product(_: Avx2, left: __m256i, right: __m256i, offset: __m256i) -> __m256i {
        // SAFETY: the first argument proves AVX2.
        unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ROW_ONE as i16));
            let left =
                _mm256_min_epi16(_mm256_max_epi16(_mm256_sub_epi16(left, offset), zero), one);
            let right =
                _mm256_min_epi16(_mm256_max_epi16(_mm256_sub_epi16(right, offset), zero), one);
            _mm256_mulhrs_epi16(_mm256_slli_epi16::<7>(left), _mm256_add_epi16(right, right))
        }
    }

    impl Kernel for Avx2 {
        #[inline(always)]
        fn products(self, sums: &mut Sums, changes: &[Pair], passing: Pair) -> [u8; PRODUCTS] {
            let count = |pair: &Pair| i16::from(pair.signs[0] + pair.signs[1]);
            let added: i16 = changes.iter().map(count).sum();
            let tiles = cast_mut::<_, [[i16; WIDTH * TILE / HALF]; HALF / TILE]>(sums);
            // SAFETY: `self` proves AVX2.
            unsafe {
                let offset = _mm256_set1_epi16(added * ROW_ZERO);
                let passing_offset = _mm256_set1_epi16(count(&passing) * ROW_ZERO);
                let mut products = [[_mm256_setzero_si256(); TILE]; HALF / TILE];
                for (number, (stored, products)) in tiles.iter_mut().zip(&mut products).enumerate()
                {
                    let mut tile: Tile = cast(*stored);
                    for sum in tile.as_flattened_mut().as_flattened_mut() {
                        *sum = _mm256_sub_epi16(*sum, offset);
                    }
                    for pair in changes {
                        add(self, &mut tile, number, pair);
                    }
                    *stored = cast(tile);
                    add(self, &mut tile, number, &passing);
                    for (place, products) in products.iter_mut().enumerate() {
                        let [left, right] = [tile[0][place], tile[1][place]];
                        // Packing undoes the unpacking's change of order.
                        *products = _mm256_packus_epi16(
                            product(self, left[0], right[0], passing_offset),
                            product(self, left[1], right[1], passing_offset),
                        );
                    }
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
        let rows: Vec<Row> = (0..50).map(|_| std::array::from_fn(|_| random.u8(..))).collect();
        let mut pair = || Pair {
            rows: [(); 2].map(|()| &rows[random.usize(..rows.len())]),
            signs: [(); 2].map(|()| random.i8(-1..=1)),
        };
        for count in (0..9).cycle().take(200) {
            let (mut fast, mut plain) = ([0; WIDTH], [0; WIDTH]);
            for _ in 0..2 {
                let (changes, passing): (Vec<_>, _) =
                    ((0..count).map(|_| pair()).collect(), pair());
                let expected = Portable.products(&mut plain, &changes, passing);
                assert_eq!(
                    with_best_cpu!(|cpu| cpu.products(&mut fast, &changes, passing)),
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

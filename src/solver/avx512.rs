//! The steps of [`super::permute`] with bytes as units, which AVX-512 shuffles 64 at a time. Its
//! test holds them equal to the portable ones.

use std::arch::x86_64::*;

use arrayvec::ArrayVec;
use bytemuck::cast;

use super::permute::{LINE_VARIABLES, Lines, Names, WORD_PATTERNS};
use super::plane::{LINE_WORDS, Line};
use crate::cpu::Avx512;

pub const BYTE_VARIABLES: usize = 3;

/// For each variable of a line, the bits in which it is 1. Any other is 0 throughout.
static LINE_PATTERNS: [Line; LINE_VARIABLES + 1] = {
    let (mut patterns, mut entry) = ([[0; _]; _], 0);
    while entry < LINE_VARIABLES * LINE_WORDS {
        let (variable, word) = (entry / LINE_WORDS, entry % LINE_WORDS);
        patterns[variable][word] = match variable.checked_sub(WORD_PATTERNS.len()) {
            None => WORD_PATTERNS[variable],
            Some(high) => (word as u64 >> high & 1).wrapping_neg(),
        };
        entry += 1;
    }
    patterns
};

/// Each byte's own number.
const NUMBERS: [u8; 64] = {
    let (mut numbers, mut byte) = ([0; _], 0);
    while byte < numbers.len() {
        numbers[byte] = byte as u8;
        byte += 1;
    }
    numbers
};

/// The matrix with which an affine step takes each bit of a byte from the place that `places` has
/// for it, in bytes from the most significant.
#[inline(always)]
fn bit_shuffle(_: Avx512, places: u64) -> __m512i {
    // SAFETY: the first argument proves AVX-512.
    unsafe {
        let bits = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
        _mm512_shuffle_epi8(bits, _mm512_set1_epi64(places as i64))
    }
}

/// The places of a byte's bits as they are.
const PLACES: u64 = 0x0001_0203_0405_0607;
const ONES: u64 = u64::from_le_bytes([1; 8]);

#[inline(always)]
pub fn exchange(cpu: Avx512, table: &[Line], slot: usize, far: usize, out: &mut [Line]) {
    let (far_byte, last) = (1_usize << (far - BYTE_VARIABLES), table.len() - 1);
    // SAFETY: `cpu` proves AVX-512 and GFNI.
    unsafe {
        let partners = _mm512_xor_si512(cast(NUMBERS), _mm512_set1_epi8(far_byte as i8));
        let turn = bit_shuffle(cpu, PLACES ^ ONES << slot);
        let [slot, far] = [slot, far.min(LINE_VARIABLES)].map(|it| cast(LINE_PATTERNS[it]));
        let differing = _mm512_xor_si512(slot, far);
        for (number, out) in out.iter_mut().enumerate() {
            let partner = cast(table[(number ^ (far_byte / 64)) & last]);
            let partner = _mm512_permutexvar_epi8(partners, partner);
            let partner = _mm512_gf2p8affine_epi64_epi8::<0>(partner, turn);
            let is_far = _mm512_set1_epi64(-i64::from(number & (far_byte / 64) != 0));
            let (moves, own) = (_mm512_xor_si512(differing, is_far), cast(table[number & last]));
            // The second where the first is set, and else the third.
            *out = cast(_mm512_ternarylogic_epi64::<0xca>(moves, partner, own));
        }
    }
}

#[inline(always)]
pub fn gather(
    cpu: Avx512,
    table: &[Line],
    names: &Names,
    (lines, fixed): (Lines, bool),
    out: &mut [Line],
) {
    let place = |variable: usize| (PLACES >> variable & ONES) << names.of(variable);
    let turn = bit_shuffle(cpu, place(0) | place(1) | place(2));
    // The matrix that gives each byte's number in its line of the table.
    let (mut numbering, mut from_other_lines) = (0, 0_u8);
    for bit in 0..LINE_VARIABLES - BYTE_VARIABLES {
        let name = names.of(BYTE_VARIABLES + bit);
        numbering |= (1_u64 << 56 << bit).unbounded_shr(8 * (name - BYTE_VARIABLES) as u32);
        from_other_lines |= u8::from(name >= LINE_VARIABLES) << bit;
    }
    // How far on each line is, and the bytes that it gives unless a later one does.
    let mut others = ArrayVec::<(usize, u64), 64>::new();
    others.push((0, u64::MAX));
    while from_other_lines != 0 {
        let bit = from_other_lines.trailing_zeros() as usize;
        let stride = 1 << (names.of(BYTE_VARIABLES + bit) - LINE_VARIABLES);
        for known in 0..others.len() {
            others.push((others[known].0 | stride, others[known].1 & WORD_PATTERNS[bit]));
        }
        from_other_lines &= from_other_lines - 1;
    }
    let (last, others) = (table.len() - 1, &others[1..]);
    // SAFETY: `cpu` proves AVX-512 and GFNI.
    unsafe {
        let numbering = _mm512_set1_epi64(numbering as i64);
        let numbers = _mm512_gf2p8affine_epi64_epi8::<0>(cast(NUMBERS), numbering);
        names.for_each_line(
            lines,
            fixed,
            #[inline(always)]
            |number, start| {
                let numbers = _mm512_xor_si512(numbers, _mm512_set1_epi8((start / 8) as i8));
                let line = |further: usize| cast(table[((start / 512) | further) & last]);
                let mut bytes = _mm512_permutexvar_epi8(numbers, line(0));
                for &(further, given) in others {
                    bytes = _mm512_mask_permutexvar_epi8(bytes, given, numbers, line(further));
                }
                out[number] = cast(_mm512_gf2p8affine_epi64_epi8::<0>(bytes, turn));
            },
        );
    }
}

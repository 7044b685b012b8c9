//! Run-time choice of the instruction set, so that one plain build is fast on every machine.
//!
//! Hot code is written once, generic over [`Cpu`] and marked `#[inline(always)]`. [`Cpu::run`]
//! then compiles it again for each instruction set.

/// Proof that an instruction set is available.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `code` in a function of its own that is compiled for this instruction set. Only
    /// what is inlined into `code` gains, so a recursive function calls this on every level.
    fn run<R>(self, code: impl FnOnce() -> R) -> R;

    /// Gathers the bits of `bits` that `mask` selects into the low end.
    #[inline(always)]
    fn extract_bits(self, bits: u64, mut mask: u64) -> u64 {
        let (mut packed, mut position) = (0, 0);
        while mask != 0 {
            packed |= (bits >> mask.trailing_zeros() & 1) << position;
            position += 1;
            mask &= mask - 1;
        }
        packed
    }

    /// Spreads the low bits of `bits` over the places that `mask` selects.
    #[inline(always)]
    fn deposit_bits(self, mut bits: u64, mut mask: u64) -> u64 {
        let mut spread = 0;
        while mask != 0 {
            spread |= (bits & 1) << mask.trailing_zeros();
            bits >>= 1;
            mask &= mask - 1;
        }
        spread
    }

    /// How far the nearest of `numbers` lies below `ceiling`. Those above it wrap round.
    #[inline(always)]
    fn least_gap(self, numbers: &[[u16; 16]], ceiling: u16) -> u16 {
        let mut gaps = [u16::MAX; 16];
        // A compiler that sees where they come from takes the vectors apart.
        for numbers in &std::hint::black_box(numbers)[..numbers.len()] {
            for (gap, &number) in gaps.iter_mut().zip(numbers) {
                *gap = ceiling.wrapping_sub(number).min(*gap);
            }
        }
        gaps.into_iter().fold(u16::MAX, u16::min)
    }
}

/// What every machine of the target has.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_arch = "aarch64", allow(dead_code, reason = "the tests compare with it"))]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }
}

/// x86-64 with AVX2, FMA, BMI2, LZCNT and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// The proof, if this machine has the instructions.
    pub fn detect() -> Option<Self> {
        let available = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        available.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it found each of these features.
        unsafe { with_features(code) }
    }

    #[inline(always)]
    fn extract_bits(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: `detect` found BMI2.
        unsafe { std::arch::x86_64::_pext_u64(bits, mask) }
    }

    #[inline(always)]
    fn deposit_bits(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: `detect` found BMI2.
        unsafe { std::arch::x86_64::_pdep_u64(bits, mask) }
    }

    #[inline(always)]
    fn least_gap(self, numbers: &[[u16; 16]], ceiling: u16) -> u16 {
        use std::arch::x86_64::*;
        // SAFETY: `detect` found AVX2.
        unsafe {
            let (mut gaps, ceiling) = (_mm256_set1_epi16(-1), _mm256_set1_epi16(ceiling as i16));
            for &numbers in numbers {
                gaps = _mm256_min_epu16(gaps, _mm256_sub_epi16(ceiling, bytemuck::cast(numbers)));
            }
            let low = _mm256_castsi256_si128(gaps);
            let least = _mm_minpos_epu16(_mm_min_epu16(low, _mm256_extracti128_si256::<1>(gaps)));
            _mm_cvtsi128_si32(least) as u16
        }
    }
}

/// 64-bit Arm, which always has NEON.
#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy, Debug)]
pub struct Neon;

#[cfg(target_arch = "aarch64")]
impl Cpu for Neon {
    #[inline(never)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }
}

/// WebAssembly that was built with its vectors.
#[cfg(target_feature = "simd128")]
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

#[cfg(target_feature = "simd128")]
impl Cpu for Simd128 {
    #[inline(never)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }
}

/// Starts to fetch `value` into the cache, where the target has a way to ask for that.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Evaluates `$body` with `$cpu` bound to the best [`Cpu`] of this machine.
macro_rules! with_best_cpu {
    (|$cpu:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::cpu::Avx2::detect() {
                break 'chosen $body;
            }
            #[cfg(target_arch = "aarch64")]
            let $cpu = $crate::cpu::Neon;
            #[cfg(target_feature = "simd128")]
            let $cpu = $crate::cpu::Simd128;
            #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
            let $cpu = $crate::cpu::Portable;
            break 'chosen $body;
        }
    };
}
pub(crate) use with_best_cpu;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_gap_is_that_of_the_nearest_number_below() {
        let mut random = fastrand::Rng::with_seed(1);
        for rows in (1..=8).cycle().take(1_000) {
            let numbers = Vec::from_iter((0..rows).map(|_| [(); 16].map(|()| random.u16(..))));
            let ceiling = random.u16(..);
            let least = numbers.as_flattened().iter().map(|&it| ceiling.wrapping_sub(it)).min();
            assert_eq!(Some(Portable.least_gap(&numbers, ceiling)), least);
            assert_eq!(Some(with_best_cpu!(|cpu| cpu.least_gap(&numbers, ceiling))), least);
        }
    }

    #[test]
    fn bit_gathering_equals_the_portable_path() {
        assert_eq!(Portable.extract_bits(0b1001_0110, 0b1111_0010), 0b10011);
        assert_eq!(Portable.deposit_bits(0b10011, 0b1111_0010), 0b1001_0010);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let (bits, mask) = (random.u64(..), random.u64(..));
            let fast =
                with_best_cpu!(|cpu| (cpu.extract_bits(bits, mask), cpu.deposit_bits(bits, mask)));
            assert_eq!(
                fast,
                (Portable.extract_bits(bits, mask), Portable.deposit_bits(bits, mask))
            );
        }
    }
}

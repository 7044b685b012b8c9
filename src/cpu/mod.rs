//! Run-time choice of the instruction set, so that one plain build is fast on every machine.
//!
//! Hot code is written once, generic over [`Cpu`] and marked `#[inline(always)]`. [`Cpu::run`]
//! then compiles it again for each instruction set.

#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "x86_64")]
pub use x86::{AVX_VNNI, Avx2, Avx512, AvxVnni, X86};

/// Proof that an instruction set is available.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `code` in a function of its own that is compiled for this instruction set. Only
    /// what is inlined into `code` gains, so a recursive function calls this on every level.
    fn run<R>(self, code: impl FnOnce() -> R) -> R;

    /// The proof of AVX-512, if this is one.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }

    /// The proof of AVX-VNNI, if this is one of AVX2 and the machine has both.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx_vnni(self) -> Option<AvxVnni> {
        None
    }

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
            if let Some($cpu) = $crate::cpu::Avx512::detect() {
                let result = $body;
                break 'chosen result;
            } else if let Some($cpu) = $crate::cpu::Avx2::detect() {
                let result = $body;
                break 'chosen result;
            }
            #[cfg(target_arch = "aarch64")]
            let $cpu = $crate::cpu::Neon;
            #[cfg(target_feature = "simd128")]
            let $cpu = $crate::cpu::Simd128;
            #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
            let $cpu = $crate::cpu::Portable;
            let result = $body;
            break 'chosen result;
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

//! The instruction sets of x86-64.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::Cpu;

/// Names the best instruction set that may be used, to compare them.
const LIMIT_VARIABLE: &str = "MUEHLE_CPU";

/// Proof of an instruction set, by its place in [`NAMES`].
#[derive(Clone, Copy, Debug)]
pub struct X86<const LEVEL: usize>(());

/// AVX2, with FMA, BMI2, LZCNT and POPCNT.
pub type Avx2 = X86<AVX2>;
/// That, with AVX-VNNI.
pub type AvxVnni = X86<AVX_VNNI>;
/// AVX-512 as Ice Lake and Zen 4 have it.
pub type Avx512 = X86<AVX512>;

const AVX2: usize = 1;
pub const AVX_VNNI: usize = 2;
const AVX512: usize = 3;
const NAMES: [&str; 4] = ["portable", "avx2", "avx-vnni", "avx512"];

/// Defines `$detected`, which looks for the features, and `$run`, which is compiled for them.
macro_rules! features {
    ($detected:ident, $run:ident: $($feature:tt)*) => {
        features!($detected, $run, "avx2" "fma" "bmi1" "bmi2" "lzcnt" "popcnt" $($feature)*);
    };
    ($detected:ident, $run:ident, $($feature:tt)*) => {
        fn $detected() -> bool {
            $(is_x86_feature_detected!($feature))&&*
        }

        $(#[target_feature(enable = $feature)])*
        fn $run<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
    };
}

features!(has_avx2, with_avx2:);
features!(has_avx_vnni, with_avx_vnni: "avxvnni");
features!(has_avx512, with_avx512: "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vbmi"
    "avx512vbmi2" "avx512vnni" "avx512vpopcntdq" "avx512bitalg" "gfni");

impl<const LEVEL: usize> X86<LEVEL> {
    /// The proof, if this machine has the instructions.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        static ALLOWED: LazyLock<[bool; NAMES.len()]> = LazyLock::new(|| {
            let limit = std::env::var(LIMIT_VARIABLE).unwrap_or_default();
            let most = NAMES.iter().position(|name| name.eq_ignore_ascii_case(&limit));
            let found = [true, has_avx2(), has_avx_vnni(), has_avx512()];
            std::array::from_fn(|level| found[level] && most.is_none_or(|most| level <= most))
        });
        ALLOWED[LEVEL].then_some(Self(()))
    }
}

impl<const LEVEL: usize> Cpu for X86<LEVEL> {
    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        // SAFETY: only `detect` makes a proof, and it found each feature of that level.
        unsafe {
            match LEVEL {
                AVX512 => with_avx512(code),
                AVX_VNNI => with_avx_vnni(code),
                _ => with_avx2(code),
            }
        }
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        (LEVEL == AVX512).then_some(X86(()))
    }

    #[inline(always)]
    fn avx_vnni(self) -> Option<AvxVnni> {
        if LEVEL == AVX2 { AvxVnni::detect() } else { None }
    }

    #[inline(always)]
    fn extract_bits(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: every level has BMI2.
        unsafe { _pext_u64(bits, mask) }
    }

    #[inline(always)]
    fn deposit_bits(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: every level has BMI2.
        unsafe { _pdep_u64(bits, mask) }
    }

    #[inline(always)]
    fn least_gap(self, numbers: &[[u16; 16]], ceiling: u16) -> u16 {
        // SAFETY: every level has AVX2.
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

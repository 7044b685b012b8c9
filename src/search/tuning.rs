//! The constants that `muehle tune` may change. Without the `tune` feature they are plain
//! constants.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Each is given with the step by which the tuner varies it.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal;)*) => {
        $(
            $(#[$doc])*
            #[cfg(not(feature = "tune"))]
            pub const $name: Tunable = Tunable($value);
            #[cfg(feature = "tune")]
            pub static $name: Tunable =
                Tunable { name: stringify!($name), step: $step, value: AtomicI32::new($value) };
        )*
        #[cfg(feature = "tune")]
        pub static TUNABLES: &[&Tunable] = &[$(&$name),*];
    };
}

// Margins are in hundredths of a stone, and reductions in hundredths of a ply.
tunables! {
    REVERSE_FUTILITY_MARGIN = 9, 15;
    REVERSE_FUTILITY_MARGIN_PER_DEPTH = 37, 10;
    FUTILITY_MARGIN = -13, 15;
    FUTILITY_MARGIN_PER_DEPTH = 8, 10;
    /// For each stone that the evaluation falls short.
    RAZORING_PER_STONE = 176, 50;
    /// In tenths of a move.
    LATE_MOVES = 38, 15;
    /// In tenths of a move.
    LATE_MOVES_PER_SQUARED_DEPTH = 14, 4;
    REDUCTION = 38, 40;
    /// For each unit of log2(depth) × log2(moves searched).
    REDUCTION_PER_LATENESS = 29, 12;
    PV_RELIEF = 189, 50;
    CAPTURE_RELIEF = 159, 50;
    /// For a move that opens a mill which it could close next.
    THREAT_RELIEF = 92, 40;
    /// Where the opponent threatens a mill, few moves make sense.
    THREATENED_REDUCTION = 14, 40;
    PLACING_REDUCTION = -23, 40;
    HISTORY_BONUS_PER_DEPTH = 62, 20;
}

#[cfg(not(feature = "tune"))]
pub struct Tunable(i32);

#[cfg(not(feature = "tune"))]
impl Tunable {
    #[inline(always)]
    pub const fn get(&self) -> i32 {
        self.0
    }
}

#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub step: i32,
    value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

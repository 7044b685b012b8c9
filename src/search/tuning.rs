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
    REVERSE_FUTILITY_MARGIN = 6, 15;
    REVERSE_FUTILITY_MARGIN_PER_DEPTH = 46, 10;
    FUTILITY_MARGIN = -8, 15;
    FUTILITY_MARGIN_PER_DEPTH = 14, 10;
    /// In tenths of a move.
    LATE_MOVES = 39, 15;
    /// In tenths of a move.
    LATE_MOVES_PER_SQUARED_DEPTH = 11, 4;
    REDUCTION = 49, 40;
    /// For each unit of log2(depth) × log2(moves searched).
    REDUCTION_PER_LATENESS = 26, 12;
    PV_RELIEF = 186, 50;
    CAPTURE_RELIEF = 128, 50;
    /// For a move that opens a mill which it could close next.
    THREAT_RELIEF = 54, 40;
    /// Where the opponent threatens a mill, few moves make sense.
    THREATENED_REDUCTION = 18, 40;
    PLACING_REDUCTION = -28, 40;
    /// What a full history tally is worth beside the evaluation of a move.
    HISTORY_WEIGHT = 29, 20;
    HISTORY_BONUS_PER_DEPTH = 60, 20;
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

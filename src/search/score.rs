//! What a position is worth to the side to move.

use std::ops::{Add, Neg, Sub};

use crate::rules::Wdl;
use crate::tables::Value;

/// An estimate in hundredths of a stone, a win known from tables, or a forced end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    pub const DRAW: Self = Self(0);
    pub(super) const INFINITE: Self = Self(32_000);
    const MATE: i32 = 30_000;
    const LEAST_MATE: i32 = 25_000;
    const TABLE_WIN: i32 = 20_000;
    const LEAST_WIN: i32 = 15_000;

    /// Leaves room for any bias below the proven scores.
    const MOST_ESTIMATE: i32 = 5_000;

    /// An estimate, kept apart from the proven scores.
    #[inline(always)]
    pub fn estimate(centistones: i32) -> Self {
        Self(centistones.clamp(-Self::MOST_ESTIMATE, Self::MOST_ESTIMATE))
    }

    /// The game is won `plies` from the root.
    #[inline(always)]
    pub const fn mate_in(plies: usize) -> Self {
        Self(Self::MATE - plies as i32)
    }

    /// A value from the tables, of a position `ply` plies from the root.
    #[inline(always)]
    pub fn proven(value: Value, ply: usize) -> Self {
        let win = Self::TABLE_WIN - (value.distance() as i32 + ply as i32);
        Self(win * value.wdl() as i32)
    }

    /// Whether this is a proven win.
    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 >= Self::LEAST_WIN
    }

    /// Whether this is a proven loss.
    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.0 <= -Self::LEAST_WIN
    }

    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The result that this score stands for, if it is proven.
    pub(super) fn wdl(self) -> Wdl {
        Wdl::ALL[(1 - self.0.signum()) as usize]
    }

    #[inline(always)]
    pub(super) fn is_mate(self) -> bool {
        self.0.abs() >= Self::LEAST_MATE
    }

    /// How far off the end of the game is, or the mill that a win from tables counts to.
    #[inline(always)]
    pub(super) fn plies_to_decision(self) -> Option<u32> {
        let by_tables = self.is_decisive().then(|| Self::TABLE_WIN.abs_diff(self.0.abs()));
        self.plies_to_mate().or(by_tables)
    }

    /// How far off the end of the game is, for either side, if it is forced.
    #[inline(always)]
    pub(super) fn plies_to_mate(self) -> Option<u32> {
        self.is_mate().then(|| (Self::MATE - self.0.abs()).max(0) as u32)
    }

    /// The same score with its distance counted from `plies` earlier.
    #[inline(always)]
    pub const fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    /// By how much this exceeds `other`, if at all.
    #[inline(always)]
    pub(super) fn above(self, other: Self) -> i32 {
        (self.0 - other.0).max(0)
    }

    /// The score with `bias` added, unless it is a mate.
    #[inline(always)]
    pub(super) fn biased(self, bias: i32) -> Self {
        let most = Self::LEAST_MATE - 1;
        if self.is_mate() { self } else { Self((self.0 + bias).clamp(-most, most)) }
    }

    #[inline(always)]
    pub(super) const fn to_bits(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub(super) const fn from_bits(bits: u16) -> Self {
        Self(bits as i16 as i32)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

/// The scores that a node must tell apart: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    pub fn around(score: Score, margin: i32) -> Self {
        Self {
            alpha: (score - margin).max(Self::FULL.alpha),
            beta: (score + margin).min(Self::FULL.beta),
        }
    }

    /// The window for scores to which `bias` is yet to be added.
    pub fn before_bias(self, bias: i32) -> Self {
        Self { alpha: self.alpha.biased(-bias), beta: self.beta.biased(-bias) }
    }

    /// The window that asks only whether a score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }
}

/// The window as the other side sees it.
impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_win_is_20000_less_its_distance() {
        assert_eq!(Score::proven(Value::win(7), 0), Score(19_993));
        assert_eq!(Score::proven(Value::loss(7), 0).delayed(2), -Score::proven(Value::win(7), 2));
        assert_eq!(Score::proven(Value::DRAW, 3), Score::DRAW);
    }

    #[test]
    fn no_estimate_passes_for_a_proof() {
        assert!(!Score::estimate(i32::MAX).is_decisive());
        assert!(!Score::estimate(i32::MIN).is_decisive());
    }
}

//! The proven value of a position.

use std::cmp::Ordering;
use std::ops::Neg;

use crate::rules::{Move, Wdl};

/// What the side to move gets with best play, and how soon. Better values compare greater: quick
/// wins and slow losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    wdl: Wdl,
    distance: u32,
}

impl Value {
    pub(crate) const DRAW: Self = Self { wdl: Wdl::Draw, distance: 0 };
    /// The longest distance that a [code](Self::code) holds.
    pub(crate) const LONGEST: u32 = u16::MAX as u32 / 2;

    #[inline(always)]
    pub(crate) const fn new(wdl: Wdl, distance: u32) -> Self {
        Self { wdl, distance: if matches!(wdl, Wdl::Draw) { 0 } else { distance } }
    }

    #[inline(always)]
    pub(crate) const fn win(distance: u32) -> Self {
        Self::new(Wdl::Win, distance)
    }

    #[inline(always)]
    pub(crate) const fn loss(distance: u32) -> Self {
        Self::new(Wdl::Loss, distance)
    }

    /// Win, draw or loss.
    #[inline(always)]
    pub const fn wdl(self) -> Wdl {
        self.wdl
    }

    /// The plies to the next mill or the end of the game, which the winner shortens and the loser
    /// draws out. Where sliding is early a placement counts as a mill does, and elsewhere the
    /// placing phase counts the placements left. It is 0 in a draw.
    #[inline(always)]
    pub const fn distance(self) -> u32 {
        self.distance
    }

    /// The same result at another distance.
    pub(crate) const fn at_distance(self, distance: u32) -> Self {
        Self::new(self.wdl, distance)
    }

    /// What remains of a value at count 0 with so many plies left.
    pub(crate) fn within(self, plies_left: u32) -> Self {
        if self.distance > plies_left { Self::DRAW } else { self }
    }

    /// The number that files hold: 0 for a draw, 2d for a win and 2d + 1 for a loss in d.
    #[inline(always)]
    pub(crate) fn code(self) -> u16 {
        2 * self.distance as u16 + u16::from(self.wdl == Wdl::Loss)
    }

    pub(crate) fn from_code(code: u16) -> Self {
        match code {
            0 => Self::DRAW,
            _ if code % 2 == 1 => Self::loss(u32::from(code / 2)),
            _ => Self::win(u32::from(code / 2)),
        }
    }
}

/// The moves that keep the win, draw or loss, if the value of each is known.
pub fn keeping_moves(values: &[(Move, Option<Value>)]) -> Option<Vec<Move>> {
    let results = values.iter().map(|&(mv, value)| Some((mv, value?.wdl)));
    let results: Vec<_> = results.collect::<Option<_>>()?;
    let best = results.iter().map(|&(_, wdl)| wdl).max();
    Some(results.into_iter().filter(|&(_, wdl)| Some(wdl) == best).map(|(mv, _)| mv).collect())
}

/// The same result as the other side sees it.
impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { wdl: -self.wdl, ..self }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let merit = |value: &Self| (value.wdl, -(value.wdl as i64) * i64::from(value.distance));
        merit(self).cmp(&merit(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_wins_and_slow_losses_are_better() {
        let ascending = [Value::loss(0), Value::loss(2), Value::DRAW, Value::win(3), Value::win(1)];
        assert!(ascending.is_sorted());
        assert!(ascending.iter().rev().map(|&value| -value).is_sorted());
        assert_eq!(ascending.map(|value| Value::from_code(value.code())), ascending);
    }

    #[test]
    fn a_mill_on_the_last_ply_is_in_time() {
        assert_eq!(Value::win(3).within(3), Value::win(3));
        assert_eq!(Value::win(3).within(2), Value::DRAW);
        assert_eq!(Value::loss(4).within(3), Value::DRAW);
    }
}

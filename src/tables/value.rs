//! The proven value of a position.

use std::cmp::Ordering;

use crate::rules::Rules;

/// What the side to move gets with best play. Better values compare greater.
///
/// The distance counts the plies to the next mill or the end of the game, which the winner
/// shortens and the loser draws out. While stones are in hand it counts the placements left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u32),
    Draw,
    Loss(u32),
}

impl Value {
    /// `Greater` for a win, `Less` for a loss: the value without its distance.
    pub fn outcome(self) -> Ordering {
        match self {
            Self::Win(_) => Ordering::Greater,
            Self::Draw => Ordering::Equal,
            Self::Loss(_) => Ordering::Less,
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }

    /// The distance; 0 in a draw.
    pub fn distance(self) -> u32 {
        match self {
            Self::Win(distance) | Self::Loss(distance) => distance,
            Self::Draw => 0,
        }
    }

    /// The same outcome at another distance.
    pub fn at_distance(self, distance: u32) -> Self {
        match self {
            Self::Win(_) => Self::Win(distance),
            Self::Draw => Self::Draw,
            Self::Loss(_) => Self::Loss(distance),
        }
    }

    /// The same outcome as the other side sees it.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win(distance) => Self::Loss(distance),
            Self::Draw => Self::Draw,
            Self::Loss(distance) => Self::Win(distance),
        }
    }

    /// What remains of a value at count 0 once `quiet_plies` have gone by.
    pub fn at_count(self, quiet_plies: u32, rules: Rules) -> Self {
        let too_late =
            rules.draws_at(quiet_plies.saturating_add(self.distance()).saturating_sub(1));
        if too_late { Self::Draw } else { self }
    }

    /// The number that files hold: 0 for a draw, 2d for a win and 2d + 1 for a loss in d.
    #[inline(always)]
    pub fn code(self) -> u16 {
        match self {
            Self::Draw => 0,
            Self::Win(distance) => 2 * distance as u16,
            Self::Loss(distance) => 2 * distance as u16 + 1,
        }
    }

    pub fn from_code(code: u16) -> Self {
        match code {
            0 => Self::Draw,
            _ if code % 2 == 1 => Self::Loss(u32::from(code / 2)),
            _ => Self::Win(u32::from(code / 2)),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Win(own), Self::Win(other)) => other.cmp(own),
            (Self::Loss(own), Self::Loss(other)) => own.cmp(other),
            _ => self.outcome().cmp(&other.outcome()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::Value::*;
    use super::*;

    #[test]
    fn quick_wins_and_slow_losses_are_better() {
        let ascending = [Loss(0), Loss(2), Draw, Win(3), Win(1)];
        assert!(ascending.is_sorted());
        assert_eq!(ascending.map(|value| Value::from_code(value.code())), ascending);
    }

    #[test]
    fn a_mill_on_the_last_ply_is_in_time() {
        assert_eq!(Win(3).at_count(17, Rules::HOUSE), Win(3));
        assert_eq!(Win(3).at_count(18, Rules::HOUSE), Draw);
        assert_eq!(Loss(4).at_count(17, Rules::HOUSE), Draw);
        assert_eq!(Win(150).at_count(900, Rules::HOUSE.with_draw_plies(0)), Win(150));
    }
}

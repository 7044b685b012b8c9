//! Playing below full strength, with a person's kind of errors: it looks only a few plies ahead,
//! misjudges, and is drawn to the moves that look natural.

use crate::rules::{Move, Position, Rules};

/// A strength from 0, which moves at random, and 1, a beginner, up to 20, the engine's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

/// What holds a level back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handicap {
    /// The plies that it looks ahead.
    pub depth: u32,
    /// How far it typically misjudges a move, in hundredths of a stone.
    blur: i32,
    /// How much of the natural moves' appeal it feels.
    alertness: f64,
}

/// The depth, the blur and the alertness of levels 0 to 19.
const HANDICAPS: [(u32, i32, f64); Skill::FULL.0 as usize] = [
    (1, 4000, 0.0),
    (1, 1500, 0.25),
    (1, 800, 0.62),
    (1, 380, 0.85),
    (1, 200, 1.0),
    (1, 135, 1.0),
    (1, 101, 1.0),
    (1, 78, 1.0),
    (1, 60, 1.0),
    (1, 46, 1.0),
    (2, 43, 1.0),
    (2, 32, 1.0),
    (3, 31, 1.0),
    (3, 22, 1.0),
    (4, 19, 1.0),
    (5, 18, 1.0),
    (6, 14, 1.0),
    (8, 9, 1.0),
    (10, 6, 1.0),
    (13, 3, 1.0),
];

/// How much a move tempts, in blurs.
const CLOSING_APPEAL: f64 = 3.0;
const BLOCKING_APPEAL: f64 = 1.5;
const THREATENING_APPEAL: f64 = 0.75;

impl Skill {
    /// The weakest level: every legal move is as likely as any other.
    pub const LEAST: Self = Self(0);
    /// The engine's best.
    pub const FULL: Self = Self(20);

    /// The skill nearest to `level`.
    pub fn new(level: u8) -> Self {
        Self(level).min(Self::FULL)
    }

    /// The level's number.
    pub const fn level(self) -> u8 {
        self.0
    }

    pub(super) fn handicap(self) -> Option<Handicap> {
        let &(depth, blur, alertness) = HANDICAPS.get(usize::from(self.0))?;
        Some(Handicap { depth, blur, alertness })
    }
}

impl Handicap {
    /// By how much this level overrates `mv`, given a `chance` between 0 and 1.
    pub fn misjudgement(self, position: &Position, rules: Rules, mv: Move, chance: f64) -> i32 {
        // With Gumbel noise a move is the less likely the worse it is, and none is impossible.
        let noise = -(-chance.ln()).ln();
        (f64::from(self.blur) * (noise + self.alertness * appeal(position, rules, mv))) as i32
    }
}

fn appeal(position: &Position, rules: Rules, mv: Move) -> f64 {
    let threats = position.passed().mill_targets(rules);
    let after = position.after(mv, rules);
    [
        (position.closes_mill(mv, rules.board()), CLOSING_APPEAL),
        (after.mill_targets(rules).len() < threats.len(), BLOCKING_APPEAL),
        (!after.passed().mill_targets(rules).is_empty(), THREATENING_APPEAL),
    ]
    .into_iter()
    .filter_map(|(applies, appeal)| applies.then_some(appeal))
    .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_sees_at_least_as_far_and_more_sharply() {
        assert!(HANDICAPS.is_sorted_by(|weak, strong| weak.0 <= strong.0 && weak.1 > strong.1));
        assert!(Skill::new(0).handicap().is_some());
        assert!(Skill::new(u8::MAX).handicap().is_none());
    }
}

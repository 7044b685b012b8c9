//! What the network sees of a position.

use super::buckets;
use super::lines::LinePatterns;
use super::shape::{SLOTS, VALUES};
use crate::board::{Bitboard, Board, Symmetry};
use crate::rules::{Flying, Outlook, Position, Rules};

/// The value in each of the network's slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// The 20 lines, the draw count, the lead and the stage. A move changes few of them.
    pub values: [[u8; 8]; 3],
    /// For each side, a summary of what it can do. Most moves change these.
    pub stances: [u8; 2],
    /// How the board was turned. Positions that were turned alike differ least.
    pub turn: Symmetry,
}

pub const STANCE_SLOTS: [usize; 2] = [SLOTS - 2, SLOTS - 1];
const MOST_ROOM: u32 = 12;
const MOST_LEAD: i32 = 3;
/// Tells apart the stages within a bucket.
const STAGE_CYCLE: u8 = 12;

/// The draw count is seen as how many of these are at least the plies that are left.
const COUNT_STEPS: [u32; 12] = [60, 35, 24, 18, 16, 14, 12, 10, 8, 6, 4, 2];
/// The nine men's network knows two rule sets with their usual counts. Other rules count as the
/// one whose count is nearer, since that changes far more values than the capture rule does.
const LONGEST_SHORT_COUNT: u32 = 40;
const _: () = assert!(2 * COUNT_STEPS.len() + 1 < VALUES && 2 * MOST_ROOM + 2 < VALUES as u32);

static STEPS_BY_PLIES_LEFT: [u8; COUNT_STEPS[0] as usize + 2] = {
    let mut steps = [0; _];
    let mut left = 0;
    while left < steps.len() {
        let mut step = 0;
        while step < COUNT_STEPS.len() && left <= COUNT_STEPS[step] as usize {
            step += 1;
        }
        steps[left] = step as u8;
        left += 1;
    }
    steps
};

/// Differs between positions whose features differ.
#[derive(Clone, Copy)]
pub struct EvalKey(pub u64);

impl EvalKey {
    const VARIANT_SHIFT: u32 = 28;
    const DIAGONALS_SHIFT: u32 = 29;
    const NO_FLIGHTS_SHIFT: u32 = 30;
    const STEPS_SHIFT: u32 = 60;

    #[inline(always)]
    pub fn of(position: &Position, rules: Rules) -> Self {
        let left = position.plies_left(rules) as usize;
        let steps = STEPS_BY_PLIES_LEFT[left.min(STEPS_BY_PLIES_LEFT.len() - 1)];
        let steps = if position.must_place(rules) { 0 } else { steps };
        // Which of its board's two rule sets it is, wherever that can matter.
        let variant = match rules.board() {
            Board::Plain => rules.count_limit(false) > LONGEST_SHORT_COUNT,
            Board::Diagonal => position.can_fill_board() && !rules.draws_full_board(),
        };
        Self(
            position.stones_and_hands()
                | u64::from(variant) << Self::VARIANT_SHIFT
                | u64::from(rules.has_diagonals()) << Self::DIAGONALS_SHIFT
                | u64::from(rules.flying() == Flying::No) << Self::NO_FLIGHTS_SHIFT
                | u64::from(steps) << Self::STEPS_SHIFT,
        )
    }

    #[inline(always)]
    pub fn board(self) -> Board {
        if self.0 >> Self::DIAGONALS_SHIFT & 1 == 0 { Board::Plain } else { Board::Diagonal }
    }

    /// The stage of the `position` that this is the key of.
    #[inline(always)]
    pub fn stage(self, position: &Position) -> u8 {
        buckets::stage(position, self.0 >> Self::NO_FLIGHTS_SHIFT & 1 == 0)
    }

    /// The features of the `position` that this is the key of.
    #[inline(always)]
    pub fn features(self, position: &Position, outlook: &Outlook) -> Inputs {
        let LinePatterns { across, along: [inner, middle, outer], turn } =
            LinePatterns::of(position, self.board());
        let count = 2 * (self.0 >> Self::STEPS_SHIFT) + (self.0 >> Self::VARIANT_SHIFT & 1);
        let lead = (position.lead().clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD + 1) as u64;
        let stage = u64::from(self.stage(position) % STAGE_CYCLE + 1);
        let context = count | lead << 16 | stage << 32;
        let Outlook { room, mill_targets, .. } = outlook;
        Inputs {
            values: [across, inner | middle << 8, outer | context << 8].map(u64::to_le_bytes),
            stances: [
                stance(room.mover(), mill_targets.mover()),
                stance(room.waiter(), mill_targets.waiter()),
            ],
            turn,
        }
    }
}

#[cfg(any(test, feature = "train"))]
#[inline(always)]
pub fn features(position: &Position, rules: Rules) -> Inputs {
    EvalKey::of(position, rules).features(position, &position.outlook(rules))
}

/// How many free points a side's stones touch, and whether it can close a mill.
#[inline(always)]
fn stance(room: Bitboard, mill_targets: Bitboard) -> u8 {
    1 + 2 * room.len().min(MOST_ROOM) as u8 + u8::from(!mill_targets.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_and_the_rules_are_seen() {
        let position: Position = "w../.b./..b/.w..b./.../b.w/... w 0 0 0".parse().unwrap();
        let seen = |count, rules| features(&position.with_quiet_plies(count), rules);
        assert_ne!(seen(0, Rules::HOUSE), seen(10, Rules::HOUSE));
        assert_ne!(seen(10, Rules::HOUSE), seen(90, Rules::STANDARD));
        assert_ne!(seen(0, Rules::TWELVE), seen(90, Rules::TWELVE));
        assert_eq!(seen(0, Rules::STANDARD), seen(500, Rules::STANDARD.with_draw_plies(0)));
    }
}

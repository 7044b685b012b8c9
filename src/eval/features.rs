//! What the network sees of a position.

use super::lines::LinePatterns;
use super::shape::{SLOTS, VALUES};
use crate::board::{Bitboard, Symmetry};
use crate::rules::{MOST_STONES, Outlook, Position, Rules};

/// The value in each of the network's slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// A byte each for the 20 lines, the draw count, the lead, the stage, and a switch or what it
    /// brings. A move changes few of them.
    pub values: [u64; 3],
    /// For each side, a summary of what it can do. Most moves change these.
    pub stances: [u8; 2],
    /// How the board was turned. Positions that were turned alike differ least.
    pub turn: Symmetry,
}

/// [`Inputs::values`], filled up to a vector.
pub type Values = [u8; 32];

#[cfg(feature = "train")]
pub const SWITCH_SLOT: usize = SLOTS - 3;
pub const STANCE_SLOTS: [usize; 2] = [SLOTS - 2, SLOTS - 1];
const MOST_ROOM: u32 = 12;
const MOST_LEAD: i32 = 3;
/// Tells apart the stages within a bucket.
const STAGE_CYCLE: u8 = 12;

/// The draw count is seen as how many of these are at least the plies that are left.
const COUNT_STEPS: [u32; 12] = [60, 35, 24, 18, 16, 14, 12, 10, 8, 6, 4, 2];
/// The nine men's network has seen `house` only with so few plies left. Other rules count as the
/// preset whose count is nearer, since that changes far more values than the capture rule does.
const LONGEST_SHORT_COUNT: u32 = 24;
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

/// Under one set of rules, it differs between positions whose features differ.
#[derive(Clone, Copy)]
pub struct EvalKey(pub u64);

impl EvalKey {
    const STEPS_SHIFT: u32 = 60;

    #[inline(always)]
    pub fn of(position: &Position, rules: Rules) -> Self {
        let left = position.plies_left(rules) as usize;
        let steps = STEPS_BY_PLIES_LEFT[left.min(STEPS_BY_PLIES_LEFT.len() - 1)];
        let steps = if position.must_place(rules) { 0 } else { steps };
        Self(position.stones_and_hands() | u64::from(steps) << Self::STEPS_SHIFT)
    }

    /// The features of the `position` that this is the key of, at its `stage`.
    #[inline(always)]
    pub fn features(
        self,
        position: &Position,
        rules: Rules,
        stage: u8,
        outlook: &Outlook,
    ) -> Inputs {
        let LinePatterns { across, along: [inner, middle, outer], turn } =
            LinePatterns::of(position, rules.board());
        let (variant, switch) = if rules.has_diagonals() {
            (position.can_fill_board() && !rules.draws_full_board(), u8::from(rules.bans_return()))
        } else {
            let hands = 1 + MOST_STONES + position.mover_hand() - position.waiter_hand();
            let has_hands = rules.slides_early() && !position.hands_are_empty();
            (rules.count_limit(false) > LONGEST_SHORT_COUNT, if has_hands { hands } else { 0 })
        };
        let count = 2 * (self.0 >> Self::STEPS_SHIFT) + u64::from(variant);
        let lead = (position.lead().clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD + 1) as u64;
        let stage = u64::from(stage % STAGE_CYCLE + 1);
        let context = count | lead << 16 | stage << 32 | u64::from(switch) << 48;
        let Outlook { room, mill_targets, .. } = outlook;
        Inputs {
            values: [across, inner | middle << 8, outer | context << 8],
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
    let stage = super::network::stage(position, rules);
    EvalKey::of(position, rules).features(position, rules, stage, &position.outlook(rules))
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
        assert_ne!(seen(0, Rules::TWELVE_DRAW), seen(0, Rules::MORABARABA));
        assert_eq!(seen(0, Rules::STANDARD), seen(500, Rules::STANDARD.with_draw_plies(0)));
    }
}

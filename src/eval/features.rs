//! What the network sees of a position.

use crate::board::{Bitboard, Point};
use crate::rules::{Outlook, Position, Rules};

/// A position's active inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    /// One bit for each of the first inputs. A move changes few of them.
    pub set: u128,
    /// One of the further inputs for each side, which sums up what it can do.
    pub stances: [usize; 2],
}

pub const SET_INPUTS: usize = u128::BITS as usize;
const MOST_ROOM: usize = 11;
const STANCES: usize = 2 * (MOST_ROOM + 1);
pub const INPUTS: usize = SET_INPUTS + 2 * STANCES;

/// The first input of each group. Before them come four planes of the board's points.
const COUNT: usize = 4 * Point::COUNT;
const PLY: usize = COUNT + COUNT_STEPS.len();
const LEAD: usize = PLY + PLY_CYCLE as usize;
const LONG_COUNT: usize = LEAD + 2 * MOST_LEAD as usize + 1;
const ALWAYS: usize = LONG_COUNT + 1;
const _: () = assert!(ALWAYS < SET_INPUTS);

/// Each has an input that is set when at most so many plies are left before the count draws.
const COUNT_STEPS: [u32; 14] = [75, 50, 35, 24, 18, 16, 14, 12, 10, 8, 6, 4, 2, 1];
/// Tells apart the placing plies within a bucket, but for the start.
const PLY_CYCLE: u8 = 6;
const MOST_LEAD: i32 = 3;
/// The network knows the two usual sets of rules. Others count as the one whose draw count is
/// nearer, since that changes far more values than the capture rule does.
const LONGEST_SHORT_COUNT: u32 = 40;

/// For each number of plies left, how many inputs of the count group are set.
static COUNT_INPUTS: [u8; COUNT_STEPS[0] as usize + 2] = {
    let mut inputs = [0; _];
    let mut left = 0;
    while left < inputs.len() {
        let mut step = 0;
        while step < COUNT_STEPS.len() && left <= COUNT_STEPS[step] as usize {
            step += 1;
        }
        inputs[left] = step as u8;
        left += 1;
    }
    inputs
};

/// Differs between positions whose features differ.
#[derive(Clone, Copy)]
pub struct Key(pub u64);

impl Key {
    const STEPS_SHIFT: u32 = 60;
    const LONG_COUNT_SHIFT: u32 = 28;
    const DIAGONALS_SHIFT: u32 = 29;

    #[inline(always)]
    pub fn of(position: &Position, rules: Rules) -> Self {
        let count = u64::from(count_steps(position, rules)) << Self::STEPS_SHIFT;
        let long_count = u64::from(has_long_count(rules)) << Self::LONG_COUNT_SHIFT;
        let diagonals = u64::from(rules.set().has_diagonals()) << Self::DIAGONALS_SHIFT;
        Self(position.stones_and_hands() | count | long_count | diagonals)
    }

    #[inline(always)]
    pub fn is_nine_men(self) -> bool {
        self.0 >> Self::DIAGONALS_SHIFT & 1 == 0
    }

    /// The features of the `position` that this is the key of.
    #[inline(always)]
    pub fn features(self, position: &Position, outlook: &Outlook) -> Features {
        let Outlook { room, open_mills, mill_targets } = outlook;
        let plane = |index, points: Bitboard| u128::from(points.bits()) << (index * Point::COUNT);
        let context = ((1 << (self.0 >> Self::STEPS_SHIFT)) - 1)
            | 1 << (PLY - COUNT) << (unplaced(position) % PLY_CYCLE)
            | 1 << (LEAD - COUNT) << (lead(position).clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD)
            | ((self.0 >> Self::LONG_COUNT_SHIFT) as u32 & 1) << (LONG_COUNT - COUNT)
            | 1 << (ALWAYS - COUNT);
        let set = plane(0, position.mover())
            | plane(1, position.waiter())
            | plane(2, open_mills.mover())
            | plane(3, open_mills.waiter())
            | u128::from(context) << COUNT;
        let stances = [
            SET_INPUTS + stance(room.mover(), mill_targets.mover()),
            SET_INPUTS + STANCES + stance(room.waiter(), mill_targets.waiter()),
        ];
        Features { set, stances }
    }
}

#[cfg(any(test, feature = "train"))]
#[inline(always)]
pub fn features(position: &Position, rules: Rules) -> Features {
    Key::of(position, rules).features(position, &position.outlook(rules.board()))
}

#[inline(always)]
fn count_steps(position: &Position, rules: Rules) -> u32 {
    let left = (rules.plies_left(position.quiet_plies()) as usize).min(COUNT_INPUTS.len() - 1);
    if unplaced(position) == 0 { COUNT_INPUTS[left].into() } else { 0 }
}

#[inline(always)]
fn has_long_count(rules: Rules) -> bool {
    rules.plies_left(0) > LONGEST_SHORT_COUNT
}

/// How many free points a side's stones touch, and whether it can close a mill.
#[inline(always)]
fn stance(room: Bitboard, mill_targets: Bitboard) -> usize {
    2 * (room.len() as usize).min(MOST_ROOM) + usize::from(!mill_targets.is_empty())
}

/// The game is cut into this many parts, each with weights of its own.
pub const BUCKETS: usize = 30;

/// By the stones in both hands, less one.
const PLACING_BUCKETS: [u8; 18] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 10, 10, 10, 10, 10, 10];
/// By the mover's stones and the waiter's, from three to nine.
const MOVING_BUCKETS: [[u8; 7]; 7] = [
    [11, 12, 12, 12, 13, 13, 13],
    [14, 16, 16, 17, 17, 17, 17],
    [14, 16, 16, 18, 18, 17, 17],
    [14, 19, 20, 21, 22, 23, 23],
    [15, 19, 20, 24, 25, 26, 23],
    [15, 19, 19, 27, 28, 29, 26],
    [15, 19, 19, 27, 27, 28, 29],
];

/// The bucket of a position in which both sides have three stones or more.
#[inline(always)]
pub fn bucket(position: &Position) -> usize {
    let row = |stones: Bitboard| (stones.len() as usize - 3).min(MOVING_BUCKETS.len() - 1);
    usize::from(match unplaced(position) {
        0 => MOVING_BUCKETS[row(position.mover())][row(position.waiter())],
        unplaced => PLACING_BUCKETS[usize::from(unplaced).min(PLACING_BUCKETS.len()) - 1],
    })
}

/// How many stones the mover is ahead.
#[inline(always)]
pub fn lead(position: &Position) -> i32 {
    position.mover_total() as i32 - position.waiter_total() as i32
}

#[inline(always)]
fn unplaced(position: &Position) -> u8 {
    position.mover_hand() + position.waiter_hand()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bucket_is_used() {
        let mut used = [PLACING_BUCKETS.as_slice(), MOVING_BUCKETS.as_flattened()].concat();
        used.sort_unstable();
        used.dedup();
        assert!(used.into_iter().eq(0..BUCKETS as u8));
    }

    #[test]
    fn the_count_and_the_rules_are_seen() {
        let position: Position = "w../.b./..b/.w..b./.../b.w/... w 0 0 0".parse().unwrap();
        let seen = |count, rules| features(&position.with_quiet_plies(count), rules);
        assert_ne!(seen(0, Rules::HOUSE), seen(10, Rules::HOUSE));
        assert_ne!(seen(10, Rules::HOUSE), seen(90, Rules::STANDARD));
        assert_eq!(seen(0, Rules::STANDARD), seen(500, Rules::STANDARD.with_draw_plies(0)));
    }
}

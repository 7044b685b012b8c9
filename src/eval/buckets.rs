//! A game is cut into parts, and each has weights of its own: a bucket.

use crate::board::{Bitboard, Board, Point};
use crate::rules::{FLYING_STONES, MOST_STONES, Position};

const MOVER_FLIES: u8 = 0;
const WAITER_FLIES: u8 = 1;
const FEWEST_SLIDING: u8 = 8;
/// Below this stage, any other is the number of stones that slide. Above it, each stone in hand
/// adds one.
const PLACED: u8 = Point::COUNT as u8;
const STAGES: usize = (PLACED + 2 * MOST_STONES + 1) as usize;

/// The first stage of each bucket. They are finest where the game is hardest to judge.
const NINE: &[u8] =
    &[MOVER_FLIES, WAITER_FLIES, 8, 11, 13, 14, 15, 16, 17, 25, 26, 27, 28, 29, 30, 32];
const TWELVE: &[u8] = &[MOVER_FLIES, 8, 13, 16, 19, 25, 27, 29, 31, 33, 35, 38];

static BUCKETS: [[u8; STAGES]; 2] = [by_stage(NINE), by_stage(TWELVE)];

const fn by_stage(firsts: &[u8]) -> [u8; STAGES] {
    let (mut buckets, mut stage) = ([0; STAGES], 1);
    while stage < STAGES {
        let next = buckets[stage - 1] as usize + 1;
        let begins = next < firsts.len() && firsts[next] as usize == stage;
        buckets[stage] = buckets[stage - 1] + begins as u8;
        stage += 1;
    }
    buckets
}

/// How many buckets the game on `board` has.
#[cfg(any(test, feature = "train", target_family = "wasm"))]
pub const fn count(board: Board) -> usize {
    if board.has_diagonals() { TWELVE } else { NINE }.len()
}

#[inline(always)]
pub fn of(stage: u8, board: Board) -> usize {
    BUCKETS[usize::from(board.has_diagonals())][usize::from(stage)].into()
}

/// How far the game has come. Where no side may fly, three stones are judged as four are.
#[inline(always)]
pub fn stage(position: &Position, has_flights: bool) -> u8 {
    let flies = |stones: Bitboard| has_flights && stones.len() == u32::from(FLYING_STONES);
    if !position.hands_are_empty() {
        PLACED + position.mover_hand() + position.waiter_hand()
    } else if flies(position.mover()) {
        MOVER_FLIES
    } else if flies(position.waiter()) {
        WAITER_FLIES
    } else {
        (position.both_sides().count_ones() as u8).max(FEWEST_SLIDING)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rules::Rules;
    use crate::rules::testing::random_setup_under;

    #[test]
    fn every_bucket_has_its_weights() {
        for board in [Board::Plain, Board::Diagonal] {
            assert_eq!(crate::eval::network::embedded(board).len(), count(board));
        }
    }

    #[test]
    fn every_bucket_is_used() {
        let mut random = fastrand::Rng::with_seed(1);
        for rules in [Rules::HOUSE, Rules::TWELVE] {
            let setups = (0..5_000).map(|_| random_setup_under(rules, &mut random));
            let used: BTreeSet<_> =
                setups.map(|position| of(stage(&position, true), rules.board())).collect();
            assert!(used.into_iter().eq(0..count(rules.board())));
        }
    }
}

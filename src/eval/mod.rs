//! The static evaluation.

use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{Position, Rules};

const STONE: i32 = 100;
const MOBILITY: i32 = 12;
const OPEN_MILL: i32 = 14;

/// Judges positions without looking ahead.
#[derive(Default)]
pub struct Evaluator;

impl Evaluator {
    /// The worth of a live `position` for the side to move, in hundredths of a stone.
    #[inline(always)]
    pub fn evaluate(&mut self, _cpu: impl Cpu, position: &Position, _rules: Rules) -> i32 {
        let free = position.free();
        let side = |stones: Bitboard, total: u32| {
            STONE * total as i32
                + MOBILITY * (stones.neighbours() & free).len() as i32
                + OPEN_MILL * (stones.completing_mills() & free).len() as i32
        };
        side(position.mover(), position.mover_total())
            - side(position.waiter(), position.waiter_total())
    }
}

//! A position with its proven value, and what the network should say of it.

use crate::board::{Bitboard, Symmetry};
use crate::eval::{EVEN_CHANCE, win_chance};
use crate::rules::{Position, Rules, Wdl};
use crate::tables::Value;

/// How hard the output is pulled toward [`Example::guide`], per hundredth of a stone away.
const GUIDE_WEIGHT: f32 = 0.0004;
/// The guide's terms, in hundredths of a stone.
const STONE: i32 = 70;
const MOBILITY: i32 = 7;
const MOST_PRESSURE: i32 = 100;
const WIN_MARGIN: i32 = 150;
const PER_STONE_TAKEN: i32 = 15;
const PER_PLY_TO_GO: i32 = 3;
const MOST_PLIES_TO_GO: u32 = 30;

#[derive(Clone, Copy)]
pub struct Example {
    pub position: Position,
    pub set: Rules,
    pub value: Value,
}

impl Example {
    /// A sample at count 0 under a random symmetry and, unless it must place, at a random count.
    #[inline(always)]
    pub fn varied(&self, random: &mut fastrand::Rng) -> Self {
        let limit = self.position.plies_left(self.set);
        let span = if self.position.must_place(self.set) { 1 } else { limit };
        // Low counts are the usual ones, and those at which there is something to learn.
        let count = random.u32(..span).min(random.u32(..span));
        let position = self.position.transformed(Symmetry::from_index(random.usize(..)));
        Self {
            position: position.with_quiet_plies(count),
            value: self.value.within(limit - count),
            ..*self
        }
    }

    /// The loss's slope at an output of `centistones`. It is the cross-entropy of "won" and of
    /// "lost", with a weak pull toward the guide.
    #[inline(always)]
    pub fn slope(&self, centistones: f32) -> f32 {
        let is = |wdl| f32::from(self.value.wdl() == wdl);
        (win_chance(centistones) - is(Wdl::Win)) - (win_chance(-centistones) - is(Wdl::Loss))
            + GUIDE_WEIGHT * (centistones - self.guide() as f32)
    }

    /// Whether an evaluation of `centistones` names the right one of win, draw and loss.
    pub fn is_judged_right(&self, centistones: i32) -> bool {
        (centistones / EVEN_CHANCE).signum() == self.value.wdl() as i32
    }

    /// Ranks positions of equal value, so that the engine presses in a draw and advances in a win.
    #[inline(always)]
    fn guide(&self) -> i32 {
        let position = &self.position;
        let stones = STONE * position.lead();
        let won = |stones: i32, losers_stones: u32, distance: u32| {
            EVEN_CHANCE
                + WIN_MARGIN
                + stones.max(0)
                + PER_STONE_TAKEN * (i32::from(self.set.stones()) - losers_stones as i32)
                - PER_PLY_TO_GO * distance.min(MOST_PLIES_TO_GO) as i32
        };
        let distance = self.value.distance();
        match self.value.wdl() {
            Wdl::Win => won(stones, position.waiter_total(), distance),
            Wdl::Loss => -won(-stones, position.mover_total(), distance),
            Wdl::Draw => {
                let room = |stones: Bitboard| {
                    (stones.neighbours(self.set.board()) & position.free()).len() as i32
                };
                let mobility = MOBILITY * (room(position.mover()) - room(position.waiter()));
                (stones + mobility).clamp(-MOST_PRESSURE, MOST_PRESSURE)
            }
        }
    }
}

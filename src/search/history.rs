//! Which moves have refuted others before.

use super::Depth;
use super::fan::{self, FANS, LANES};
use super::tuning::HISTORY_BONUS_PER_DEPTH;
use crate::rules::{Move, Position, Rules};

/// Room for any index from [`Move::point_indices`].
const POINTS: usize = 32;
/// No tally leaves the range of plus and minus this.
pub const LIMIT: i32 = 4096;
const MAX_BONUS: i32 = 768;

type ByLane = [[i16; LANES]; FANS];

/// Tallies for each side.
#[repr(C, align(64))]
pub struct History {
    steps: [ByLane; 2],
    /// By the destination of the move before.
    replies: [[ByLane; POINTS]; 2],
    /// By destination and capture.
    mills: [[[i16; POINTS]; POINTS]; 2],
}

impl Default for History {
    fn default() -> Self {
        const EMPTY: ByLane = [[0; _]; _];
        Self { steps: [EMPTY; 2], replies: [[EMPTY; POINTS]; 2], mills: [[[0; _]; _]; 2] }
    }
}

impl History {
    /// The promise of each move in the fan `number`, in reply to a move to the point `last_to`.
    #[inline(always)]
    pub fn of_fan(&self, position: &Position, last_to: usize, number: usize) -> [i16; LANES] {
        let side = position.side_to_move() as usize;
        let mut promises = self.steps[side][number];
        for (promise, reply) in
            promises.iter_mut().zip(self.replies[side][last_to % POINTS][number])
        {
            *promise += reply;
        }
        promises
    }

    #[inline(always)]
    pub fn of_mill(&self, position: &Position, mv: Move) -> i32 {
        let (side, [_, to, capture]) = (position.side_to_move() as usize, mv.point_indices());
        self.mills[side][to][capture].into()
    }

    /// Rewards `best`, which refuted the move before, at the cost of those `tried` in vain.
    #[inline(always)]
    pub fn reward(
        &mut self,
        position: &Position,
        rules: Rules,
        last_to: usize,
        best: Move,
        tried: impl Iterator<Item = Move>,
        depth: Depth,
    ) {
        let bonus = (HISTORY_BONUS_PER_DEPTH.get() * depth).clamp(0, MAX_BONUS);
        self.tally(position, rules, last_to, best, bonus);
        for mv in tried {
            self.tally(position, rules, last_to, mv, -bonus);
        }
    }

    #[inline(always)]
    fn tally(&mut self, position: &Position, rules: Rules, last_to: usize, mv: Move, bonus: i32) {
        let (side, [_, to, capture]) = (position.side_to_move() as usize, mv.point_indices());
        let add = |tally: &mut i16| {
            *tally += (bonus - i32::from(*tally) * bonus.abs() / LIMIT) as i16;
        };
        if mv.capture().is_some() {
            add(&mut self.mills[side][to][capture]);
        } else {
            let [fan, lane] = fan::lane_of(position, rules, mv);
            add(&mut self.steps[side][fan][lane]);
            add(&mut self.replies[side][last_to % POINTS][fan][lane]);
        }
    }
}

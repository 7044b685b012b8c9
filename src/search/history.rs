//! Which moves have refuted others before.

use super::Depth;
use crate::rules::{Move, Position};

/// Room for any index from [`Move::point_indices`].
const POINTS: usize = 32;
/// No tally leaves the range of plus and minus this.
const LIMIT: i32 = 4096;
const BONUS_PER_DEPTH: i32 = 64;
const MAX_BONUS: i32 = 768;

type ByTwoPoints = [[i16; POINTS]; POINTS];

/// Tallies for each side.
pub struct History {
    /// By origin and destination.
    steps: [ByTwoPoints; 2],
    /// By the destination of the move before, then as `steps`.
    replies: [[ByTwoPoints; POINTS]; 2],
    /// By destination and capture.
    mills: [ByTwoPoints; 2],
}

impl Default for History {
    fn default() -> Self {
        const EMPTY: ByTwoPoints = [[0; POINTS]; POINTS];
        Self { steps: [EMPTY; 2], replies: [[EMPTY; POINTS]; 2], mills: [EMPTY; 2] }
    }
}

impl History {
    /// The promise of a move without a mill, in reply to a move to the point `last_to`.
    #[inline(always)]
    pub fn of_quiet(&self, position: &Position, last_to: usize, mv: Move) -> i32 {
        let (side, [from, to, _]) = (position.side_to_move() as usize, mv.point_indices());
        i32::from(self.steps[side][from][to])
            + i32::from(self.replies[side][last_to % POINTS][from][to])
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
        last_to: usize,
        best: Move,
        tried: impl Iterator<Item = Move>,
        depth: Depth,
    ) {
        let bonus = (BONUS_PER_DEPTH * depth).min(MAX_BONUS);
        self.tally(position, last_to, best, bonus);
        for mv in tried {
            self.tally(position, last_to, mv, -bonus);
        }
    }

    #[inline(always)]
    fn tally(&mut self, position: &Position, last_to: usize, mv: Move, bonus: i32) {
        let (side, [from, to, capture]) = (position.side_to_move() as usize, mv.point_indices());
        let add = |tally: &mut i16| {
            *tally += (bonus - i32::from(*tally) * bonus.abs() / LIMIT) as i16;
        };
        if mv.capture().is_some() {
            add(&mut self.mills[side][to][capture]);
        } else {
            add(&mut self.steps[side][from][to]);
            add(&mut self.replies[side][last_to % POINTS][from][to]);
        }
    }
}

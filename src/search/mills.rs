//! The order of the moves that close a mill.

use arrayvec::ArrayVec;

use super::Depth;
use super::history::History;
use crate::rules::{MAX_MOVES, Move, Position, RuleSet};

const MIN_CAREFUL_PICKS: u32 = 2;
/// For leaving the opponent no mill to close.
const PREVENTS_MILL: i32 = 8192;
/// For taking a stone next to one's own, which makes room.
const MAKES_ROOM: i32 = 512;

pub struct Mills {
    /// How many more moves are worth a pass over the list. The rest come in any order.
    careful_picks: u32,
    /// Each move below its promise, so that the best is the greatest.
    moves: ArrayVec<i32, MAX_MOVES>,
}

impl Mills {
    /// An empty list for a node of `depth`.
    #[inline(always)]
    pub fn new(depth: Depth) -> Self {
        Self { careful_picks: MIN_CAREFUL_PICKS + depth as u32, moves: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn list(&mut self, position: &Position, set: RuleSet, history: &History) {
        position.for_each_mill_move(
            set,
            #[inline(always)]
            |mv| {
                let [_, _, capture] = mv.point_sets();
                let is_safe = position.after_known(mv, true).mill_targets(set.board()).is_empty();
                let promise = history.of_mill(position, mv)
                    + PREVENTS_MILL * i32::from(is_safe)
                    + MAKES_ROOM
                        * (capture.neighbours(set.board()) & position.mover()).len() as i32;
                self.moves.push(promise << u16::BITS | i32::from(mv.to_bits()));
            },
        );
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Move> {
        let mut best = self.moves.pop()?;
        if self.careful_picks == 0 {
            return Move::from_bits(best as u16);
        }
        self.careful_picks -= 1;
        // One pass of exchanges carries the greatest out, with no branch to mispredict.
        for other in &mut self.moves {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Move::from_bits(best as u16)
    }
}

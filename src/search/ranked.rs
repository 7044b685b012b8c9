//! A list of moves that hands out the most promising first.

use arrayvec::ArrayVec;

use crate::rules::Move;

/// Twelve opposing stones leave twelve points, to which at most 12 placements and 24 slides lead,
/// each with at most twelve first captures.
const MAX_MOVES: usize = 432;

pub struct Ranked {
    /// How many more moves are worth a pass over the list. The rest come in any order.
    careful_picks: u32,
    /// Each move below its promise, so that the best is the greatest.
    moves: ArrayVec<i32, MAX_MOVES>,
}

impl Ranked {
    #[inline(always)]
    pub fn new(careful_picks: u32) -> Self {
        Self { careful_picks, moves: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, promise: i32) {
        let promise = promise.clamp(i16::MIN.into(), i16::MAX.into());
        self.moves.push(promise << u16::BITS | i32::from(mv.to_bits()));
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

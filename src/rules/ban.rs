//! The slide straight back from mill to mill, where the rules ban it.
//!
//! A position keeps a ban only while it forbids a move, so positions with the same moves are equal.
//! A ban never blocks a side: another stone of the mill that it would close can slide there.

use super::{Move, Position};
use crate::board::{Bitboard, Board};

impl Position {
    /// The slides that the mover and the waiter may not make as their next move.
    #[inline(always)]
    pub(crate) fn bans(&self) -> [Option<Move>; 2] {
        self.bans.map(Move::from_bits)
    }

    /// What tells apart positions with one [`Self::key`] and other moves.
    #[inline(always)]
    pub(crate) fn ban_bits(&self) -> u32 {
        u32::from(self.bans[0]) << u16::BITS | u32::from(self.bans[1])
    }

    pub(crate) fn without_bans(&self) -> Self {
        Self { bans: [0; 2], ..*self }
    }

    #[inline(always)]
    pub(crate) fn has_bans(&self) -> bool {
        self.bans != [0; 2]
    }

    /// This position with those of `bans`, the mover's and the waiter's, that forbid something.
    #[inline(always)]
    pub(crate) fn with_bans(&self, bans: [Option<Move>; 2], board: Board) -> Self {
        let kept = |ban: Option<Move>, stones| {
            ban.filter(|&ban| is_return(ban, stones, self.free(), board)).map_or(0, Move::to_bits)
        };
        Self { bans: [kept(bans[0], self.mover()), kept(bans[1], self.waiter())], ..*self }
    }

    /// The bans that may hold after `mv`, for the side that then moves and for this one.
    #[inline(always)]
    pub(super) fn bans_after(&self, mv: Move, closes_mill: bool) -> [Option<Move>; 2] {
        let [own, other] = self.bans();
        let own = match (mv.from(), mv.to()) {
            (Some(from), Some(to)) if closes_mill => Some(Move::slide(to, from)),
            (_, None) => own,
            _ => None,
        };
        [other, own]
    }
}

/// Whether `slide` would take one of `stones` out of a mill and close another.
#[inline(always)]
fn is_return(slide: Move, stones: Bitboard, free: Bitboard, board: Board) -> bool {
    let [from, to, _] = slide.point_sets();
    let closing = (stones - from).completing_mills(board) & from.neighbours(board);
    !(from & stones.in_mills(board)).is_empty() && !(to & free & closing).is_empty()
}

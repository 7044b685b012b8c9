//! A position, and the one checked way to build one.

use super::{Move, RuleSet};
use crate::board::{Bitboard, BySide, Point, Side, Symmetry};

/// The stones that each side begins with.
pub const STONES_PER_SIDE: u8 = 9;

/// The stones, the side to move and the draw count.
///
/// Its text form is read with [`str::parse`] and written with `Display`. Stones are kept as the
/// mover's and the waiter's, so no code is written twice for White and Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    mover: Bitboard,
    waiter: Bitboard,
    quiet_plies: u32,
    mover_hand: u8,
    waiter_hand: u8,
    side: Side,
    owes_capture: bool,
}

/// The parts of a position, not yet checked.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub stones: BySide<Bitboard>,
    pub hands: BySide<u8>,
    pub side: Side,
    pub owes_capture: bool,
    pub quiet_plies: u32,
}

/// Why stones and hands make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Both sides have a stone on one point.
    #[error("both sides have a stone on {0:?}")]
    SharedPoint(Point),
    /// A side has more than nine stones.
    #[error("{0} has more than nine stones, board and hand together")]
    TooManyStones(Side),
    /// The sides cannot have placed in turn.
    #[error("hands of {white} (White) and {black} (Black) do not fit {side} to move")]
    HandsOutOfTurn {
        /// White's stones in hand.
        white: u8,
        /// Black's stones in hand.
        black: u8,
        /// The side to move.
        side: Side,
    },
    /// A capture is owed by a side that has no mill.
    #[error("{0} owes a capture but has no mill")]
    CaptureWithoutMill(Side),
}

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        let Setup { stones, hands, side, owes_capture, quiet_plies } = setup;
        if let Some(point) = (stones[Side::White] & stones[Side::Black]).first() {
            return Err(SetupError::SharedPoint(point));
        }
        let overfull =
            |&side: &Side| stones[side].len() + u32::from(hands[side]) > u32::from(STONES_PER_SIDE);
        if let Some(side) = Side::BOTH.into_iter().find(overfull) {
            return Err(SetupError::TooManyStones(side));
        }
        if owes_capture && stones[side].in_mills().is_empty() {
            return Err(SetupError::CaptureWithoutMill(side));
        }
        let BySide([white, black]) = hands;
        let next_to_place = if owes_capture { !side } else { side };
        let black_lead = u8::from(next_to_place == Side::Black && black > 0);
        if white + black_lead != black {
            return Err(SetupError::HandsOutOfTurn { white, black, side });
        }
        Ok(Self {
            mover: stones[side],
            waiter: stones[!side],
            // The mill behind an owed capture has reset the count.
            quiet_plies: if owes_capture { 0 } else { quiet_plies },
            mover_hand: hands[side],
            waiter_hand: hands[!side],
            side,
            owes_capture,
        })
    }
}

impl Position {
    /// The empty board, with White to place.
    pub const START: Self = Self {
        mover: Bitboard::EMPTY,
        waiter: Bitboard::EMPTY,
        quiet_plies: 0,
        mover_hand: STONES_PER_SIDE,
        waiter_hand: STONES_PER_SIDE,
        side: Side::White,
        owes_capture: false,
    };

    /// The side to move.
    #[inline(always)]
    pub fn side_to_move(&self) -> Side {
        self.side
    }

    /// Whether the side to move has closed a mill and must still take a stone.
    #[inline(always)]
    pub fn owes_capture(&self) -> bool {
        self.owes_capture
    }

    /// The slides and flights since the last mill.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// The stones that `side` has yet to place.
    #[inline(always)]
    pub fn in_hand(&self, side: Side) -> u8 {
        if side == self.side { self.mover_hand } else { self.waiter_hand }
    }

    /// Whose stone stands on `point`.
    pub fn stone_at(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stones(side).contains(point))
    }

    #[inline(always)]
    pub(crate) fn stones(&self, side: Side) -> Bitboard {
        if side == self.side { self.mover } else { self.waiter }
    }

    /// The stones of the side to move.
    #[inline(always)]
    pub(crate) fn mover(&self) -> Bitboard {
        self.mover
    }

    /// The stones of the other side.
    #[inline(always)]
    pub(crate) fn waiter(&self) -> Bitboard {
        self.waiter
    }

    #[inline(always)]
    pub(crate) fn mover_hand(&self) -> u8 {
        self.mover_hand
    }

    #[inline(always)]
    pub(crate) fn waiter_hand(&self) -> u8 {
        self.waiter_hand
    }

    /// The mover's stones, board and hand together.
    #[inline(always)]
    pub(crate) fn mover_total(&self) -> u32 {
        self.mover.len() + u32::from(self.mover_hand)
    }

    /// The waiter's stones, board and hand together.
    #[inline(always)]
    pub(crate) fn waiter_total(&self) -> u32 {
        self.waiter.len() + u32::from(self.waiter_hand)
    }

    /// Falls with every placement and capture, and never rises.
    #[inline(always)]
    pub(crate) fn material(&self) -> u32 {
        (self.mover | self.waiter).len() + 2 * u32::from(self.mover_hand + self.waiter_hand)
    }

    #[inline(always)]
    pub(crate) fn free(&self) -> Bitboard {
        !(self.mover | self.waiter)
    }

    #[inline(always)]
    pub(crate) fn mover_flies(&self) -> bool {
        self.mover_hand == 0 && self.mover.len() == 3
    }

    /// The stones that a mill of the mover may take.
    #[inline(always)]
    pub(crate) fn takeable(&self, set: RuleSet) -> Bitboard {
        set.takeable(self.waiter, self.waiter_hand)
    }

    pub(crate) const KEY_BITS: u32 = 58;

    /// Everything but the draw count, in the low bits: equal exactly for repetitions.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        u64::from(self.mover.bits())
            | u64::from(self.waiter.bits()) << 24
            | u64::from(self.mover_hand) << 48
            | u64::from(self.waiter_hand) << 52
            | (self.side as u64) << 56
            | u64::from(self.owes_capture) << 57
    }

    /// The same position on the turned or mirrored board.
    #[inline(always)]
    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        let (mover, waiter) = (symmetry.of_points(self.mover), symmetry.of_points(self.waiter));
        Self { mover, waiter, ..*self }
    }

    /// The one among its 16 images that stands for them all.
    pub(crate) fn canonical(&self) -> Self {
        Symmetry::all().map(|s| self.transformed(s)).min_by_key(Self::key).unwrap_or(*self)
    }

    /// The same position with another draw count.
    #[inline(always)]
    pub(crate) fn with_quiet_plies(&self, quiet_plies: u32) -> Self {
        Self { quiet_plies, ..*self }
    }

    /// Whether `mv` puts the moved stone into a mill.
    #[inline(always)]
    pub(crate) fn closes_mill(&self, mv: Move) -> bool {
        let [from, to, _] = mv.point_sets();
        !((self.mover - from).completing_mills() & to).is_empty()
    }

    /// The position after the legal whole move `mv`.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        self.after_known(mv, self.owes_capture || self.closes_mill(mv))
    }

    /// [`Self::after`] for a caller that knows whether `mv` closes a mill.
    #[inline(always)]
    pub(crate) fn after_known(&self, mv: Move, closes_mill: bool) -> Self {
        let [from, to, capture] = mv.point_sets();
        let counted = self.quiet_plies.saturating_add(u32::from(!from.is_empty()));
        Self {
            mover: self.waiter - capture,
            waiter: self.mover ^ from ^ to,
            quiet_plies: if closes_mill { 0 } else { counted },
            mover_hand: self.waiter_hand,
            waiter_hand: self.mover_hand.saturating_sub(u8::from(!to.is_empty())),
            side: !self.side,
            owes_capture: false,
        }
    }

    /// The position after the mill-closing `mv`, with its capture still owed.
    pub(crate) fn owing_after(&self, mv: Move) -> Self {
        Self { owes_capture: true, ..self.after_known(mv, true).passed() }
    }

    /// The same stones with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        Self {
            mover: self.waiter,
            waiter: self.mover,
            mover_hand: self.waiter_hand,
            waiter_hand: self.mover_hand,
            side: !self.side,
            owes_capture: false,
            ..*self
        }
    }
}

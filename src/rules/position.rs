//! A position, and the one checked way to build one.

use std::fmt;

use super::{Move, RuleSet};
use crate::board::{Bitboard, BySide, Point, Side, Symmetry};

/// The stones that each side begins with.
pub const STONES_PER_SIDE: u8 = 9;

/// The stones, the side to move and the draw count.
///
/// Its text form is read with [`str::parse`] and written with `Display`. Stones are kept as the
/// mover's and the waiter's, so no code is written twice for White and Black.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The mover in the low half and the waiter in the high one, so a rotation passes the turn.
    /// Each has 24 bits of stones and four of hand. Two flags follow the mover's.
    word: u64,
    quiet_plies: u32,
}

pub(super) const HALF: u32 = u32::BITS;
const HAND_SHIFT: u32 = Point::COUNT as u32;
const HAND_MASK: u8 = 0xf;
const BLACK_MOVES: u64 = 1 << 28;
const OWES_CAPTURE: u64 = 1 << 29;
const STONES: u64 = both(Bitboard::FULL, Bitboard::FULL);

/// A word with points in the mover's half and in the waiter's.
#[inline(always)]
pub(super) const fn both(mover: Bitboard, waiter: Bitboard) -> u64 {
    mover.bits() as u64 | (waiter.bits() as u64) << HALF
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
        let half = |side| u64::from(stones[side].bits()) | u64::from(hands[side]) << HAND_SHIFT;
        let flags =
            BLACK_MOVES * u64::from(side == Side::Black) + OWES_CAPTURE * u64::from(owes_capture);
        Ok(Self {
            word: half(side) | half(!side) << HALF | flags,
            // The mill behind an owed capture has reset the count.
            quiet_plies: if owes_capture { 0 } else { quiet_plies },
        })
    }
}

impl Position {
    /// The empty board, with White to place.
    pub const START: Self =
        Self { word: ((STONES_PER_SIDE as u64) << HAND_SHIFT) * (1 << HALF | 1), quiet_plies: 0 };

    /// The side to move.
    #[inline(always)]
    pub fn side_to_move(&self) -> Side {
        if self.word & BLACK_MOVES == 0 { Side::White } else { Side::Black }
    }

    /// Whether the side to move has closed a mill and must still take a stone.
    #[inline(always)]
    pub fn owes_capture(&self) -> bool {
        self.word & OWES_CAPTURE != 0
    }

    /// The slides and flights since the last mill.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// The stones that `side` has yet to place.
    #[inline(always)]
    pub fn in_hand(&self, side: Side) -> u8 {
        if side == self.side_to_move() { self.mover_hand() } else { self.waiter_hand() }
    }

    /// Whose stone stands on `point`.
    pub fn stone_at(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stones(side).contains(point))
    }

    #[inline(always)]
    pub(crate) fn stones(&self, side: Side) -> Bitboard {
        if side == self.side_to_move() { self.mover() } else { self.waiter() }
    }

    /// The stones of the side to move.
    #[inline(always)]
    pub(crate) fn mover(&self) -> Bitboard {
        Bitboard::from_bits(self.word as u32)
    }

    /// The stones of the other side.
    #[inline(always)]
    pub(crate) fn waiter(&self) -> Bitboard {
        Bitboard::from_bits((self.word >> HALF) as u32)
    }

    #[inline(always)]
    pub(crate) fn mover_hand(&self) -> u8 {
        (self.word >> HAND_SHIFT) as u8 & HAND_MASK
    }

    #[inline(always)]
    pub(crate) fn waiter_hand(&self) -> u8 {
        (self.word >> (HALF + HAND_SHIFT)) as u8
    }

    /// The mover's stones, board and hand together.
    #[inline(always)]
    pub(crate) fn mover_total(&self) -> u32 {
        self.mover().len() + u32::from(self.mover_hand())
    }

    /// The waiter's stones, board and hand together.
    #[inline(always)]
    pub(crate) fn waiter_total(&self) -> u32 {
        self.waiter().len() + u32::from(self.waiter_hand())
    }

    /// Falls with every placement and capture, and never rises.
    #[inline(always)]
    pub(crate) fn material(&self) -> u32 {
        self.both_sides().count_ones() + 2 * u32::from(self.mover_hand() + self.waiter_hand())
    }

    #[inline(always)]
    pub(crate) fn free(&self) -> Bitboard {
        !(self.mover() | self.waiter())
    }

    #[inline(always)]
    pub(crate) fn mover_flies(&self) -> bool {
        self.mover_hand() == 0 && self.mover().len() == 3
    }

    /// The stones that a mill of the mover may take.
    #[inline(always)]
    pub(crate) fn takeable(&self, set: RuleSet) -> Bitboard {
        set.takeable(self.waiter(), self.waiter_hand())
    }

    /// Everything but the draw count: equal exactly for repetitions.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.word
    }

    /// The stones and hands alone. The four highest bits of each half are clear.
    #[inline(always)]
    pub(crate) fn stones_and_hands(&self) -> u64 {
        self.word & !(BLACK_MOVES | OWES_CAPTURE)
    }

    /// The mover's stones in the low half, and the waiter's in the high one.
    #[inline(always)]
    pub(crate) fn both_sides(&self) -> u64 {
        self.word & STONES
    }

    /// The same position on the turned or mirrored board.
    #[inline(always)]
    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        let stones = both(symmetry.of_points(self.mover()), symmetry.of_points(self.waiter()));
        Self { word: self.word & !STONES | stones, ..*self }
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
        !((self.mover() - from).completing_mills() & to).is_empty()
    }

    /// The position after the legal whole move `mv`.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        self.after_known(mv, mv.capture().is_some() || self.closes_mill(mv))
    }

    /// [`Self::after`] for a caller that knows whether `mv` closes a mill.
    #[inline(always)]
    pub(crate) fn after_known(&self, mv: Move, closes_mill: bool) -> Self {
        // An absent point has the number of the hand's lowest bit, so a placement takes from there.
        let [from, to, capture] = mv.point_indices().map(|index| 1_u64 << index);
        let taken = if closes_mill { capture << HALF & STONES } else { 0 };
        let word = self.word.wrapping_sub(from).wrapping_add(to) & !taken;
        let counted = self.quiet_plies.saturating_add(u32::from(mv.from().is_some()));
        Self { word, quiet_plies: if closes_mill { 0 } else { counted } }.passed()
    }

    /// The position after the mill-closing `mv`, with its capture still owed.
    pub(crate) fn owing_after(&self, mv: Move) -> Self {
        let closed = self.after_known(mv, true).passed();
        Self { word: closed.word | OWES_CAPTURE, ..closed }
    }

    /// The same stones with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        let word = self.stones_and_hands().rotate_left(HALF) | !self.word & BLACK_MOVES;
        Self { word, ..*self }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

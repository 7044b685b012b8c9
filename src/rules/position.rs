//! A position, packed into one word and its draw count.

use std::fmt;

use super::{FEWEST_STONES, FLYING_STONES, Move, RuleSet};
use crate::board::{Bitboard, Board, BySide, Point, Side, Symmetry};

/// The stones, the side to move and the draw count.
///
/// Its text form is read with [`Position::parse`] and written with `Display`. Stones are kept as
/// the mover's and the waiter's, so no code is written twice for White and Black.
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

impl Position {
    /// The empty board of Nine Men's Morris. [`RuleSet::start`] gives that of any rule set.
    pub const START: Self = RuleSet::House.start();

    pub(super) const fn empty_with_hands(stones: u8) -> Self {
        Self { word: ((stones as u64) << HAND_SHIFT) * (1 << HALF | 1), quiet_plies: 0 }
    }

    pub(super) fn from_parts(
        stones: BySide<Bitboard>,
        hands: BySide<u8>,
        side: Side,
        owes_capture: bool,
    ) -> Self {
        let half = |side| u64::from(stones[side].bits()) | u64::from(hands[side]) << HAND_SHIFT;
        let flags =
            BLACK_MOVES * u64::from(side == Side::Black) + OWES_CAPTURE * u64::from(owes_capture);
        Self { word: half(side) | half(!side) << HALF | flags, quiet_plies: 0 }
    }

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

    /// How many stones the mover is ahead, board and hand together.
    #[inline(always)]
    pub(crate) fn lead(&self) -> i32 {
        self.mover_total() as i32 - self.waiter_total() as i32
    }

    /// Falls with every placement and capture, and never rises.
    #[inline(always)]
    pub(crate) fn material(&self) -> u32 {
        self.both_sides().count_ones() + 2 * u32::from(self.mover_hand() + self.waiter_hand())
    }

    /// Whether the stones that are left would fill the board.
    #[inline(always)]
    pub(crate) fn can_fill_board(&self) -> bool {
        (self.mover_total() + self.waiter_total()) as usize == Point::COUNT
    }

    #[inline(always)]
    pub(crate) fn free(&self) -> Bitboard {
        !(self.mover() | self.waiter())
    }

    /// Whether no point is free.
    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.free().is_empty()
    }

    /// Whether the mover's stone comes from the hand.
    #[inline(always)]
    pub(crate) fn is_placing(&self) -> bool {
        self.mover_hand() > 0
    }

    #[inline(always)]
    pub(crate) fn mover_flies(&self) -> bool {
        !self.is_placing() && self.mover().len() == u32::from(FLYING_STONES)
    }

    #[inline(always)]
    pub(crate) fn waiter_flies(&self) -> bool {
        self.passed().mover_flies()
    }

    /// Whether the mover is bound to the lines, as it neither places nor flies.
    #[inline(always)]
    pub(crate) fn mover_slides(&self) -> bool {
        !self.is_placing() & (self.mover().len() != u32::from(FLYING_STONES))
    }

    /// Whether the mover has too few stones to play on.
    #[inline(always)]
    pub(crate) fn mover_is_beaten(&self) -> bool {
        self.mover_total() < u32::from(FEWEST_STONES)
    }

    /// Whether a side has too few stones to play on.
    #[inline(always)]
    pub(crate) fn lacks_stones(&self) -> bool {
        self.mover_is_beaten() || self.passed().mover_is_beaten()
    }

    /// Whether the waiter has no stone to spare.
    #[inline(always)]
    pub(crate) fn next_capture_wins(&self) -> bool {
        self.waiter_total() == u32::from(FEWEST_STONES)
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
    pub(crate) fn closes_mill(&self, mv: Move, board: Board) -> bool {
        let [from, to, _] = mv.point_sets();
        !((self.mover() - from).completing_mills(board) & to).is_empty()
    }

    /// The position after the legal whole move `mv`.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        // A mill without a capture matters only to the count, and only the plain board has rules
        // under which a slide can close one.
        self.after_known(mv, mv.capture().is_some() || self.closes_mill(mv, Board::Plain))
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
        f.debug_struct("Position")
            .field("stones", &Side::BOTH.map(|side| self.stones(side)))
            .field("hands", &Side::BOTH.map(|side| self.in_hand(side)))
            .field("side_to_move", &self.side_to_move())
            .field("owes_capture", &self.owes_capture())
            .field("quiet_plies", &self.quiet_plies)
            .finish()
    }
}

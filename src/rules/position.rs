//! A position, packed into one word, its draw count and its bans.

use std::fmt;

use super::{FEWEST_STONES, FLYING_STONES, Flying, Move, Rules};
use crate::board::{Bitboard, Board, BySide, Point, Side, Symmetry};

/// The stones, the side to move, the draw count, and all else that decides the legal moves.
///
/// Its text form is read with [`Position::parse`] and written with `Display`. Stones are kept as
/// the mover's and the waiter's, so no code is written twice for White and Black.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The mover in the low half and the waiter in the high one, so a rotation passes the turn.
    /// Each has 24 bits of stones and four of hand. The mover's is followed by the side to move and
    /// the captures that are owed.
    pub(super) word: u64,
    pub(super) quiet_plies: u32,
    /// The bits of the mover's banned return and of the waiter's; 0 for none.
    pub(super) bans: [u16; 2],
}

pub(super) const HALF: u32 = u32::BITS;
const HAND_SHIFT: u32 = Point::COUNT as u32;
const HAND_MASK: u8 = 0xf;
const BLACK_MOVES: u64 = 1 << 28;
const OWED_SHIFT: u32 = 29;
const OWED: u64 = 0b11 << OWED_SHIFT;
const HANDS: u64 = ((HAND_MASK as u64) << HAND_SHIFT) * (1 << HALF | 1);
const STONES: u64 = both(Bitboard::FULL, Bitboard::FULL);

/// A word with points in the mover's half and in the waiter's.
#[inline(always)]
pub(super) const fn both(mover: Bitboard, waiter: Bitboard) -> u64 {
    mover.bits() as u64 | (waiter.bits() as u64) << HALF
}

impl Position {
    /// The empty board of Nine Men's Morris. [`Rules::start`] gives that of any rules.
    pub const START: Self = Rules::HOUSE.start();

    pub(super) const fn empty_with_hands(stones: u8) -> Self {
        let word = ((stones as u64) << HAND_SHIFT) * (1 << HALF | 1);
        Self { word, quiet_plies: 0, bans: [0; 2] }
    }

    pub(super) fn from_parts(stones: BySide<Bitboard>, hands: BySide<u8>, side: Side) -> Self {
        let half = |side| u64::from(stones[side].bits()) | u64::from(hands[side]) << HAND_SHIFT;
        let word =
            half(side) | half(!side) << HALF | (BLACK_MOVES * u64::from(side == Side::Black));
        Self { word, quiet_plies: 0, bans: [0; 2] }
    }

    /// The side to move.
    #[inline(always)]
    pub fn side_to_move(&self) -> Side {
        if self.word & BLACK_MOVES == 0 { Side::White } else { Side::Black }
    }

    /// Whether the side to move has closed a mill and must still take a stone.
    #[inline(always)]
    pub fn owes_capture(&self) -> bool {
        self.word & OWED != 0
    }

    /// How many of its mills have yet to take a stone.
    pub fn captures_owed(&self) -> u8 {
        ((self.word & OWED) >> OWED_SHIFT) as u8
    }

    /// The slide that `side` may not make as its next move, where the rules ban a return.
    pub fn banned_return(&self, side: Side) -> Option<Move> {
        self.bans()[usize::from(side != self.side_to_move())]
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

    /// Whether the mover has a stone to place.
    #[inline(always)]
    pub(crate) fn may_place(&self) -> bool {
        self.mover_hand() > 0
    }

    /// Whether it can do nothing else. Then the count stands still, and no position comes again.
    #[inline(always)]
    pub(crate) fn must_place(&self, rules: Rules) -> bool {
        self.may_place() & !rules.slides_early()
    }

    #[inline(always)]
    pub(crate) fn hands_are_empty(&self) -> bool {
        self.word & HANDS == 0
    }

    /// Whether all stones are placed, and a side has three left.
    #[inline(always)]
    pub(crate) fn is_endgame(&self) -> bool {
        self.hands_are_empty()
            && self.mover().len().min(self.waiter().len()) == u32::from(FEWEST_STONES)
    }

    /// How many more plies without a mill draw the game; `u32::MAX` if none do.
    #[inline(always)]
    pub(crate) fn plies_left(&self, rules: Rules) -> u32 {
        match rules.count_limit(self.is_endgame()) {
            u32::MAX => u32::MAX,
            limit => limit.saturating_sub(self.quiet_plies),
        }
    }

    /// Whether the mover's stones may go to any free point.
    #[inline(always)]
    pub fn mover_flies(&self, rules: Rules) -> bool {
        let is_down = self.mover_total() == u32::from(FLYING_STONES);
        match rules.flying() {
            Flying::Late => !self.may_place() & (self.mover().len() == u32::from(FLYING_STONES)),
            Flying::Early => is_down & !self.must_place(rules),
            Flying::No => false,
        }
    }

    /// Whether the mover's stones may move, and only along the lines.
    #[inline(always)]
    pub(crate) fn mover_slides(&self, rules: Rules) -> bool {
        !self.must_place(rules) & !self.mover_flies(rules)
    }

    /// Whether the mover can reach every free point, from the hand or in flight.
    #[inline(always)]
    pub(crate) fn mover_reaches_all(&self, rules: Rules) -> bool {
        self.may_place() | self.mover_flies(rules)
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
    pub(crate) fn takeable(&self, rules: Rules) -> Bitboard {
        rules.takeable(self.waiter(), self.waiter_hand())
    }

    /// Everything but the draw count and the bans: equal exactly for repetitions.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.word
    }

    /// The stones and hands alone. The four highest bits of each half are clear.
    #[inline(always)]
    pub(crate) fn stones_and_hands(&self) -> u64 {
        self.word & !(BLACK_MOVES | OWED)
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
        let bans = self.bans().map(|ban| ban.map_or(0, |ban| ban.transformed(symmetry).to_bits()));
        Self { word: self.word & !STONES | stones, bans, ..*self }
    }

    /// The one among its 16 images that stands for them all.
    #[must_use]
    pub fn canonical(&self) -> Self {
        Symmetry::all()
            .map(|s| self.transformed(s))
            .min_by_key(|it| (it.word, it.bans))
            .unwrap_or(*self)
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
    pub(crate) fn after(&self, mv: Move, rules: Rules) -> Self {
        self.after_known(mv, mv.capture().is_some() || self.closes_mill(mv, rules.board()), rules)
    }

    /// [`Self::after`] for a caller that knows whether `mv` closes a mill.
    #[inline(always)]
    pub(crate) fn after_known(&self, mv: Move, closes_mill: bool, rules: Rules) -> Self {
        // An absent point has the number of the hand's lowest bit, so a placement takes from there.
        let [from, to, capture] = mv.point_indices().map(|index| 1_u64 << index);
        let further = if rules.takes_each() { mv.further_captures().bits().into() } else { 0 };
        let taken = if closes_mill { (capture | further) << HALF & STONES } else { 0 };
        let word = self.word.wrapping_sub(from).wrapping_add(to) & !taken;
        let is_slide = mv.from().is_some();
        let resets = closes_mill | (rules.slides_early() & !is_slide);
        let counted = self.quiet_plies.saturating_add(u32::from(is_slide));
        let next =
            Self { word, quiet_plies: if resets { 0 } else { counted }, bans: [0; 2] }.passed();
        if rules.bans_return() {
            next.with_bans(self.bans_after(mv, closes_mill), rules.board())
        } else {
            next
        }
    }

    /// The same position with so many captures owed, up to three.
    pub(super) fn owing(&self, captures: u8) -> Self {
        Self { word: self.word & !OWED | u64::from(captures) << OWED_SHIFT, ..*self }
    }

    /// The same stones with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        let word = self.stones_and_hands().rotate_left(HALF) | !self.word & BLACK_MOVES;
        Self { word, bans: [self.bans[1], self.bans[0]], ..*self }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position")
            .field("stones", &Side::BOTH.map(|side| self.stones(side)))
            .field("hands", &Side::BOTH.map(|side| self.in_hand(side)))
            .field("side_to_move", &self.side_to_move())
            .field("captures_owed", &self.captures_owed())
            .field("bans", &self.bans())
            .field("quiet_plies", &self.quiet_plies)
            .finish()
    }
}

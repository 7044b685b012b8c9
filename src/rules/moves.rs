//! A move, packed into 16 bits.

use std::fmt;
use std::num::NonZeroU16;

use crate::board::{Bitboard, Point, Symmetry};

/// A placement, slide or flight with its capture, or a capture alone while one is owed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU16);

/// A field's value where the move has no such point. As a shift it leaves the board.
const ABSENT: u16 = 24;
const FIELD_MASK: u16 = 0b1_1111;
const TO_SHIFT: u32 = 0;
const FROM_SHIFT: u32 = 5;
const CAPTURE_SHIFT: u32 = 10;
/// Set in every move, so that `Option<Move>` takes no more room.
const MARKER: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

impl Move {
    #[inline(always)]
    const fn pack(from: u16, to: u16, capture: u16) -> Self {
        let fields = from << FROM_SHIFT | to << TO_SHIFT | capture << CAPTURE_SHIFT;
        Self(MARKER.saturating_add(fields))
    }

    /// A stone from the hand goes to `to`.
    #[inline(always)]
    pub const fn place(to: Point) -> Self {
        Self::pack(ABSENT, to.index() as u16, ABSENT)
    }

    /// A stone slides or flies.
    #[inline(always)]
    pub const fn slide(from: Point, to: Point) -> Self {
        Self::pack(from.index() as u16, to.index() as u16, ABSENT)
    }

    /// The capture that an earlier mill still owes.
    #[inline(always)]
    pub fn capture_alone(capture: Point) -> Self {
        Self::pack(ABSENT, ABSENT, capture.index() as u16)
    }

    /// This move, taking the stone on `capture`.
    #[inline(always)]
    #[must_use]
    pub fn with_capture(self, capture: Point) -> Self {
        Self::pack(self.field(FROM_SHIFT), self.field(TO_SHIFT), capture.index() as u16)
    }

    /// This move without its capture; `None` for a capture alone.
    #[inline(always)]
    pub(crate) fn without_capture(self) -> Option<Self> {
        self.to().map(|_| Self::pack(self.field(FROM_SHIFT), self.field(TO_SHIFT), ABSENT))
    }

    /// Where the stone stood, unless it came from the hand.
    #[inline(always)]
    pub fn from(self) -> Option<Point> {
        self.point(FROM_SHIFT)
    }

    /// Where the stone goes, unless this is a capture alone.
    #[inline(always)]
    pub fn to(self) -> Option<Point> {
        self.point(TO_SHIFT)
    }

    /// The stone that is taken.
    #[inline(always)]
    pub fn capture(self) -> Option<Point> {
        self.point(CAPTURE_SHIFT)
    }

    /// [`Self::from`], [`Self::to`] and [`Self::capture`] as sets, without a branch.
    #[inline(always)]
    pub(crate) fn point_sets(self) -> [Bitboard; 3] {
        let set = |shift| Bitboard::from_bits(1 << self.field(shift));
        [set(FROM_SHIFT), set(TO_SHIFT), set(CAPTURE_SHIFT)]
    }

    /// The numbers of the same three points, below 32 and 24 where one is absent.
    #[inline(always)]
    pub(crate) fn point_indices(self) -> [usize; 3] {
        let index = |shift| usize::from(self.field(shift));
        [index(FROM_SHIFT), index(TO_SHIFT), index(CAPTURE_SHIFT)]
    }

    /// The same move on the turned or mirrored board.
    pub(crate) fn transformed(self, symmetry: Symmetry) -> Self {
        let image = |point: Option<Point>| {
            point.map_or(ABSENT, |point| symmetry.of_point(point).index() as u16)
        };
        Self::pack(image(self.from()), image(self.to()), image(self.capture()))
    }

    /// The move as 16 bits that are never 0.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The move that [`Self::to_bits`] gave; `None` for 0.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[inline(always)]
    fn field(self, shift: u32) -> u16 {
        self.0.get() >> shift & FIELD_MASK
    }

    #[inline(always)]
    fn point(self, shift: u32) -> Option<Point> {
        let field = self.field(shift);
        (field < ABSENT).then(|| Point::from_index(field.into()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from().map_or(Ok(()), |from| write!(f, "{from:?}-"))?;
        self.to().map_or(Ok(()), |to| write!(f, "{to:?}"))?;
        self.capture().map_or(Ok(()), |capture| write!(f, "*{capture:?}"))
    }
}

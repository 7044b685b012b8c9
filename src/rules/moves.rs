//! A move, packed into one word.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use crate::board::{Bitboard, Point, Symmetry};

/// A placement, slide or flight with its captures, or captures alone while they are owed.
///
/// It keeps its captures in their order, but that order makes no other move.
///
/// ```
/// use muehle::{Move, Notation};
///
/// let [to, first, second] = ["d7".parse()?, "b6".parse()?, "f2".parse()?];
/// let mv = Move::place(to).with_capture(first).with_capture(second);
/// assert_eq!(mv.display(Notation::Wmd).to_string(), "d7xb6xf2");
/// assert_eq!(mv, Move::place(to).with_capture(second).with_capture(first));
/// # Ok::<(), muehle::EntryError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Move(NonZeroU32);

/// A field's value where the move has no such point. As a shift it leaves the board.
const ABSENT: u32 = 24;
const FIELD_MASK: u32 = 0b1_1111;
const TO_SHIFT: u32 = 0;
const FROM_SHIFT: u32 = 5;
const CAPTURE_SHIFT: u32 = 10;
/// Set in every move, so that `Option<Move>` takes no more room.
const MARKER: NonZeroU32 = NonZeroU32::new(1 << 15).unwrap();
/// Above the 16 bits that a search keeps. These fields hold a point's number plus one, or 0.
const FURTHER_SHIFTS: [u32; 2] = [16, 21];

impl Move {
    #[inline(always)]
    const fn pack(from: u32, to: u32, capture: u32) -> Self {
        let fields = from << FROM_SHIFT | to << TO_SHIFT | capture << CAPTURE_SHIFT;
        Self(MARKER.saturating_add(fields))
    }

    /// A stone from the hand goes to `to`.
    #[inline(always)]
    pub const fn place(to: Point) -> Self {
        Self::pack(ABSENT, to.index() as u32, ABSENT)
    }

    /// A stone slides or flies.
    #[inline(always)]
    pub const fn slide(from: Point, to: Point) -> Self {
        Self::pack(from.index() as u32, to.index() as u32, ABSENT)
    }

    /// The capture that an earlier mill still owes.
    #[inline(always)]
    pub fn capture_alone(capture: Point) -> Self {
        Self::pack(ABSENT, ABSENT, capture.index() as u32)
    }

    /// This move, also taking the stone on `capture`. No move takes more than three, so a fourth
    /// capture is left out.
    #[must_use]
    pub fn with_capture(self, capture: Point) -> Self {
        match FURTHER_SHIFTS.into_iter().find(|&shift| self.field(shift) == 0) {
            _ if self.capture().is_none() => self.taking(capture),
            Some(shift) => Self(self.0 | (capture.index() as u32 + 1) << shift),
            None => self,
        }
    }

    /// This move's step, with `capture` as its only one.
    #[inline(always)]
    pub(crate) fn taking(self, capture: Point) -> Self {
        Self::pack(self.field(FROM_SHIFT), self.field(TO_SHIFT), capture.index() as u32)
    }

    /// What has been `made` of a move, if anything, and then `capture`.
    pub(crate) fn followed_by(made: Option<Self>, capture: Point) -> Self {
        made.map_or(Self::capture_alone(capture), |made| made.with_capture(capture))
    }

    /// This move without its captures; `None` for captures alone.
    #[inline(always)]
    pub fn without_capture(self) -> Option<Self> {
        self.to().map(|_| Self::pack(self.field(FROM_SHIFT), self.field(TO_SHIFT), ABSENT))
    }

    /// The step and each capture, as moves of their own.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.without_capture().into_iter().chain(self.captures().map(Self::capture_alone))
    }

    /// Whether this is `part`, or that with more captures.
    pub(crate) fn completes(self, part: Self) -> bool {
        self.without_capture() == part.without_capture()
            && part.captures().all(|at| self.captures().any(|taken| taken == at))
    }

    /// The same move with its captures in ascending order.
    pub(super) fn sorted(self) -> Self {
        let captures = self.captures().collect::<Bitboard>().into_iter();
        captures
            .fold(self.without_capture(), |mv, at| Some(Self::followed_by(mv, at)))
            .unwrap_or(self)
    }

    /// Equal for the same move in any order.
    #[inline(always)]
    fn identity(self) -> u32 {
        if self.0.get() >> FURTHER_SHIFTS[0] == 0 {
            self.0.get()
        } else {
            // The count tells it from a move that names a stone twice.
            self.sorted().0.get() | (self.captures().count() as u32) << 30
        }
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

    /// The first stone that is taken.
    #[inline(always)]
    pub fn capture(self) -> Option<Point> {
        self.point(CAPTURE_SHIFT)
    }

    /// All stones that are taken, in their order.
    pub fn captures(self) -> impl Iterator<Item = Point> + Clone {
        let further =
            FURTHER_SHIFTS.into_iter().filter_map(move |at| self.field(at).checked_sub(1));
        self.capture().into_iter().chain(further.map(|index| Point::from_index(index as usize)))
    }

    /// The stones that are taken after the first.
    #[inline(always)]
    pub(super) fn further_captures(self) -> Bitboard {
        let [second, third] = FURTHER_SHIFTS.map(|shift| 1 << self.field(shift) >> 1);
        Bitboard::from_bits(second | third)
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
        let index = |shift| self.field(shift) as usize;
        [index(FROM_SHIFT), index(TO_SHIFT), index(CAPTURE_SHIFT)]
    }

    /// The same move on the turned or mirrored board.
    pub(crate) fn transformed(self, symmetry: Symmetry) -> Self {
        let image = |point: Option<Point>| {
            point.map_or(ABSENT, |point| symmetry.of_point(point).index() as u32)
        };
        let step = Self::pack(image(self.from()), image(self.to()), ABSENT);
        self.captures().map(|at| symmetry.of_point(at)).fold(step, Self::with_capture)
    }

    /// The move up to its first capture, as 16 bits that are never 0.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> u16 {
        self.0.get() as u16
    }

    /// The move that [`Self::to_bits`] gave; `None` for 0.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU32::new(bits.into()).map(Self)
    }

    #[inline(always)]
    fn field(self, shift: u32) -> u32 {
        self.0.get() >> shift & FIELD_MASK
    }

    #[inline(always)]
    fn point(self, shift: u32) -> Option<Point> {
        let field = self.field(shift);
        (field < ABSENT).then(|| Point::from_index(field as usize))
    }
}

impl PartialEq for Move {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Move {}

impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from().map_or(Ok(()), |from| write!(f, "{from:?}-"))?;
        self.to().map_or(Ok(()), |to| write!(f, "{to:?}"))?;
        self.captures().try_for_each(|capture| write!(f, "*{capture:?}"))
    }
}

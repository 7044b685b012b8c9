//! Sets of points. Each ring is one byte, so a slide along a ring rotates the bytes and a slide
//! between rings shifts by eight.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub};

use super::Point;

/// A set of points.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(u32);

/// A way in which a stone can slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Clockwise,
    Anticlockwise,
    Outward,
    Inward,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Clockwise, Self::Anticlockwise, Self::Outward, Self::Inward];

    #[inline(always)]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            Self::Outward => Self::Inward,
            Self::Inward => Self::Outward,
        }
    }
}

/// The 16 lines of three: twelve along the rings, then four across them.
pub const MILLS: [Bitboard; 16] = {
    let mut mills = [Bitboard::EMPTY; 16];
    let mut index = 0;
    while index < 12 {
        let side_of_ring = 0b1000_0011_u8.rotate_left(index as u32 % 4 * 2);
        mills[index] = Bitboard((side_of_ring as u32) << (index / 4 * 8));
        index += 1;
    }
    while index < 16 {
        mills[index] = Bitboard(0x01_0101 << (index % 4 * 2));
        index += 1;
    }
    mills
};

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(0xff_ffff);
    /// The middles of the rings' sides, which are also joined across the rings.
    pub const MIDDLES: Self = Self(0x55_5555);
    pub const CORNERS: Self = Self(0xaa_aaaa);

    /// The points whose numbers are the set bits among the low 24 of `bits`.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::FULL.0)
    }

    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.index() & 1 != 0
    }

    /// The lowest-numbered point.
    #[inline(always)]
    pub fn first(self) -> Option<Point> {
        (!self.is_empty()).then(|| Point::from_index(self.0.trailing_zeros() as usize))
    }

    /// Where these points lead in `direction`.
    #[inline(always)]
    pub const fn slid(self, direction: Direction) -> Self {
        let bits = self.0;
        Self(match direction {
            Direction::Clockwise => (bits << 1 & 0xfe_fefe) | (bits >> 7 & 0x01_0101),
            Direction::Anticlockwise => (bits >> 1 & 0x7f_7f7f) | (bits << 7 & 0x80_8080),
            Direction::Outward => bits << 8 & Self::MIDDLES.0,
            Direction::Inward => bits >> 8 & Self::MIDDLES.0,
        })
    }

    /// The points next to any of these.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        use Direction::*;
        self.slid(Clockwise) | self.slid(Anticlockwise) | self.slid(Outward) | self.slid(Inward)
    }

    /// Those of these points that form a mill with two others of them.
    #[inline(always)]
    pub fn in_mills(self) -> Self {
        self & self.completing_mills()
    }

    /// The points, free or not, that form a mill with two of these.
    #[inline(always)]
    pub fn completing_mills(self) -> Self {
        self.completing_along_ring() | self.completing_across_rings() | self.completing_corners()
    }

    /// The points, free or not, on which one of these stones closes a mill by sliding in
    /// `direction`, given that one stands ready. The line that the stone came along does not
    /// count, as it leaves a gap there.
    #[inline(always)]
    pub fn completing_by_slide(self, direction: Direction) -> Self {
        match direction {
            Direction::Outward | Direction::Inward => self.completing_along_ring(),
            _ => self.completing_across_rings() | self.completing_corner_against(direction),
        }
    }

    #[inline(always)]
    fn completing_along_ring(self) -> Self {
        self.slid(Direction::Clockwise) & self.slid(Direction::Anticlockwise) & Self::MIDDLES
    }

    #[inline(always)]
    fn completing_across_rings(self) -> Self {
        let bits = self.0;
        Self((bits << 8 | bits >> 16) & (bits >> 8 | bits << 16)) & Self::MIDDLES
    }

    #[inline(always)]
    fn completing_corners(self) -> Self {
        self.completing_corner_against(Direction::Clockwise)
            | self.completing_corner_against(Direction::Anticlockwise)
    }

    /// The corners that have two of these points ahead of them in `direction`.
    #[inline(always)]
    fn completing_corner_against(self, direction: Direction) -> Self {
        let back = direction.reversed();
        (self.slid(back) & self).slid(back) & Self::CORNERS
    }
}

impl From<Point> for Bitboard {
    #[inline(always)]
    fn from(point: Point) -> Self {
        Self(1 << point.index())
    }
}

impl FromIterator<Point> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, |set, point| set | point.into())
    }
}

/// The points of a [`Bitboard`], lowest-numbered first.
#[derive(Clone)]
pub struct Points(Bitboard);

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let point = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(point)
    }
}

impl IntoIterator for Bitboard {
    type Item = Point;
    type IntoIter = Points;

    #[inline(always)]
    fn into_iter(self) -> Points {
        Points(self)
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}

set_operator!(BitAnd, bitand, |left, right| left & right);
set_operator!(BitOr, bitor, |left, right| left | right);
set_operator!(BitXor, bitxor, |left, right| left ^ right);
set_operator!(Sub, sub, |left, right| left & !right);

impl BitOrAssign for Bitboard {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitXorAssign for Bitboard {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_has_32_edges() {
        let ends: u32 =
            Bitboard::FULL.into_iter().map(|point| Bitboard::from(point).neighbours().len()).sum();
        assert_eq!(ends, 2 * 32);
    }

    #[test]
    fn mills_are_straight_and_each_point_lies_on_two() {
        for mill in MILLS {
            let first = mill.first().unwrap();
            assert_eq!(mill.len(), 3);
            assert!(
                mill.into_iter().all(|point| point.row() == first.row())
                    || mill.into_iter().all(|point| point.column() == first.column())
            );
        }
        for point in Bitboard::FULL {
            assert_eq!(MILLS.iter().filter(|mill| mill.contains(point)).count(), 2);
        }
    }

    #[test]
    fn shifted_mill_detection_equals_the_list_of_mills() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let stones = Bitboard::from_bits(random.u32(..));
            let completes = |point: &Point| {
                let with_point = stones | (*point).into();
                MILLS.iter().any(|&mill| mill.contains(*point) && (mill - with_point).is_empty())
            };
            let expected: Bitboard = Bitboard::FULL.into_iter().filter(completes).collect();
            assert_eq!(stones.completing_mills(), expected);
        }
    }
}

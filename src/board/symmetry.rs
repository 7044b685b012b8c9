//! The 16 symmetries of the board.

use super::{Bitboard, Point};

/// A mirroring, then quarter turns, then an exchange of the inner and the outer ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    const QUARTER_TURNS: u8 = 0b0011;
    const MIRRORED: u8 = 0b0100;
    const RINGS_EXCHANGED: u8 = 0b1000;

    /// All 16, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..16).map(Self)
    }

    /// The symmetry whose [`Self::index`] is the low four bits of `index`.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 % 16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        if self.0 & Self::MIRRORED != 0 {
            return self;
        }
        Self(self.0 & Self::RINGS_EXCHANGED | self.0.wrapping_neg() & Self::QUARTER_TURNS)
    }

    #[inline(always)]
    pub const fn of_point(self, point: Point) -> Point {
        let (ring, place) = (point.index() / 8, point.index() % 8);
        let place = if self.0 & Self::MIRRORED != 0 { 8 - place } else { place };
        let place = (place + 2 * (self.0 & Self::QUARTER_TURNS) as usize) % 8;
        let ring = if self.0 & Self::RINGS_EXCHANGED != 0 { 2 - ring } else { ring };
        Point::from_index(ring * 8 + place)
    }

    /// The points that `point` goes through.
    pub fn cycle(self, point: Point) -> Bitboard {
        // No symmetry of the board has longer cycles.
        std::iter::successors(Some(point), |&at| Some(self.of_point(at))).take(4).collect()
    }

    #[inline(always)]
    pub fn of_points(self, points: Bitboard) -> Bitboard {
        let images = &RING_IMAGES[self.index() % 8];
        let [inner, middle, outer, _] = points.bits().to_le_bytes();
        let (inner, middle, outer) =
            (images[inner as usize], images[middle as usize], images[outer as usize]);
        Bitboard::from_bits(u32::from_le_bytes(if self.0 & Self::RINGS_EXCHANGED != 0 {
            [outer, middle, inner, 0]
        } else {
            [inner, middle, outer, 0]
        }))
    }
}

/// For the eight symmetries that keep the rings, the image of each set of places.
static RING_IMAGES: [[u8; 256]; 8] = {
    let mut images = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 * 8 {
        let (symmetry, places, place) = (entry / (256 * 8), entry / 8 % 256, entry % 8);
        if places >> place & 1 != 0 {
            let image = Symmetry(symmetry as u8).of_point(Point::from_index(place));
            images[symmetry][places] |= 1 << image.index();
        }
        entry += 1;
    }
    images
};

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Board;

    #[test]
    fn symmetries_keep_mills_and_edges() {
        for (symmetry, board) in
            Symmetry::all().flat_map(|s| [(s, Board::Plain), (s, Board::Diagonal)])
        {
            let mills = board.mills();
            assert!(mills.iter().all(|&mill| mills.contains(&symmetry.of_points(mill))));
            for point in Bitboard::FULL {
                assert_eq!(
                    symmetry.of_points(Bitboard::from(point).neighbours(board)),
                    Bitboard::from(symmetry.of_point(point)).neighbours(board)
                );
            }
        }
    }

    #[test]
    fn symmetries_are_distinct_and_have_inverses() {
        let lopsided = Bitboard::from_bits(0b1011);
        let images: HashSet<_> = Symmetry::all().map(|s| s.of_points(lopsided)).collect();
        assert_eq!(images.len(), 16);
        for symmetry in Symmetry::all() {
            assert_eq!(symmetry.inverse().of_points(symmetry.of_points(lopsided)), lopsided);
        }
    }
}

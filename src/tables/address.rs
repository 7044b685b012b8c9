//! A position in one word, by which many are sorted much as the files hold them.

use super::index::Row;
use super::{Layer, Sector};
use crate::board::{Bitboard, Point};
use crate::rules::Position;

/// A position's layer, part, row and mover's stones. It leaves out the draw count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(u64);

impl Address {
    const POINTS: u32 = Point::COUNT as u32;
    /// Any number of stones has so many bits.
    const COUNT: u32 = 5;

    pub fn of(position: &Position) -> Self {
        let (Row(occupied), symmetry) = Row::canonical(!position.free());
        let sector = Sector::of(position);
        let part = [sector.layer.unplaced, sector.layer.stones, sector.mover.min(sector.waiter())];
        let part = part.into_iter().fold(0, |bits, count| bits << Self::COUNT | u64::from(count));
        let row = part << Self::POINTS | u64::from(occupied.bits());
        Self(row << Self::POINTS | u64::from(symmetry.of_points(position.mover()).bits()))
    }

    /// All but the mover's stones. It is the same for every image of a position.
    pub fn row(self) -> u64 {
        self.0 >> Self::POINTS
    }

    pub fn layer(self) -> Layer {
        let counts = self.row() >> (Self::POINTS + Self::COUNT);
        Layer {
            unplaced: (counts >> Self::COUNT) as u8,
            stones: (counts % (1 << Self::COUNT)) as u8,
        }
    }

    pub fn position(self) -> Option<Position> {
        let [occupied, mover] = [self.row(), self.0].map(|bits| Bitboard::from_bits(bits as u32));
        Sector { layer: self.layer(), mover: mover.len() as u8 }.position(mover, occupied - mover)
    }
}

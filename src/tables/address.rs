//! A position in one word, by which many are sorted much as the files hold them.

use super::Sector;
use super::index::Row;
use crate::board::Point;
use crate::rules::{MOST_STONES, Position};
#[cfg(feature = "train")]
use crate::{board::Bitboard, tables::Layer};

/// A position's layer, part, row and mover's stones. It leaves out the draw count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(u64);

impl Address {
    const POINTS: u32 = Point::COUNT as u32;
    /// A hand, and the smaller side's stones on the board, are below this.
    const FEW: u64 = MOST_STONES as u64 + 1;
    const MANY: u64 = Point::COUNT as u64 + 1;

    pub fn of(position: &Position) -> Self {
        let (Row(occupied), symmetry) = Row::canonical(!position.free());
        let sector = Sector::of(position);
        let [own, other] = sector.layer.hands.map(u64::from);
        let layer = (own * Self::FEW + other) * Self::MANY + u64::from(sector.layer.stones);
        let part = layer * Self::FEW + u64::from(sector.mover.min(sector.waiter()));
        let row = part << Self::POINTS | u64::from(occupied.bits());
        Self(row << Self::POINTS | u64::from(symmetry.of_points(position.mover()).bits()))
    }
}

/// The trainer keeps its millions of positions in this form.
#[cfg(feature = "train")]
impl Address {
    /// All but the mover's stones. It is the same for every image of a position.
    pub fn row(self) -> u64 {
        self.0 >> Self::POINTS
    }

    fn layer(self) -> Layer {
        let layer = (self.row() >> Self::POINTS) / Self::FEW;
        let hands = [layer / Self::MANY / Self::FEW, layer / Self::MANY % Self::FEW];
        Layer { hands: hands.map(|hand| hand as u8), stones: (layer % Self::MANY) as u8 }
    }

    pub fn position(self) -> Option<Position> {
        let [occupied, mover] = [self.row(), self.0].map(|bits| Bitboard::from_bits(bits as u32));
        self.layer().position(mover, occupied - mover)
    }
}

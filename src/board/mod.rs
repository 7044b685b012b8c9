//! The board's geometry: points, sets of points, mills and symmetries.

mod bitboard;
mod point;
mod side;
mod symmetry;

pub use bitboard::{Bitboard, Direction, MILLS};
pub use point::Point;
pub use side::{BySide, Side};
pub use symmetry::Symmetry;

//! The board's geometry: points, sets of points, mills and symmetries.

mod bitboard;
mod lines;
mod point;
mod side;
mod symmetry;

pub use bitboard::Bitboard;
pub use lines::{Board, Direction};
pub use point::Point;
pub use side::{BySide, Side};
pub use symmetry::Symmetry;

//! Text forms of points, moves, typed entries and positions. All parsing is done with nom.

mod entry;
mod position;
mod print;

pub use entry::{Entry, EntryError, MoveText};
pub use position::PositionTextError;
pub use print::Notation;

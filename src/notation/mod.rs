//! Text forms of points, moves, typed entries and positions. All parsing is done with nom.

mod diagram;
mod entry;
mod position;
mod print;
mod refusal;
pub mod words;

pub use diagram::diagram;
pub use entry::{Entry, EntryError, MoveText};
pub use position::PositionTextError;
pub use print::Notation;
pub use refusal::{Reason, Refusal, quoted};

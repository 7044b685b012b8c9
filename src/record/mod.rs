//! Game records: the PGN that we write, and the many layouts that we read.
//!
//! [`Reader`] takes whatever players save or paste, and [`PgnReader`] takes PGN exactly as it
//! stands. Neither passes over a move: what cannot be accounted for is an error with its line.
//!
//! ```
//! use muehle::Notation;
//! use muehle::record::Record;
//!
//! let mut record: Record = "1.d6f4 / 2.d2 b4 (a quiet start) 1/2-1/2".parse()?;
//! assert_eq!(record.game().moves().len(), 4);
//! record.tags.set("White", "Anna");
//! let pgn = record.to_pgn(Notation::Wmd);
//! assert!(pgn.contains("1. d6 f4 2. d2 b4 {a quiet start} 1/2-1/2"));
//! assert_eq!(pgn.parse::<Record>()?.tags.get("white"), Some("Anna"));
//! # Ok::<(), muehle::record::RecordError>(())
//! ```

mod diagram;
mod lenient;
mod pgn_reader;
mod problem;
mod read;
mod sanmill;
mod tags;
mod tree;
mod write;

pub use lenient::{Reader, Reading};
pub use pgn_reader::{PgnGame, PgnReader};
pub use problem::{Note, Problem, RecordError};
pub use sanmill::SanmillError;
pub use tags::Tags;
pub use tree::{DEEPEST_VARIATION, GameResult, Glyph, Line, MoveNumber, Ply, Record};

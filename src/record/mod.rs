//! Game records: the PGN that we write, and the many layouts that we read.
//!
//! [`Reader`] takes whatever players save or paste, and [`PgnReader`] takes PGN exactly as it
//! stands. Neither passes over a move: what cannot be accounted for is an error with its line.
//!
//! A line may have 1 MiB. A game may have 16 MiB, 500,000 words and signs (over 100,000 plies),
//! 1,000 tags, and variations 100 deep. Below that, time grows in step with the input, and memory
//! stays within what such a game takes.
//!
//! Our PGN has the seven usual tags and these:
//!
//! | tag | meaning |
//! |---|---|
//! | `Rules`, `DrawPlies` | the rules text, and the draw count, which wins over it; 0 for none |
//! | `RulesGuess` | in their place, the rules that were assumed. Any stated rules win over them |
//! | `SetUp`, `FEN` | the first position, if it is not the empty board |
//! | `Termination` | why the game ended, where that is known |
//! | `Repetition` | `ignored` if a third repetition does not draw in this game |
//! | `SourceFile` | the file that the game came from, if there were several |
//! | `Difficulty` | of a puzzle, from 1 to 5 |
//! | `MuehleFormat` | the format's version, 1 |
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
mod puzzle_sheet;
mod read;
mod sanmill;
mod tags;
mod tree;
mod variants;
mod write;

pub use lenient::{Reader, Reading};
pub use pgn_reader::{PgnGame, PgnReader};
pub use problem::{Note, Problem, RecordError};
pub use puzzle_sheet::puzzle_sheet;
pub use sanmill::SanmillError;
pub use tags::Tags;
pub use tree::{DEEPEST_VARIATION, GameResult, Glyph, Line, MoveNumber, Ply, Record};

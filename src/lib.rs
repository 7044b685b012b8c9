//! Nine Men's Morris (Mühle): the rules and notation behind the `muehle` engine.
//!
//! The engine itself is driven through its protocol (see `protocol.md`). This library offers
//! what a frontend needs beside it: positions, legal moves, games and their text forms.
//!
//! ```
//! use muehle::{Game, Notation, Rules};
//!
//! let mut game = Game::new(Rules::HOUSE);
//! for entry in ["1:1", "b6", "14", "2.4", "1:7*2:2"] {
//!     game.enter(entry.parse()?)?;
//! }
//! assert_eq!(game.position().to_string(), "www/.b./.../....../.../.../... b 6 7 0");
//! assert_eq!(game.moves().last().unwrap().display(Notation::Wmd).to_string(), "g7xb6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod arena;
mod board;
mod cli;
mod cpu;
mod engine;
mod eval;
mod lines;
mod notation;
mod play;
mod protocol;
mod record;
mod rules;
mod search;
mod solver;
mod tables;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "web")]
mod web;

pub use board::{Point, Side};
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use notation::{Entry, EntryError, MoveText, Notation, PositionTextError};
pub use rules::{
    EndReason, Game, IllegalMove, Move, Outcome, Position, RuleSet, Rules, Setup, SetupError, Wdl,
};
pub use tables::{Tables, Value};

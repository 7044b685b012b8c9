//! Nine Men's Morris (Mühle) and Twelve Men's Morris: the library behind the `muehle` engine.
//!
//! | to | start at |
//! |---|---|
//! | choose the rules | [`Rules`], [`Switch`] |
//! | keep a game and read its moves | [`Game`], [`Entry`] |
//! | build a position | [`Setup`], [`Position::parse`] |
//! | search, and learn what is proven | [`Engine`], [`Limits`], [`Verdict`] |
//! | find where a game was lost | [`Review`] |
//! | look up values and distances | [`Tables`] |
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
//!
//! With `default-features = false` the program and its dependencies are left out.
//! The library also builds for `wasm32-unknown-unknown`, with wasm-bindgen.

#![cfg_attr(
    any(target_family = "wasm", not(feature = "cli")),
    allow(dead_code, unused_imports, reason = "the tools use them")
)]

mod analysis;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod arena;
mod board;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod cli;
mod cpu;
mod engine;
mod eval;
mod files;
mod host;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod lines;
mod notation;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod play;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod protocol;
#[cfg(feature = "python")]
mod python;
pub mod record;
mod rules;
mod search;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod solver;
mod tables;
#[cfg(all(feature = "train", not(target_family = "wasm")))]
mod train;
#[cfg(feature = "tune")]
mod tune;
#[cfg(feature = "web")]
mod web;
mod words;

pub use analysis::{Candidate, Change, Judgement, Review};
pub use board::{BySide, Point, Side};
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use cli::run as run_command_line;
pub use engine::Engine;
#[cfg(not(target_family = "wasm"))]
pub use engine::Label;
pub use notation::{
    Entry, EntryError, MoveText, Notation, PositionTextError, Reason, Refusal, RulesError, diagram,
    split_rules,
};
pub use rules::{
    EndReason, Game, IllegalMove, Move, Outcome, PartialRules, Position, ReplayError, Rules,
    RulesChoice, Setup, SetupError, Switch, Wdl,
};
pub use search::{
    Clock, Control, Limits, STACK_BYTES, ScoredLine, SearchInfo, Settings, Skill, Verdict, Warning,
};
pub use tables::{Coverage, TableFault, Tables, Unknown, Value, keeping_moves};

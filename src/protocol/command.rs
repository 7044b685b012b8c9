//! What a frontend can ask, in any dialect.

use std::time::Duration;

use super::{Dialect, Fault};
use crate::board::BySide;
use crate::notation::{Entry, Notation};
use crate::rules::Move;

/// One line of input.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `uci`, `ugi` or `gbgp`.
    Hello(Dialect),
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// A game from the position text `start`, or from the empty board.
    Position {
        start: Option<String>,
        moves: MoveTokens,
    },
    /// More moves for the current game.
    Moves(MoveTokens),
    Go(Box<Go>),
    /// `go perft`, with its depth.
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Query(Query),
    /// A typed entry, with its text for a fault to quote.
    Enter(Entry, String),
    Undo,
    Board,
    Help,
    /// A line that could not be read. It waits its turn like any other.
    Faulty(Box<Fault>, Remedy),
}

/// What follows the fault of an unreadable line, so that its sender neither waits for ever nor
/// searches a stale position.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Nothing,
    VoidPosition,
    EmptyResponse,
    EmptyCount,
    /// A search with the limits that could be read.
    Search(Box<Go>),
}

/// Moves as they were typed, so that a fault can quote them. Spaces separate them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveTokens(pub String);

/// The arguments of `go`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub clocks: BySide<Option<Duration>>,
    pub increments: BySide<Duration>,
    pub moves_to_go: Option<u32>,
    pub search_moves: MoveTokens,
    pub ponder: bool,
    pub infinite: bool,
    /// Whether the best move is then played as if typed.
    pub play: bool,
}

/// What `query` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Moves,
    Fen,
    WhiteToMove,
    GameOver,
    Result,
    Reason,
    Value,
    Start,
    History,
    Rules,
}

impl Query {
    /// Each query with the word that asks it.
    pub const NAMED: [(&str, Self); 10] = [
        ("moves", Self::Moves),
        ("fen", Self::Fen),
        ("p1turn", Self::WhiteToMove),
        ("gameover", Self::GameOver),
        ("result", Self::Result),
        ("reason", Self::Reason),
        ("value", Self::Value),
        ("start", Self::Start),
        ("history", Self::History),
        ("rules", Self::Rules),
    ];
}

impl Command {
    pub fn set_option(name: &str, value: impl ToString) -> Self {
        Self::SetOption { name: name.to_owned(), value: value.to_string() }
    }

    pub(super) fn faulty(fault: Fault, remedy: Remedy) -> Self {
        Self::Faulty(Box::new(fault), remedy)
    }

    /// About how many bytes the command holds on the heap.
    pub(super) fn heap_size(&self) -> usize {
        const FAULT_SIZE: usize = 1024;
        let go_size = |go: &Go| size_of::<Go>() + go.search_moves.0.len();
        match self {
            Self::SetOption { name, value } => name.len() + value.len(),
            Self::Position { start, moves } => {
                start.as_ref().map_or(0, String::len) + moves.0.len()
            }
            Self::Moves(MoveTokens(text)) | Self::Enter(_, text) => text.len(),
            Self::Go(go) => go_size(go),
            Self::Faulty(_, Remedy::Search(go)) => FAULT_SIZE + go_size(go),
            Self::Faulty(..) => FAULT_SIZE,
            _ => 0,
        }
    }
}

impl From<Go> for Command {
    fn from(go: Go) -> Self {
        Self::Go(Box::new(go))
    }
}

impl MoveTokens {
    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }
}

impl From<&[Move]> for MoveTokens {
    fn from(moves: &[Move]) -> Self {
        Self(moves.iter().map(|mv| format!("{} ", mv.display(Notation::Grid))).collect())
    }
}

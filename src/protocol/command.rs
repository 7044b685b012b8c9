//! What a frontend can ask, in any dialect.

use std::time::Duration;

use super::{Dialect, Fault};
use crate::{BySide, Side};

/// One line of input. Moves stay as they were typed, so that a fault can quote them.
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
        moves: String,
    },
    /// More moves for the current game.
    Moves(String),
    Go(Box<Go>),
    /// `go perft`, with its depth.
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Query(Query),
    /// A typed entry.
    Enter(String),
    Forfeit(Forfeit, Side),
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

/// The arguments of `go`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    pub clocks: BySide<Option<Duration>>,
    pub increments: BySide<Duration>,
    pub moves_to_go: Option<u32>,
    pub search_moves: String,
    pub ponder: bool,
    pub infinite: bool,
    /// Whether the best move is then played as if typed.
    pub play: bool,
}

/// What `query` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Query {
    Moves,
    Fen,
    #[strum(serialize = "p1turn")]
    WhiteToMove,
    GameOver,
    Result,
    Reason,
    Value,
    Start,
    History,
    Rules,
    Values,
    Tables,
    /// For the side that the engine plays, or else for the side to move.
    AcceptsDraw(Option<Side>),
}

/// How a side may lose off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Forfeit {
    Resign,
    Timeout,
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
        let go_size = |go: &Go| size_of::<Go>() + go.search_moves.len();
        match self {
            Self::SetOption { name, value } => name.len() + value.len(),
            Self::Position { start, moves } => start.as_ref().map_or(0, String::len) + moves.len(),
            Self::Moves(text) | Self::Enter(text) => text.len(),
            Self::Go(go) => go_size(go),
            Self::Faulty(_, Remedy::Search(go)) => FAULT_SIZE + go_size(go),
            Self::Faulty(..) => FAULT_SIZE,
            _ => 0,
        }
    }
}

//! What the engine answers, in any dialect.

use super::Fault;
use crate::{Coverage, Move, Outcome, Position, Rules, SearchInfo, Side, Switch, Value, Wdl};

/// One answer. Most are one line of text.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The engine's name and author.
    Id,
    Option {
        name: &'static str,
        domain: Domain,
        value: String,
    },
    /// The end of the handshake.
    HelloOk,
    ReadyOk,
    /// An iteration's lines of play, from the view of `mover`.
    Info {
        info: SearchInfo,
        mover: Side,
    },
    /// `best` is `None` when the game is over or the position invalid.
    BestMove {
        best: Option<Move>,
        ponder: Option<Move>,
    },
    /// The sequences of `go perft` that start with a move.
    Branch(Move, u64),
    /// The total of `go perft`; `None` if it was stopped.
    Nodes(Option<u64>),
    Response(Response),
    /// An entry was played.
    Played(Played),
    /// That entry, `resign` or `timeout` ended the game.
    Result(Outcome),
    Board {
        position: Position,
        rules: Rules,
        outcome: Option<Outcome>,
    },
    Help,
    /// Why the tables that were named are not used.
    Note(String),
    Fault(Fault),
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Button,
    Check,
    Spin {
        min: u32,
        max: u32,
    },
    Combo(&'static [&'static str]),
    Text,
    /// Any rules text. The presets are offered.
    Rules,
    /// The values of a switch, or none of its own.
    Switch(Switch),
}

/// A typed entry with its meaning resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Played {
    Move(Move),
    Resignation,
    Draw,
}

/// The answer to a query.
#[derive(Clone, Debug, PartialEq)]
pub enum Response {
    /// To `moves` and `history`.
    Moves(Vec<Move>),
    /// To `fen` and `start`.
    Position(Position),
    /// To `p1turn`, `gameover` and `acceptsdraw`.
    Flag(bool),
    Result(Option<Outcome>),
    Reason(Option<Outcome>),
    /// `None` where nothing is proven.
    Value(Option<Wdl>),
    Values(Vec<(Move, Option<Value>)>),
    Rules(Rules),
    Tables(Coverage),
    /// After a fault.
    None,
}

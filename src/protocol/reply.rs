//! What the engine answers, in any dialect.

use super::Fault;
use crate::board::Side;
use crate::rules::{Move, Outcome, Position, Rules, Wdl as Verdict};
use crate::search::Info;

/// One answer. All but the name, the board and the help are one line of text.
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
    /// A scored line of play, from the view of `mover`.
    Info {
        info: Info,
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
    /// That entry ended the game.
    Result(Outcome),
    Board {
        position: Position,
        rules: Rules,
        outcome: Option<Outcome>,
    },
    Help,
    Fault(Fault),
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Check,
    Spin { min: u32, max: u32 },
    Combo(&'static [&'static str]),
    Text,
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
    /// To `p1turn` and `gameover`.
    Flag(bool),
    Result(Option<Outcome>),
    Reason(Option<Outcome>),
    /// `None` where nothing is proven.
    Value(Option<Verdict>),
    Rules(Rules),
    /// After a fault.
    None,
}

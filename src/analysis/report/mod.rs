//! The analysis of a record. Verdicts are the mover's.

mod explore;
mod json;
mod pgn;
mod pool;
mod puzzle;
mod summary;
mod text;

use explore::Choice;
pub use {pool::Pool, summary::Summary};

use super::judgement::Judgement;
use crate::board::Side;
use crate::files::printable;
use crate::record::{MoveNumber, Record};
use crate::rules::{Outcome, Position};
use crate::search::Verdict;

pub struct Report {
    /// Without what an earlier analysis has written into it.
    pub record: Record,
    pub moves: Vec<Judged>,
    pub end: LastPosition,
    /// What the engines had to do without, such as a damaged table.
    pub warnings: Vec<String>,
}

/// A ply of the record.
pub struct Judged {
    pub number: MoveNumber,
    pub judgement: Judgement,
    /// One for each of the ply's own.
    pub variations: Vec<Vec<Judged>>,
    /// The difficulty, if puzzles were asked for and this is one.
    pub puzzle: Option<usize>,
}

/// Where the record stops.
pub struct LastPosition {
    pub position: Position,
    pub outcome: Option<Outcome>,
    pub verdict: Verdict,
    pub distance: Option<u32>,
    /// The best move; in a record with no moves, every move, best first.
    pub choices: Vec<Choice>,
}

/// Where a game stands in the input.
pub struct Origin {
    pub file: String,
    /// From 1 in each file.
    pub game: usize,
    /// Whether there are other files that it could have come from.
    pub is_among_several: bool,
}

impl Report {
    /// The player's name, if the record has it, safe to print.
    fn player(&self, side: Side) -> Option<String> {
        let name = self.record.tags.get(&side.to_string())?.replace(char::is_control, " ");
        Some(printable(name.trim())).filter(|name| !name.is_empty() && name != "?")
    }
}

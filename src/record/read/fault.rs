//! Why a game cannot be read.

use std::fmt;

use super::token::{Token, source_text};
use crate::record::MoveNumber;

const LONGEST_QUOTE: usize = 40;

/// A game that cannot be read, with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, {complaint}")]
pub struct Fault {
    /// Which game of the source it is, from 1.
    pub game: usize,
    pub complaint: Complaint,
}

/// Something wrong at one place of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Complaint {
    /// From 1.
    pub line: u64,
    /// The move that was due there.
    pub turn: Option<MoveNumber>,
    /// What stands there, shortened and safe to print.
    pub text: String,
    pub cause: String,
}

impl Complaint {
    pub(super) fn about(tokens: &[Token], cause: impl ToString) -> Self {
        let line = tokens.first().map_or(0, |token| token.line.number);
        Self { line, turn: None, text: quote(&source_text(tokens)), cause: cause.to_string() }
    }
}

pub(super) fn quote(text: &str) -> String {
    let printable =
        |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
    let mut characters = text.trim().chars().map(printable);
    let quoted: String = characters.by_ref().take(LONGEST_QUOTE).collect();
    if characters.next().is_some() { quoted + "…" } else { quoted }
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(MoveNumber { number, side }) = self.turn {
            write!(f, ", move {number} of {side}")?;
        }
        if !self.text.is_empty() {
            write!(f, ", \"{}\"", self.text)?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Where one way of reading a game came to a stop.
#[derive(Debug)]
pub(super) struct Stumble {
    /// The index of the token.
    pub at: usize,
    /// How many plies were legal before it.
    pub plies: usize,
    pub stage: Stage,
    pub complaint: Complaint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Placing,
    Moving,
    Over,
}

impl Stumble {
    /// A stop at a token that is not among the moves.
    pub fn at(tokens: &[Token], at: usize, cause: impl ToString) -> Box<Self> {
        let complaint = Complaint::about(&tokens[at..=at], cause);
        Box::new(Self { at, plies: 0, stage: Stage::Placing, complaint })
    }
}

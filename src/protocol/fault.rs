//! What can go wrong in a dialogue.

use std::fmt;

use super::lines::LONGEST_LINE;
use crate::notation::{EntryError, Notation, PositionTextError};
use crate::rules::IllegalMove;

/// Something that the engine refuses: the token at fault, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// As it was typed, cut short and free of control characters.
    pub token: String,
    /// The token's place in a list of moves, from 1.
    pub move_number: Option<usize>,
    pub cause: Cause,
}

/// Why something is refused.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    NotUtf8,
    LineTooLong,
    UnknownCommand,
    /// Holds what belongs there instead.
    Expected(String),
    NotAnEntry(EntryError),
    Illegal(IllegalMove),
    BadPosition(PositionTextError),
    /// An earlier fault left the position invalid.
    NoPosition,
    NothingToUndo,
    UnknownOption,
    /// Holds the reason why the value is refused.
    BadOptionValue(String),
    /// An endless search kept more commands waiting than fit into memory.
    Backlog,
    /// The machine or a file failed the engine; holds how.
    Unavailable(String),
}

impl Fault {
    pub fn new(token: &str, cause: Cause) -> Self {
        Self { token: quoted(token), move_number: None, cause }
    }

    #[must_use]
    pub(super) fn at_move(self, number: usize) -> Self {
        Self { move_number: Some(number), ..self }
    }

    /// The fault in words, with its points in `notation`.
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        let place = self.move_number.map(|number| format!(" (move {number})"));
        format!("{}{}: {}", self.token, place.unwrap_or_default(), self.cause.display(notation))
    }
}

/// `text` fit to stand in a line of output.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST_QUOTE: usize = 100;
    let printable = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let mut rest = text.trim().chars();
    let start: String = rest.by_ref().take(LONGEST_QUOTE).map(printable).collect();
    if rest.next().is_some() { start + "..." } else { start }
}

impl Cause {
    /// The cause in words, with its points in `notation`.
    pub fn display(&self, notation: Notation) -> impl fmt::Display {
        match self {
            Self::NotUtf8 => "the line is not UTF-8".to_owned(),
            Self::LineTooLong => format!("the line is too long, over {} MiB", LONGEST_LINE >> 20),
            Self::UnknownCommand => "unknown command; help lists them".to_owned(),
            Self::Expected(expected) => format!("expected {expected}"),
            Self::NotAnEntry(error) => error.to_string(),
            Self::Illegal(reason) => reason.display(notation).to_string(),
            Self::BadPosition(error) => error.to_string(),
            Self::NoPosition => {
                "the position is invalid; send another or start a new game".to_owned()
            }
            Self::NothingToUndo => "there is nothing to take back".to_owned(),
            Self::UnknownOption => "unknown option".to_owned(),
            Self::Backlog => "too many commands wait behind the search, so it ends".to_owned(),
            Self::BadOptionValue(reason) | Self::Unavailable(reason) => reason.clone(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Notation::Grid).fmt(f)
    }
}

impl std::error::Error for Fault {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_one_short_printable_line() {
        assert_eq!(quoted(" a\rb\u{1b}[0m\u{2028}c\n"), "a b\u{fffd}[0m c");
        assert_eq!(quoted(&"ü".repeat(500)), "ü".repeat(100) + "...");
    }
}

//! A game as a tab keeps it, and the other shapes that several routes share.

use serde::{Deserialize, Serialize};

use crate::board::{BySide, Side};
use crate::notation::{Entry, Notation};
use crate::rules::{EndReason, Game, Move, Position};

/// All of it is text from the page, until the engine has accepted it.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TabGame {
    pub rules: String,
    /// `None` for the rule set's own count.
    pub draw_plies: Option<u32>,
    pub start: Option<String>,
    pub moves: Vec<String>,
    pub ending: Option<Ending>,
}

/// An entry that ends the game.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum Ending {
    #[serde(rename = "$quit")]
    Resignation,
    #[serde(rename = "$remis")]
    Draw,
}

impl Ending {
    pub fn of(reason: EndReason) -> Option<Self> {
        match reason {
            EndReason::Resignation => Some(Self::Resignation),
            EndReason::Agreement => Some(Self::Draw),
            _ => None,
        }
    }
}

impl From<Ending> for Entry {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Resignation => Self::Resign,
            Ending::Draw => Self::Draw,
        }
    }
}

impl From<&Game> for TabGame {
    fn from(game: &Game) -> Self {
        let rules = game.rules();
        Self {
            rules: rules.set().to_string(),
            draw_plies: (rules != rules.set().rules()).then_some(rules.draw_plies()),
            start: start_text(game.start()),
            moves: game.moves().iter().copied().map(token).collect(),
            ending: game.outcome().and_then(|outcome| Ending::of(outcome.reason)),
        }
    }
}

/// One value for each side.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Pair<T> {
    pub white: T,
    pub black: T,
}

impl<T> Pair<T> {
    pub fn from_fn(value_of: impl FnMut(Side) -> T) -> Self {
        let BySide([white, black]) = BySide::from_fn(value_of);
        Self { white, black }
    }
}

pub const fn side_name(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
    }
}

pub fn token(mv: Move) -> String {
    mv.display(Notation::Grid).to_string()
}

pub fn start_text(start: Position) -> Option<String> {
    (start != Position::START).then(|| start.to_string())
}

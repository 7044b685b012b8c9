//! One line of play as a tab sends it, and the names that several routes share.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::RefusalParts;
use crate::board::Side;
use crate::notation::Notation;
use crate::rules::{EndReason, Game, Move, Rules};

/// All of it is text from the page, until it has been replayed.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TabGame {
    pub rules: String,
    /// `None` for the rule set's own count.
    pub draw_plies: Option<u32>,
    pub start: Option<String>,
    pub moves: Vec<String>,
    pub ending: Option<Ending>,
    /// No repetition ends it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub plays_on: bool,
}

/// An entry that ends the game.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum Ending {
    #[serde(rename = "$quit")]
    Resignation,
    #[serde(rename = "$remis")]
    Draw,
}

impl TabGame {
    pub fn replay(&self) -> Result<Game, RefusalParts> {
        let set: Rules =
            self.rules.parse::<Rules>().map_err(|it| RefusalParts::other(it.to_string()))?;
        let usual = set.with_repetition(!self.plays_on);
        let rules = self.draw_plies.map_or(usual, |count| usual.with_draw_plies(count));
        let mut game = Game::set_up(rules, self.start.as_deref())?;
        game.play_all(&self.moves.join(" "))?;
        match self.ending {
            Some(Ending::Resignation) => game.enter_text("$quit").map(drop)?,
            Some(Ending::Draw) => game.enter_text("$remis").map(drop)?,
            None => {}
        }
        Ok(game)
    }
}

impl From<&Game> for TabGame {
    fn from(game: &Game) -> Self {
        let (rules, set) = (game.rules(), game.rules().preset().1);
        Self {
            rules: rules.with_repetition(true).name(),
            draw_plies: Some(rules.draw_plies()).filter(|&it| it != set.draw_plies()),
            start: (game.start() != rules.start()).then(|| game.start().to_string()),
            moves: game.moves().iter().copied().map(token).collect(),
            ending: game.outcome().and_then(|outcome| match outcome.reason {
                EndReason::Resignation => Some(Ending::Resignation),
                EndReason::Agreement => Some(Ending::Draw),
                _ => None,
            }),
            plays_on: !rules.draws_by_repetition(),
        }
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

//! A game as it stands: all that the page draws, and the moves that it may offer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Error;
use super::engine::Engine;
use super::game::{Ending, Pair, TabGame, side_name, start_text, token};
use crate::board::Point;
use crate::notation::Notation;
use crate::protocol::Query;
use crate::rules::{EndReason, Outcome, Position};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    game: TabGame,
    /// Played before the game is described.
    entry: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// In the engine's own spelling, with the entry in it.
    game: TabGame,
    first_side: &'static str,
    position: PositionView,
    legal: Vec<String>,
    outcome: Option<OutcomeView>,
    draw_limit: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PositionView {
    stones: BTreeMap<String, &'static str>,
    hands: Pair<u8>,
    side: &'static str,
    owes_capture: bool,
    quiet_plies: u32,
}

#[derive(Serialize)]
struct OutcomeView {
    winner: Option<&'static str>,
    reason: &'static str,
    score: &'static str,
}

pub fn view(engine: &Engine, Request { game, entry }: Request) -> Result<View, Error> {
    engine.load(&TabGame { moves: Vec::new(), ending: None, ..game.clone() })?;
    let first_side = side_name(engine.position(Query::Fen)?.side_to_move());
    engine.load(&game)?;
    entry.map_or(Ok(()), |entry| engine.enter(&entry))?;
    let (rules, outcome) = (engine.rules()?, engine.outcome()?);
    let tokens = |query| engine.moves(query).map(|moves| moves.into_iter().map(token).collect());
    Ok(View {
        game: TabGame {
            rules: rules.set().to_string(),
            draw_plies: game.draw_plies,
            start: start_text(engine.position(Query::Start)?),
            moves: tokens(Query::History)?,
            ending: outcome.and_then(|outcome| Ending::of(outcome.reason)),
        },
        first_side,
        position: engine.position(Query::Fen)?.into(),
        legal: tokens(Query::Moves)?,
        outcome: outcome.map(OutcomeView::from),
        draw_limit: rules.draw_plies(),
    })
}

impl From<Position> for PositionView {
    fn from(position: Position) -> Self {
        let stone = |point: Point| {
            Some((point.display(Notation::Grid).to_string(), side_name(position.stone_at(point)?)))
        };
        Self {
            stones: Point::READING_ORDER.into_iter().filter_map(stone).collect(),
            hands: Pair::from_fn(|side| position.in_hand(side)),
            side: side_name(position.side_to_move()),
            owes_capture: position.owes_capture(),
            quiet_plies: position.quiet_plies(),
        }
    }
}

impl From<Outcome> for OutcomeView {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome.reason {
            EndReason::TwoStones => "twoStones",
            EndReason::Blocked => "blocked",
            EndReason::Resignation => "resignation",
            EndReason::DrawCount => "drawCount",
            EndReason::Repetition => "repetition",
            EndReason::Agreement => "agreement",
            EndReason::FullBoard => "fullBoard",
            EndReason::Time => "time",
        };
        Self { winner: outcome.winner.map(side_name), reason, score: outcome.score() }
    }
}

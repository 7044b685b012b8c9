//! A game as it stands: all that the page draws, and the moves that it may offer.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::RefusalParts;
use super::game::{TabGame, side_name, token};
use crate::board::{Point, Side};
use crate::notation::Notation;
use crate::rules::{EndReason, Game, Outcome, Position};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    game: TabGame,
    /// Played before the game is described.
    entry: Option<String>,
}

pub fn view(asked: Request) -> Result<Value, RefusalParts> {
    let mut game = asked.game.replay()?;
    if let Some(entry) = asked.entry {
        game.enter_text(&entry)?;
    }
    let (rules, position) = (game.rules(), game.position());
    let first = game.earlier_positions().first().unwrap_or(&position);
    Ok(json!({
        "game": TabGame { draw_plies: asked.game.draw_plies, ..TabGame::from(&game) },
        "firstSide": side_name(first.side_to_move()),
        "position": position_view(position),
        "legal": game.legal_moves().into_iter().map(token).collect::<Value>(),
        "outcome": game.outcome().map(outcome_view),
        "drawLimit": rules.draw_plies(),
        "stonesEach": rules.stones(),
        "diagonals": rules.has_diagonals(),
        "flying": position.mover_flies(rules),
        "idleMill": last_mill_took_nothing(&game),
    }))
}

fn last_mill_took_nothing(game: &Game) -> bool {
    let mut last = game.earlier_positions().last().zip(game.moves().last());
    last = last.filter(|(_, mv)| mv.capture().is_none() && !game.position().owes_capture());
    last.is_some_and(|(before, &mv)| before.closes_mill(mv, game.rules().board()))
}

fn position_view(position: Position) -> Value {
    let stone = |point: Point| {
        let side = side_name(position.stone_at(point)?);
        Some((point.display(Notation::Grid).to_string(), side.into()))
    };
    json!({
        "stones": Point::READING_ORDER.into_iter().filter_map(stone).collect::<Map<_, _>>(),
        "hands": {"white": position.in_hand(Side::White), "black": position.in_hand(Side::Black)},
        "side": side_name(position.side_to_move()),
        "owesCapture": position.owes_capture(),
        "quietPlies": position.quiet_plies(),
    })
}

fn outcome_view(outcome: Outcome) -> Value {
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
    json!({"winner": outcome.winner.map(side_name), "reason": reason, "score": outcome.score()})
}

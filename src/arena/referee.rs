//! One game between two engines.

use super::driver::{DriverError, Forfeiture, MoveReport, Player};
use crate::board::{BySide, Side};
use crate::rules::Game;

/// A game that has ended, on the board or by a forfeit.
pub struct FinishedGame {
    pub opening: Game,
    pub game: Game,
    /// One for each move after the opening.
    pub turns: Vec<MoveReport>,
    pub forfeit: Option<(Side, Forfeiture)>,
}

/// Plays `opening` out, unless a player is absent. Gives `None` if the run is stopped meanwhile.
pub fn play(
    opening: Game,
    title: &str,
    mut players: BySide<&mut Player>,
    absences: BySide<Option<&Forfeiture>>,
) -> anyhow::Result<Option<FinishedGame>> {
    let forfeit = Side::BOTH.into_iter().find_map(|side| Some((side, absences[side]?.clone())));
    let mut played = FinishedGame { game: opening.clone(), opening, turns: Vec::new(), forfeit };
    if played.forfeit.is_some() {
        return Ok(Some(played));
    }
    match play_out(&mut played, title, &mut players) {
        Ok(()) => {}
        Err((side, DriverError::Forfeit(forfeit))) => played.forfeit = Some((side, forfeit)),
        Err((_, DriverError::Stopped)) => return Ok(None),
        Err((side, DriverError::Unusable(error))) => {
            return Err(error.context(format!("engine {}", players[side].spec.name)));
        }
    }
    Ok(Some(played))
}

fn play_out(
    played: &mut FinishedGame,
    title: &str,
    players: &mut BySide<&mut Player>,
) -> Result<(), (Side, DriverError)> {
    for side in Side::BOTH {
        players[side].new_game(title).map_err(|fault| (side, fault))?;
    }
    let mut clocks = BySide::from_fn(|side| players[side].spec.limits.clock());
    while played.game.outcome().is_none() {
        let mover = played.game.position().side_to_move();
        let turn = players[mover].play(&mut played.game, &mut clocks);
        played.turns.push(turn.map_err(|fault| (mover, fault))?);
    }
    Ok(())
}

//! One game between two engines.

use anyhow::bail;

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
    let (mut game, mut turns) = (opening.clone(), Vec::new());
    let mut play_out = || {
        for side in Side::BOTH {
            absences[side].map_or(Ok(()), |it| Err((side, DriverError::Forfeit(it.clone()))))?;
        }
        for side in Side::BOTH {
            players[side].new_game(title).map_err(|fault| (side, fault))?;
        }
        let mut clocks = BySide::from_fn(|side| players[side].spec.limits.clock());
        while game.outcome().is_none() {
            let mover = game.position().side_to_move();
            turns.push(players[mover].play(&mut game, &mut clocks).map_err(|it| (mover, it))?);
        }
        Ok(())
    };
    let forfeit = match play_out() {
        Ok(()) => None,
        Err((side, DriverError::Forfeit(forfeit))) => Some((side, forfeit)),
        Err((_, DriverError::Stopped)) => return Ok(None),
        Err((side, error)) => bail!("engine {}: {error:#}", players[side].spec.name),
    };
    Ok(Some(FinishedGame { opening, game, turns, forfeit }))
}

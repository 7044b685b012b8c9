//! One game between two engines.

use super::driver::{Fault, Forfeit, Player, Turn};
use crate::board::{BySide, Side};
use crate::rules::Game;

/// A game that has ended, on the board or by a forfeit.
pub struct Played {
    pub game: Game,
    /// One for each move after the opening.
    pub turns: Vec<Turn>,
    pub forfeit: Option<(Side, Forfeit)>,
}

impl Played {
    /// The moves that the opening gave.
    pub fn opening_plies(&self) -> usize {
        self.game.moves().len() - self.turns.len()
    }
}

/// Plays `opening` out. Gives `None` if the run is stopped meanwhile.
pub fn play(opening: Game, mut players: BySide<&mut Player>) -> anyhow::Result<Option<Played>> {
    let mut played = Played { game: opening, turns: Vec::new(), forfeit: None };
    match play_out(&mut played, &mut players) {
        Ok(()) => {}
        Err((side, Fault::Forfeit(forfeit))) => played.forfeit = Some((side, forfeit)),
        Err((_, Fault::Stopped)) => return Ok(None),
        Err((side, Fault::Unusable(error))) => {
            return Err(error.context(format!("engine {}", players[side].spec.name)));
        }
    }
    Ok(Some(played))
}

fn play_out(played: &mut Played, players: &mut BySide<&mut Player>) -> Result<(), (Side, Fault)> {
    for side in Side::BOTH {
        players[side].new_game().map_err(|fault| (side, fault))?;
    }
    let mut clocks =
        BySide::from_fn(|side| players[side].spec.limits.control.map(|control| control.start()));
    while played.game.outcome().is_none() {
        let mover = played.game.position().side_to_move();
        let turn = players[mover].play(&mut played.game, &mut clocks);
        played.turns.push(turn.map_err(|fault| (mover, fault))?);
    }
    Ok(())
}

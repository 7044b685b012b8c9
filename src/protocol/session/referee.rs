//! The session's game, and what changes it.

use crate::protocol::command::Forfeit;
use crate::protocol::{Cause, Fault, Options, Played, Reply};
use crate::{
    EndReason, Entry, Game, IllegalMove, Outcome, Reason, Refusal, ReplayError, Rules, Side,
};

/// Holds the game, or none after a fault has left the position invalid.
pub struct Referee(Option<Game>);

impl Referee {
    pub fn new(rules: Rules) -> Self {
        Self(Some(Game::new(rules)))
    }

    /// The game, for the command `token`.
    pub fn game(&self, token: &str) -> Result<&Game, Fault> {
        self.0.as_ref().ok_or_else(|| Fault::new(token, Cause::NoPosition))
    }

    fn game_mut(&mut self, token: &str) -> Result<&mut Game, Fault> {
        self.0.as_mut().ok_or_else(|| Fault::new(token, Cause::NoPosition))
    }

    pub fn void(&mut self) {
        self.0 = None;
    }

    pub fn set_up(
        &mut self,
        start: Option<&str>,
        moves: &str,
        options: &Options,
    ) -> Result<(), Fault> {
        self.void();
        let (mut game, moves) = Game::set_up_for(options.choice(), start, moves)?;
        if options.is_gbgp() {
            // Nine-Morris-3D takes a set-up for no occurrence.
            game.count_repetitions_from(1);
        }
        game.play_all(&moves)?;
        self.0 = Some(game);
        Ok(())
    }

    /// Plays all of `moves`, or leaves the position invalid.
    pub fn extend(&mut self, moves: &str) -> Result<(), Fault> {
        Ok(self.game_mut("moves")?.play_all(moves).inspect_err(|_| self.void())?)
    }

    /// Replays the game under the rules of `options`, if it has others.
    pub fn follow(&mut self, options: &Options) -> Result<(), Fault> {
        let Some(game) = self.0.take_if(|game| game.rules() != options.rules()) else {
            return Ok(());
        };
        let refusal = |error| match error {
            ReplayError::Start(cause) => {
                Refusal::new(&game.start().to_string(), Reason::BadPosition(cause.into()))
            }
            ReplayError::Move(index, reason) => {
                let token = match (game.moves().get(index), game.outcome().map(|end| end.reason)) {
                    (Some(mv), _) => &mv.display(options.style().notation).to_string(),
                    (None, Some(EndReason::Agreement)) => "$remis",
                    (None, Some(EndReason::Time)) => Forfeit::Timeout.into(),
                    (None, _) => "$quit",
                };
                Refusal::new(token, Reason::Illegal(reason)).at_move(index + 1)
            }
        };
        self.0 = Some(game.replayed_under(options.rules()).map_err(refusal)?);
        Ok(())
    }

    /// Plays a typed entry. Returns the end of the game too, if this is it.
    pub fn enter(&mut self, text: &str) -> Result<(Played, Option<Outcome>), Fault> {
        let game = self.game_mut(text)?;
        let played = match game.enter_text(text)? {
            Entry::Move(resolved) => Played::Move(resolved.resolve(&game.position())),
            Entry::Resign => Played::Resignation,
            Entry::Draw => Played::Draw,
        };
        Ok((played, game.outcome()))
    }

    pub fn forfeit(&mut self, forfeit: Forfeit, side: Side) -> Result<Outcome, Fault> {
        let game = self.game_mut(forfeit.into())?;
        let ended = match forfeit {
            Forfeit::Resign => game.resign_for(side),
            Forfeit::Timeout => game.lose_on_time(side),
        };
        let outcome = ended.and_then(|()| game.outcome().ok_or(IllegalMove::GameOver));
        Ok(outcome.map_err(|reason| Refusal::new(forfeit.into(), Reason::Illegal(reason)))?)
    }

    pub fn undo(&mut self) -> Result<(), Fault> {
        let undone = self.game_mut("undo")?.undo();
        undone.then_some(()).ok_or_else(|| Fault::new("undo", Cause::NothingToUndo))
    }

    pub fn board(&self) -> Result<Reply, Fault> {
        let game = self.game("board")?;
        Ok(Reply::Board { position: game.position(), rules: game.rules(), outcome: game.outcome() })
    }
}

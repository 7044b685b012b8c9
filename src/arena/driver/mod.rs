//! Drives an engine process in any dialect, and trusts nothing that it says.

mod dialect;
mod engine;
mod fault;
mod link;
mod output;
mod sanmill;
mod setup;

use std::time::Duration;

use anyhow::{Context, anyhow};
pub use dialect::{Clocks, Dialect};
use engine::Engine;
pub use fault::{Fault, Forfeit, Offence};
pub use output::{Score, Thought};

use super::spec::EngineSpec;
use super::stop::Stop;
use crate::notation::{MoveText, Notation};
use crate::rules::{Game, Rules};

/// What all engines of a run have in common.
#[derive(Clone)]
pub struct Conditions {
    pub rules: Rules,
    pub seed: u64,
    pub stop: Stop,
}

/// An engine whose process is started when it is needed, and again after any fault.
pub struct Player<'a> {
    pub spec: &'a EngineSpec,
    conditions: &'a Conditions,
    engine: Option<Engine<'a>>,
}

/// What went into a whole move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    pub thought: Thought,
    /// From sending the position to the arrival of the move.
    pub time: Duration,
}

impl<'a> Player<'a> {
    pub fn new(spec: &'a EngineSpec, conditions: &'a Conditions) -> Self {
        Self { spec, conditions, engine: None }
    }

    /// Starts the engine to see that it works, and warns of what may not be as the user wants it.
    pub fn try_out(mut self) -> anyhow::Result<()> {
        let name = &self.spec.name;
        let warnings = self.with_engine(|engine| Ok(engine.warnings.clone()));
        let warnings = warnings.map_err(|fault| match fault {
            Fault::Forfeit(Forfeit { offence: Offence::Hang, detail }) => {
                anyhow!("{detail}; does it need proto=uci, ugi or gbgp, or a longer timeout?")
            }
            other => other.into(),
        });
        for warning in warnings.with_context(|| format!("engine {name}"))? {
            super::warn(format_args!("engine {name}: {warning}"));
        }
        Ok(())
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        if self.spec.restart {
            self.quit();
        }
        self.with_engine(Engine::new_game)
    }

    /// Has the engine play a whole move in `game`, which stays as it was after a fault.
    pub fn play(&mut self, game: &mut Game, clocks: &mut Clocks) -> Result<Turn, Fault> {
        let turn = self.with_engine(|engine| whole_turn(engine, game, clocks));
        if turn.is_err() && game.position().owes_capture() {
            game.undo();
        }
        turn
    }

    /// After a fault the process is in an unknown state, so it is dropped, which kills it.
    fn with_engine<T>(
        &mut self,
        action: impl FnOnce(&mut Engine<'a>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let running = self.engine.take();
        let mut engine = running.map_or_else(|| Engine::start(self.spec, self.conditions), Ok)?;
        let result = action(&mut engine)?;
        self.engine = Some(engine);
        Ok(result)
    }

    /// Ends the process, if one runs.
    pub fn quit(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.quit();
        }
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}

/// An engine that closes a mill and names no capture is asked again, except in GBGP.
fn whole_turn(engine: &mut Engine, game: &mut Game, clocks: &mut Clocks) -> Result<Turn, Fault> {
    let mover = game.position().side_to_move();
    let mut turn = Turn::default();
    loop {
        let answer = engine.search(game, clocks)?;
        let illegal = |reason: String| {
            Fault::forfeit(Offence::IllegalMove, format!("{:?}: {reason}", answer.token))
        };
        let text: MoveText = answer.token.parse().map_err(|_| illegal("not a move".into()))?;
        let played = game.play(text.resolve(&game.position()));
        played.map_err(|reason| illegal(reason.display(Notation::Wmd).to_string()))?;
        clocks[mover].iter_mut().for_each(|clock| clock.spend(answer.time));
        let Thought { score, depth } = engine.dialect.understand(mover, answer.thought);
        turn.thought.score = score.or(turn.thought.score);
        turn.thought.depth = depth.or(turn.thought.depth);
        turn.time += answer.time;
        if !game.position().owes_capture() {
            clocks[mover].iter_mut().for_each(|clock| clock.complete_move());
            return Ok(turn);
        }
        if engine.dialect == Dialect::Gbgp {
            return Err(illegal("it closes a mill and takes no stone".into()));
        }
    }
}

//! An engine that plays whole moves, whatever becomes of its process.

use super::connection::{Connection, MoveReport};
use super::error::{DriverError, ForfeitReason, Forfeiture};
use super::options::Configuration;
use super::output::InfoLine;
use super::proto::Proto;
use super::spec::{Conditions, EngineSpec};
use crate::arena::limits::Clocks;
use crate::notation::{MoveText, Notation};
use crate::rules::{Game, IllegalMove};

const MOVE_FORM: &str = "A move is one word, such as `d6`, `d6-d5` or `d6-d5xf4`.";
const CAPTURES: &str =
    "A move that closes a mill names what it takes, as in `d6-d5xf4`; no other does.";

/// An engine whose process is started when it is needed, and again after any fault.
pub struct Player<'a> {
    pub spec: &'a EngineSpec,
    conditions: &'a Conditions,
    connection: Option<Connection<'a>>,
}

impl<'a> Player<'a> {
    pub fn new(spec: &'a EngineSpec, conditions: &'a Conditions) -> Self {
        Self { spec, conditions, connection: None }
    }

    pub fn start(&mut self) -> Result<Configuration, DriverError> {
        self.connected(|engine| Ok(engine.setting.clone()))
    }

    /// Whether its next game gets a new process.
    pub fn will_start(&self) -> bool {
        self.spec.restart || self.connection.is_none()
    }

    /// `title` names the game in the log.
    pub fn new_game(&mut self, title: &str) -> Result<(), DriverError> {
        if self.spec.restart {
            self.quit();
        }
        self.connected(|engine| {
            engine.pipes.transcript.remark(title);
            engine.new_game()
        })
    }

    /// Has the engine play a whole move in `game`, which stays as it was after a fault.
    pub fn play(
        &mut self,
        game: &mut Game,
        clocks: &mut Clocks,
    ) -> Result<MoveReport, DriverError> {
        let turn = self.connected(|engine| whole_turn(engine, game, clocks));
        if turn.is_err() && game.position().owes_capture() {
            game.undo();
        }
        turn
    }

    /// After a fault the process is in an unknown state, so it is dropped, which kills it.
    fn connected<T>(
        &mut self,
        action: impl FnOnce(&mut Connection<'a>) -> Result<T, DriverError>,
    ) -> Result<T, DriverError> {
        let running = self.connection.take();
        let mut engine =
            running.map_or_else(|| Connection::start(self.spec, self.conditions), Ok)?;
        let result = action(&mut engine);
        match &result {
            Ok(_) => self.connection = Some(engine),
            Err(error) => engine.pipes.transcript.remark(&error.to_string()),
        }
        result
    }

    /// Ends the process, if one runs.
    pub fn quit(&mut self) {
        if let Some(engine) = self.connection.take() {
            engine.pipes.quit();
        }
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}

/// An engine that closes a mill and names no capture is asked again, except in GBGP.
fn whole_turn(
    engine: &mut Connection,
    game: &mut Game,
    clocks: &mut Clocks,
) -> Result<MoveReport, DriverError> {
    let mover = game.position().side_to_move();
    let mut turn = MoveReport::default();
    loop {
        let (token, answer) = engine.search(game, clocks)?;
        let is_asked_again = game.position().owes_capture();
        let hint = if is_asked_again {
            "; it closed a mill and left out a capture (as in `g7xb6`), so it was asked again"
        } else if game.start() != game.rules().start() {
            "; the game began from a set-up, which it must read"
        } else {
            ""
        };
        let illegal = |cause: &str, advice| {
            let forfeit = ForfeitReason::IllegalMove.of(format!("{token:?}: {cause}{hint}"));
            let advice = Some(if is_asked_again { CAPTURES } else { advice });
            DriverError::Forfeit(Forfeiture { advice, ..forfeit })
        };
        let text = token.parse::<MoveText>().map_err(|_| illegal("not a move", MOVE_FORM))?;
        let played = game.play(text.resolve(&game.position()));
        played.map_err(|why| illegal(&why.display(Notation::Wmd).to_string(), advice(why)))?;
        clocks[mover].iter_mut().for_each(|clock| clock.spend(answer.time));
        let InfoLine { score, depth } = engine.setting.proto.understand(mover, answer.info);
        turn.info = InfoLine { score: score.or(turn.info.score), depth: depth.or(turn.info.depth) };
        turn.time += answer.time;
        if !game.position().owes_capture() {
            clocks[mover].iter_mut().for_each(|clock| clock.complete_move());
            return Ok(turn);
        }
        if engine.setting.proto == Proto::Gbgp {
            return Err(illegal("it closes a mill and leaves out a capture", CAPTURES));
        }
    }
}

fn advice(fault: IllegalMove) -> &'static str {
    match fault {
        IllegalMove::Protected(_) => {
            "A stone in a mill is protected. If all are, `muehle rules` says what a mill takes."
        }
        IllegalMove::NoMill | IllegalMove::NoCaptureOwed | IllegalMove::ExtraCapture(_) => CAPTURES,
        IllegalMove::BannedReturn(..) => {
            "These rules forbid to go straight back from mill to mill."
        }
        IllegalMove::MustPlace | IllegalMove::HandEmpty => {
            "It must count the stones in each hand, and slide, as in `d6-d5`, once its own is empty."
        }
        IllegalMove::NotAdjacent(..) => {
            "A stone slides along a line to the next point. `muehle rules` says when a side flies."
        }
        _ => {
            "It must play the `moves` of each `position` line on a fresh board, with all captures."
        }
    }
}

//! A running engine: the handshake, a new game, one search, and why an answer did not come.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::error::DriverError;
use super::error::ForfeitReason::{Hang, IllegalMove, Time};
use super::options::Configuration;
use super::output::{EngineLine, InfoLine, looks_like_a_move};
use super::pipes::Pipes;
use super::spec::{Conditions, EngineSpec};
use crate::arena::limits::Clocks;
use crate::rules::Game;

/// The defaults of `timeout`: for the handshake and `isready`, and for a search with no time.
const READY_TIMEOUT: Duration = Duration::from_secs(10);
const SEARCH_TIMEOUT: Duration = Duration::from_secs(30);
/// A process ends, and so flushes its output, within this long of the end of its input.
const FLUSH_PATIENCE: Duration = Duration::from_secs(2);
const NO_FLUSH: &str = "; it answered only once its input was closed, so it seems not to flush \
                        its output after each line (in Python: print(..., flush=True))";

pub struct Connection<'a> {
    spec: &'a EngineSpec,
    patience: Duration,
    pub pipes: Pipes,
    pub setting: Configuration,
}

/// What went into a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveReport {
    pub info: InfoLine,
    /// From sending the position to the arrival of the move.
    pub time: Duration,
}

impl<'a> Connection<'a> {
    pub fn start(spec: &'a EngineSpec, conditions: &Conditions) -> Result<Self, DriverError> {
        let (pipes, patience) = (Pipes::open(spec, conditions)?, conditions.patience);
        let mut engine = Self { spec, patience, pipes, setting: Configuration::default() };
        let mut heard = Configuration::default();
        engine.exchange(&spec.proto.words()[..1], &EngineLine::Greeted, |line| heard.hear(line))?;
        heard.settle(spec, conditions)?;
        for (name, value) in &heard.options {
            let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
            engine.pipes.send(&[&format!("setoption name {name}{value}")]);
        }
        let mut objection = None;
        engine.exchange(&["isready"], &EngineLine::Ready, |line| {
            if let EngineLine::Complaint(text) | EngineLine::Failure(text) = line {
                objection.get_or_insert(text);
            }
        })?;
        engine.setting = heard;
        objection.map_or(Ok(engine), |text| Err(anyhow!("it refuses an option: {text}").into()))
    }

    pub fn new_game(&mut self) -> Result<(), DriverError> {
        self.exchange(&[self.setting.proto.words()[1], "isready"], &EngineLine::Ready, drop)
    }

    /// Sends `lines` and waits for `awaited`, handing what comes before it to `other`.
    fn exchange(
        &mut self,
        lines: &[&str],
        awaited: &EngineLine,
        mut other: impl FnMut(EngineLine),
    ) -> Result<(), DriverError> {
        let timeout = self.spec.timeout.unwrap_or(READY_TIMEOUT);
        let deadline = Instant::now() + timeout;
        self.pipes.send(lines);
        while let Some((line, _)) = self.pipes.receive(deadline)? {
            if line == *awaited {
                return Ok(());
            }
            other(line);
        }
        let (command, last) = (lines.last().unwrap_or(&""), self.pipes.transcript.last_lines());
        self.pipes.close();
        let cause = match awaited {
            _ if self.pipes.awaits(FLUSH_PATIENCE, |line| line == awaited) => {
                format!("{NO_FLUSH}, unless it needs a longer timeout")
            }
            EngineLine::Ready => "; it must print `readyok`".to_owned(),
            _ => format!(
                "; it must print `{command}ok`, or needs proto=uci, ugi or gbgp, or a longer timeout"
            ),
        };
        Err(Hang.with(format!("no answer to {command} within {timeout:?}{}{cause}", last.quote())))
    }

    /// The token that answers one `go`.
    pub fn search(
        &mut self,
        game: &Game,
        clocks: &Clocks,
    ) -> Result<(String, MoveReport), DriverError> {
        let (limits, mover) = (&self.spec.limits, game.position().side_to_move());
        let proto = self.setting.proto;
        let margin = self.spec.time_margin.unwrap_or(proto.time_margin(limits));
        let by_clock = clocks[mover].map(|clock| (clock.left, margin.saturating_sub(clock.debt)));
        let times = by_clock.into_iter().chain(limits.move_time.map(|time| (time, margin)));
        let (time, margin) = times.min_by_key(|&(time, margin)| time + margin).unzip();
        let margin = margin.unwrap_or_default();
        let timeout = self.spec.timeout.unwrap_or(SEARCH_TIMEOUT);
        let (position, go) = (proto.position(game), proto.go(limits, clocks, mover));
        self.pipes.discard_pending();
        let begun = Instant::now();
        self.pipes.send(&[&position, &go]);
        let deadline = begun + time.map_or(timeout, |time| time + margin + self.patience);
        let allowed = time.map_or(format!("the timeout of {timeout:?}"), |time| {
            format!("{} ms and a margin of {} ms", time.as_millis(), margin.as_millis())
        });
        while let Some((line, arrival)) = self.pipes.receive(deadline)? {
            let taken = arrival - begun;
            match line {
                EngineLine::BestMove(..) if time.is_some_and(|time| taken > time + margin) => {
                    return Err(
                        Time.with(format!("it took {} ms and had {allowed}", taken.as_millis()))
                    );
                }
                EngineLine::BestMove(token, info) => {
                    return Ok((token, MoveReport { info, time: taken }));
                }
                EngineLine::Failure(text) => {
                    return Err(IllegalMove.with(format!("no move but {text}")));
                }
                EngineLine::Complaint(text) => log::warn!("{}: {text}", self.spec.name),
                _ => {}
            }
        }
        Err(self.no_move(&allowed, &go))
    }

    /// The game is lost by now, so the engine can be prodded to find out why it has not moved.
    fn no_move(&mut self, allowed: &str, go: &str) -> DriverError {
        let last = self.pipes.transcript.last_lines();
        let is_move = |line: &EngineLine| matches!(line, EngineLine::BestMove(..));
        let detail = format!("no move within {allowed}{}", last.quote());
        self.pipes.send(&["stop"]);
        if self.pipes.awaits(self.patience, is_move) {
            let cause = format!("it moved only when told to stop, so it does not keep to `{go}`");
            return Hang.with(format!("{detail}; {cause}"));
        }
        self.pipes.close();
        if self.pipes.awaits(self.patience, is_move) {
            return Hang.with(detail + NO_FLUSH);
        }
        // A wrong line that was not flushed either has come by now.
        let last = self.pipes.transcript.last_lines();
        if looks_like_a_move(&last.stdout) {
            return IllegalMove
                .with(format!("no line of the form `bestmove MOVE`{}", last.quote()));
        }
        Hang.with(detail)
    }
}

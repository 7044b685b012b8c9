//! A running engine: the handshake, a new game, one search, and why an answer did not come.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::error::DriverError;
use super::error::ForfeitReason::{Hang, IllegalMove, Time};
use super::options::{Configuration, Handshake, Remarks};
use super::output::{EngineLine, InfoLine, looks_like_a_move};
use super::pipes::Pipes;
use super::proto::Proto;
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
    pub proto: Proto,
    pub remarks: Remarks,
}

/// The answer to one `go`.
pub struct BestMove {
    pub token: String,
    pub info: InfoLine,
    pub time: Duration,
}

impl<'a> Connection<'a> {
    pub fn start(spec: &'a EngineSpec, conditions: &Conditions) -> Result<Self, DriverError> {
        let (pipes, patience) = (Pipes::open(spec, conditions)?, conditions.patience);
        let mut engine =
            Self { spec, patience, pipes, proto: spec.proto, remarks: Remarks::default() };
        let mut handshake = Handshake::default();
        engine
            .exchange(&[spec.proto.greeting()], &EngineLine::Greeted, |line| handshake.add(line))?;
        let Configuration { proto, options, remarks } =
            Configuration::new(spec, &handshake, conditions.rules, conditions.seed)?;
        (engine.proto, engine.remarks) = (proto, remarks);
        engine.set_options(&options)?;
        Ok(engine)
    }

    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), DriverError> {
        for (name, value) in options {
            let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
            self.pipes.send(&[&format!("setoption name {name}{value}")]);
        }
        let mut objection = None;
        self.exchange(&["isready"], &EngineLine::Ready, |line| {
            if let EngineLine::Complaint(text) | EngineLine::Failure(text) = line {
                objection.get_or_insert(text);
            }
        })?;
        objection.map_or(Ok(()), |text| Err(anyhow!("it refuses an option: {text}").into()))
    }

    pub fn new_game(&mut self) -> Result<(), DriverError> {
        self.exchange(&[self.proto.new_game(), "isready"], &EngineLine::Ready, drop)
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

    pub fn search(&mut self, game: &Game, clocks: &Clocks) -> Result<BestMove, DriverError> {
        let (limits, mover) = (&self.spec.limits, game.position().side_to_move());
        let margin = self.spec.time_margin.unwrap_or(self.proto.time_margin(limits));
        let by_clock = clocks[mover].map(|clock| (clock.left, margin.saturating_sub(clock.debt)));
        let times = by_clock.into_iter().chain(limits.move_time.map(|time| (time, margin)));
        let (time, margin) = times.min_by_key(|&(time, margin)| time + margin).unzip();
        let margin = margin.unwrap_or_default();
        let timeout = self.spec.timeout.unwrap_or(SEARCH_TIMEOUT);
        let (position, go) = (self.proto.position(game), self.proto.go(limits, clocks, mover));
        self.pipes.discard_pending();
        let begun = Instant::now();
        self.pipes.send(&[&position, &go]);
        let deadline = begun + time.map_or(timeout, |time| time + margin + self.patience);
        let allowed = |time: Duration| {
            format!("{} ms and a margin of {} ms", time.as_millis(), margin.as_millis())
        };
        match (self.await_move(begun, deadline)?, time) {
            (Some(late), Some(time)) if late.time > time + margin => Err(Time.with(format!(
                "it took {} ms and had {}",
                late.time.as_millis(),
                allowed(time)
            ))),
            (Some(answer), _) => Ok(answer),
            (None, Some(time)) => Err(self.no_move(&format!("long after {}", allowed(time)), &go)),
            (None, None) => Err(self.no_move(&format!("within the timeout of {timeout:?}"), &go)),
        }
    }

    fn await_move(
        &mut self,
        begun: Instant,
        deadline: Instant,
    ) -> Result<Option<BestMove>, DriverError> {
        while let Some((line, arrival)) = self.pipes.receive(deadline)? {
            match line {
                EngineLine::BestMove(token, info) => {
                    return Ok(Some(BestMove { token, info, time: arrival - begun }));
                }
                EngineLine::Failure(text) => {
                    return Err(IllegalMove.with(format!("no move but {text}")));
                }
                EngineLine::Complaint(text) => log::warn!("{}: {text}", self.spec.name),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The game is lost by now, so the engine can be prodded to find out why it has not moved.
    fn no_move(&mut self, when: &str, go: &str) -> DriverError {
        let last = self.pipes.transcript.last_lines();
        let is_move = |line: &EngineLine| matches!(line, EngineLine::BestMove(..));
        let detail = format!("no move {when}{}", last.quote());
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

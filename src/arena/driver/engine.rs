//! A running engine: the handshake, a new game, one search.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::link::Link;
use super::output::{Output, Thought};
use super::setup::{Identity, Setup};
use super::{Clocks, Conditions, Dialect, Fault, Offence};
use crate::arena::spec::EngineSpec;
use crate::rules::Game;

/// The defaults of `timeout`: for the handshake and `isready`, and for a search with no time.
const READY_TIMEOUT: Duration = Duration::from_secs(10);
const SEARCH_TIMEOUT: Duration = Duration::from_secs(30);
/// An engine that is out of time and stays silent for this much longer has hung.
const LATE_PATIENCE: Duration = Duration::from_millis(500);

pub struct Engine<'a> {
    spec: &'a EngineSpec,
    link: Link,
    pub dialect: Dialect,
    pub warnings: Vec<String>,
}

/// The answer to one `go`.
pub struct Answer {
    pub token: String,
    pub thought: Thought,
    pub time: Duration,
}

impl<'a> Engine<'a> {
    pub fn start(spec: &'a EngineSpec, conditions: &Conditions) -> Result<Self, Fault> {
        let link =
            Link::open(spec, conditions.stop.clone()).with_context(|| match &spec.folder {
                Some(folder) => format!("cannot run {} in {}", spec.command, folder.display()),
                None => format!("cannot run {}", spec.command),
            })?;
        let mut engine = Self { spec, link, dialect: spec.dialect, warnings: Vec::new() };
        let identity = engine.greet()?;
        let setup = Setup::new(spec, &identity, conditions.rules, conditions.seed)?;
        (engine.dialect, engine.warnings) = (setup.dialect, setup.warnings);
        engine.set_options(&setup.options)?;
        Ok(engine)
    }

    fn greet(&mut self) -> Result<Identity, Fault> {
        let greeting = self.dialect.greeting();
        let mut identity = Identity::default();
        self.exchange(&[greeting], &Output::Greeted, |output| match output {
            Output::Name(name) => identity.name = name,
            Output::Option(name) => identity.add_option(name),
            _ => {}
        })?;
        Ok(identity)
    }

    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault> {
        for (name, value) in options {
            let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
            self.link.send(&[&format!("setoption name {name}{value}")]);
        }
        let mut objection = None;
        self.exchange(&["isready"], &Output::Ready, |output| {
            if let Output::Complaint(text) | Output::Failure(text) = output {
                objection.get_or_insert(text);
            }
        })?;
        objection.map_or(Ok(()), |text| Err(anyhow!("it refuses an option: {text}").into()))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.exchange(&[self.dialect.new_game(), "isready"], &Output::Ready, drop)
    }

    /// Sends `lines` and waits for `awaited`, handing what comes before it to `other`.
    fn exchange(
        &mut self,
        lines: &[&str],
        awaited: &Output,
        mut other: impl FnMut(Output),
    ) -> Result<(), Fault> {
        let timeout = self.spec.timeout.unwrap_or(READY_TIMEOUT);
        let deadline = Instant::now() + timeout;
        self.link.send(lines);
        while let Some((output, _)) = self.link.receive(deadline)? {
            if output == *awaited {
                return Ok(());
            }
            other(output);
        }
        let command = lines.last().unwrap_or(&"");
        Err(Fault::forfeit(Offence::Hang, format!("no answer to {command} within {timeout:?}")))
    }

    pub fn search(&mut self, game: &Game, clocks: &Clocks) -> Result<Answer, Fault> {
        let (limits, mover) = (&self.spec.limits, game.position().side_to_move());
        let time = clocks[mover].map(|clock| clock.left).into_iter().chain(limits.move_time).min();
        let margin = self.spec.time_margin.unwrap_or(self.dialect.time_margin(limits));
        let timeout = self.spec.timeout.unwrap_or(SEARCH_TIMEOUT);
        let lines = [&self.dialect.position(game), &self.dialect.go(limits, clocks, mover)];
        self.link.discard_pending();
        let begun = Instant::now();
        self.link.send(&lines.map(String::as_str));
        let deadline = begun + time.map_or(timeout, |time| time + margin);
        let Some(time) = time else {
            let hang = || format!("no move within the timeout of {timeout:?}");
            let answer = self.await_move(begun, deadline)?;
            return answer.ok_or_else(|| Fault::forfeit(Offence::Hang, hang()));
        };
        let answer = self.await_move(begun, deadline + LATE_PATIENCE)?;
        let allowed =
            || format!("{} ms and a margin of {} ms", time.as_millis(), margin.as_millis());
        match answer {
            Some(answer) if answer.time <= time + margin => Ok(answer),
            Some(late) => {
                let detail = format!("it took {} ms and had {}", late.time.as_millis(), allowed());
                Err(Fault::forfeit(Offence::Time, detail))
            }
            None => {
                let detail = format!("no move long after its time of {}", allowed());
                Err(Fault::forfeit(Offence::Hang, detail))
            }
        }
    }

    fn await_move(&mut self, begun: Instant, deadline: Instant) -> Result<Option<Answer>, Fault> {
        while let Some((output, arrival)) = self.link.receive(deadline)? {
            match output {
                Output::BestMove(token, thought) => {
                    return Ok(Some(Answer { token, thought, time: arrival - begun }));
                }
                Output::Failure(text) => {
                    return Err(Fault::forfeit(
                        Offence::IllegalMove,
                        format!("no move but {text}"),
                    ));
                }
                Output::Complaint(text) => log::warn!("{}: {text}", self.spec.name),
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn quit(self) {
        self.link.quit();
    }
}

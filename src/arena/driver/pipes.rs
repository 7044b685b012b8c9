//! The pipes to one engine process, where every wait has an end.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, select_biased};

use super::error::{DriverError, ForfeitReason};
use super::output::{EngineLine, LineParser};
use super::spec::{Conditions, EngineSpec};
use super::transcript::Transcript;
use crate::arena::process::{self, Process};
use crate::arena::stop::Stop;

/// An engine that is further ahead of its reader is made to wait.
const QUEUED_LINES: usize = 64;
/// The time that a process gets to end, once it has closed its output or was told to quit.
const EXIT_PATIENCE: Duration = Duration::from_millis(250);
/// When a job is killed as a whole, an engine may go just before we do. That is no crash, so
/// the verdict waits for this long.
const SHARED_FATE: Duration = Duration::from_millis(250);

pub struct Pipes {
    process: Process,
    /// Each line with the time of its arrival, so that our own delays are not the engine's.
    output: Receiver<(EngineLine, Instant)>,
    pub transcript: Arc<Transcript>,
    stop: Stop,
}

impl Pipes {
    pub fn open(spec: &EngineSpec, conditions: &Conditions) -> anyhow::Result<Self> {
        let transcript = Arc::new(Transcript::new(&spec.name, conditions.log.clone()));
        let (sender, output) = crossbeam_channel::bounded(QUEUED_LINES);
        let (of_stdout, of_stderr) = (Arc::clone(&transcript), Arc::clone(&transcript));
        let mut parser = LineParser::default();
        let on_stdout = move |line: &str| {
            let arrival = Instant::now();
            of_stdout.received(line, false);
            parser.read(line).is_none_or(|line| sender.send((line, arrival)).is_ok())
        };
        let on_stderr = move |line: &str| of_stderr.received(line, true);
        let process = Process::spawn(spec.program.command(), on_stdout, on_stderr)
            .map_err(|error| spec.program.explain(error))?;
        Ok(Self { process, output, transcript, stop: conditions.stop.clone() })
    }

    pub fn send(&self, lines: &[&str]) {
        lines.iter().for_each(|line| self.transcript.sent(line));
        self.process.send(lines.join("\n") + "\n");
    }

    /// Drops what was said unasked, such as a second `bestmove`.
    pub fn discard_pending(&self) {
        self.output.try_iter().take(QUEUED_LINES).for_each(drop);
    }

    /// The next line and its time of arrival; `None` once `deadline` has passed.
    pub fn receive(
        &mut self,
        deadline: Instant,
    ) -> Result<Option<(EngineLine, Instant)>, DriverError> {
        let line = select_biased! {
            recv(self.stop.signal) -> _ => return Err(DriverError::Stopped),
            recv(self.output) -> line => line.map(Some),
            default(deadline.saturating_duration_since(Instant::now())) => Ok(None),
        };
        match line {
            Ok(Some(line)) => Ok(Some(line).filter(|&(_, arrival)| arrival <= deadline)),
            // A child of the engine can hold the output open after the engine has died.
            Ok(None) if self.process.wait(Duration::ZERO).is_none() => Ok(None),
            _ => Err(self.crash()),
        }
    }

    /// Whether a line that `fits` comes within `patience`.
    pub fn awaits(&mut self, patience: Duration, fits: impl Fn(&EngineLine) -> bool) -> bool {
        let deadline = Instant::now() + patience;
        std::iter::from_fn(|| self.receive(deadline).ok()?).any(|(line, _)| fits(&line))
    }

    fn crash(&mut self) -> DriverError {
        let status = self.process.wait(EXIT_PATIENCE);
        if status.is_some_and(process::was_terminated) {
            thread::sleep(SHARED_FATE);
        }
        if self.stop.is_requested() {
            return DriverError::Stopped;
        }
        self.process.drain_stderr(EXIT_PATIENCE);
        let end =
            status.map_or("it closed its output".into(), |status| format!("it ended, {status}"));
        ForfeitReason::Crash.with(end + &self.transcript.last_lines().quote())
    }

    pub fn close(&mut self) {
        self.send(&["quit"]);
        self.process.close_input();
    }

    /// Lets the engine end by itself before it is killed.
    pub fn quit(mut self) {
        self.close();
        self.process.wait(EXIT_PATIENCE);
    }
}

//! The dialogue with one engine process, where every wait has an end.

use std::io;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, select_biased};

use super::output::{self, Output, OutputReader};
use super::{Fault, Offence};
use crate::arena::process::{self, Process};
use crate::arena::spec::EngineSpec;
use crate::arena::stop::Stop;

/// An engine that is further ahead of its reader is made to wait.
const QUEUED_LINES: usize = 64;
/// The time that a process gets to end, once it has closed its output or was told to quit.
const EXIT_PATIENCE: Duration = Duration::from_millis(250);
/// When a job is killed as a whole, an engine may go just before we do. That is no crash, so
/// the verdict waits for this long.
const SHARED_FATE: Duration = Duration::from_millis(250);

pub struct Link {
    name: String,
    process: Process,
    /// Each line with the time of its arrival, so that our own delays are not the engine's.
    output: Receiver<(Output, Instant)>,
    stop: Stop,
}

impl Link {
    pub fn open(spec: &EngineSpec, stop: Stop) -> io::Result<Self> {
        let mut command = Command::new(spec.program());
        command.args(&spec.arguments);
        if let Some(folder) = &spec.folder {
            command.current_dir(folder);
        }
        let (sender, output) = crossbeam_channel::bounded(QUEUED_LINES);
        let (name, mut reader) = (spec.name.clone(), OutputReader::default());
        let process = Process::spawn(command, move |line| {
            let arrival = Instant::now();
            log::debug!("{name} says: {line}");
            reader.read(line).is_none_or(|output| sender.send((output, arrival)).is_ok())
        })?;
        Ok(Self { name: spec.name.clone(), process, output, stop })
    }

    pub fn send(&self, lines: &[&str]) {
        lines.iter().for_each(|line| log::debug!("{} is told: {line}", self.name));
        self.process.send(lines.join("\n") + "\n");
    }

    /// Drops what was said unasked, such as a second `bestmove`.
    pub fn discard_pending(&self) {
        self.output.try_iter().take(QUEUED_LINES).for_each(drop);
    }

    /// The next line and its time of arrival; `None` once `deadline` has passed.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<(Output, Instant)>, Fault> {
        let line = select_biased! {
            recv(self.stop.signal()) -> _ => return Err(Fault::Stopped),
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

    fn crash(&mut self) -> Fault {
        let status = self.process.wait(EXIT_PATIENCE);
        if status.is_some_and(process::was_terminated) {
            thread::sleep(SHARED_FATE);
        }
        if self.stop.is_requested() {
            return Fault::Stopped;
        }
        let mut detail = status
            .map_or("it closed its output".to_owned(), |status| format!("it ended, {status}"));
        let last_words = output::quoted(self.process.last_words().split_whitespace());
        if !last_words.is_empty() {
            detail += &format!(", after {last_words:?}");
        }
        Fault::forfeit(Offence::Crash, detail)
    }

    /// Lets the engine end by itself before it is killed.
    pub fn quit(mut self) {
        self.send(&["quit"]);
        self.process.close_input();
        self.process.wait(EXIT_PATIENCE);
    }
}

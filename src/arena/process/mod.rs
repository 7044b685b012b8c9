//! A child process that is spoken to in lines, never blocks its owner, and dies with it.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod guard;

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use guard::Guard;
pub use guard::was_terminated;

use crate::lines::read_line;

/// No answer needs more. The rest of a longer line is skipped.
const LONGEST_LINE: usize = 16 << 10;
const EXIT_POLL: Duration = Duration::from_millis(1);

/// Dropping it kills the child and the child's own children.
pub struct Process {
    child: Child,
    guard: Guard,
    input: Option<Sender<String>>,
    /// Carries nothing, and ends with the standard error.
    stderr_end: Receiver<()>,
}

impl Process {
    /// Starts `command`. Its lines are handed over on other threads: to `on_stdout` until that
    /// returns false, which is dropped when the output ends.
    pub fn spawn(
        mut command: Command,
        on_stdout: impl FnMut(&str) -> bool + Send + 'static,
        on_stderr: impl Fn(&str) + Send + 'static,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (guard, mut child) = Guard::spawn(&mut command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, pending) = crossbeam_channel::unbounded::<String>();
        let (stderr_open, stderr_end) = crossbeam_channel::bounded(0);
        let process = Self { child, guard, input: Some(input), stderr_end };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // A write to a child that has stopped reading would block, so a thread does it.
        thread::Builder::new()
            .spawn(move || pending.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || for_each_line(stdout, on_stdout))?;
        thread::Builder::new().spawn(move || {
            for_each_line(stderr, |line| {
                on_stderr(line);
                true
            });
            drop(stderr_open);
        })?;
        Ok(process)
    }

    /// Queues `text`. If the child is gone, that shows in its output ending.
    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// Ends the child's input after what is queued.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// How the child ended, if it does so within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + patience;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(EXIT_POLL),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Waits for the last lines of a child that has ended.
    pub fn drain_stderr(&self, patience: Duration) {
        let _ = self.stderr_end.recv_timeout(patience);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.guard.kill_all();
        // Both fail only for a child that is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Hands `on_line` each line that is not blank, until it returns false or the source ends.
fn for_each_line(source: impl Read, mut on_line: impl FnMut(&str) -> bool) {
    let (mut source, mut bytes) = (BufReader::new(source), Vec::new());
    while let Ok(true) = read_line(&mut source, &mut bytes, LONGEST_LINE) {
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() && !on_line(line) {
            return;
        }
    }
}

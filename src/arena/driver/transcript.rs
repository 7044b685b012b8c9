//! What is kept of a dialogue: an engine's last lines, and with `--log` all of them.

use std::fs::File;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::output::quoted;
use crate::arena::console::{printable, warn};
use crate::files::Output;

/// More lines than this in answer to one request are a flood, which must not fill the disk.
const MOST_LOGGED_LINES: u32 = 1000;

/// The file of `--log`, which all engine processes share.
pub struct DialogueLog {
    /// `None` after a write has failed.
    file: Mutex<Option<File>>,
    processes: AtomicU32,
}

/// The dialogue with one process.
pub struct Transcript {
    label: String,
    log: Option<Arc<DialogueLog>>,
    last: Mutex<LastLines>,
}

#[derive(Clone, Default)]
pub struct LastLines {
    pub stdout: String,
    stderr: String,
    since_request: u32,
}

impl DialogueLog {
    /// Appends only to an earlier log, which begins with a time.
    pub fn open(output: Output) -> std::io::Result<Self> {
        let is_time = |word: &str| word.parse::<jiff::Timestamp>().is_ok();
        let file = output.ours_if(&|head| head.split(' ').next().is_some_and(is_time)).append()?;
        Ok(Self { file: Mutex::new(Some(file)), processes: AtomicU32::new(0) })
    }

    fn append(&self, entry: &str) {
        let Ok(mut file) = self.file.lock() else { return };
        let line = format!("{:.3} {}\n", jiff::Timestamp::now(), printable(entry));
        if let Some(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            warn(format_args!("the log ends here: {error}"));
            *file = None;
        }
    }
}

impl Transcript {
    pub fn new(name: &str, log: Option<Arc<DialogueLog>>) -> Self {
        let earlier = log.as_ref().map(|log| log.processes.fetch_add(1, Ordering::Relaxed));
        let label = format!("{name}({})", earlier.unwrap_or(0) + 1);
        Self { label, log, last: Mutex::default() }
    }

    pub fn sent(&self, line: &str) {
        self.last.lock().iter_mut().for_each(|last| last.since_request = 0);
        self.write('<', line);
    }

    pub fn received(&self, line: &str, is_stderr: bool) {
        let Ok(mut last) = self.last.lock() else { return };
        line.clone_into(if is_stderr { &mut last.stderr } else { &mut last.stdout });
        last.since_request = last.since_request.saturating_add(1);
        if last.since_request <= MOST_LOGGED_LINES || !is_stderr && line.starts_with("bestmove") {
            self.write(if is_stderr { '!' } else { '>' }, line);
        } else if last.since_request == MOST_LOGGED_LINES + 1 {
            self.remark("further lines are left out");
        }
    }

    pub fn remark(&self, text: &str) {
        self.write('#', text);
    }

    fn write(&self, sign: char, line: &str) {
        self.log.iter().for_each(|log| log.append(&format!("{} {sign} {line}", self.label)));
    }

    pub fn last_lines(&self) -> LastLines {
        self.last.lock().map(|last| last.clone()).unwrap_or_default()
    }
}

impl LastLines {
    /// As the end of a sentence on what went wrong.
    pub fn quote(&self) -> String {
        let lines = [("", &self.stdout), (" on stderr", &self.stderr)];
        let said = lines.into_iter().filter(|(_, line)| !line.is_empty());
        let quote = |line: &str| quoted(line.split_whitespace());
        said.map(|(place, line)| format!("; its last line{place} was `{}`", quote(line))).collect()
    }
}

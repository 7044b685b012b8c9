//! Drives the real binary. Each test crate takes this in with
//! `#[path = "../support/mod.rs"] pub mod support;`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Output, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};

/// How long an answer may take on a loaded machine before a test calls it a hang.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The path of the binary under test.
pub const MUEHLE: &str = env!("CARGO_BIN_EXE_muehle");

/// `program`, with an environment in which `muehle` finds no tables or defaults, and logs nothing.
pub fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    let no_tables = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-tables");
    command.env("MUEHLE_TABLES", no_tables).env_remove("RUST_LOG");
    command.env_remove("MUEHLE_RULES").env_remove("MUEHLE_NOTATION");
    command
}

/// The binary under test with `arguments`.
pub fn muehle(arguments: &[&str]) -> Command {
    let mut command = isolated(MUEHLE);
    command.args(arguments);
    command
}

/// Solves up to eight stones with a draw after 19 plies, for which no table is embedded. Returns
/// the option that names the tables.
pub fn solve_small_tables(folder: &Path) -> String {
    let flags = ["solve", "--max-stones", "8", "--draw-plies", "19", "--out"];
    lines_of(muehle(&flags).arg(folder).output().unwrap());
    format!("TablePath={}", folder.display())
}

/// Runs `command` to its end with `input` on stdin.
pub fn run_with_input(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The child may end before it has read everything.
    thread::spawn(move || stdin.write_all(&input).ok());
    let (sender, ended) = unbounded();
    thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
    ended.recv_timeout(PATIENCE).expect("the program did not end")
}

/// The lines that a command printed, which must have succeeded.
pub fn lines_of(output: Output) -> Vec<String> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

/// Pipes `input` through the daemon and returns every line of its answer.
pub fn pipe(input: impl AsRef<[u8]>) -> Vec<String> {
    let output = run_with_input(&mut muehle(&[]), input);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    lines_of(output)
}

/// A running process to talk to, a line at a time. Dropping it kills the process.
pub struct Dialogue {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Dialogue {
    /// Starts the binary under test with `arguments`.
    pub fn start(arguments: &[&str]) -> Self {
        Self::with(&mut muehle(arguments))
    }

    /// Starts `command`.
    pub fn with(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = unbounded();
        // Split at LF alone, so that a stray CR shows.
        let text = stdout.split(b'\n').map(|line| String::from_utf8(line.unwrap()).unwrap());
        thread::spawn(move || text.into_iter().try_for_each(|line| sender.send(line)));
        Self { stdin: child.stdin.take(), child, lines }
    }

    /// The process's id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends one or more lines.
    pub fn send(&mut self, lines: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The next line of output.
    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("no answer came")
    }

    /// The lines up to the first that starts with `prefix`, that one included.
    pub fn lines_through(&self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// Sends `lines` and returns what follows `prefix` on the first line that starts with it.
    pub fn ask(&mut self, lines: &str, prefix: &str) -> String {
        self.send(lines);
        self.lines_through(prefix).pop().unwrap()[prefix.len()..].trim_start().to_owned()
    }

    /// Closes stdin, then does [`Self::wait`].
    pub fn finish(mut self) -> (Vec<String>, ExitStatus) {
        self.stdin = None;
        self.wait()
    }

    /// Waits for the process to end by itself. Returns its remaining lines and its status.
    pub fn wait(mut self) -> (Vec<String>, ExitStatus) {
        let mut rest = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => rest.push(line),
                Err(RecvTimeoutError::Disconnected) => return (rest, self.child.wait().unwrap()),
                Err(RecvTimeoutError::Timeout) => panic!("the process did not end"),
            }
        }
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

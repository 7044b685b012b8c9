//! Ties a child's process group to our own life.
//!
//! No signal handler survives `kill -9`, but the kernel always closes a dead process's pipes.
//! So a shell leads the child's group, waits for the end of a pipe from us, and kills the group.
//! A group of its own also keeps the terminal's Ctrl-C from the child, where it would pass for
//! a crash.

use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};

/// The child's number is read because wrappers such as `timeout` start a group under it.
const WATCH: &str = r#"trap '' HUP INT TERM; read child; read end
[ -z "$child" ] || kill -s KILL -- "-$child"; kill -s KILL 0"#;

/// SIGHUP, SIGINT, SIGKILL and SIGTERM, which have these numbers on every Unix.
const TERMINATING_SIGNALS: [i32; 4] = [1, 2, 9, 15];

pub struct Guard(Child);

impl Guard {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCH]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut guard = Self(shell.spawn()?);
        let group = i32::try_from(guard.0.id()).map_err(io::Error::other)?;
        let child = command.process_group(group).spawn()?;
        if let Some(pipe) = &mut guard.0.stdin {
            // Should this fail, the shell is dead, and the child is still killed when dropped.
            let _ = pipe.write_all(format!("{}\n", child.id()).as_bytes());
        }
        Ok((guard, child))
    }

    /// Waiting closes the pipe first, which sets the shell off.
    pub fn kill_all(&mut self) {
        let _ = self.0.wait();
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.kill_all();
    }
}

/// Whether the process was told to end, and did not fail by itself.
pub fn was_terminated(status: ExitStatus) -> bool {
    status.signal().is_some_and(|signal| TERMINATING_SIGNALS.contains(&signal))
}

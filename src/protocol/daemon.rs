//! A session on standard input and output.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::thread;

use super::inbox::{self, Outbox};
use super::{Command, Fault, Options, Reply, Style, lines, session};

/// Talks until `quit`, the end of input or a closed output. If `strict`, the first fault ends it
/// too, and is returned.
pub fn run_daemon(options: Options, strict: bool) -> io::Result<Option<Fault>> {
    let (outbox, inbox) = inbox::channel();
    // Never joined: it may be waiting for a line that does not come.
    thread::Builder::new().name("reader".into()).spawn(move || read_commands(&outbox))?;
    let mut fatal = None;
    session::run(options, &inbox, |reply, style| {
        let written = write_reply(&reply, style);
        match reply {
            Reply::Fault(fault) if strict => fatal = Some(fault),
            _ if written.is_ok() => return ControlFlow::Continue(()),
            _ => {}
        }
        ControlFlow::Break(())
    })?;
    Ok(fatal)
}

fn read_commands(outbox: &Outbox) {
    for command in lines::commands(io::stdin().lock()) {
        let is_last = command == Command::Quit;
        if !outbox.send(command) || is_last {
            return;
        }
    }
}

fn write_reply(reply: &Reply, style: Style) -> io::Result<()> {
    let text = format!("{}\n", reply.display(style));
    log::debug!("> {}", text.trim_end());
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

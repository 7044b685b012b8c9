//! A session on a thread of this process, for the frontends that ship with the engine.

use std::io;
use std::ops::ControlFlow;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, unbounded};

use super::inbox::{self, Outbox};
use super::{Command, Options, Reply, session};

/// Talks to an engine of its own. Dropping it ends the search and the threads.
pub struct Connection {
    outbox: Outbox,
    replies: Receiver<Reply>,
    session: Option<JoinHandle<()>>,
}

impl Connection {
    pub fn open(options: Options) -> io::Result<Self> {
        let (outbox, inbox) = inbox::channel();
        let (sender, replies) = unbounded();
        let output = move |reply, _| match sender.send(reply) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let run = move || drop(session::run(options, &inbox, output));
        let session = thread::Builder::new().name("session".into()).spawn(run)?;
        Ok(Self { outbox, replies, session: Some(session) })
    }

    /// Returns at once, unless megabytes of commands wait already.
    pub fn send(&self, command: impl Into<Command>) {
        self.outbox.send(command.into());
    }

    /// The answers, in the order of the commands.
    pub fn replies(&self) -> &Receiver<Reply> {
        &self.replies
    }

    /// Sends `command` and returns the replies that come until it is carried out. No search may be
    /// under way, and `command` starts none.
    pub fn request(&self, command: Command) -> Vec<Reply> {
        self.send(command);
        self.send(Command::IsReady);
        self.replies.iter().take_while(|reply| *reply != Reply::ReadyOk).collect()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.send(Command::Quit);
        if let Some(Err(_)) = self.session.take().map(JoinHandle::join) {
            log::error!("the session ended in a panic");
        }
    }
}

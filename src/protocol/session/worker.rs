//! The thread on which searches and long counts run, so that the session never waits for them.

use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::protocol::Reply;
use crate::{STACK_BYTES, SearchInfo};

/// News from the task that is running.
pub enum Event {
    Info(SearchInfo),
    Reply(Reply),
    Done,
}

type Work = Box<dyn FnOnce(&dyn Fn(Event)) + Send>;

/// Its thread ends when it is dropped and the task in hand is done.
pub struct WorkerThread {
    work: Sender<Work>,
    pub events: Receiver<Event>,
}

impl WorkerThread {
    pub fn spawn() -> io::Result<Self> {
        let (work, queue) = unbounded::<Work>();
        let (outbox, events) = unbounded();
        thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(move || {
            // Once the session has gone, nobody misses an event.
            let report = |event| drop(outbox.send(event));
            for work in queue {
                work(&report);
                report(Event::Done);
            }
        })?;
        Ok(Self { work, events })
    }

    /// Starts `work`, whose events end with [`Event::Done`].
    pub fn start(&self, work: impl FnOnce(&dyn Fn(Event)) + Send + 'static) {
        // If the thread has gone, `events` is disconnected and ends the session.
        self.work.send(Box::new(work)).ok();
    }
}

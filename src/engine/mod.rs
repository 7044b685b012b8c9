//! The worker thread: requests in, events out.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, unbounded};

pub use crate::search::Event;
use crate::search::{Control, Job, STACK_BYTES, Searcher, Settings};

/// Work for the engine, done in the order of arrival.
#[derive(Debug)]
pub enum Request {
    /// Ends with exactly one [`Event::BestMove`].
    Search(Box<Job>),
    /// Forgets all that earlier searches learned.
    NewGame,
    /// Allocates ahead what a search with these settings needs. A shortage is left for that
    /// search to report.
    Prepare(Settings),
    /// Drops the sender, which tells its receiver that all earlier requests are done.
    Signal(Sender<()>),
}

/// A searcher on a thread of its own. Dropping it ends the thread and any search.
pub struct Engine {
    requests: Option<Sender<Request>>,
    events: Receiver<Event>,
    shutdown: Arc<Shutdown>,
    worker: Option<JoinHandle<()>>,
}

/// Lets the owner end whichever search is running, and all that are queued.
#[derive(Default)]
struct Shutdown {
    begun: AtomicBool,
    running: Mutex<Control>,
}

impl Shutdown {
    fn begin(&self) {
        self.begun.store(true, Ordering::SeqCst);
        self.running.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }

    fn watch(&self, control: &Control) {
        *self.running.lock().unwrap_or_else(PoisonError::into_inner) = control.clone();
        if self.begun.load(Ordering::SeqCst) {
            control.stop();
        }
    }
}

impl Engine {
    /// Starts the thread. Nothing large is allocated before a request needs it.
    pub fn spawn() -> io::Result<Self> {
        let (requests, inbox) = unbounded();
        let (outbox, events) = unbounded();
        let shutdown = Arc::new(Shutdown::default());
        let watched = Arc::clone(&shutdown);
        let worker = thread::Builder::new()
            .name("search".into())
            .stack_size(STACK_BYTES)
            .spawn(move || work(&inbox, &outbox, &watched))?;
        Ok(Self { requests: Some(requests), events, shutdown, worker: Some(worker) })
    }

    /// Queues `request` without waiting.
    pub fn send(&self, request: Request) {
        if self.requests.as_ref().is_none_or(|requests| requests.send(request).is_err()) {
            log::error!("the search thread has ended");
        }
    }

    /// Waits until every request so far is done.
    pub fn wait_until_idle(&self) {
        let (sender, dropped) = unbounded();
        self.send(Request::Signal(sender));
        dropped.recv().ok();
    }

    /// What the searches report, in order.
    pub fn events(&self) -> &Receiver<Event> {
        &self.events
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.requests = None;
        self.shutdown.begin();
        if self.worker.take().is_some_and(|worker| worker.join().is_err()) {
            log::error!("the search thread panicked");
        }
    }
}

fn work(requests: &Receiver<Request>, events: &Sender<Event>, shutdown: &Shutdown) {
    let mut searcher = Searcher::default();
    // The owner keeps the receiver until it has joined this thread, so sending cannot fail.
    let mut report = |event| drop(events.send(event));
    for request in requests {
        match request {
            Request::Search(job) => {
                shutdown.watch(&job.control);
                let best = searcher.search(&job, &mut report);
                report(Event::BestMove(best));
            }
            Request::NewGame => searcher.clear(),
            Request::Prepare(settings) => searcher.prepare(&settings),
            Request::Signal(sender) => drop(sender),
        }
    }
}

#[cfg(test)]
mod tests;

//! The session: carries out commands in order, and never waits for the search.

mod count;
mod execute;
mod queue;
mod referee;
mod search;

use std::ops::ControlFlow::{self, Break, Continue};

use crossbeam_channel::{never, select};

use self::count::Count;
use self::queue::{Queue, Turn};
use self::referee::Referee;
use self::search::Search;
use super::inbox::Inbox;
use super::{Cause, Fault, Options, Reply, Style};
use crate::engine::Engine;
use crate::tables::Tables;

/// `Break` ends the session.
type Flow = ControlFlow<()>;

/// Where replies go.
pub trait Output: FnMut(Reply, Style) -> Flow {}

impl<F: FnMut(Reply, Style) -> Flow> Output for F {}

struct Session<O> {
    options: Options,
    referee: Referee,
    /// Opened anew with every game, and when other tables are asked for.
    tables: Tables,
    engine: Engine,
    queue: Queue,
    /// The `go` that is under way, and which the queue waits for.
    running: Option<(Turn, Task)>,
    output: O,
}

enum Task {
    Search(Search),
    Count(Count),
}

/// Runs until `quit`, until the input has ended and all of it is answered, or until `output`
/// breaks off.
pub fn run(options: Options, engine: Engine, inbox: &Inbox, output: impl Output) {
    let referee = Referee::new(options.rules());
    let (queue, tables) = (Queue::default(), options.tables());
    let mut session = Session { options, referee, tables, engine, queue, running: None, output };
    while session.step(inbox).is_continue() {}
}

impl<O: Output> Session<O> {
    fn step(&mut self, inbox: &Inbox) -> Flow {
        while self.running.is_none() {
            match self.queue.pop() {
                Some((turn, command)) => self.execute(turn, command)?,
                None if self.queue.is_closed() => return Break(()),
                None => break,
            }
        }
        self.steer(inbox.is_choked())?;
        self.await_news(inbox)
    }

    /// Passes on to the running task what has arrived since its `go`.
    fn steer(&mut self, choked: bool) -> Flow {
        let Some((turn, task)) = &mut self.running else { return Continue(()) };
        // Behind a `stop`, `isready` and `quit` keep their place: the answer is on its way.
        let pings = if self.queue.is_stopped(*turn) { 0 } else { self.queue.overtake() };
        let stopped = self.queue.is_stopped(*turn);
        let mut chokes_input = false;
        match task {
            Task::Count(count) if stopped => count.stop(),
            Task::Count(_) => {}
            Task::Search(search) if stopped => search.stop(),
            Task::Search(search) => {
                if self.queue.is_hit(*turn) {
                    search.ponder_hit();
                }
                // No `stop` can arrive any more.
                if search.awaits_release() && (choked || self.queue.is_closed()) {
                    search.stop();
                    chokes_input = choked;
                }
            }
        }
        if chokes_input {
            self.report(Err(Fault::new("go", Cause::Backlog)))?;
        }
        (0..pings).try_for_each(|_| self.say(Reply::ReadyOk))
    }

    fn await_news(&mut self, inbox: &Inbox) -> Flow {
        let letters = if self.queue.is_closed() { &never() } else { &inbox.letters };
        let counts = match &self.running {
            Some((_, Task::Count(count))) => count.replies(),
            _ => &never(),
        };
        select! {
            recv(letters) -> letter => match letter {
                Ok(letter) => self.queue.push(letter),
                Err(_) => self.queue.close(),
            },
            recv(counts) -> reply => match reply {
                Ok(reply) => self.say(reply)?,
                Err(_) => self.running = None,
            },
            recv(self.engine.events()) -> event => match event {
                Ok(event) => self.hear(event)?,
                Err(_) => return Break(()),
            },
        }
        Continue(())
    }

    fn say(&mut self, reply: Reply) -> Flow {
        (self.output)(reply, self.options.style())
    }

    fn report_damaged_tables(&mut self) -> Flow {
        let faults = self.tables.take_faults().into_iter();
        let mut faults =
            faults.map(|fault| Fault::new("TablePath", Cause::Unavailable(fault.to_string())));
        faults.try_for_each(|fault| self.say(Reply::Fault(fault)))
    }

    fn report(&mut self, result: Result<(), Fault>) -> Flow {
        match result {
            Ok(()) => Continue(()),
            Err(fault) => self.say(Reply::Fault(fault)),
        }
    }
}

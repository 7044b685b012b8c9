//! The session: carries out commands in order, and never waits for the search.

mod execute;
mod perft;
mod query;
mod queue;
mod referee;
mod search;
mod worker;

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::{never, select};

use self::queue::{Queue, Turn};
use self::referee::Referee;
use self::search::Search;
use self::worker::{Event, WorkerThread};
use super::inbox::Inbox;
use super::{Cause, Command, Fault, Options, Reply, Style, TablePath};
use crate::{Control, Engine, Rules};

/// `Break` ends the session.
type Flow = ControlFlow<()>;

/// Where replies go.
pub trait Output: FnMut(Reply, Style) -> Flow {}

impl<F: FnMut(Reply, Style) -> Flow> Output for F {}

struct Session<O> {
    options: Options,
    referee: Referee,
    /// The worker holds the lock while it searches, and commands wait for that anyway.
    engine: Arc<Mutex<Engine>>,
    worker: WorkerThread,
    queue: Queue,
    running: Option<Running>,
    /// The tables and the rules that were last held against each other.
    checked_tables: Option<(TablePath, Rules)>,
    output: O,
}

/// The `go` that is under way, and which the queue waits for. Dropping it ends that.
struct Running {
    turn: Turn,
    control: Control,
    /// `None` for `go perft`.
    search: Option<Search>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// Runs until `quit`, until the input has ended and all of it is answered, or until `output`
/// breaks off.
pub fn run(options: Options, inbox: &Inbox, output: impl Output) -> io::Result<()> {
    let mut session = Session {
        referee: Referee::new(options.rules()),
        engine: Arc::new(Mutex::new(Engine::new(options.settings()))),
        worker: WorkerThread::spawn()?,
        queue: Queue::default(),
        running: None,
        checked_tables: None,
        options,
        output,
    };
    while session.step(inbox).is_continue() {}
    Ok(())
}

fn lock(engine: &Mutex<Engine>) -> MutexGuard<'_, Engine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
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
        self.answer_aside()?;
        self.steer(inbox.is_choked())?;
        match self.running.take_if(|running| running.search.as_ref().is_some_and(Search::is_due)) {
            Some(mut running) => running.search.take().map_or(Continue(()), |s| self.conclude(s)),
            None => self.await_news(inbox),
        }
    }

    /// Answers the questions that are next in line behind a search which would wait for `stop`.
    fn answer_aside(&mut self) -> Flow {
        while let Some(Running { turn, search: Some(search), .. }) = &mut self.running
            && search.awaits_release()
            && let Some(question) = self.queue.pop_question(*turn)
        {
            match question {
                Command::Query(query) => {
                    let answer = self.referee.answer(query, &self.options, &mut search.aside);
                    self.respond(answer)?;
                }
                _ => self.show_board()?,
            }
        }
        Continue(())
    }

    /// Passes on to the running task what has arrived since its `go`.
    fn steer(&mut self, choked: bool) -> Flow {
        let Some(Running { turn, control, search }) = &mut self.running else {
            return Continue(());
        };
        // Behind a `stop`, `isready` and `quit` keep their place: the answer is on its way.
        let pings = if self.queue.is_stopped(*turn) { 0 } else { self.queue.overtake() };
        let mut stops = self.queue.is_stopped(*turn);
        let mut chokes_input = false;
        if let Some(search) = search {
            if self.queue.is_hit(*turn) && std::mem::take(&mut search.pondering) {
                control.ponder_hit();
            }
            // No `stop` can arrive any more.
            chokes_input = !stops && search.awaits_release() && choked;
            stops |= chokes_input || (search.awaits_release() && self.queue.is_closed());
            if stops {
                (search.infinite, search.pondering) = (false, false);
            }
        }
        if stops {
            control.stop();
        }
        if chokes_input {
            self.say(Reply::Fault(Fault::new("go", Cause::Backlog)))?;
        }
        (0..pings).try_for_each(|_| self.say(Reply::ReadyOk))
    }

    fn await_news(&mut self, inbox: &Inbox) -> Flow {
        let letters = if self.queue.is_closed() { &never() } else { &inbox.letters };
        select! {
            recv(letters) -> letter => match letter {
                Ok(letter) => self.queue.push(letter),
                Err(_) => self.queue.close(),
            },
            recv(self.worker.events) -> event => match event {
                Ok(Event::Info(info)) => self.hear(info)?,
                Ok(Event::Reply(reply)) => self.say(reply)?,
                Ok(Event::Done) => self.finish()?,
                Err(_) => return Break(()),
            },
        }
        Continue(())
    }

    fn finish(&mut self) -> Flow {
        match &mut self.running {
            Some(Running { search: Some(search), .. }) => search.is_done = true,
            perft => *perft = None,
        }
        self.report_warnings()
    }

    fn say(&mut self, reply: Reply) -> Flow {
        (self.output)(reply, self.options.style())
    }

    fn report_warnings(&mut self) -> Flow {
        let warnings = lock(&self.engine).take_warnings();
        warnings.into_iter().try_for_each(|warning| self.say(Reply::Fault(warning.into())))
    }

    fn report(&mut self, result: Result<(), Fault>) -> Flow {
        result.err().map_or(Continue(()), |fault| self.say(Reply::Fault(fault)))
    }
}

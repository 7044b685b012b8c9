//! What each command does when its turn has come.

use std::ops::ControlFlow::Continue;

use super::{Flow, Output, Referee, Session, Turn, lock};
use crate::protocol::command::Remedy;
use crate::protocol::options::CLEAR_HASH;
use crate::protocol::{Command, Dialect, Fault, Go, Options, Reply, Response};

impl<O: Output> Session<O> {
    pub(super) fn execute(&mut self, turn: Turn, command: Command) -> Flow {
        // A frontend sets its options in any order, so they are judged only when it is done.
        if matches!(command, Command::IsReady | Command::Go(_) | Command::Query(_))
            && std::mem::take(&mut self.tables_are_new)
            && let Some(note) = self.options.note_on_tables()
        {
            self.say(Reply::Note(note))?;
        }
        let done = match command {
            Command::Hello(dialect) => return self.greet(dialect),
            Command::IsReady => {
                lock(&self.engine).prepare();
                return self.say(Reply::ReadyOk);
            }
            Command::Go(go) => return self.start_search(turn, *go),
            Command::Perft(depth) => return self.start_perft(turn, depth),
            Command::Enter(text) => return self.enter(&text),
            Command::Forfeit(forfeit, side) => {
                let end = self.referee.forfeit(forfeit, side);
                return self.say(end.map_or_else(Reply::Fault, Reply::Result));
            }
            Command::Help => return self.say(Reply::Help),
            Command::Faulty(fault, remedy) => return self.recover(turn, *fault, remedy),
            Command::Query(query) => match self.answer(query) {
                Ok(response) => {
                    self.report_warnings()?;
                    return self.say(Reply::Response(response));
                }
                Err(fault) => return self.recover(turn, fault, Remedy::EmptyResponse),
            },
            Command::Board => return self.say(self.referee.board().unwrap_or_else(Reply::Fault)),
            Command::NewGame => {
                self.referee = Referee::new(self.options.rules());
                lock(&self.engine).new_game();
                Ok(())
            }
            Command::SetOption { name, value } => {
                let before = self.options.clone();
                if name.eq_ignore_ascii_case(CLEAR_HASH) {
                    lock(&self.engine).clear_hash();
                }
                self.options.set(&name, &value).and_then(|()| self.follow_options(&before))
            }
            Command::Position { start, moves } => (self.referee)
                .set_up(start.as_deref(), &self.options)
                .and_then(|()| self.referee.extend(&moves)),
            Command::Moves(moves) => self.referee.extend(&moves),
            Command::Undo => self.referee.undo(),
            // These take effect as they arrive, and never wait in the queue.
            Command::Stop | Command::PonderHit | Command::Quit => Ok(()),
        };
        self.report(done)
    }

    /// Reports `fault`, and gives the answer that its command still owes.
    pub(super) fn recover(&mut self, turn: Turn, fault: Fault, remedy: Remedy) -> Flow {
        self.say(Reply::Fault(fault))?;
        match remedy {
            Remedy::Nothing => {}
            Remedy::VoidPosition => self.referee.void(),
            Remedy::EmptyResponse => self.say(Reply::Response(Response::None))?,
            Remedy::EmptyCount => self.say(Reply::Nodes(Some(0)))?,
            Remedy::Search(go) => self.start_search(turn, Go { play: false, ..*go })?,
        }
        Continue(())
    }

    pub(super) fn enter(&mut self, text: &str) -> Flow {
        match self.referee.enter(text) {
            Ok((played, outcome)) => {
                self.say(Reply::Played(played))?;
                outcome.map_or(Continue(()), |outcome| self.say(Reply::Result(outcome)))
            }
            Err(fault) => self.say(Reply::Fault(fault)),
        }
    }

    fn follow_options(&mut self, before: &Options) -> Result<(), Fault> {
        self.tables_are_new |= !self.options.name_the_tables_of(before);
        lock(&self.engine).settings = self.options.settings();
        self.referee.follow(&self.options)
    }

    fn greet(&mut self, dialect: Dialect) -> Flow {
        let before = self.options.clone();
        self.options.dialect = dialect;
        let replayed = self.follow_options(&before);
        self.say(Reply::Id)?;
        self.options.listing().into_iter().try_for_each(|option| self.say(option))?;
        self.say(Reply::HelloOk)?;
        self.report(replayed)
    }
}

//! What each command does when its turn has come.

use std::ops::ControlFlow::Continue;

use super::{Flow, Output, Referee, Session, Turn, lock};
use crate::Game;
use crate::protocol::command::Remedy;
use crate::protocol::options::CLEAR_HASH;
use crate::protocol::{Command, Dialect, Fault, Go, Options, Reply, Response};

impl<O: Output> Session<O> {
    pub(super) fn execute(&mut self, turn: Turn, command: Command) -> Flow {
        // A frontend sets its options in any order, so they are judged only when it is done.
        if matches!(command, Command::IsReady | Command::Go(_) | Command::Query(_)) {
            self.note_unfitting_tables()?;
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
            Command::Query(query) => {
                let answer = self.referee.answer(query, &self.options, &mut lock(&self.engine));
                self.report_warnings()?;
                return self.respond(answer);
            }
            Command::Board => return self.show_board(),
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
            Command::Position { start, moves } => {
                self.referee.set_up(start.as_deref(), &moves, &self.options)
            }
            Command::Moves(moves) => self.referee.extend(&moves),
            Command::Undo => self.referee.undo(),
            // These take effect as they arrive, and never wait in the queue.
            Command::Stop | Command::PonderHit | Command::Quit => Ok(()),
        };
        self.report(done)
    }

    fn note_unfitting_tables(&mut self) -> Flow {
        let rules = self.referee.game("").map_or(self.options.rules(), Game::rules);
        let pair = Some((self.options.table_path.clone(), rules));
        let is_new = std::mem::replace(&mut self.checked_tables, pair) != self.checked_tables;
        let note = is_new.then(|| self.options.table_path.note(rules)).flatten();
        note.map_or(Continue(()), |note| self.say(Reply::Note(note)))
    }

    pub(super) fn respond(&mut self, answer: Result<Response, Fault>) -> Flow {
        self.report(answer.as_ref().map(drop).map_err(Fault::clone))?;
        self.say(Reply::Response(answer.unwrap_or(Response::None)))
    }

    pub(super) fn show_board(&mut self) -> Flow {
        self.say(self.referee.board().unwrap_or_else(Reply::Fault))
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
        lock(&self.engine).settings = self.options.settings();
        if self.options.rules() == before.rules() {
            Ok(())
        } else {
            self.referee.follow(&self.options)
        }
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

//! One request's engine, reached through the protocol alone.

use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use super::game::TabGame;
use super::warnings::Warnings;
use super::{Error, HungUp};
use crate::protocol::{
    Cause, Command, Connection, Fault, Go, Options, Query, Reply, Response, Verdict,
};
use crate::rules::{Move, Outcome, Position, Rules};
use crate::search::ScoredLine;

/// How often a search looks whether its page still waits.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// Dropping it stops its search and frees its memory.
pub struct Engine<'a> {
    connection: Connection,
    warnings: &'a Warnings,
}

/// The only options that a request can reach. None names a file or claims threads or memory.
#[derive(Clone, Copy)]
pub enum Setting<'a> {
    Rules(&'a str),
    DrawPlies(u32),
    Skill(u8),
    MultiPv(usize),
}

impl<'a> Engine<'a> {
    pub fn start(options: Options, warnings: &'a Warnings) -> Result<Self, Error> {
        Ok(Self { connection: Connection::open(options)?, warnings })
    }

    pub fn set(&self, setting: Setting) -> Result<(), Error> {
        self.tell(match setting {
            Setting::Rules(name) => Command::set_option("Rules", name),
            Setting::DrawPlies(count) => Command::set_option("DrawPlies", count),
            Setting::Skill(level) => Command::set_option("Skill", level),
            Setting::MultiPv(lines) => Command::set_option("MultiPV", lines),
        })
    }

    pub fn load(&self, game: &TabGame) -> Result<(), Error> {
        self.set(Setting::Rules(&game.rules))?;
        game.draw_plies.map_or(Ok(()), |count| self.set(Setting::DrawPlies(count)))?;
        self.return_to(game)
    }

    /// Sets the position of a game whose rules are set already.
    pub fn return_to(&self, game: &TabGame) -> Result<(), Error> {
        let moves = game.moves.join(" ");
        self.tell(Command::Position { start: game.start.clone(), moves })?;
        game.ending.map_or(Ok(()), |ending| {
            self.tell(Command::Enter(
                if crate::Entry::from(ending) == crate::Entry::Draw { "$remis" } else { "$quit" }
                    .into(),
            ))
        })
    }

    /// Plays `text` as a typed entry; it can never be another command.
    pub fn enter(&self, text: &str) -> Result<(), Error> {
        self.tell(Command::Enter(text.to_owned()))
    }

    /// For [`Query::Moves`] and [`Query::History`].
    pub fn moves(&self, query: Query) -> Result<Vec<Move>, Error> {
        let Response::Moves(moves) = self.query(query)? else { return Err(Error::NoAnswer) };
        Ok(moves)
    }

    /// For [`Query::Fen`] and [`Query::Start`].
    pub fn position(&self, query: Query) -> Result<Position, Error> {
        let Response::Position(found) = self.query(query)? else { return Err(Error::NoAnswer) };
        Ok(found)
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        let Response::Rules(rules) = self.query(Query::Rules)? else { return Err(Error::NoAnswer) };
        Ok(rules)
    }

    pub fn outcome(&self) -> Result<Option<Outcome>, Error> {
        let Response::Result(end) = self.query(Query::Result)? else { return Err(Error::NoAnswer) };
        Ok(end)
    }

    pub fn value(&self) -> Result<Option<Verdict>, Error> {
        let Response::Value(value) = self.query(Query::Value)? else { return Err(Error::NoAnswer) };
        Ok(value)
    }

    /// Searches for `time` and returns the best move, but gives up when the page does.
    pub fn search(
        &self,
        time: Duration,
        hung_up: HungUp,
        mut on_info: impl FnMut(ScoredLine),
    ) -> Result<Option<Move>, Error> {
        self.connection.send(Go { move_time: Some(time), ..Go::default() });
        while !hung_up() {
            match self.connection.replies().recv_timeout(WATCH_INTERVAL) {
                Ok(Reply::BestMove { best, .. }) => return Ok(best),
                Ok(Reply::Info { info, .. }) => info.lines.into_iter().for_each(&mut on_info),
                Ok(Reply::Fault(fault)) => self.warnings.report(&fault),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Error::NoAnswer),
            }
        }
        Err(Error::HungUp)
    }

    fn tell(&self, command: Command) -> Result<(), Error> {
        self.request(command).map(drop)
    }

    fn query(&self, query: Query) -> Result<Response, Error> {
        self.request(Command::Query(query))?.ok_or(Error::NoAnswer)
    }

    /// The engine goes on without what is unavailable, such as a damaged table, and so do we.
    fn request(&self, command: Command) -> Result<Option<Response>, Error> {
        let mut answer = None;
        for reply in self.connection.request(command) {
            match reply {
                Reply::Fault(
                    fault @ Fault::Dialogue(_, Cause::Shortage(_) | Cause::DamagedTable(_)),
                ) => {
                    self.warnings.report(&fault);
                }
                Reply::Fault(fault) => return Err(fault.into()),
                Reply::Response(response) => answer = Some(response),
                _ => {}
            }
        }
        Ok(answer)
    }
}

//! The game as the protocol shows it.

use anyhow::{Context, Result, bail};
use crossbeam_channel::{Receiver, select};

use crate::board::Side;
use crate::notation::Notation;
use crate::protocol::{Cause, Command, Connection, Go, Options, Query, Reply, Response, Verdict};
use crate::rules::{Move, Outcome, Position, Rules};

const SKILL: &str = "Skill";

/// Asks the engine and waits for its answers.
pub struct Client {
    engine: Connection,
    notation: Notation,
    skill: String,
}

/// The game at one moment.
pub struct Snapshot {
    pub rules: Rules,
    pub start: Position,
    pub history: Vec<Move>,
    pub position: Position,
    pub legal_moves: Vec<Move>,
    pub outcome: Option<Outcome>,
}

/// All that a search answered.
pub struct Thought {
    pub replies: Vec<Reply>,
    pub interrupted: bool,
}

impl Snapshot {
    pub fn mover(&self) -> Side {
        self.position.side_to_move()
    }
}

impl Client {
    pub fn open(options: Options) -> Result<Self> {
        let (notation, skill) = (options.style().notation, options.get(SKILL)?);
        let engine = Connection::open(options).context("cannot start the engine")?;
        Ok(Self { engine, notation, skill })
    }

    /// Has `command` carried out. Its fault becomes the error, unless the engine went on without
    /// something, such as a damaged table.
    pub fn tell(&self, command: Command) -> Result<Vec<Reply>> {
        let replies = self.engine.request(command);
        if let Some(Reply::Fault(fault)) = replies.first()
            && !matches!(fault.cause, Cause::Unavailable(_))
        {
            bail!("{}", fault.display(self.notation));
        }
        Ok(replies)
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        use Response::{Moves, Position, Result, Rules};
        let queries =
            [Query::Rules, Query::Start, Query::History, Query::Fen, Query::Moves, Query::Result];
        match queries.map(|query| self.ask(query)) {
            [
                Rules(rules),
                Position(start),
                Moves(history),
                Position(position),
                Moves(legal_moves),
                Result(outcome),
            ] => Ok(Snapshot { rules, start, history, position, legal_moves, outcome }),
            _ => bail!("the engine has no game"),
        }
    }

    pub fn is_proven_draw(&self) -> bool {
        self.ask(Query::Value) == Response::Value(Some(Verdict::Draw))
    }

    fn ask(&self, query: Query) -> Response {
        let response = |reply| if let Reply::Response(found) = reply { Some(found) } else { None };
        let replies = self.engine.request(Command::Query(query));
        replies.into_iter().find_map(response).unwrap_or(Response::None)
    }

    /// Searches until the limit, or until a message comes on `interrupts`.
    pub fn think(&self, go: Go, interrupts: &Receiver<()>) -> Result<Thought> {
        let mut thought = Thought { replies: Vec::new(), interrupted: false };
        self.engine.send(go);
        while !matches!(thought.replies.last(), Some(Reply::BestMove { .. })) {
            select! {
                recv(self.engine.replies()) -> reply => {
                    thought.replies.push(reply.context("the engine has ended")?);
                }
                recv(interrupts) -> _ => {
                    thought.interrupted = true;
                    self.engine.send(Command::Stop);
                }
            }
        }
        // Sends nothing new, and collects what `play` adds to the best move.
        thought.replies.extend(self.engine.request(Command::Stop));
        Ok(thought)
    }

    /// [`Self::think`] at full strength, whatever the opponent's.
    pub fn advise(&self, go: Go, interrupts: &Receiver<()>) -> Result<Thought> {
        self.tell(Command::set_option(SKILL, Options::default().get(SKILL)?))?;
        let thought = self.think(go, interrupts)?;
        self.tell(Command::set_option(SKILL, &self.skill))?;
        Ok(thought)
    }
}

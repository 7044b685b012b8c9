//! Asking one engine about the positions of a game.

use std::io;

use super::evaluation::{Evaluation, opposite};
use crate::protocol::{Command, Connection, Go, Options, Query, Reply, Response, Verdict};
use crate::record::Record;
use crate::rules::{Game, Move, Outcome, Position, Rules};

/// Why an analysis could not be finished.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("the engine gave no answer{}", .0.iter().map(|fault| format!(": {fault}")).collect::<String>())]
    NoAnswer(Vec<String>),
    #[error("cannot start the engine")]
    Start(#[from] io::Error),
}

/// A move with what the engine makes of it, from the mover's view.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub mv: Move,
    pub evaluation: Evaluation,
    /// The expected play, `mv` first.
    pub line: Vec<Move>,
}

/// What is known of one position.
#[derive(Clone, Debug)]
pub struct Finding {
    pub position: Position,
    pub outcome: Option<Outcome>,
    /// The answer to `query value`.
    pub verdict: Option<Verdict>,
    /// The best of the moves that were searched.
    pub candidate: Option<Candidate>,
}

/// Which moves of a position to search.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// After this many plies, all but the one played.
    Alternatives(usize),
    /// In the first position, only the legal move with this index.
    Opening(usize),
}

pub struct Examiner {
    engine: Connection,
    limits: Go,
    /// The engine's faults that stopped no search, such as a damaged table.
    pub warnings: Vec<String>,
}

impl Examiner {
    pub fn new(options: Options, limits: Go) -> io::Result<Self> {
        Ok(Self { engine: Connection::open(options)?, limits, warnings: Vec::new() })
    }

    /// Starts afresh, so that what follows does not depend on what came before.
    pub fn begin(&mut self, rules: Rules) {
        let draw_plies = rules.draw_plies().min(i32::MAX as u32);
        self.engine.send(Command::NewGame);
        self.engine.send(Command::set_option("Rules", rules.set()));
        self.engine.send(Command::set_option("DrawPlies", draw_plies));
    }

    pub fn examine(&mut self, record: &Record, subject: Subject) -> Result<Finding, EngineError> {
        let plies = if let Subject::Alternatives(plies) = subject { plies } else { 0 };
        let game = history(record, plies);
        let (outcome, verdict) = self.set_up(&game)?;
        let Response::Moves(mut moves) = self.ask(Query::Moves)? else {
            return Err(self.failure());
        };
        match subject {
            Subject::Opening(index) => moves = moves.get(index).copied().into_iter().collect(),
            Subject::Alternatives(plies) => {
                // A mill that still owes its capture stands for each of its captures.
                let played = record.line.plies.get(plies).map(|ply| ply.mv);
                let is_played =
                    |mv: Move| played.is_some_and(|p| p == mv || Some(p) == mv.without_capture());
                moves.retain(|&mv| !is_played(mv));
            }
        }
        let position = game.position();
        let candidate = (!moves.is_empty()).then(|| self.search(game, &moves)).transpose()?;
        Ok(Finding { position, outcome, verdict, candidate })
    }

    /// The best of `moves`, proven if the position after it is.
    fn search(&mut self, mut game: Game, moves: &[Move]) -> Result<Candidate, EngineError> {
        let mut candidate = self.go(moves)?;
        let mover = game.position().side_to_move();
        game.play(candidate.mv).map_err(|_| self.failure())?;
        let (outcome, verdict) = self.set_up(&game)?;
        let ending = outcome.and_then(|outcome| Evaluation::finished(outcome, mover).proven);
        candidate.evaluation = candidate.evaluation.or_proven(ending.or(verdict.map(opposite)));
        let playable = candidate.line[1..].iter().take_while(|&&mv| game.play(mv).is_ok()).count();
        candidate.line.truncate(1 + playable);
        Ok(candidate)
    }

    fn go(&mut self, moves: &[Move]) -> Result<Candidate, EngineError> {
        self.engine.send(Go { search_moves: tokens(moves), ..self.limits.clone() });
        let mut best = None;
        loop {
            match self.reply()? {
                Reply::Info { info, .. } => best = info.lines.into_iter().next(),
                Reply::BestMove { .. } => break,
                _ => {}
            }
        }
        let candidate = best.and_then(|info| {
            let evaluation = Evaluation::searched(info.verdict.score());
            Some(Candidate { mv: *info.moves.first()?, evaluation, line: info.moves })
        });
        candidate.ok_or_else(|| self.failure())
    }

    fn set_up(&mut self, game: &Game) -> Result<(Option<Outcome>, Option<Verdict>), EngineError> {
        let start = Some(game.start().to_string());
        self.engine.send(Command::Position { start, moves: tokens(game.moves()) });
        match (self.ask(Query::Result)?, self.ask(Query::Value)?) {
            (Response::Result(outcome), Response::Value(verdict)) => Ok((outcome, verdict)),
            _ => Err(self.failure()),
        }
    }

    fn ask(&mut self, query: Query) -> Result<Response, EngineError> {
        self.engine.send(Command::Query(query));
        loop {
            if let Reply::Response(response) = self.reply()? {
                return Ok(response);
            }
        }
    }

    fn reply(&mut self) -> Result<Reply, EngineError> {
        let reply = self.engine.replies().recv().map_err(|_| self.failure())?;
        if let Reply::Fault(fault) = &reply {
            self.warnings.push(fault.to_string());
        }
        Ok(reply)
    }

    fn failure(&mut self) -> EngineError {
        EngineError::NoAnswer(std::mem::take(&mut self.warnings))
    }
}

fn tokens(moves: &[Move]) -> String {
    moves.iter().map(|mv| format!("{mv:?} ")).collect()
}

/// The first `plies` of a record. Where its players ignored a repetition, the count starts again.
fn history(record: &Record, plies: usize) -> Game {
    let mut game = Game::from_position(record.rules, record.start);
    for (mv, played) in record.line.moves().take(plies).zip(1..) {
        let goes_on = game.play(mv).is_ok() && played < record.line.plies.len();
        if goes_on && game.outcome().is_some() {
            game = Game::from_position(record.rules, game.position());
        }
    }
    game
}

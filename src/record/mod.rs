//! Game records: the PGN that we write, and the many layouts that we read.

mod line;
mod pgn;
mod read;
mod tags;

pub use line::{Glyph, Line, MoveNumber, Ply};
pub use read::{Fault, Lines, Reader, Reading};
pub use tags::Tags;

use crate::board::Side;
use crate::rules::{EndReason, Game, Move, Outcome, Position, Rules};

const RESIGNATION: &str = "resignation";
const AGREEMENT: &str = "agreement";

/// A game with all that was written down about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The tags, apart from those that the other fields stand for.
    pub tags: Tags,
    pub rules: Rules,
    pub start: Position,
    /// The moves that were played, all legal under `rules`.
    pub line: Line,
    /// It need not show on the board; the `Termination` tag gives the reason.
    pub result: GameResult,
}

/// How a record ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    #[default]
    Unfinished,
    Won(Side),
    Drawn,
}

impl GameResult {
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub const fn score(self) -> &'static str {
        match self {
            Self::Unfinished => "*",
            Self::Won(Side::White) => "1-0",
            Self::Won(Side::Black) => "0-1",
            Self::Drawn => "1/2-1/2",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Drawn, Self::Won)
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self::of_moves(game.rules(), game.start(), game.moves(), game.outcome())
    }
}

impl Record {
    /// The record of a game that is known from its parts. The moves must be legal.
    pub fn of_moves(rules: Rules, start: Position, moves: &[Move], end: Option<Outcome>) -> Self {
        let line = moves.iter().copied().collect();
        let mut record =
            Self { tags: Tags::default(), rules, start, line, result: GameResult::Unfinished };
        if let Some(outcome) = end {
            record.end(outcome.into(), termination(outcome.reason));
        }
        record
    }

    /// Sets the result and its reason, which may be one that the rules do not know: a forfeit.
    pub fn end(&mut self, result: GameResult, reason: &str) {
        self.result = result;
        self.tags.set(tags::TERMINATION, reason);
    }

    fn end_by(&mut self, outcome: Outcome) {
        self.result = outcome.into();
        if self.tags.get(tags::TERMINATION).is_none() {
            self.tags.set(tags::TERMINATION, termination(outcome.reason));
        }
    }

    /// The main line played out, with its `$quit` or `$remis`. A forfeited game is still live,
    /// and one whose players ignored a third repetition stops there.
    pub fn game(&self) -> Game {
        let mut game = Game::from_position(self.rules, self.start);
        if self.line.moves().try_for_each(|mv| game.play(mv)).is_err() {
            return game;
        }
        let waiter = !game.position().side_to_move();
        // Both are refused only if the game has ended on the board, and then that end stands.
        let _ = match (self.tags.get(tags::TERMINATION), self.result) {
            (Some(RESIGNATION), GameResult::Won(winner)) if winner == waiter => game.resign(),
            (Some(AGREEMENT), GameResult::Drawn) => game.agree_draw(),
            _ => Ok(()),
        };
        game
    }

    /// The number of the first move.
    pub fn first_number(&self) -> MoveNumber {
        MoveNumber::first(Game::from_position(self.rules, self.start).position().side_to_move())
    }
}

const fn termination(reason: EndReason) -> &'static str {
    match reason {
        EndReason::TwoStones => "two stones",
        EndReason::Blocked => "blocked",
        EndReason::Resignation => RESIGNATION,
        EndReason::DrawCount => "draw count",
        EndReason::Repetition => "repetition",
        EndReason::Agreement => AGREEMENT,
        EndReason::FullBoard => "full board",
        EndReason::Time => "time forfeit",
    }
}

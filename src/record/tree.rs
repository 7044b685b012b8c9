//! A game as a tree: its moves with their comments and variations.

use std::fmt;
use std::rc::Rc;

use super::tags::{self, Tags};
use crate::board::Side;
use crate::rules::{EndReason, Game, Move, Outcome, PartialRules, Position, Rules, Switch, Wdl};

/// How deep variations may nest in a record that is read.
pub const DEEPEST_VARIATION: usize = 100;

const RESIGNATION: &str = EndReason::Resignation.spelling().1;
const AGREEMENT: &str = EndReason::Agreement.spelling().1;

/// A game with all that was written down about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The tags. Those that the other fields stand for are written from these fields.
    pub tags: Tags,
    /// The rules; without the draw by repetition if the players went on after one.
    pub rules: Rules,
    /// The first position.
    pub start: Position,
    /// The moves that were played, all legal under `rules`.
    pub line: Line,
    /// It need not show on the board; the `Termination` tag gives the reason.
    pub result: GameResult,
}

/// How a record ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    /// `*`
    #[default]
    Unfinished,
    /// `1-0` or `0-1`
    Won(Side),
    /// `1/2-1/2`
    Drawn,
}

/// Moves that follow one another: the game itself, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
}

/// One side's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move with its capture; only a line's last move may still owe that.
    pub mv: Move,
    /// Signs such as `!?`.
    pub glyphs: Vec<Glyph>,
    /// The comments after the move.
    pub comments: Vec<String>,
    /// Lines that could have been played instead of this move.
    pub variations: Vec<Line>,
}

/// One of PGN's numeric annotation glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// Whose turn a ply is, and in which full move: `7.` for White, `7...` for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    /// From 1.
    pub number: u32,
    /// The mover.
    pub side: Side,
}

impl Record {
    /// Sets the result and its reason, which may be one that the rules do not know: a forfeit.
    pub fn end(&mut self, result: GameResult, reason: &str) {
        self.result = result;
        self.tags.set(tags::TERMINATION, reason);
    }

    /// Sets the result, and the reason unless the record has its own words for that.
    pub(super) fn end_by(&mut self, outcome: Outcome) {
        self.result = outcome.into();
        if self.tags.get(tags::TERMINATION).is_none() {
            self.tags.set(tags::TERMINATION, outcome.reason.spelling().1);
        }
    }

    /// The rules, unless a reader has only guessed them.
    pub fn known_rules(&self) -> Option<Rules> {
        let guess = self.tags.get(tags::GUESS).and_then(|text| text.parse().ok());
        Some(self.rules).filter(|&rules| guess != Some(rules))
    }

    /// What one line of data may say of the rules: that they are known, or else the guess.
    pub fn line_rules(&self) -> PartialRules {
        let guess = PartialRules::guessing(self.rules);
        match self.known_rules() {
            Some(rules) => rules.into(),
            None if self.tags.get(tags::DRAW_PLIES).is_none() => guess,
            None => guess.with_value(Switch::Draw, self.rules.draw_plies()),
        }
    }

    /// The main line played out, with a resignation or an agreed draw. A forfeited game is still
    /// live.
    pub fn game(&self) -> Game {
        let mut game = Game::from_position(self.rules, self.start);
        let played = self.line.moves().try_for_each(|mv| game.play(mv));
        // Both are refused only if the game has ended on the board, and then that end stands.
        let _ = played.and_then(|()| match (self.tags.get(tags::TERMINATION), self.result) {
            (Some(RESIGNATION), GameResult::Won(winner)) => game.resign_for(!winner),
            (Some(AGREEMENT), GameResult::Drawn) => game.agree_draw(),
            _ => Ok(()),
        });
        game
    }

    /// The position before each move of the main line, and then the last one.
    pub fn positions(&self) -> Vec<Position> {
        let game = self.game();
        game.earlier_positions().iter().copied().chain([game.position()]).collect()
    }

    /// The number of the first move.
    pub fn first_number(&self) -> MoveNumber {
        MoveNumber::first(self.first_position().side_to_move())
    }

    /// The start, with the turn passed on if a capture is owed and nothing may be taken.
    pub(super) fn first_position(&self) -> Position {
        Game::from_position(self.rules, self.start).position()
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut record = Self {
            tags: Tags::default(),
            rules: game.rules(),
            start: game.start(),
            line: game.moves().iter().copied().collect(),
            result: GameResult::Unfinished,
        };
        game.outcome().into_iter().for_each(|outcome| record.end_by(outcome));
        record
    }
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

    /// The result that [`Self::score`] writes as `text`.
    pub fn of_score(text: &str) -> Option<Self> {
        let all = [Self::Won(Side::White), Self::Won(Side::Black), Self::Drawn, Self::Unfinished];
        all.into_iter().find(|result| result.score() == text)
    }

    /// What `side` got, if the game is finished.
    pub(crate) fn wdl(self, side: Side) -> Option<Wdl> {
        match self {
            Self::Unfinished => None,
            Self::Won(winner) => Some(if winner == side { Wdl::Win } else { Wdl::Loss }),
            Self::Drawn => Some(Wdl::Draw),
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Drawn, Self::Won)
    }
}

impl Line {
    /// The moves without their annotations.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.plies.iter().map(|ply| ply.mv)
    }

    /// This line and then each variation, as the ply at which it branches off and all its moves
    /// from the start.
    pub fn branches(&self) -> impl Iterator<Item = (usize, Vec<Move>)> {
        let mut open = vec![(Rc::<[Move]>::from([]), 0, self)];
        std::iter::from_fn(move || {
            let (parent, first, line) = open.pop()?;
            let moves: Rc<[_]> = parent[..first].iter().copied().chain(line.moves()).collect();
            for (index, ply) in line.plies.iter().enumerate().rev() {
                open.extend(
                    ply.variations.iter().rev().map(|line| (moves.clone(), first + index, line)),
                );
            }
            Some((first, moves.to_vec()))
        })
    }
}

impl FromIterator<Move> for Line {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self { comments: Vec::new(), plies: moves.into_iter().map(Ply::from).collect() }
    }
}

impl From<Move> for Ply {
    fn from(mv: Move) -> Self {
        Self { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

impl Glyph {
    /// The glyphs that have a sign of their own, which follows the move without a space.
    pub(super) const SIGNS: [(Self, &str); 6] = [
        (Self(1), "!"),
        (Self(2), "?"),
        (Self(3), "!!"),
        (Self(4), "??"),
        (Self(5), "!?"),
        (Self(6), "?!"),
    ];

    /// `!`, `?` and the like, for the first six glyphs.
    pub fn sign(self) -> Option<&'static str> {
        Self::SIGNS.into_iter().find(|&(glyph, _)| glyph == self).map(|(_, sign)| sign)
    }
}

impl MoveNumber {
    /// Move 1 of `side`.
    pub const fn first(side: Side) -> Self {
        Self { number: 1, side }
    }

    /// The turn after this one.
    #[must_use]
    pub fn next(self) -> Self {
        self.after(1)
    }

    pub(crate) fn after(self, plies: usize) -> Self {
        let plies = plies + usize::from(self.side == Side::Black);
        Self { number: self.number.saturating_add((plies / 2) as u32), side: Side::BOTH[plies % 2] }
    }

    /// This number and all after it.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |number| Some(number.next()))
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.number, if self.side == Side::White { "." } else { "..." }))
    }
}

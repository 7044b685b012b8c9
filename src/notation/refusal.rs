//! Games from typed text, and what is refused on the way.

use std::fmt;

use super::{Entry, EntryError, MoveText, Notation, PositionTextError, split_rules};
use crate::board::{Point, Side};
use crate::rules::{Game, IllegalMove, Move, Position, RulesChoice, SetupError};
use crate::words::quoted;

/// With this a list of moves names its set-up, as one word with `_` for each space.
pub const SET_UP_WORD: &str = "fen=";

/// Typed text that cannot be played or set up. It names points as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// As it was typed, cut short and free of control characters.
    pub token: String,
    /// The token's place in a list of moves, from 1.
    pub move_number: Option<usize>,
    /// What is wrong with it.
    pub reason: Reason,
}

/// Why typed text is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It cannot be read.
    NotAnEntry(EntryError),
    /// The rules forbid it.
    Illegal(IllegalMove),
    /// It is no position, or names no rules.
    BadPosition(PositionTextError),
}

impl Game {
    /// A game from the position text `start`, or from the empty board. The text may name its rules.
    pub fn set_up(choice: impl Into<RulesChoice>, start: Option<&str>) -> Result<Self, Refusal> {
        let Some(text) = start else { return Ok(Self::new(choice.into().rules())) };
        let token = if text.is_empty() { "position" } else { text };
        let refusal = |error| Refusal::new(token, Reason::BadPosition(error));
        let (position, rules) = Position::read(text, choice.into()).map_err(refusal)?;
        Ok(Self::from_position(rules, position))
    }

    /// [`Self::set_up`] for the list `moves`, which may name the rules and the set-up too.
    /// Returns its moves alone.
    pub fn set_up_for(
        choice: RulesChoice,
        start: Option<&str>,
        moves: &str,
    ) -> Result<(Self, String), Refusal> {
        let refusal =
            |error| Refusal::new("rules", Reason::BadPosition(PositionTextError::Rules(error)));
        let (moves, stated) = split_rules(moves).map_err(refusal)?;
        let choice = RulesChoice { asked: choice.known(stated), ..choice };
        let (moves, named) = match moves.split_once(SET_UP_WORD) {
            Some((moves, text)) if start.is_none() => (moves, Some(text.replace('_', " "))),
            _ => (&*moves, None),
        };
        Ok((Self::set_up(choice, start.or(named.as_deref()))?, moves.to_owned()))
    }

    /// The game after `moves` from `start`, under the rules that they name or else those chosen.
    pub fn read(choice: RulesChoice, start: Option<&str>, moves: &str) -> Result<Self, Refusal> {
        let (mut game, moves) = Self::set_up_for(choice, start, moves)?;
        game.play_all(&moves).map(|()| game)
    }

    /// Plays a list of moves, up to the first that is refused.
    pub fn play_all(&mut self, moves: &str) -> Result<(), Refusal> {
        moves.split_whitespace().zip(1..).try_for_each(|(token, number)| {
            let mv = self.read_move(token).map_err(|refusal| refusal.at_move(number))?;
            self.play(mv).map_err(|why| Refusal::new(token, Reason::Illegal(why)).at_move(number))
        })
    }

    /// The move that `token` means now, legal or not.
    pub fn read_move(&self, token: &str) -> Result<Move, Refusal> {
        let text = token.parse::<MoveText>();
        let text = text.map_err(|error| Refusal::new(token, Reason::NotAnEntry(error)))?;
        Ok(text.resolve(&self.position()))
    }

    /// Plays a typed entry, and returns it with its meaning resolved.
    pub fn enter_text(&mut self, text: &str) -> Result<Entry, Refusal> {
        let entry = match text.parse() {
            Ok(Entry::Move(typed)) => Entry::Move(typed.resolve(&self.position()).into()),
            Ok(entry) => entry,
            Err(error) => return Err(Refusal::new(text, Reason::NotAnEntry(error))),
        };
        self.enter(entry).map(|()| entry).map_err(|why| Refusal::new(text, Reason::Illegal(why)))
    }
}

impl Refusal {
    /// The refusal of `token`, as it was typed.
    pub fn new(token: &str, reason: Reason) -> Self {
        Self { token: quoted(token), move_number: None, reason }
    }

    /// The same, as the move with this `number` in a list.
    #[must_use]
    pub fn at_move(self, number: usize) -> Self {
        Self { move_number: Some(number), ..self }
    }

    /// The notation that the token was typed in.
    pub fn notation(&self) -> Notation {
        let is_wmd = |pair: &[u8]| matches!(pair, [b'a'..=b'g' | b'A'..=b'G', b'1'..=b'7']);
        let signs: Vec<_> = self.token.bytes().filter(|&byte| byte != b' ').collect();
        if signs.windows(2).any(is_wmd) { Notation::Wmd } else { Notation::Grid }
    }
}

impl Reason {
    /// A word that stays the same in every release, and the details that a translation needs.
    pub fn code(&self, notation: Notation) -> (&'static str, Vec<String>) {
        use IllegalMove::*;
        use SetupError::*;
        let point = |point: Point| point.display(notation).to_string();
        let side = |side: Side| side.to_string().to_lowercase();
        match self {
            Self::NotAnEntry(EntryError::Malformed) => ("malformed", vec![]),
            Self::NotAnEntry(EntryError::NoSuchPoint(text)) => ("noSuchPoint", vec![text.clone()]),
            Self::Illegal(reason) => match *reason {
                GameOver => ("gameOver", vec![]),
                CaptureOwed => ("captureOwed", vec![]),
                NoCaptureOwed => ("noCaptureOwed", vec![]),
                MustPlace => ("mustPlace", vec![]),
                HandEmpty => ("handEmpty", vec![]),
                Occupied(at) => ("occupied", vec![point(at)]),
                NotOwnStone(at) => ("notOwnStone", vec![point(at)]),
                NotAdjacent(from, to) => ("notAdjacent", vec![point(from), point(to)]),
                NoMill => ("noMill", vec![]),
                NotOpposingStone(at) => ("notOpposingStone", vec![point(at)]),
                Protected(at) => ("protected", vec![point(at)]),
                ExtraCapture(at) => ("extraCapture", vec![point(at)]),
                BannedReturn(from, to) => ("bannedReturn", vec![point(from), point(to)]),
            },
            Self::BadPosition(PositionTextError::Field { expected, found }) => {
                ("positionText", vec![(*expected).to_owned(), found.clone()])
            }
            Self::BadPosition(PositionTextError::Rules(_)) => ("rulesText", vec![]),
            Self::BadPosition(PositionTextError::OtherRules(rules)) => {
                ("otherRules", vec![rules.to_string()])
            }
            Self::BadPosition(PositionTextError::Setup(error)) => match *error {
                SharedPoint(at) => ("sharedPoint", vec![point(at)]),
                TooManyStones { side: of, .. } => ("tooManyStones", vec![side(of)]),
                HandsOutOfTurn { white, black, side: mover } => {
                    ("handsOutOfTurn", vec![white.to_string(), black.to_string(), side(mover)])
                }
                CaptureWithoutMill(of) => ("captureWithoutMill", vec![side(of)]),
                TooManyCaptures(of) => ("tooManyCaptures", vec![side(of)]),
                NoSuchBan(of) => ("noSuchBan", vec![side(of)]),
            },
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.token)?;
        self.move_number.map_or(Ok(()), |number| write!(f, " (move {number})"))?;
        match &self.reason {
            Reason::NotAnEntry(error) => write!(f, ": {error}"),
            Reason::Illegal(reason) => write!(f, ": {}", reason.display(self.notation())),
            Reason::BadPosition(PositionTextError::Setup(SetupError::SharedPoint(at))) => {
                write!(f, ": both sides have a stone on {}", at.display(self.notation()))
            }
            Reason::BadPosition(error) => write!(f, ": {error}"),
        }
    }
}

impl std::error::Error for Refusal {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_quote_is_one_short_printable_line() {
        assert_eq!(quoted(" a\rb\u{1b}[0m\u{2028}c\n"), "a b\u{fffd}[0m c");
        assert_eq!(quoted(&"ü".repeat(500)), "ü".repeat(100) + "...");
    }

    #[test]
    fn points_are_named_as_they_were_typed() {
        let refusal = |moves| Game::new(Rules::HOUSE).play_all(moves).unwrap_err().to_string();
        assert_eq!(refusal("24 D6"), "D6 (move 2): d6 is occupied");
        assert_eq!(refusal("d6 24"), "24 (move 2): 2:4 is occupied");
        assert!(refusal("a7 b6 d7 d6 17x11").ends_with("1:1 holds no opposing stone"));
    }
}

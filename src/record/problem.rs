//! What can be wrong with a record, or worth knowing about it, as data and in English.

use std::fmt;

use super::tags::MOST_TAGS;
use super::tree::{DEEPEST_VARIATION, GameResult, MoveNumber};
use crate::board::Side;
use crate::files::LineError;
use crate::notation::{EntryError, Notation};
use crate::rules::{IllegalMove, Outcome, Rules};

pub(super) const LONGEST_GAME: usize = 16 << 20;
/// Of one game: points, signs, numbers and comments.
pub(super) const MOST_TOKENS: usize = 500_000;

/// A game that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, {note}")]
pub struct RecordError {
    /// Which game of the source it is, from 1.
    pub game: usize,
    /// The place and the cause.
    pub note: Box<Note>,
}

/// A [`Problem`] and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line, from 1, unless the note is about the whole game.
    pub line: Option<u64>,
    /// The move that was due there.
    pub turn: Option<MoveNumber>,
    /// What stands there, shortened and safe to print.
    pub text: String,
    /// What there is to say about it.
    pub problem: Problem,
}

/// Why a game is refused, or what was assumed in reading it. Each is shown in English.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Problem {
    #[error("{}", .0.display(*.1))]
    Illegal(IllegalMove, Notation),
    #[error("the game is over ({0})")]
    GameOver(Outcome),
    #[error("{}", EntryError::Malformed)]
    NotAMove,
    #[error("{0} is not a point of the board")]
    NoSuchPoint(String),
    #[error("the letter of a point comes before its digit, as in d6")]
    DigitFirst,
    #[error(
        "this may be a score or a point; write a result as 1-0, 0-1 or 1/2-1/2, and a point as d6"
    )]
    ScoreOrPoint,
    #[error("this number does not fit the moves before it; is one missing, or too many?")]
    Misnumbered,
    #[error("the number of this move is missing")]
    Unnumbered,
    #[error("this is given as {0}'s move, but it is not {0}'s turn")]
    WrongColour(Side),
    #[error(
        "this is either the stone that the mill takes, or the next move; mark a capture with x"
    )]
    UnclearCapture,
    #[error("these words stand among moves; put remarks in {{braces}}")]
    WordsAmongMoves,
    #[error("this looks like a position; give it as a position text or FEN on a line of its own")]
    PositionInText,
    #[error("this follows the result")]
    AfterResult,
    #[error("the result is {}, but the moves or tags give {}", .0.score(), .1.score())]
    ResultConflict(GameResult, GameResult),
    #[error("no {0} closes this bracket")]
    Unclosed(char),
    #[error("no {0} opens this bracket")]
    Unopened(char),
    #[error("these brackets follow no move, and points are not written so")]
    StrayVariation,
    #[error("not a position: {0}")]
    BadPosition(String),
    #[error("{0}")]
    BadTag(String),
    #[error("muehle does not play the variant {0}")]
    UnknownVariant(String),
    #[error("this is {0}, which muehle does not read")]
    OtherFormat(&'static str),
    #[error("a newer muehle wrote this record; update to read it")]
    NewerFormat,
    #[error("these fit as grid points and as PlayOK's; write 1:1 for 11, or add [Site \"PlayOK\"]")]
    GridOrPlayok,
    #[error("this may go on with the game or begin a new one; number the moves, or put * above it")]
    OneGameOrSeveral,
    #[error("no game begins here or later")]
    NoGame,
    #[error("only one game is expected")]
    SeveralGames,
    #[error("the game is cut off before its result")]
    CutOff,
    #[error("{}", LineError::TooLong)]
    LineTooLong,
    #[error(
        "the game is too long: it may have {} MiB, {MOST_TOKENS} words and signs, and {MOST_TAGS} tags",
        LONGEST_GAME >> 20
    )]
    GameTooLong,
    #[error("variations may nest {DEEPEST_VARIATION} deep at most")]
    TooDeep,
    #[error("this is not text in UTF-8, UTF-16 with its byte-order mark, or Windows-1252")]
    NotText,
    #[error("cannot read on: {0}")]
    Unreadable(String),

    #[error("no rules are named; read under {0} rules")]
    AssumedRules(Rules),
    #[error("read as PlayOK's points 1 to 24")]
    AssumedPlayok,
    #[error("this cannot go on with the game, so a new one is taken to begin")]
    AssumedNewGame,
    #[error("read as a comment, not as moves")]
    KeptAsComment,
    #[error("{0}; the variation is kept as a comment")]
    BadVariation(Box<Problem>),
    #[error("a position stands for the third time, but the record does not end in a draw there")]
    RepetitionIgnored,
}

impl From<LineError> for Problem {
    fn from(error: LineError) -> Self {
        match error {
            LineError::TooLong => Self::LineTooLong,
            LineError::Unreadable(cause) => Self::Unreadable(cause.to_string()),
        }
    }
}

impl Problem {
    /// A name that stays the same between versions, such as `no-such-point`.
    pub fn code(&self) -> &'static str {
        self.into()
    }

    /// The parts of the message that vary, for wording it in another language.
    pub fn args(&self) -> Vec<String> {
        match self {
            Self::Illegal(..) => vec![self.to_string()],
            Self::GameOver(outcome) => vec![outcome.score().to_owned()],
            Self::WrongColour(side) => vec![side.to_string()],
            Self::ResultConflict(one, other) => vec![one.score().into(), other.score().into()],
            Self::Unclosed(bracket) | Self::Unopened(bracket) => vec![bracket.to_string()],
            Self::NoSuchPoint(text)
            | Self::BadPosition(text)
            | Self::BadTag(text)
            | Self::UnknownVariant(text)
            | Self::Unreadable(text) => vec![text.clone()],
            Self::OtherFormat(name) => vec![(*name).to_owned()],
            Self::AssumedRules(rules) => {
                vec![rules.name(), rules.draw_plies().to_string()]
            }
            Self::BadVariation(cause) => [vec![cause.code().to_owned()], cause.args()].concat(),
            _ => Vec::new(),
        }
    }
}

impl From<Problem> for Note {
    fn from(problem: Problem) -> Self {
        Self { line: None, turn: None, text: String::new(), problem }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = [
            self.line.map(|line| format!("line {line}")),
            self.turn.map(|MoveNumber { number, side }| format!("move {number} of {side}")),
            (!self.text.is_empty()).then(|| format!("\"{}\"", self.text)),
        ];
        let place = Vec::from_iter(place.into_iter().flatten()).join(", ");
        write!(f, "{place}{}{}", if place.is_empty() { "" } else { ": " }, self.problem)
    }
}

impl std::error::Error for Note {}

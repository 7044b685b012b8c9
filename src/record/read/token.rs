//! The pieces of a record, each with its place in the text.

use std::ops::Range;
use std::sync::Arc;

use crate::board::{Point, Side};
use crate::record::problem::{Note, Problem};
use crate::record::tree::{GameResult, Glyph};
use crate::words::quoted;

pub type Step<T = ()> = Result<T, Box<Stumble>>;

/// Where one way of reading a game came to a stop.
pub struct Stumble {
    /// The index of the token.
    pub at: usize,
    /// How many plies were legal before it.
    pub plies: usize,
    pub note: Note,
}

impl Stumble {
    pub fn at(tokens: &[Token], at: usize, problem: Problem) -> Box<Self> {
        Box::new(Self { at, plies: 0, note: tokens[at].note(problem) })
    }
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub source: Arc<str>,
    pub span: Range<usize>,
    /// From 1.
    pub line: u64,
    pub gap: Gap,
}

/// What stands between a token and the one before it, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Space,
    /// A line break, and so many empty lines.
    Lines(u8),
    Title,
}

/// A move is several tokens, as only the position can tell where one ends: `d6d7` is two
/// placements or one slide.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Tag(Box<(String, String)>),
    /// A position that the moves after it start from.
    SetUp,
    Number {
        number: u32,
        black: bool,
    },
    Colour(Side),
    Point(Spot),
    /// The sign or word before a destination.
    To,
    /// The sign or word before a capture.
    Takes,
    /// A word that belongs to a move and adds nothing: `Place to`.
    Filler,
    Glyph(Glyph),
    Comment,
    /// Round brackets with all that they hold: a variation or a remark.
    Brackets,
    /// A title or a remark outside brackets.
    Prose,
    Result(GameResult),
    Resign,
    Draw,
    /// Anything else.
    Word,
    Damaged(Box<Problem>),
}

/// A point as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// `d6` or `2:4`, which mean the same in every record, if the board has such a point.
    Named(Option<Point>),
    /// `2.4`: a grid point, or a move number and one of PlayOK's points.
    Dotted(u8, u8),
    /// `24`: a grid point or one of PlayOK's.
    Digits(u8),
}

/// What bare digits mean in a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Digits {
    Grid,
    PlayOk,
}

impl Spot {
    pub fn point(self, digits: Digits) -> Option<Point> {
        match (self, digits) {
            (Self::Named(point), _) => point,
            (Self::Dotted(row, column), Digits::Grid) => Point::at(row, column),
            (Self::Digits(both), Digits::Grid) => Point::at(both / 10, both % 10),
            (Self::Dotted(_, number) | Self::Digits(number), Digits::PlayOk) => {
                Point::READING_ORDER.get(usize::from(number).checked_sub(1)?).copied()
            }
        }
    }
}

impl Token {
    pub fn text(&self) -> &str {
        &self.source[self.span.clone()]
    }

    /// The span of a comment or remark without the signs that mark it.
    pub fn inside(&self) -> Range<usize> {
        let (text, Range { start, end }) = (self.text(), self.span.clone());
        match self.kind {
            Kind::Prose => start..end,
            _ if text.starts_with(['{', '[', '(']) => start + 1..end - 1,
            _ => end - text.trim_start_matches(['#', ';', '/']).len()..end,
        }
    }

    /// The words of a comment or remark, on one line.
    pub fn content(&self) -> String {
        let lines = self.source[self.inside()].lines().map(str::trim);
        Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" ")
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.kind, Kind::Damaged(_))
    }

    pub fn opens_line(&self) -> bool {
        self.gap > Gap::Space
    }

    pub fn is_point(&self) -> bool {
        matches!(self.kind, Kind::Point(_))
    }

    /// Whether it is a point that no date, score or round number could be mistaken for.
    pub fn is_named_point(&self) -> bool {
        matches!(self.kind, Kind::Point(Spot::Named(Some(_))))
    }

    /// Whether it is a point like `d6`, which is no number, score or time of day.
    pub fn is_lettered_point(&self) -> bool {
        self.is_point() && self.text().starts_with(char::is_alphabetic)
    }

    /// Whether it is a point in either of our notations.
    pub fn is_our_point(&self) -> bool {
        matches!(self.kind, Kind::Point(spot) if spot.point(Digits::Grid).is_some())
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number { .. })
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Tag(_) | Kind::SetUp)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::Prose)
    }

    pub fn is_ending(&self) -> bool {
        matches!(self.kind, Kind::Result(_) | Kind::Resign | Kind::Draw)
    }

    pub fn note(&self, problem: Problem) -> Note {
        Note { line: Some(self.line), turn: None, text: quoted(self.text()), problem }
    }
}

/// `tokens` as one token of `kind`. Of several lines it spans the first.
pub fn joined(tokens: &[Token], kind: Kind) -> Token {
    let first = &tokens[0];
    let last = tokens.iter().rfind(|token| Arc::ptr_eq(&token.source, &first.source));
    Token { kind, span: first.span.start..last.unwrap_or(first).span.end, ..first.clone() }
}

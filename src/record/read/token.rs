//! The pieces of a record, each with its place in the text.

use std::ops::Range;
use std::sync::Arc;

use crate::board::Point;
use crate::record::{GameResult, Glyph};

#[derive(Debug)]
pub struct SourceLine {
    /// Counted from 1.
    pub number: u64,
    pub text: String,
    /// How many empty or ruled lines stand above it.
    pub gap: u8,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: Arc<SourceLine>,
    pub span: Range<usize>,
    pub opens_line: bool,
}

/// A move is several tokens, as only the position can tell where one ends: `d6d7` is two
/// placements or one slide.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Tag(String, String),
    /// A position, as text, that the moves after it start from.
    SetUp(String),
    Number {
        number: u32,
        black: bool,
    },
    Point(Spot),
    /// The sign before a destination.
    To,
    /// The sign before a capture.
    Takes,
    Glyph(Glyph),
    Comment(String),
    /// Text outside brackets: a title or a remark.
    Prose {
        names_moves: bool,
    },
    Open,
    Close,
    Result(GameResult),
    Resign,
    Draw,
    /// A word that may stand among moves and says nothing: `Place to`, `White:`.
    Filler,
    /// Anything else.
    Word,
    /// Text that could not be read, and why.
    Damaged(String),
}

/// A point as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// `d6` or `2:4`, which mean the same in every record, if the board has such a point.
    Named(Option<Point>),
    /// `2.4`: a grid point, or a move number and a numbered point with no space between.
    Dotted(u8, u8),
    /// `24`: a grid point or a numbered one.
    Digits(u8),
}

/// What bare digits mean in a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Digits {
    Grid,
    /// PlayOK's 1 to 24.
    Numbered,
}

impl Spot {
    pub fn point(self, digits: Digits) -> Option<Point> {
        match (self, digits) {
            (Self::Named(point), _) => point,
            (Self::Dotted(row, column), Digits::Grid) => Point::at(row, column),
            (Self::Digits(both), Digits::Grid) => Point::at(both / 10, both % 10),
            (Self::Dotted(_, number) | Self::Digits(number), Digits::Numbered) => {
                Point::READING_ORDER.get(usize::from(number).checked_sub(1)?).copied()
            }
        }
    }
}

impl Kind {
    pub fn is_point(&self) -> bool {
        matches!(self, Self::Point(_))
    }

    /// Whether it is a point that no date, score or round number could be mistaken for.
    pub fn is_named_point(&self) -> bool {
        matches!(self, Self::Point(Spot::Named(Some(_))))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number { .. })
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Comment(_) | Self::Prose { .. })
    }
}

impl Token {
    pub fn text(&self) -> &str {
        &self.line.text[self.span.clone()]
    }

    pub fn shares_line_with(&self, other: &Self) -> bool {
        self.line.number == other.line.number
    }

    /// Whether `next` follows with nothing between.
    pub fn touches(&self, next: &Self) -> bool {
        self.shares_line_with(next) && self.span.end == next.span.start
    }

    /// Roughly the memory that it holds on to.
    pub fn weight(&self) -> usize {
        let own = match &self.kind {
            Kind::Tag(_, text) | Kind::SetUp(text) | Kind::Comment(text) => text.len(),
            _ => 0,
        };
        size_of::<Self>() + own + if self.opens_line { self.line.text.len() } else { 0 }
    }
}

/// The text from the first of `tokens` to the last, on one line.
pub fn source_text(tokens: &[Token]) -> String {
    let lines = tokens.chunk_by(Token::shares_line_with).map(|run| {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let text = &first.line.text[first.span.start..last.span.end];
        match &last.kind {
            Kind::Comment(whole) if whole.len() > last.span.len() => {
                format!("{}{{{whole}}}", &first.line.text[first.span.start..last.span.start])
            }
            _ => text.to_owned(),
        }
    });
    lines.collect::<Vec<_>>().join(" ")
}

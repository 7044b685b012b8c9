//! A line of play with its comments and variations.

use std::fmt;

use crate::board::Side;
use crate::rules::Move;

/// Moves that follow one another: the game itself, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
}

/// One side's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move with its capture; only a line's last move may still owe that.
    pub mv: Move,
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
    pub number: u32,
    pub side: Side,
}

impl Line {
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.plies.iter().map(|ply| ply.mv)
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

    pub fn sign(self) -> Option<&'static str> {
        Self::SIGNS.into_iter().find(|&(glyph, _)| glyph == self).map(|(_, sign)| sign)
    }
}

impl MoveNumber {
    pub const fn first(side: Side) -> Self {
        Self { number: 1, side }
    }

    #[must_use]
    pub fn next(self) -> Self {
        let number = self.number.saturating_add(u32::from(self.side == Side::Black));
        Self { number, side: !self.side }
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

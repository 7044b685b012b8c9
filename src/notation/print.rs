//! Printing points, moves and refusals in either notation.

use std::fmt;
use std::str::FromStr;

use crate::board::Point;
use crate::rules::{IllegalMove, Move};

/// How points are written. Both are always read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Row and column, as the browser game types them: `4:2-4:3*6:6`.
    #[default]
    Grid,
    /// File and rank, as tournaments write them: `b4-c4xf2`.
    Wmd,
}

impl Notation {
    /// Each of them.
    pub const ALL: [Self; 2] = [Self::Grid, Self::Wmd];

    /// The word that it is parsed from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Wmd => "wmd",
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("{name} is not a notation; choose grid or wmd"))
    }
}

/// A value with the notation to print it in.
struct Written<T>(T, Notation);

impl Point {
    /// The point's name: `4:2` or `b4`.
    pub fn display(self, notation: Notation) -> impl fmt::Display {
        Written(self, notation)
    }
}

impl fmt::Display for Written<Point> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (self.0.row(), self.0.column());
        match self.1 {
            Notation::Grid => write!(f, "{row}:{column}"),
            Notation::Wmd => write!(f, "{}{}", char::from(b'a' + column - 1), 8 - row),
        }
    }
}

impl Move {
    /// The move as one token: `4:2-4:3*6:6` or `b4-c4xf2`.
    pub fn display(self, notation: Notation) -> impl fmt::Display {
        Written(self, notation)
    }
}

impl fmt::Display for Written<Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(mv, notation) = *self;
        let takes = if notation == Notation::Grid { '*' } else { 'x' };
        mv.from().map_or(Ok(()), |from| write!(f, "{}-", from.display(notation)))?;
        mv.to().map_or(Ok(()), |to| write!(f, "{}", to.display(notation)))?;
        mv.captures().try_for_each(|at| write!(f, "{takes}{}", at.display(notation)))
    }
}

impl IllegalMove {
    /// The reason in words, with its points in `notation`.
    pub fn display(self, notation: Notation) -> impl fmt::Display {
        Written(self, notation)
    }
}

impl fmt::Display for Written<IllegalMove> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use IllegalMove::*;
        let name = |point: Point| point.display(self.1);
        match self.0 {
            GameOver => f.write_str("the game is over"),
            CaptureOwed => f.write_str("a mill was closed, so a stone must be taken first"),
            NoCaptureOwed => f.write_str("no capture is owed"),
            MustPlace => f.write_str("stones in hand must be placed before any is moved"),
            HandEmpty => f.write_str("no stone is left in hand, so one must be moved"),
            Occupied(at) => write!(f, "{} is occupied", name(at)),
            NotOwnStone(at) => write!(f, "{} holds no stone of the side to move", name(at)),
            NotAdjacent(from, to) => write!(f, "{} is not next to {}", name(to), name(from)),
            NoMill => f.write_str("the move closes no mill, so it takes no stone"),
            NotOpposingStone(at) => write!(f, "{} holds no opposing stone", name(at)),
            Protected(at) => write!(f, "{} stands in a mill and is protected", name(at)),
            ExtraCapture(at) => {
                write!(f, "under these rules the move takes no further stone, so not {}", name(at))
            }
            BannedReturn(from, to) => {
                write!(
                    f,
                    "{} has just closed a mill, and may not go back to {}",
                    name(from),
                    name(to)
                )
            }
        }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Notation::Grid).fmt(f)
    }
}

impl std::error::Error for IllegalMove {}

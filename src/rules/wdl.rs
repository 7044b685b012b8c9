//! Win, draw or loss.

use std::fmt;
use std::ops::Neg;

use super::Outcome;
use crate::board::Side;

/// What one side gets. The better result compares greater, and `-wdl` is the other side's.
///
/// It is written as `win`, `draw` or `loss`, in JSON too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Wdl {
    /// The other side wins.
    Loss = -1,
    /// Neither side wins.
    Draw = 0,
    /// This side wins.
    Win = 1,
}

impl Wdl {
    pub(crate) const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Loss];

    /// `win`, `draw` or `loss`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }

    /// Who wins, if this is what `side` gets.
    pub fn winner(self, side: Side) -> Option<Side> {
        match self {
            Self::Win => Some(side),
            Self::Draw => None,
            Self::Loss => Some(!side),
        }
    }
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[(self as isize + 1) as usize]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Outcome {
    /// What `side` got.
    pub fn wdl(self, side: Side) -> Wdl {
        self.winner.map_or(Wdl::Draw, |winner| if winner == side { Wdl::Win } else { Wdl::Loss })
    }
}

//! Why an engine gave no move.

use std::fmt;

/// What an engine can do wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    IllegalMove,
    Crash,
    /// No answer at all.
    Hang,
    /// An answer that came too late.
    Time,
}

/// An offence, which loses the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub offence: Offence,
    pub detail: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Forfeit(Forfeit),
    /// The engine cannot be run as asked. That is no result of a game.
    #[error(transparent)]
    Unusable(#[from] anyhow::Error),
    #[error("interrupted")]
    Stopped,
}

impl Offence {
    pub const ALL: [Self; 4] = [Self::IllegalMove, Self::Crash, Self::Hang, Self::Time];

    /// Its value in the `Termination` tag.
    pub fn name(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal move",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Time => "time forfeit",
        }
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.offence.name(), self.detail)
    }
}

impl Fault {
    pub(super) fn forfeit(offence: Offence, detail: String) -> Self {
        Self::Forfeit(Forfeit { offence, detail })
    }
}

//! How a game ends.

use std::fmt;

use super::{Position, Rules};
use crate::board::Side;

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won; `None` in a draw.
    pub winner: Option<Side>,
    /// What ended the game.
    pub reason: EndReason,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndReason {
    /// The loser has two stones left.
    TwoStones,
    /// The loser is to move and cannot.
    Blocked,
    /// The loser typed `$quit`.
    Resignation,
    /// Too many plies went by without a mill.
    DrawCount,
    /// A position stood for the third time.
    Repetition,
    /// Someone typed `$remis`.
    Agreement,
    /// No point is free, under rules that call this a draw.
    FullBoard,
    /// The loser ran out of time.
    Time,
}

impl EndReason {
    /// The word for it in the protocol, and its `Termination` in PGN.
    pub(crate) const fn spelling(self) -> (&'static str, &'static str) {
        match self {
            Self::TwoStones => ("twostones", "two stones"),
            Self::Blocked => ("blocked", "blocked"),
            Self::Resignation => ("resignation", "resignation"),
            Self::DrawCount => ("drawcount", "draw count"),
            Self::Repetition => ("repetition", "repetition"),
            Self::Agreement => ("agreement", "agreement"),
            Self::FullBoard => ("fullboard", "full board"),
            Self::Time => ("time", "time forfeit"),
        }
    }

    /// The word for it in the protocol.
    pub const fn name(self) -> &'static str {
        self.spelling().0
    }
}

impl Outcome {
    pub(crate) const fn loss_of(loser: Side, reason: EndReason) -> Self {
        let winner = if matches!(loser, Side::White) { Side::Black } else { Side::White };
        Self { winner: Some(winner), reason }
    }

    pub(crate) const fn draw(reason: EndReason) -> Self {
        Self { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn score(self) -> &'static str {
        match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// The reason in words.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let loser = self.winner.map_or(Side::White, |winner| !winner);
        match self.reason {
            EndReason::TwoStones => write!(f, "{loser} has only two stones left"),
            EndReason::Blocked => write!(f, "{loser} cannot move"),
            EndReason::Resignation => write!(f, "{loser} resigns"),
            EndReason::DrawCount => f.write_str("too many plies without a mill"),
            EndReason::Repetition => f.write_str("the same position for the third time"),
            EndReason::Agreement => f.write_str("draw agreed"),
            EndReason::FullBoard => f.write_str("the board is full"),
            EndReason::Time => write!(f, "{loser} ran out of time"),
        }
    }
}

impl Position {
    /// Whether the board is full and `rules` call that a draw, although the mover is blocked.
    #[inline(always)]
    pub(crate) fn is_drawn_as_full(&self, rules: Rules) -> bool {
        self.is_full() && rules.draws_full_board() && !self.owes_capture()
    }

    /// The outcome that shows in the position alone, so not a repetition.
    pub(crate) fn outcome(&self, rules: Rules) -> Option<Outcome> {
        let mover = self.side_to_move();
        if self.mover_is_beaten() {
            Some(Outcome::loss_of(mover, EndReason::TwoStones))
        } else if self.passed().mover_is_beaten() {
            Some(Outcome::loss_of(!mover, EndReason::TwoStones))
        } else if self.is_drawn_as_full(rules) {
            Some(Outcome::draw(EndReason::FullBoard))
        } else if self.is_blocked(rules) {
            Some(Outcome::loss_of(mover, EndReason::Blocked))
        } else {
            (self.plies_left(rules) == 0).then_some(Outcome::draw(EndReason::DrawCount))
        }
    }
}

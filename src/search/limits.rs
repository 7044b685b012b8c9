//! When a search ends.

use std::time::Duration;

use crate::rules::Move;

/// When a search ends: at the first limit reached, or after a second if there is none. The
/// first ply is always searched in full, so that there is a move.
///
/// ```
/// let mut limits = muehle::Limits::depth(12);
/// limits.move_time = Some(std::time::Duration::from_millis(500));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The plies to look ahead.
    pub depth: Option<u32>,
    /// The positions to search.
    pub nodes: Option<u64>,
    /// Ends with a mate in this many of the mover's turns, or when there is none to be found.
    pub mate: Option<u32>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, of which the engine spends a share.
    pub clock: Option<Clock>,
    /// The moves to choose among; all, if none of these is legal. A mill without its capture
    /// stands for each of its captures.
    pub search_moves: Vec<Move>,
    /// Lifts the second that stands in for a limit. The search then runs until it is stopped or
    /// has nothing left to find.
    pub infinite: bool,
    /// Time counts only from `Control::ponder_hit`.
    pub ponder: bool,
}

impl Limits {
    /// This many plies. With one thread, the answer is the same every time.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// This many positions. With one thread, the answer is the same every time.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// This long.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Whether the search is to give the same answer every time.
    pub(super) fn is_repeatable(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.mate.is_some()
    }

    /// The length of the longest mate that is asked for.
    pub(super) fn mate_plies(&self) -> Option<u32> {
        self.mate.map(|turns| 2 * turns.clamp(1, super::MAX_DEPTH / 2) - 1)
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// What is added after each move.
    pub increment: Duration,
    /// The moves until more time is added.
    pub moves_to_go: Option<u32>,
}

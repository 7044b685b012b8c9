//! The parts of a game by which errors are counted.

use super::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Placing,
    Sliding,
    /// All stones are placed, and a side has three left.
    ThreeStones,
}

impl Position {
    pub(crate) fn phase(&self) -> Phase {
        if !self.hands_are_empty() {
            Phase::Placing
        } else if self.is_endgame() {
            Phase::ThreeStones
        } else {
            Phase::Sliding
        }
    }
}

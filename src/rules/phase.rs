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
        if self.mover_hand() > 0 {
            Phase::Placing
        } else if self.mover().len() == 3 || self.waiter().len() == 3 {
            Phase::ThreeStones
        } else {
            Phase::Sliding
        }
    }
}

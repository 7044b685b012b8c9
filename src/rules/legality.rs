//! Checking a move that someone else chose, with the reason if it is refused.

use super::{Move, Position, RuleSet};
use crate::board::{Bitboard, Board, Point};

/// Why a move or entry cannot be played. [`IllegalMove::display`] puts it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    GameOver,
    /// A capture must come first.
    CaptureOwed,
    /// A capture alone, but none is owed.
    NoCaptureOwed,
    /// A slide while stones are in hand.
    MustPlace,
    /// A placement with no stone in hand.
    HandEmpty,
    /// The destination is taken.
    Occupied(Point),
    /// The origin holds no stone of the mover.
    NotOwnStone(Point),
    /// A slide between points that no edge joins: the origin, then the destination.
    NotAdjacent(Point, Point),
    /// A capture with a move that closes no mill.
    NoMill,
    /// The point to capture holds no opposing stone.
    NotOpposingStone(Point),
    /// The stone to capture stands in a mill.
    Protected(Point),
}

impl Position {
    /// The position after `mv`, which may leave its capture owed. The game must not be over.
    pub(crate) fn try_move(&self, mv: Move, set: RuleSet) -> Result<Self, IllegalMove> {
        match (mv.to(), self.owes_capture()) {
            (Some(_), true) => return Err(IllegalMove::CaptureOwed),
            (None, false) => return Err(IllegalMove::NoCaptureOwed),
            (Some(to), false) => self.check_step(mv.from(), to, set.board())?,
            (None, true) => {}
        }
        let mill = self.owes_capture() || self.closes_mill(mv, set.board());
        let takeable = self.takeable(set);
        match mv.capture() {
            None if mill && !takeable.is_empty() => Ok(self.owing_after(mv)),
            Some(_) if !mill => Err(IllegalMove::NoMill),
            Some(at) if !self.waiter().contains(at) => Err(IllegalMove::NotOpposingStone(at)),
            Some(at) if !takeable.contains(at) => Err(IllegalMove::Protected(at)),
            _ => Ok(self.after_known(mv, mill)),
        }
    }

    fn check_step(&self, from: Option<Point>, to: Point, board: Board) -> Result<(), IllegalMove> {
        let reaches =
            |from| self.mover_flies() || Bitboard::from(from).neighbours(board).contains(to);
        match from {
            None if !self.is_placing() => Err(IllegalMove::HandEmpty),
            Some(_) if self.is_placing() => Err(IllegalMove::MustPlace),
            Some(from) if !self.mover().contains(from) => Err(IllegalMove::NotOwnStone(from)),
            Some(from) if from != to && !reaches(from) => Err(IllegalMove::NotAdjacent(from, to)),
            _ if !self.free().contains(to) => Err(IllegalMove::Occupied(to)),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_setup_under;

    #[test]
    fn exactly_the_generated_moves_are_whole_and_legal() {
        let mut random = fastrand::Rng::with_seed(3);
        let points = || Bitboard::FULL.into_iter();
        let slides = points().flat_map(|from| points().map(move |to| Move::slide(from, to)));
        let steps: Vec<_> = slides.chain(points().map(Move::place)).collect();
        let captures = steps.iter().flat_map(|step| points().map(|at| step.with_capture(at)));
        let all: Vec<_> = captures.chain(steps.iter().copied()).collect();
        for set in RuleSet::ALL.repeat(200) {
            let position = random_setup_under(set, &mut random);
            if !position.lacks_stones() {
                let legal = position.legal_moves(set);
                for &mv in &all {
                    let whole = position.try_move(mv, set).ok().filter(|next| !next.owes_capture());
                    assert_eq!(whole, legal.contains(&mv).then(|| position.after(mv)));
                }
            }
        }
    }
}

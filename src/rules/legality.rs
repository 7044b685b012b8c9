//! Checking a move that someone else chose, with the reason if it is refused.

use super::{Move, Position, Rules};
use crate::board::{Bitboard, Point};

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
    /// A slide while stones are in hand, under rules that slide late.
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
    /// One more capture than the move may make.
    ExtraCapture(Point),
    /// A slide straight back from mill to mill: the origin, then the destination.
    BannedReturn(Point, Point),
}

impl Position {
    /// `mv` with its captures in a legal order, and the position after it. That may still owe
    /// captures. The game must not be over.
    pub fn try_move(&self, mv: Move, rules: Rules) -> Result<(Move, Self), IllegalMove> {
        match (mv.to(), self.owes_capture()) {
            (Some(_), true) => return Err(IllegalMove::CaptureOwed),
            (None, false) => return Err(IllegalMove::NoCaptureOwed),
            (Some(to), false) => self.check_step(mv.from(), to, rules)?,
            (None, true) => {}
        }
        let stepped = self.stepped(mv, rules);
        if mv.capture().is_some() && !stepped.owes_capture() {
            return Err(IllegalMove::NoMill);
        }
        stepped.try_captures(mv, rules).map(|(mv, next)| (mv, next.settled(rules)))
    }

    fn check_step(&self, from: Option<Point>, to: Point, rules: Rules) -> Result<(), IllegalMove> {
        let is_next = |from| Bitboard::from(from).neighbours(rules.board()).contains(to);
        let reaches = |from| self.mover_flies(rules) || is_next(from);
        let is_banned = |from| self.bans()[0] == Some(Move::slide(from, to));
        match from {
            None if !self.may_place() => Err(IllegalMove::HandEmpty),
            Some(_) if self.must_place(rules) => Err(IllegalMove::MustPlace),
            Some(from) if !self.mover().contains(from) => Err(IllegalMove::NotOwnStone(from)),
            Some(from) if from != to && !reaches(from) => Err(IllegalMove::NotAdjacent(from, to)),
            Some(from) if is_banned(from) => Err(IllegalMove::BannedReturn(from, to)),
            _ if !self.free().contains(to) => Err(IllegalMove::Occupied(to)),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{many_rules, random_setup_under};

    #[test]
    fn exactly_the_generated_moves_are_whole_and_legal() {
        let mut random = fastrand::Rng::with_seed(3);
        let points = || Bitboard::FULL.into_iter();
        let slides = points().flat_map(|from| points().map(move |to| Move::slide(from, to)));
        let steps: Vec<_> = slides.chain(points().map(Move::place)).collect();
        for rules in many_rules(1_500) {
            let position = random_setup_under(rules, &mut random);
            let legal = position.legal_moves(rules);
            let mut tried = if position.lacks_stones() { Vec::new() } else { steps.clone() };
            while let Some(mv) = tried.pop() {
                let made = position.try_move(mv, rules).ok().map(|(_, next)| next);
                let whole = made.filter(|next| !next.owes_capture());
                assert_eq!(whole, legal.contains(&mv).then(|| position.after(mv, rules)));
                if made.is_some() && mv.captures().count() < 3 {
                    tried.extend(points().map(|at| mv.with_capture(at)));
                }
            }
        }
    }

    #[test]
    fn a_generated_move_can_be_entered_part_by_part() {
        let mut random = fastrand::Rng::with_seed(4);
        for rules in many_rules(10_000) {
            let position = random_setup_under(rules, &mut random);
            for mv in position.legal_moves(rules) {
                let (mut parts, whole) = (mv.parts(), position.after(mv, rules));
                let enter = |now: Position, part| now.try_move(part, rules).unwrap().1;
                let stepped = enter(position, parts.next().unwrap());
                assert_eq!(parts.fold(stepped, enter), whole, "{position} under {rules}");
                let ends =
                    stepped.legal_moves(rules).into_iter().map(|it| stepped.after(it, rules));
                assert!(stepped == whole || ends.filter(|&end| end == whole).count() == 1);
            }
        }
    }
}

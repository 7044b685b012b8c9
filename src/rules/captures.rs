//! Captures one at a time. Protection is judged anew after each, so their order can matter.

use super::{IllegalMove, Move, Position, Rules};
use crate::board::{Bitboard, Point};

/// The orders of up to three captures, ascending.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

impl Position {
    /// The stones that may be taken for a mill that is still owed its capture.
    pub(crate) fn owed_targets(&self, rules: Rules) -> Bitboard {
        let goes_on = self.owes_capture() && !self.lacks_stones();
        if goes_on { self.takeable(rules) } else { Bitboard::EMPTY }
    }

    /// The position after the step of `mv`, with all that it may take still owed.
    pub(crate) fn stepped(&self, mv: Move, rules: Rules) -> Self {
        let Some(step) = mv.without_capture() else { return *self };
        let [from, to, _] = step.point_sets();
        let stones = (self.mover() - from) | to;
        let is_closed = |&&mill: &&Bitboard| mill & stones == mill && mill & to == to;
        let mills = rules.board().mills().iter().filter(is_closed).count() as u8;
        let owed = if rules.takes_each() { mills } else { mills.min(1) };
        self.after_known(step, mills > 0, rules).passed().owing(owed)
    }

    /// This position, or the next turn's if nothing more can be taken.
    pub(crate) fn settled(&self, rules: Rules) -> Self {
        if self.owed_targets(rules).is_empty() { self.passed() } else { *self }
    }

    fn taken(&self, at: Point, rules: Rules) -> Self {
        let next = self.after_known(Move::capture_alone(at), true, rules);
        next.passed().owing(self.captures_owed() - 1)
    }

    /// Makes the captures of `mv` in the first order that is legal, and returns `mv` in that order.
    /// If none is, the refusal is that of the order given.
    pub(super) fn try_captures(&self, mv: Move, rules: Rules) -> Result<(Move, Self), IllegalMove> {
        let take = |(made, now): (Option<Move>, Self), at| match at {
            _ if !now.owes_capture() || now.lacks_stones() => Err(IllegalMove::ExtraCapture(at)),
            _ if !now.waiter().contains(at) => Err(IllegalMove::NotOpposingStone(at)),
            _ if !now.takeable(rules).contains(at) => Err(IllegalMove::Protected(at)),
            _ => Ok((Some(Move::followed_by(made, at)), now.taken(at, rules))),
        };
        let attempt = |order: [usize; 3]| {
            let mut captures = order.into_iter().filter_map(|place| mv.captures().nth(place));
            let (made, now) = captures.try_fold((mv.without_capture(), *self), take)?;
            Ok((made.unwrap_or(mv), now))
        };
        attempt(ORDERS[0])
            .or_else(|refusal| ORDERS.into_iter().find_map(|it| attempt(it).ok()).ok_or(refusal))
    }

    /// Visits the whole moves that begin as the legal `mv` does, with one capture. Each set of
    /// stones is taken in its lowest order only, so no two first captures give the same move.
    pub(crate) fn for_each_completion(&self, mv: Move, rules: Rules, visit: &mut dyn FnMut(Move)) {
        let stepped = self.stepped(mv, rules);
        let Some(first) = mv.capture().filter(|_| stepped.captures_owed() > 1) else {
            return visit(mv);
        };
        stepped.taken(first, rules).for_each_order(mv, rules, &mut |whole| {
            let lowest = stepped.try_captures(whole.sorted(), rules);
            if lowest.is_ok_and(|(lowest, _)| lowest.captures().eq(whole.captures())) {
                visit(whole);
            }
        });
    }

    /// Visits `made` with each sequence of the captures that are still owed.
    fn for_each_order(&self, made: Move, rules: Rules, visit: &mut dyn FnMut(Move)) {
        let targets = self.owed_targets(rules);
        if targets.is_empty() {
            visit(made);
        }
        for at in targets {
            self.taken(at, rules).for_each_order(made.with_capture(at), rules, visit);
        }
    }
}

//! Move generation. Draws by count or repetition are left to the caller.

use super::{Move, Position, Rules};
use crate::board::{Bitboard, Board, Direction, Point};

/// Moves that share an origin or a direction, as the set of their destinations.
#[derive(Clone, Copy)]
pub struct MoveGroup {
    pub origin: Origin,
    targets: Bitboard,
    /// The points on which such a move closes a mill.
    closing: Bitboard,
}

impl MoveGroup {
    /// The destinations on which no mill is closed.
    #[inline(always)]
    pub fn quiet_targets(self) -> Bitboard {
        self.targets - self.closing
    }
}

#[derive(Clone, Copy)]
pub enum Origin {
    Hand,
    Point(Point),
    Neighbour(Direction),
}

impl Origin {
    #[inline(always)]
    fn move_to(self, to: Point) -> Move {
        match self {
            Self::Hand => Move::place(to),
            Self::Point(from) => Move::slide(from, to),
            Self::Neighbour(direction) => {
                let from = Bitboard::from(to).slid(direction.reversed(), Board::Diagonal);
                Move::slide(Point::from_index(from.bits().trailing_zeros() as usize), to)
            }
        }
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn for_each_group(&self, rules: Rules, mut visit: impl FnMut(MoveGroup)) {
        let (stones, free, board) = (self.mover(), self.free(), rules.board());
        if self.may_place() {
            let closing = stones.completing_mills(board);
            visit(MoveGroup { origin: Origin::Hand, targets: free, closing });
            if !rules.slides_early() {
                return;
            }
        }
        if self.mover_flies(rules) {
            for from in stones {
                let closing = (stones - from.into()).completing_mills(board);
                visit(MoveGroup { origin: Origin::Point(from), targets: free, closing });
            }
        } else {
            // Written out, so that each direction's shifts are constants.
            visit(self.slides(rules, Direction::Clockwise));
            visit(self.slides(rules, Direction::Anticlockwise));
            visit(self.slides(rules, Direction::Outward));
            visit(self.slides(rules, Direction::Inward));
        }
    }

    #[inline(always)]
    fn slides(&self, rules: Rules, direction: Direction) -> MoveGroup {
        let (stones, board) = (self.mover(), rules.board());
        let mut targets = stones.slid(direction, board) & self.free();
        if rules.bans_return()
            && let [Some(ban), _] = self.bans()
        {
            let [from, to, _] = ban.point_sets();
            targets = targets - (from.slid(direction, board) & to);
        }
        let closing = stones.completing_by_slide(direction, board);
        MoveGroup { origin: Origin::Neighbour(direction), targets, closing }
    }

    /// Visits each move that closes a mill, up to its first capture. No capture may be owed.
    #[inline(always)]
    pub(crate) fn for_each_mill_move(&self, rules: Rules, mut visit: impl FnMut(Move)) {
        self.for_each_group(
            rules,
            #[inline(always)]
            |group| {
                for to in group.targets & group.closing {
                    let (mv, takeable) = (group.origin.move_to(to), self.takeable(rules));
                    if takeable.is_empty() {
                        visit(mv);
                    }
                    for capture in takeable {
                        visit(mv.taking(capture));
                    }
                }
            },
        );
    }

    /// Visits each move that closes no mill. No capture may be owed.
    #[inline(always)]
    pub(crate) fn for_each_quiet_move(&self, rules: Rules, mut visit: impl FnMut(Move)) {
        self.for_each_group(
            rules,
            #[inline(always)]
            |group| {
                for to in group.quiet_targets() {
                    visit(group.origin.move_to(to));
                }
            },
        );
    }

    /// The points on which the mover can close a mill now.
    #[inline(always)]
    pub(crate) fn mill_targets(&self, rules: Rules) -> Bitboard {
        if self.mover_reaches_all(rules) {
            return self.mover().completing_mills(rules.board()) & self.free();
        }
        let closed = |direction| {
            let slides = self.slides(rules, direction);
            slides.targets & slides.closing
        };
        let along = closed(Direction::Clockwise) | closed(Direction::Anticlockwise);
        along | closed(Direction::Outward) | closed(Direction::Inward)
    }

    /// Whether the mover can take a stone now.
    #[inline(always)]
    pub(crate) fn can_capture(&self, rules: Rules) -> bool {
        !self.mill_targets(rules).is_empty() && !self.takeable(rules).is_empty()
    }

    /// The free points next to the mover's stones.
    #[inline(always)]
    pub(crate) fn room(&self, board: Board) -> Bitboard {
        self.mover().neighbours(board) & self.free()
    }

    /// Whether the mover must slide and cannot.
    #[inline(always)]
    pub(crate) fn is_blocked(&self, rules: Rules) -> bool {
        self.is_blocked_in(self.room(rules.board()), rules)
    }

    /// [`Self::is_blocked`] for a caller that knows the [`Self::room`].
    #[inline(always)]
    pub(crate) fn is_blocked_in(&self, room: Bitboard, rules: Rules) -> bool {
        room.is_empty() && !self.mover_reaches_all(rules) && !self.owes_capture()
    }

    /// Visits the whole moves, mills first, or the ways to make all captures that are owed.
    #[inline(always)]
    pub(crate) fn for_each_move(&self, rules: Rules, mut visit: impl FnMut(Move)) {
        if self.lacks_stones() {
            return;
        }
        let mut complete = |mv| match rules.takes_each() {
            true => self.for_each_completion(mv, rules, &mut visit),
            false => visit(mv),
        };
        if self.owes_capture() {
            self.takeable(rules).into_iter().map(Move::capture_alone).for_each(complete);
        } else {
            self.for_each_mill_move(rules, &mut complete);
            self.for_each_quiet_move(rules, visit);
        }
    }

    /// The moves of [`Self::for_each_move`].
    pub(crate) fn legal_moves(&self, rules: Rules) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(rules, |mv| moves.push(mv));
        moves
    }

    /// The length of [`Self::legal_moves`], mostly without listing them. No capture may be owed.
    #[inline(always)]
    pub(crate) fn count_moves(&self, rules: Rules) -> u32 {
        if self.lacks_stones() {
            return 0;
        }
        let (mut steps, mut mills) = (0, 0);
        self.for_each_group(
            rules,
            #[inline(always)]
            |group| {
                steps += group.targets.len();
                mills += (group.targets & group.closing).len();
            },
        );
        match mills {
            0 => steps,
            _ if rules.takes_each() => self.legal_moves(rules).len() as u32,
            _ => steps + mills * self.takeable(rules).len().saturating_sub(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{many_rules, naive, random_setup_under};

    #[test]
    fn the_fast_generator_equals_a_naive_one() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut most_captures, mut bans) = (0, 0);
        for rules in many_rules(40_000) {
            let position = random_setup_under(rules, &mut random);
            let moves = position.legal_moves(rules).into_iter();
            let mut fast: Vec<_> = moves.map(|mv| (mv, position.after(mv, rules))).collect();
            let mut expected = naive::successors(&position, rules);
            fast.sort_by_key(|&(mv, _)| mv);
            expected.sort_by_key(|&(mv, _)| mv);
            assert_eq!(fast, expected, "{position} under {rules}");
            assert_eq!(position.count_moves(rules) as usize, expected.len(), "{position}");
            assert_eq!(position.is_blocked(rules) || position.lacks_stones(), expected.is_empty());
            for (mv, next) in expected {
                most_captures = most_captures.max(mv.captures().count());
                bans += next.bans().iter().flatten().count();
            }
        }
        assert!(most_captures == 3 && bans > 1_000, "{most_captures}, {bans}");
    }
}

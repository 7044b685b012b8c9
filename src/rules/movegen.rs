//! Move generation. Nothing here allocates, and draws by count or repetition are left to the
//! caller.

use arrayvec::ArrayVec;

use super::{Move, Position, RuleSet};
use crate::board::{Bitboard, Board, Direction, Point};

/// Room for every move of any position. Twelve opposing stones leave twelve points, among which
/// at most 24 slides lead from a stone to a free point, each with at most twelve captures.
pub const MAX_MOVES: usize = 288;
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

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
    pub(crate) fn for_each_group(&self, board: Board, mut visit: impl FnMut(MoveGroup)) {
        let (stones, free) = (self.mover(), self.free());
        if self.is_placing() {
            visit(MoveGroup {
                origin: Origin::Hand,
                targets: free,
                closing: stones.completing_mills(board),
            });
        } else if self.mover_flies() {
            for from in stones {
                let closing = (stones - from.into()).completing_mills(board);
                visit(MoveGroup { origin: Origin::Point(from), targets: free, closing });
            }
        } else {
            // Written out, so that each direction's shifts are constants.
            visit(Self::slides(stones, free, board, Direction::Clockwise));
            visit(Self::slides(stones, free, board, Direction::Anticlockwise));
            visit(Self::slides(stones, free, board, Direction::Outward));
            visit(Self::slides(stones, free, board, Direction::Inward));
        }
    }

    #[inline(always)]
    fn slides(stones: Bitboard, free: Bitboard, board: Board, direction: Direction) -> MoveGroup {
        MoveGroup {
            origin: Origin::Neighbour(direction),
            targets: stones.slid(direction, board) & free,
            closing: stones.completing_by_slide(direction, board),
        }
    }

    /// Visits each whole move that closes a mill. No capture may be owed.
    #[inline(always)]
    pub(crate) fn for_each_mill_move(&self, set: RuleSet, mut visit: impl FnMut(Move)) {
        self.for_each_group(
            set.board(),
            #[inline(always)]
            |group| {
                for to in group.targets & group.closing {
                    let (mv, takeable) = (group.origin.move_to(to), self.takeable(set));
                    if takeable.is_empty() {
                        visit(mv);
                    }
                    for capture in takeable {
                        visit(mv.with_capture(capture));
                    }
                }
            },
        );
    }

    /// Visits each move that closes no mill. No capture may be owed.
    #[inline(always)]
    pub(crate) fn for_each_quiet_move(&self, board: Board, mut visit: impl FnMut(Move)) {
        self.for_each_group(
            board,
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
    pub(crate) fn mill_targets(&self, board: Board) -> Bitboard {
        let (stones, free) = (self.mover(), self.free());
        if !self.mover_slides() {
            return stones.completing_mills(board) & free;
        }
        let closed = |direction| {
            stones.slid(direction, board) & stones.completing_by_slide(direction, board)
        };
        let along = closed(Direction::Clockwise) | closed(Direction::Anticlockwise);
        (along | closed(Direction::Outward) | closed(Direction::Inward)) & free
    }

    /// The free points next to the mover's stones.
    #[inline(always)]
    pub(crate) fn room(&self, board: Board) -> Bitboard {
        self.mover().neighbours(board) & self.free()
    }

    /// Whether the mover must slide and cannot.
    #[inline(always)]
    pub(crate) fn is_blocked(&self, board: Board) -> bool {
        self.is_blocked_in(self.room(board))
    }

    /// [`Self::is_blocked`] for a caller that knows the [`Self::room`].
    #[inline(always)]
    pub(crate) fn is_blocked_in(&self, room: Bitboard) -> bool {
        room.is_empty() && self.mover_slides() && !self.owes_capture()
    }

    /// The whole moves, mills first, or the captures while one is owed.
    #[inline(always)]
    pub(crate) fn legal_moves(&self, set: RuleSet) -> MoveList {
        let mut moves = MoveList::new();
        if self.lacks_stones() {
            return moves;
        }
        if self.owes_capture() {
            moves.extend(self.takeable(set).into_iter().map(Move::capture_alone));
        } else {
            self.for_each_mill_move(set, |mv| moves.push(mv));
            self.for_each_quiet_move(set.board(), |mv| moves.push(mv));
        }
        moves
    }

    /// The length of [`Self::legal_moves`], without listing them. No capture may be owed.
    #[inline(always)]
    pub(crate) fn count_moves(&self, set: RuleSet) -> u32 {
        if self.lacks_stones() {
            return 0;
        }
        let (mut steps, mut mills) = (0, 0);
        self.for_each_group(
            set.board(),
            #[inline(always)]
            |group| {
                steps += group.targets.len();
                mills += (group.targets & group.closing).len();
            },
        );
        if mills == 0 { steps } else { steps + mills * self.takeable(set).len().saturating_sub(1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{naive, random_setup_under};

    #[test]
    fn the_fast_generator_equals_a_naive_one() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..10_000 {
            for set in RuleSet::ALL {
                let position = random_setup_under(set, &mut random);
                let mut fast: Vec<_> = position
                    .legal_moves(set)
                    .into_iter()
                    .map(|mv| (mv, position.after(mv)))
                    .collect();
                let mut expected = naive::successors(&position, set);
                fast.sort_by_key(|&(mv, _)| mv);
                expected.sort_by_key(|&(mv, _)| mv);
                assert_eq!(fast, expected, "{position} under {set}");
                assert_eq!(position.count_moves(set) as usize, expected.len(), "{position}");
                assert_eq!(
                    position.is_blocked(set.board()) || position.lacks_stones(),
                    expected.is_empty()
                );
            }
        }
    }
}

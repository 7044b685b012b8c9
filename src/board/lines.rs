//! The lines that are drawn between the points. Each ring is one byte of a [`Bitboard`], so a
//! slide along a ring rotates the bytes and a slide between rings shifts by eight.

use super::Bitboard;

/// The lines of a board. They are both the paths of slides and the mills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Board {
    /// The rings are joined at the middles of their sides.
    Plain = Bitboard::MIDDLES.bits(),
    /// They are joined at their corners too.
    Diagonal = Bitboard::FULL.bits(),
}

/// Twelve lines along the rings, four across their middles and four across their corners.
const MILLS: [Bitboard; 20] = {
    let mut mills = [Bitboard::EMPTY; _];
    let mut index = 0;
    while index < mills.len() {
        let place = index as u32 % 4 * 2;
        mills[index] = Bitboard::from_bits(match index / 4 {
            ring @ 0..3 => (0b1000_0011_u8.rotate_left(place) as u32) << (ring * 8),
            3 => 0x01_0101 << place,
            _ => 0x02_0202 << place,
        });
        index += 1;
    }
    mills
};

impl Board {
    #[inline(always)]
    pub const fn has_diagonals(self) -> bool {
        matches!(self, Self::Diagonal)
    }

    /// The points that lie on a line across the rings.
    #[inline(always)]
    pub const fn crossings(self) -> Bitboard {
        Bitboard::from_bits(self as u32)
    }

    /// Lists the sets of at most so many `points` that all stand in mills, some more than once.
    #[inline(always)]
    pub fn unions_of_mills(self, points: Bitboard, most: u8, unions: &mut Vec<Bitboard>) {
        unions.clear();
        unions.push(Bitboard::EMPTY);
        for &mill in self.mills().iter().filter(|&&mill| (mill - points).is_empty()) {
            for known in 0..unions.len() {
                let union = unions[known] | mill;
                if union != unions[known] && union.len() <= most.into() {
                    unions.push(union);
                }
            }
        }
    }

    /// The lines of three: those along the rings first, and any diagonals last.
    pub const fn mills(self) -> &'static [Bitboard] {
        if self.has_diagonals() { &MILLS } else { MILLS.split_at(16).0 }
    }
}

/// A way in which a stone can slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Clockwise,
    Anticlockwise,
    Outward,
    Inward,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Clockwise, Self::Anticlockwise, Self::Outward, Self::Inward];

    #[inline(always)]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            Self::Outward => Self::Inward,
            Self::Inward => Self::Outward,
        }
    }
}

impl Bitboard {
    /// Where these points lead in `direction`.
    #[inline(always)]
    pub const fn slid(self, direction: Direction, board: Board) -> Self {
        let bits = self.bits();
        Self::from_bits(match direction {
            Direction::Clockwise => (bits << 1 & 0xfe_fefe) | (bits >> 7 & 0x01_0101),
            Direction::Anticlockwise => (bits >> 1 & 0x7f_7f7f) | (bits << 7 & 0x80_8080),
            Direction::Outward => bits << 8 & board.crossings().bits(),
            Direction::Inward => bits >> 8 & board.crossings().bits(),
        })
    }

    /// The points next to any of these.
    #[inline(always)]
    pub fn neighbours(self, board: Board) -> Self {
        use Direction::*;
        let slid = |direction| self.slid(direction, board);
        slid(Clockwise) | slid(Anticlockwise) | slid(Outward) | slid(Inward)
    }

    /// Those of these points that form a mill with two others of them.
    #[inline(always)]
    pub fn in_mills(self, board: Board) -> Self {
        self & self.completing_mills(board)
    }

    /// The points, free or not, that form a mill with two of these.
    #[inline(always)]
    pub fn completing_mills(self, board: Board) -> Self {
        self.completing_middles() | self.completing_corners() | self.completing_across(board)
    }

    /// The points, free or not, on which one of these stones closes a mill by sliding in
    /// `direction`, given that one stands ready. The line that the stone came along does not
    /// count, as it leaves a gap there.
    #[inline(always)]
    pub fn completing_by_slide(self, direction: Direction, board: Board) -> Self {
        match direction {
            Direction::Outward | Direction::Inward => {
                (self.completing_middles() | self.completing_corners()) & board.crossings()
            }
            _ => self.completing_across(board) | self.completing_corner_against(direction),
        }
    }

    /// [`Self::slid`] along the rings, which all boards share.
    #[inline(always)]
    fn turned(self, direction: Direction) -> Self {
        self.slid(direction, Board::Plain)
    }

    #[inline(always)]
    fn completing_middles(self) -> Self {
        self.turned(Direction::Clockwise) & self.turned(Direction::Anticlockwise) & Self::MIDDLES
    }

    #[inline(always)]
    fn completing_across(self, board: Board) -> Self {
        let bits = self.bits();
        Self::from_bits((bits << 8 | bits >> 16) & (bits >> 8 | bits << 16)) & board.crossings()
    }

    #[inline(always)]
    fn completing_corners(self) -> Self {
        self.completing_corner_against(Direction::Clockwise)
            | self.completing_corner_against(Direction::Anticlockwise)
    }

    /// The corners that have two of these points ahead of them in `direction`.
    #[inline(always)]
    fn completing_corner_against(self, direction: Direction) -> Self {
        let back = direction.reversed();
        (self.turned(back) & self).turned(back) & Self::CORNERS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Point;

    #[test]
    fn the_boards_have_32_and_40_edges() {
        for (board, edges) in [(Board::Plain, 32), (Board::Diagonal, 40)] {
            let degree = |point| Bitboard::from(point).neighbours(board).len();
            assert_eq!(Bitboard::FULL.into_iter().map(degree).sum::<u32>(), 2 * edges);
        }
    }

    #[test]
    fn mills_are_straight_and_distinct() {
        for (index, mill) in MILLS.into_iter().enumerate() {
            let mut cells: Vec<_> = mill.into_iter().map(|at| [at.row(), at.column()]).collect();
            cells.sort_unstable();
            let [first, middle, last] = cells[..] else { panic!("{mill:?}") };
            assert_eq!([0, 1].map(|axis| first[axis] + last[axis]), middle.map(|it| 2 * it));
            assert!(!MILLS[..index].contains(&mill));
        }
    }

    #[test]
    fn shifted_mill_detection_equals_the_list_of_mills() {
        let mut random = fastrand::Rng::with_seed(1);
        for board in [Board::Plain, Board::Diagonal].repeat(5_000) {
            let stones = Bitboard::from_bits(random.u32(..));
            let completes = |&point: &Point| {
                board.mills().iter().any(|&mill| mill - (stones - point.into()) == point.into())
            };
            let expected: Bitboard = Bitboard::FULL.into_iter().filter(completes).collect();
            assert_eq!(stones.completing_mills(board), expected);
        }
    }
}

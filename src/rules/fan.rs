//! Moves without a mill, laid out in rows of 32, so that a search can weigh a row at once.

use super::movegen::Origin;
use super::{Move, Position};
use crate::board::{Bitboard, Direction, Point};

pub const LANES: usize = 32;
/// The flights from each point, the placements, and two fans of slides. In the former a lane is a
/// destination. In the latter the slides along the rings are followed by eight across them.
pub const FANS: usize = Point::COUNT + 3;
const PLACEMENTS: usize = Point::COUNT;
const SLIDES: [(usize, [Direction; 2]); 2] = [
    (PLACEMENTS + 1, [Direction::Clockwise, Direction::Outward]),
    (PLACEMENTS + 2, [Direction::Anticlockwise, Direction::Inward]),
];

/// Up to 32 moves of a position.
#[derive(Clone, Copy)]
pub struct Fan {
    pub number: usize,
    /// A bit for each lane that holds a move.
    pub lanes: u32,
    /// Those whose move ends on a marked point.
    pub marked: u32,
}

/// The lanes of the slides that end on `along` and on `across`, the latter in `direction`.
#[inline(always)]
const fn slide_lanes(along: Bitboard, across: Bitboard, direction: Direction) -> u32 {
    let two_rings = across.bits() >> if matches!(direction, Direction::Outward) { 8 } else { 0 };
    along.bits() | (two_rings & 0x55 | two_rings >> 7 & 0xaa) << Point::COUNT
}

/// The move in each lane of each fan, and the fan and lane of each slide by origin and destination.
struct Layout {
    moves: [[Option<Move>; LANES]; FANS],
    slides: [[[u8; 2]; LANES]; LANES],
}

static LAYOUT: Layout = {
    let mut layout = Layout { moves: [[None; _]; _], slides: [[[0; _]; _]; _] };
    let mut pair = 0;
    while pair < Point::COUNT * Point::COUNT {
        let (from, to) = (pair / Point::COUNT, pair % Point::COUNT);
        let mv = Some(Move::slide(Point::from_index(from), Point::from_index(to)));
        layout.moves[from][to] = mv;
        layout.moves[PLACEMENTS][to] = Some(Move::place(Point::from_index(to)));
        let (origin, mut half) = (Bitboard::from_bits(1 << from), 0);
        while half < SLIDES.len() {
            let (fan, [along, across]) = SLIDES[half];
            let lanes = slide_lanes(
                Bitboard::from_bits(origin.slid(along).bits() & 1 << to),
                Bitboard::from_bits(origin.slid(across).bits() & 1 << to),
                across,
            );
            if lanes != 0 {
                layout.moves[fan][lanes.trailing_zeros() as usize] = mv;
                layout.slides[from][to] = [fan as u8, lanes.trailing_zeros() as u8];
            }
            half += 1;
        }
        pair += 1;
    }
    layout
};

/// The move in `lane` of the fan `number`.
#[inline(always)]
pub fn move_in(number: usize, lane: usize) -> Option<Move> {
    LAYOUT.moves[number][lane]
}

impl Position {
    /// Visits the one to three fans that hold the moves which close no mill.
    #[inline(always)]
    pub(crate) fn for_each_fan(&self, marked: Bitboard, mut visit: impl FnMut(Fan)) {
        let mut slides = [Bitboard::EMPTY; Direction::ALL.len()];
        self.for_each_group(
            #[inline(always)]
            |group| {
                let quiet = group.quiet_targets();
                let fan = |number| Fan { number, lanes: quiet.bits(), marked: marked.bits() };
                match group.origin {
                    Origin::Hand => visit(fan(PLACEMENTS)),
                    Origin::Point(from) => visit(fan(from.index())),
                    Origin::Neighbour(direction) => slides[direction as usize] = quiet,
                }
            },
        );
        if self.mover_slides() {
            for (number, [along, across]) in SLIDES {
                let lanes = slide_lanes(slides[along as usize], slides[across as usize], across);
                visit(Fan { number, lanes, marked: slide_lanes(marked, marked, across) });
            }
        }
    }

    #[inline(always)]
    fn mover_slides(&self) -> bool {
        self.mover_hand() == 0 && !self.mover_flies()
    }

    /// The fan and the lane of the legal move `mv`.
    #[inline(always)]
    pub(crate) fn lane_of(&self, mv: Move) -> [usize; 2] {
        let [from, to, _] = mv.point_indices();
        if self.mover_slides() { LAYOUT.slides[from][to].map(usize::from) } else { [from, to] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_setup;

    #[test]
    fn fans_hold_the_quiet_moves_in_their_lanes_and_with_their_marks() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (position, marked) =
                (random_setup(&mut random), Bitboard::from_bits(random.u32(..)));
            let (mut held, mut expected) = (Vec::new(), Vec::new());
            position.for_each_quiet_move(|mv| expected.push(mv));
            position.for_each_fan(marked, |fan| {
                for lane in (0..LANES).filter(|lane| fan.lanes >> lane & 1 != 0) {
                    let mv = move_in(fan.number, lane).unwrap();
                    assert_eq!(position.lane_of(mv), [fan.number, lane]);
                    assert_eq!(fan.marked >> lane & 1 != 0, marked.contains(mv.to().unwrap()));
                    held.push(mv);
                }
            });
            held.sort();
            expected.sort();
            assert_eq!(held, expected, "{position}");
        }
    }
}

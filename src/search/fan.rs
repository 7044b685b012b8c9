//! Moves without a mill, laid out in rows of 32, so that a search can weigh a row at once.

use crate::board::{Bitboard, Board, Direction, Point};
use crate::rules::{Move, Origin, Position, Rules};

pub const LANES: usize = 32;
/// The flights from each point, the placements, and three fans of slides. In the former a lane is
/// a destination.
pub const FANS: usize = Point::COUNT + 4;
const PLACEMENTS: usize = Point::COUNT;
/// The slides along the rings in one direction, then eight across their middles.
const CLOCKWISE_OR_OUT: usize = PLACEMENTS + 1;
const ANTICLOCKWISE_OR_IN: usize = PLACEMENTS + 2;
const DIAGONALS: usize = PLACEMENTS + 3;

/// Up to 32 moves of a position.
#[derive(Clone, Copy)]
pub struct Fan {
    pub number: usize,
    /// A bit for each lane that holds a move.
    pub lanes: u32,
    /// Those whose move ends on a marked point.
    pub marked: u32,
}

/// The lanes in the fan `number` of the slides with these destinations in each [`Direction`].
#[inline(always)]
const fn slide_lanes(number: usize, destinations: [Bitboard; 4]) -> u32 {
    let [clockwise, anticlockwise, outward, inward] = destinations;
    let (along, two_rings) = match number {
        CLOCKWISE_OR_OUT => (clockwise, outward.bits() >> 8),
        ANTICLOCKWISE_OR_IN => (anticlockwise, inward.bits()),
        _ => {
            let corners = Bitboard::CORNERS.bits();
            return outward.bits() & corners | (inward.bits() & corners) >> 1;
        }
    };
    along.bits() | (two_rings & 0x55 | two_rings >> 7 & 0xaa) << Point::COUNT
}

/// The move in each lane of each fan, and the fan and lane of each slide by origin and destination.
struct Lanes {
    moves: [[Option<Move>; LANES]; FANS],
    slides: [[[u8; 2]; LANES]; LANES],
}

static LAYOUT: Lanes = {
    let mut layout = Lanes { moves: [[None; _]; _], slides: [[[0; _]; _]; _] };
    let mut pair = 0;
    while pair < Point::COUNT * Point::COUNT {
        let (from, to) = (pair / Point::COUNT, pair % Point::COUNT);
        let mv = Some(Move::slide(Point::from_index(from), Point::from_index(to)));
        layout.moves[from][to] = mv;
        layout.moves[PLACEMENTS][to] = Some(Move::place(Point::from_index(to)));
        layout.slides[PLACEMENTS][to] = [PLACEMENTS as u8, to as u8];
        let (mut destinations, mut way) = ([Bitboard::EMPTY; 4], 0);
        while way < Direction::ALL.len() {
            let reached = Bitboard::from_bits(1 << from).slid(Direction::ALL[way], Board::Diagonal);
            destinations[way] = Bitboard::from_bits(reached.bits() & 1 << to);
            way += 1;
        }
        let mut fan = CLOCKWISE_OR_OUT;
        while fan < FANS {
            let lanes = slide_lanes(fan, destinations);
            if lanes != 0 {
                layout.moves[fan][lanes.trailing_zeros() as usize] = mv;
                layout.slides[from][to] = [fan as u8, lanes.trailing_zeros() as u8];
            }
            fan += 1;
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

/// Visits the one to four fans that hold the moves of `position` which close no mill.
#[inline(always)]
pub fn for_each_fan(
    position: &Position,
    rules: Rules,
    marked: Bitboard,
    mut visit: impl FnMut(Fan),
) {
    let mut slides = [Bitboard::EMPTY; Direction::ALL.len()];
    position.for_each_group(
        rules,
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
    if position.mover_slides(rules) {
        let fan = |number| Fan {
            number,
            lanes: slide_lanes(number, slides),
            marked: slide_lanes(number, [marked; 4]),
        };
        visit(fan(CLOCKWISE_OR_OUT));
        visit(fan(ANTICLOCKWISE_OR_IN));
        if rules.has_diagonals() {
            visit(fan(DIAGONALS));
        }
    }
}

/// The fan and the lane of the legal move `mv`.
#[inline(always)]
pub fn lane_of(position: &Position, rules: Rules, mv: Move) -> [usize; 2] {
    let [from, to, _] = mv.point_indices();
    if position.mover_slides(rules) { LAYOUT.slides[from][to].map(usize::from) } else { [from, to] }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{many_rules, random_setup_under};

    #[test]
    fn fans_hold_the_quiet_moves_in_their_lanes_and_with_their_marks() {
        let mut random = fastrand::Rng::with_seed(1);
        for rules in many_rules(40_000) {
            let (position, marked) =
                (random_setup_under(rules, &mut random), Bitboard::from_bits(random.u32(..)));
            let (mut held, mut expected) = (Vec::new(), Vec::new());
            position.for_each_quiet_move(rules, |mv| expected.push(mv));
            for_each_fan(&position, rules, marked, |fan| {
                for lane in (0..LANES).filter(|lane| fan.lanes >> lane & 1 != 0) {
                    let mv = move_in(fan.number, lane).unwrap();
                    assert_eq!(lane_of(&position, rules, mv), [fan.number, lane]);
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

//! What a position's value is guessed from: how the board looks, and the values
//! that came just before. Any change here makes a new format.

use super::part::Stretch;
use crate::board::Direction::{Anticlockwise, Clockwise, Inward, Outward};
use crate::board::{Bitboard, Board};
use crate::cpu::Cpu;

/// How many bytes of counts describe a position.
pub const COUNTS: usize = 4;
/// The codes of all values up to a distance of 255.
pub const CODES: usize = 512;
/// How many kinds of value [`kind`] tells apart.
pub const KINDS: usize = 16;
/// The most classes that a model sorts positions into.
pub const CLASSES: usize = 64;

const MIDDLE_RING: Bitboard = Bitboard::from_bits(0xff00);

/// The looks of a list of positions, as the cells of a model's tables. Twins share them.
#[derive(Default)]
pub struct Features {
    /// The first has a byte for each side's tactics. Each other has a low byte of counts, of which
    /// each side has half, and room for a class in the high one.
    pub cells: [Vec<u16>; 1 + COUNTS],
    counts: Vec<u32>,
}

impl Features {
    pub fn describe(&mut self, cpu: impl Cpu, board: Board, stretch: &Stretch) {
        self.cells.iter_mut().for_each(|cells| cells.resize(stretch.movers.len(), 0));
        self.counts.resize(stretch.movers.len(), 0);
        let [tactics, cells @ ..] = &mut self.cells;
        cpu.run(
            #[inline(always)]
            || {
                let sides = stretch.movers.iter().zip(&stretch.waiters);
                let slots = tactics.iter_mut().zip(&mut self.counts);
                for ((tactics, counts), (&mover, &waiter)) in slots.zip(sides) {
                    let (own, other) = (look(board, mover, waiter), look(board, waiter, mover));
                    *tactics = (own.tactics << 8 | other.tactics) as u16;
                    *counts = own.counts << 4 | other.counts;
                }
                for (byte, cells) in cells.iter_mut().enumerate() {
                    for (cell, counts) in cells.iter_mut().zip(&self.counts) {
                        *cell = (counts >> (8 * byte)) as u16 & 0xff;
                    }
                }
            },
        );
    }
}

struct Look {
    tactics: u32,
    /// In the low half of each byte.
    counts: u32,
}

/// One side's look. It has no branch, so that a loop over it is vectorised.
#[inline(always)]
fn look(board: Board, own: Bitboard, other: Bitboard) -> Look {
    let any = |points: Bitboard| u32::from(!points.is_empty());
    let few = |points: Bitboard| points.len().min(3);
    let (free, guarded) = (!(own | other), other.neighbours(board));
    let (completing, reach) = (own.completing_mills(board), own.neighbours(board) & free);
    let (open, in_mills) = (completing & free, completing & own);

    let closing = closing_slides(board, own, own);
    let (threats, slow) = (closing & free, open - closing);
    // 1 for a threat that can be blocked, 3 for one that cannot, 2 for several.
    let menace = if threats.len() > 1 { 2 } else { any(threats) + 2 * any(threats - guarded) };
    let openable = in_mills & free.neighbours(board);
    let tactics = menace
        | any(openable) << 2
        | any(openable - guarded) << 3
        | any(slow & reach.neighbours(board)) << 4
        | any(slow - guarded) << 5
        | any(closing & other) << 6
        | any(closing_slides(board, own, in_mills) & free) << 7;

    let (pairing, forking) = pairing_points(board, own, free);
    let lines = few(open) << 2 | few(completing & other);
    let hold = few(own & MIDDLE_RING & board.crossings()) << 2 | (in_mills.len() / 2).min(3);
    let prospects = ((pairing.len() + 1) >> 1).min(3) << 2 | few(forking);
    Look { tactics, counts: lines | reach.len().min(15) << 8 | hold << 16 | prospects << 24 }
}

/// The points, free or not, on which one of `sliders` would close a mill of `own`.
#[inline(always)]
fn closing_slides(board: Board, own: Bitboard, sliders: Bitboard) -> Bitboard {
    sliders.slid(Clockwise, board) & own.completing_by_slide(Clockwise, board)
        | sliders.slid(Anticlockwise, board) & own.completing_by_slide(Anticlockwise, board)
        | (sliders.slid(Outward, board) | sliders.slid(Inward, board))
            & own.completing_by_slide(Outward, board)
}

/// The free points on which a stone would make an open pair, and those where it would make two.
#[inline(always)]
fn pairing_points(board: Board, own: Bitboard, free: Bitboard) -> (Bitboard, Bitboard) {
    let ahead = |points: Bitboard| points.slid(Clockwise, board);
    let behind = |points: Bitboard| points.slid(Anticlockwise, board);
    let outer = |points: Bitboard| Bitboard::from_bits(points.bits() << 8 | points.bits() >> 16);
    let inner = |points: Bitboard| Bitboard::from_bits(points.bits() >> 8 | points.bits() << 16);
    let across = (outer(own) & inner(free) | outer(free) & inner(own)) & board.crossings();
    let between = (ahead(own) & behind(free) | ahead(free) & behind(own)) & Bitboard::MIDDLES;
    let after = ahead(ahead(own) & free | ahead(free) & own) & Bitboard::CORNERS;
    let before = behind(behind(own) & free | behind(free) & own) & Bitboard::CORNERS;
    let along = between | after | before;
    ((across | along) & free, (across & along | after & before) & free)
}

/// A value's kind: a draw, or a win or a loss within some range of distances.
#[inline(always)]
pub fn kind(code: u16) -> u8 {
    static KIND_OF_CODE: [u8; CODES] = {
        const LONGEST_WINS: [usize; 7] = [1, 3, 5, 7, 11, 15, CODES];
        const LONGEST_LOSSES: [usize; 8] = [1, 2, 4, 6, 8, 12, 16, CODES];
        let (mut kinds, mut code) = ([0; CODES], 1);
        while code < CODES {
            let (first, longest): (_, &[_]) =
                if code % 2 == 0 { (1, &LONGEST_WINS) } else { (8, &LONGEST_LOSSES) };
            let mut range = 0;
            while longest[range] < code / 2 {
                range += 1;
            }
            kinds[code] = first + range as u8;
            code += 1;
        }
        kinds
    };
    KIND_OF_CODE[usize::from(code).min(CODES - 1)]
}

/// A value's code, with its [`kind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Symbol {
    pub code: u16,
    pub kind: u8,
}

impl Symbol {
    #[inline(always)]
    pub fn of(code: u16) -> Self {
        Self { code, kind: kind(code) }
    }
}

/// The kind that stands for no value, twice.
pub const NO_KINDS: u8 = u8::MAX;

/// A position's history is four kinds. Its first byte has that of the last value in its class, and
/// that of its twin's value, or else of the value just before. The second has the two next nearest.
///
/// `in_class` and `last` have two kinds each, the later in the low half; `twins` has the kind of
/// this twin, and of the last.
#[inline(always)]
pub fn history(in_class: u8, last: u8, twins: Option<[u8; 2]>) -> [u8; 2] {
    match twins {
        Some([twin, last_twin]) => [in_class << 4 | twin, last << 4 | last_twin],
        None => [in_class << 4 | last & 15, in_class & 0xf0 | last >> 4],
    }
}

//! What stands on each line of the board, seen from one standard side.
//!
//! The board is turned by what stands on its middle ring, so the network need not learn the same
//! thing in 16 symmetries. Few moves change that ring, which keeps updates small.

use std::sync::LazyLock;

use crate::board::{Bitboard, Board, Symmetry};
use crate::rules::Position;

/// The bytes of a ring's word that belong to the middles of its sides.
const MIDDLES: u64 = 0x00ff_00ff_00ff_00ff;

/// For each set of a ring's places, a word with a 1 in each of their bytes, and the number with a
/// 1 in each of their ternary digits.
static SPREAD: ([u64; 256], [u16; 256]) = {
    let (mut bytes, mut digits, mut places) = ([0; _], [0; _], 1);
    while places < 256 {
        bytes[places] = bytes[places / 2] << 8 | (places % 2) as u64;
        digits[places] = digits[places / 2] * 3 + (places % 2) as u16;
        places += 1;
    }
    (bytes, digits)
};

/// The turn or mirroring for each [`ring_number`] of the middle ring.
static TURNS: LazyLock<[Symmetry; 3_usize.pow(8)]> = LazyLock::new(|| {
    let mut turns = [Symmetry::from_index(0); _];
    let pairs = (0..=u16::MAX).map(u16::to_le_bytes).filter(|[mover, waiter]| mover & waiter == 0);
    for ring in pairs {
        // The four crossings count most.
        let rank = |turn: &Symmetry| {
            let stones = ring.map(|places| turn.of_points(Bitboard::from_bits(places.into())));
            (stones.map(|stones| stones & Bitboard::MIDDLES), stones)
        };
        if let Some(turn) = Symmetry::all().take(8).max_by_key(rank) {
            turns[ring_number(ring)] = turn;
        }
    }
    turns
});

#[inline(always)]
fn ring_number([mover, waiter]: [u8; 2]) -> usize {
    usize::from(SPREAD.1[usize::from(mover)] + 2 * SPREAD.1[usize::from(waiter)])
}

/// Each line as a byte of three ternary digits: 0 for a free point, 1 for a stone of the mover and
/// 2 for one of the waiter.
pub struct LinePatterns {
    /// The lines across the rings. Those that the board lacks are 0.
    pub across: u64,
    /// The sides of each ring, in its even bytes.
    pub along: [u64; 3],
    /// How the board was turned.
    pub turn: Symmetry,
}

impl LinePatterns {
    #[inline(always)]
    pub fn of(position: &Position, board: Board) -> Self {
        let stones = [position.mover(), position.waiter()];
        let turn = TURNS[ring_number(stones.map(|stones| (stones.bits() >> 8) as u8))];
        let [mover, waiter] = stones.map(|stones| turn.of_points(stones).bits().to_le_bytes());
        let ring = |ring: usize| {
            SPREAD.0[usize::from(mover[ring])] + 2 * SPREAD.0[usize::from(waiter[ring])]
        };
        // The inner and the outer ring can be exchanged too.
        let rings = [ring(0).max(ring(2)), ring(1), ring(0).min(ring(2))];
        let joined = if board.has_diagonals() { u64::MAX } else { MIDDLES };
        let sides = |ring: u64| line([ring.rotate_left(8), ring, ring.rotate_right(8)]) & MIDDLES;
        Self { across: line(rings) & joined, along: rings.map(sides), turn }
    }
}

#[inline(always)]
fn line([first, second, third]: [u64; 3]) -> u64 {
    first + 3 * second + 9 * third
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::rules::testing::random_setup_under;

    #[test]
    fn each_mill_of_either_side_is_a_line_of_equal_digits() {
        let mut random = fastrand::Rng::with_seed(1);
        for set in [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE, Rules::TWELVE_DRAW].repeat(500) {
            let position = random_setup_under(set, &mut random);
            let LinePatterns { across, along, .. } = LinePatterns::of(&position, set.board());
            let lines: Vec<_> =
                along.into_iter().chain([across]).flat_map(u64::to_le_bytes).collect();
            for (stones, digits) in [(position.mover(), 13), (position.waiter(), 26)] {
                let mills = set.board().mills().iter().filter(|&&mill| (mill - stones).is_empty());
                assert_eq!(lines.iter().filter(|&&line| line == digits).count(), mills.count());
            }
        }
    }

    #[test]
    fn all_images_of_a_lopsided_middle_ring_look_alike() {
        let position: Position = "w../bw./..b/.w..b./.../b.w/... w 0 0 0".parse().unwrap();
        let seen = |symmetry| {
            let lines = LinePatterns::of(&position.transformed(symmetry), Board::Diagonal);
            (lines.across, lines.along)
        };
        assert!(Symmetry::all().all(|symmetry| seen(symmetry) == seen(Symmetry::from_index(0))));
    }
}

//! What each side could do next, worked out for both at once in the halves of one word.

use super::Rules;
use super::position::{HALF, Position, both};
use crate::board::Bitboard;

const MIDDLES: u64 = both(Bitboard::MIDDLES, Bitboard::MIDDLES);
const CORNERS: u64 = both(Bitboard::CORNERS, Bitboard::CORNERS);
/// The first place of each ring.
const TOPS: u64 = 0x0001_0101_0001_0101;

/// A set of points for each side.
#[derive(Clone, Copy)]
pub struct Sets(u64);

impl Sets {
    #[inline(always)]
    pub fn mover(self) -> Bitboard {
        Bitboard::from_bits(self.0 as u32)
    }

    #[inline(always)]
    pub fn waiter(self) -> Bitboard {
        Bitboard::from_bits((self.0 >> HALF) as u32)
    }
}

/// Free points, by what they are to a side.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Those next to its stones.
    pub room: Sets,
    /// Those in line with two of its stones.
    pub open_mills: Sets,
    /// Those of the open mills that it could close, if it were to move and had no ban.
    pub mill_targets: Sets,
}

/// From middles to the corners before them, clockwise.
#[inline(always)]
fn to_corner_before(middles: u64) -> u64 {
    let tops = middles & TOPS;
    (middles ^ tops) >> 1 | tops << 7
}

/// The points across the rings that are next to one of `stones`, and those in line with two.
#[inline(always)]
fn across_rings(stones: u64) -> (u64, u64) {
    let (inside, outside) = (stones << 8, stones >> 8);
    (inside | outside, inside & outside | (stones & inside) << 8 | (stones & outside) >> 8)
}

impl Position {
    #[inline(always)]
    pub(crate) fn outlook(&self, rules: Rules) -> Outlook {
        let (stones, free) = (self.both_sides(), both(self.free(), self.free()));
        // Each side of a ring is looked at from its middle. What strays off the board is not free.
        let middle = stones & MIDDLES;
        let before = (stones << 1 & (MIDDLES ^ TOPS)) | (stones >> 7 & TOPS);
        let after = stones >> 1 & MIDDLES;
        let (next_along, along) = (before | after, before & after);
        let (next_across, across) = across_rings(middle);
        // Each corner ends one side and starts the next.
        let (end, start) = (middle << 1, to_corner_before(middle));
        let (open_end, open_start) = ((middle & before) << 1, to_corner_before(middle & after));

        let mut room = next_along | next_across | start | end;
        let mut open_mills = along | across | open_end | open_start;
        let mut by_slide =
            along & next_across | across & next_along | open_end & start | open_start & end;
        if rules.has_diagonals() {
            let (next_diagonal, diagonal) = across_rings(stones & CORNERS);
            room |= next_diagonal;
            open_mills |= diagonal;
            by_slide |= diagonal & (start | end) | (open_end | open_start) & next_diagonal;
        }
        open_mills &= free;
        let reach = |side: Self| {
            if side.mover_reaches_all(rules) { Bitboard::FULL } else { Bitboard::EMPTY }
        };
        let unbound = both(reach(*self), reach(self.passed()));
        Outlook {
            room: Sets(room & free),
            open_mills: Sets(open_mills),
            mill_targets: Sets(open_mills & (by_slide | unbound)),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{many_rules, random_setup_under};

    #[test]
    fn both_sides_at_once_equal_each_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        for rules in many_rules(100_000) {
            let (position, board) =
                (random_setup_under(rules, &mut random).without_bans(), rules.board());
            let outlook = position.outlook(rules);
            let sets = [outlook.room, outlook.open_mills, outlook.mill_targets];
            let alone = [position, position.passed()].map(|side| {
                let (stones, free) = (side.mover(), side.free());
                [
                    stones.neighbours(board) & free,
                    stones.completing_mills(board) & free,
                    side.mill_targets(rules),
                ]
            });
            assert_eq!([sets.map(|set| set.mover()), sets.map(|set| set.waiter())], alone);
        }
    }
}

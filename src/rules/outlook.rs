//! What each side could do next, worked out for both at once in the halves of one word.

use super::position::{HALF, Position, both};
use crate::board::Bitboard;

const MIDDLES: u64 = both(Bitboard::MIDDLES, Bitboard::MIDDLES);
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
    /// Those of the open mills that it could close, if it were to move.
    pub mill_targets: Sets,
}

/// From middles to the corners before them, clockwise.
#[inline(always)]
fn to_corner_before(middles: u64) -> u64 {
    let tops = middles & TOPS;
    (middles ^ tops) >> 1 | tops << 7
}

impl Position {
    #[inline(always)]
    pub(crate) fn outlook(&self) -> Outlook {
        let (stones, free) = (self.both_sides(), both(self.free(), self.free()));
        // Each side of a ring is looked at from its middle. What strays off the board is not free.
        let middle = stones & MIDDLES;
        let before = (stones << 1 & (MIDDLES ^ TOPS)) | (stones >> 7 & TOPS);
        let after = stones >> 1 & MIDDLES;
        let (inside, outside) = (middle << 8, middle >> 8);
        let along = before & after;
        let across = inside & outside | (middle & inside) << 8 | (middle & outside) >> 8;
        let (next_along, next_across) = (before | after, inside | outside);
        // Each corner ends one side and starts the next.
        let (end, start) = (middle << 1, to_corner_before(middle));
        let (open_end, open_start) = ((middle & before) << 1, to_corner_before(middle & after));

        let open_mills = (along | across | open_end | open_start) & free;
        let by_slide =
            along & next_across | across & next_along | open_end & start | open_start & end;
        let reach = |hand: u8, stones: Bitboard| {
            if (hand > 0) | (stones.len() == 3) { Bitboard::FULL } else { Bitboard::EMPTY }
        };
        let unbound =
            both(reach(self.mover_hand(), self.mover()), reach(self.waiter_hand(), self.waiter()));
        Outlook {
            room: Sets((next_along | next_across | start | end) & free),
            open_mills: Sets(open_mills),
            mill_targets: Sets(open_mills & (by_slide | unbound)),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::random_setup;

    #[test]
    fn both_sides_at_once_equal_each_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let position = random_setup(&mut random);
            let outlook = position.outlook();
            let sets = [outlook.room, outlook.open_mills, outlook.mill_targets];
            let alone = [position, position.passed()].map(|side| {
                let (stones, free) = (side.mover(), side.free());
                [stones.neighbours() & free, stones.completing_mills() & free, side.mill_targets()]
            });
            assert_eq!([sets.map(|set| set.mover()), sets.map(|set| set.waiter())], alone);
        }
    }
}

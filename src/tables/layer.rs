//! How the game is cut into files, and which positions they hold.

use std::fmt;

use crate::board::{Bitboard, Board, BySide, Side};
use crate::rules::{Position, RuleSet, Setup};

const STONES_PER_SIDE: u8 = RuleSet::House.stones();

/// All positions with the same number of stones on the board and the same hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    /// The stones in both hands together; 0 in the moving phase.
    pub unplaced: u8,
    /// The stones on the board.
    pub stones: u8,
}

/// The part of a layer in which the mover has a given number of stones on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector {
    pub layer: Layer,
    pub mover: u8,
}

/// The stones of both sides together.
pub const ALL_STONES: u8 = 2 * STONES_PER_SIDE;
/// With more stones on the board neither side can be down to three.
pub const MOST_STONES_WITH_FLIGHTS: u8 = STONES_PER_SIDE + 3;
/// The smallest layers are probed most, and take little room.
const MOST_STONES_STORED_WHOLE: u8 = 9;
/// The most mills that 0 to 9 stones form.
const MOST_MILLS: [u8; 10] = [0, 0, 0, 1, 1, 2, 2, 3, 4, 4];
/// With so many stones unplaced, values are left to a ply of look-ahead.
const UNSTORED_PLIES: [u8; 3] = [1, 3, 5];

impl Layer {
    pub const fn moving(stones: u8) -> Self {
        Self { unplaced: 0, stones }
    }

    pub fn is_moving(self) -> bool {
        self.unplaced == 0
    }

    /// Whether the layer has a file.
    pub fn is_stored(self) -> bool {
        !UNSTORED_PLIES.contains(&self.unplaced)
    }

    pub fn mover_hand(self) -> u8 {
        self.unplaced.div_ceil(2)
    }

    pub fn waiter_hand(self) -> u8 {
        self.unplaced / 2
    }

    /// The sectors that hold a live position which a game under `set` may reach.
    pub fn sectors(self, set: RuleSet) -> impl Iterator<Item = Sector> + Clone {
        let sectors = (0..=self.stones).map(move |mover| Sector { layer: self, mover });
        sectors.filter(move |sector| sector.is_live() && sector.fewest_mills(set).is_some())
    }

    /// How many mills every covered position has at least, both sides' together.
    pub fn fewest_mills(self, set: RuleSet) -> u8 {
        self.sectors(set).filter_map(|sector| sector.fewest_mills(set)).min().unwrap_or(0)
    }
}

/// The stem of the layer's file name.
impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unplaced {
            0 => write!(f, "moving-{:02}", self.stones),
            unplaced => write!(f, "placing-{:02}-{:02}", ALL_STONES - unplaced, self.stones),
        }
    }
}

impl Sector {
    pub fn of(position: &Position) -> Self {
        let layer = Layer {
            unplaced: position.mover_hand() + position.waiter_hand(),
            stones: (!position.free()).len() as u8,
        };
        Self { layer, mover: position.mover().len() as u8 }
    }

    pub fn waiter(self) -> u8 {
        self.layer.stones - self.mover
    }

    /// Whether the file holds the even rows alone. Every slide leads from an odd row to an even
    /// one, so a ply of look-ahead recovers the rest; a flight would not.
    pub fn stores_even_rows_only(self) -> bool {
        self.layer.is_moving() && self.mover > 3 && self.layer.stones > MOST_STONES_STORED_WHOLE
    }

    /// The position of this sector with these stones, at count 0.
    pub fn position(self, mover: Bitboard, waiter: Bitboard) -> Option<Position> {
        let side = if self.layer.unplaced % 2 == 1 { Side::Black } else { Side::White };
        let hand = |of| if of == side { self.layer.mover_hand() } else { self.layer.waiter_hand() };
        let stones = BySide::from_fn(|of| if of == side { mover } else { waiter });
        let hands = BySide::from_fn(hand);
        Position::try_from(Setup { stones, hands, side, owes_capture: false, quiet_plies: 0 }).ok()
    }

    /// Whether the tables hold a value for these stones of this live sector.
    #[inline(always)]
    pub fn covers(self, set: RuleSet, mover: Bitboard, waiter: Bitboard) -> bool {
        self.layer.is_moving() || self.admits(set, count_mills(mover), count_mills(waiter))
    }

    fn fewest_mills(self, set: RuleSet) -> Option<u8> {
        let mills = |stones: u8| 0..=MOST_MILLS[usize::from(stones)];
        let pairs =
            mills(self.mover).flat_map(|own| mills(self.waiter()).map(move |other| (own, other)));
        pairs
            .filter(|&(own, other)| self.admits(set, own, other))
            .map(|(own, other)| own + other)
            .min()
    }

    fn is_live(self) -> bool {
        let totals =
            [self.mover + self.layer.mover_hand(), self.waiter() + self.layer.waiter_hand()];
        totals.iter().all(|total| (3..=STONES_PER_SIDE).contains(total))
    }

    /// A test that every position of a game passes, and every successor of a position that does:
    /// placed stones stay where they are, so the mills on the board must fit the captures made.
    #[inline(always)]
    pub fn admits(self, set: RuleSet, mover_mills: u8, waiter_mills: u8) -> bool {
        let record = |stones, hand, mills| {
            let placed = STONES_PER_SIDE - hand;
            Record { placed, lost: placed - stones, mills }
        };
        let mover = record(self.mover, self.layer.mover_hand(), mover_mills);
        let waiter = record(self.waiter(), self.layer.waiter_hand(), waiter_mills);
        self.layer.is_moving() || (mover.explains(waiter, set) && waiter.explains(mover, set))
    }
}

/// What one side has done while placing.
#[derive(Clone, Copy)]
struct Record {
    placed: u8,
    lost: u8,
    mills: u8,
}

impl Record {
    /// Whether this side's mills fit the stones that `victim` has lost.
    #[inline(always)]
    fn explains(self, victim: Self, set: RuleSet) -> bool {
        // Only standard rules take from mills, and a stone stands in two at most.
        let broken_mills = if set == RuleSet::Standard { 2 * self.lost } else { 0 };
        // Only house rules let a mill take nothing, and never the game's first.
        let spared = set == RuleSet::House && victim.mills > 0 && self.lost > 0;
        victim.lost <= (self.mills + broken_mills).min(self.placed.saturating_sub(2))
            && (self.mills == 0 || victim.lost > 0 || spared)
    }
}

#[inline(always)]
pub fn count_mills(stones: Bitboard) -> u8 {
    Board::Plain.mills().iter().map(|&mill| u8::from(stones & mill == mill)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_setup;

    fn is_covered(position: &Position, set: RuleSet) -> bool {
        let sector = Sector::of(position);
        sector.layer.sectors(set).any(|listed| listed == sector)
            && sector.covers(set, position.mover(), position.waiter())
    }

    #[test]
    fn the_most_mills_are_right() {
        let mut most = [0; 10];
        for chosen in 0..1_u32 << Board::Plain.mills().len() {
            let mills = Board::Plain
                .mills()
                .iter()
                .enumerate()
                .filter(|(index, _)| chosen >> index & 1 != 0);
            let stones = mills.fold(Bitboard::EMPTY, |stones, (_, &mill)| stones | mill);
            for most in most.iter_mut().skip(stones.len() as usize) {
                *most = count_mills(stones).max(*most);
            }
        }
        assert_eq!(most, MOST_MILLS);
    }

    #[test]
    fn every_successor_of_a_covered_position_is_covered() {
        let mut random = fastrand::Rng::with_seed(7);
        for set in RuleSet::NINE_MEN {
            assert!(is_covered(&Position::START, set));
            let live =
                (0..100_000).map(|_| random_setup(&mut random)).filter(|p| !p.lacks_stones());
            for position in live.filter(|position| is_covered(position, set)) {
                for next in position.legal_moves(set).into_iter().map(|mv| position.after(mv)) {
                    assert!(next.lacks_stones() || is_covered(&next, set), "{position} to {next}");
                }
            }
        }
    }
}

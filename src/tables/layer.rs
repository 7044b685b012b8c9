//! How the game is cut into files, and which positions they hold.

use super::index::{Row, Rows, rank};
use crate::board::{Bitboard, Board, BySide, Side};
use crate::cpu::Cpu;
use crate::rules::{FEWEST_STONES, FLYING_STONES, Position, Rules, Setup};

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

/// Where a position is in its layer.
#[derive(Clone, Copy)]
pub struct Place {
    pub sector: Sector,
    pub row: usize,
    /// Of the column that chooses the mover's stones, among the sector's.
    pub rank: usize,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only format 1 needs them"))]
    pub stones: [Bitboard; 2],
}

impl Place {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, position: &Position) -> Self {
        let (sector, (row, symmetry)) = (Sector::of(position), Row::canonical(!position.free()));
        Self {
            sector,
            row: Rows::with(sector.layer.stones).number(row),
            rank: rank(row.column(cpu, symmetry.of_points(position.mover()))),
            stones: [position.mover(), position.waiter()],
        }
    }
}

/// No side ever has more.
pub const MOST_MILLS: u8 = 7;
/// The smallest layers are probed most, and take little room.
const MOST_STONES_STORED_WHOLE: u8 = 9;
const MOST_PLIES_STORED_WHOLE: u8 = 12;

impl Layer {
    pub const SMALLEST: Self = Self::moving(2 * FEWEST_STONES);

    pub const fn moving(stones: u8) -> Self {
        Self { unplaced: 0, stones }
    }

    pub fn is_moving(self) -> bool {
        self.unplaced == 0
    }

    /// Whether the layer has a file. Black's later placements are left to a ply of look-ahead.
    pub fn is_stored(self, rules: Rules) -> bool {
        let is_early = self.unplaced > 1 && self.placed(rules) <= MOST_PLIES_STORED_WHOLE;
        is_early || self.mover_hand() == self.waiter_hand()
    }

    /// Whether a side may be down to the stones with which it flies.
    pub fn has_flights(self, rules: Rules) -> bool {
        self.is_moving() && self.stones <= rules.stones() + FLYING_STONES
    }

    /// The stem of the layer's file name.
    pub fn name(self, rules: Rules) -> String {
        match self.unplaced {
            0 => format!("moving-{:02}", self.stones),
            _ => format!("placing-{:02}-{:02}", self.placed(rules), self.stones),
        }
    }

    fn placed(self, rules: Rules) -> u8 {
        2 * rules.stones() - self.unplaced
    }

    pub fn mover_hand(self) -> u8 {
        self.unplaced.div_ceil(2)
    }

    pub fn waiter_hand(self) -> u8 {
        self.unplaced / 2
    }

    /// The sectors that hold a live position which a game under `rules` may reach.
    pub fn sectors(self, rules: Rules) -> impl Iterator<Item = Sector> + Clone {
        let sectors = (0..=self.stones).map(move |mover| Sector { layer: self, mover });
        sectors.filter(move |sector| sector.is_live(rules) && sector.fewest_mills(rules).is_some())
    }

    /// How many mills every covered position has at least, both sides' together.
    pub fn fewest_mills(self, rules: Rules) -> u8 {
        self.sectors(rules).filter_map(|sector| sector.fewest_mills(rules)).min().unwrap_or(0)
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

    /// The sector in which the sides have changed stones.
    pub fn twin(self) -> Self {
        Self { mover: self.waiter(), ..self }
    }

    /// Whether the file holds the even rows alone. Every slide leads from an odd row to an even
    /// one, so a ply of look-ahead recovers the rest; a flight would not.
    pub fn stores_even_rows_only(self) -> bool {
        self.layer.is_moving()
            && self.mover > FLYING_STONES
            && self.layer.stones > MOST_STONES_STORED_WHOLE
    }

    /// The position of this sector with these stones, at count 0.
    pub fn position(self, mover: Bitboard, waiter: Bitboard) -> Option<Position> {
        let side = if self.layer.unplaced % 2 == 1 { Side::Black } else { Side::White };
        let hand = |of| if of == side { self.layer.mover_hand() } else { self.layer.waiter_hand() };
        let stones = BySide::from_fn(|of| if of == side { mover } else { waiter });
        let hands = BySide::from_fn(hand);
        Position::try_from(Setup { stones, hands, side, ..Setup::new() }).ok()
    }

    /// Whether the tables hold a value for these stones of this sector.
    #[inline(always)]
    pub fn covers(self, rules: Rules, mover: Bitboard, waiter: Bitboard) -> bool {
        let mills = |stones| rules.board().count_mills(stones);
        self.is_live(rules)
            && (self.layer.is_moving() || self.admits(rules, mills(mover), mills(waiter)))
    }

    /// How many mills every covered position has at least; `None` if none is covered.
    pub fn fewest_mills(self, rules: Rules) -> Option<u8> {
        let mills = |stones: u8| 0..=rules.board().most_mills(stones);
        let pairs =
            mills(self.mover).flat_map(|own| mills(self.waiter()).map(move |other| (own, other)));
        pairs
            .filter(|&(own, other)| self.admits(rules, own, other))
            .map(|(own, other)| own + other)
            .min()
    }

    fn is_live(self, rules: Rules) -> bool {
        let totals =
            [self.mover + self.layer.mover_hand(), self.waiter() + self.layer.waiter_hand()];
        totals.iter().all(|total| (FEWEST_STONES..=rules.stones()).contains(total))
    }

    /// A test that every position of a game passes, and every successor of a position that does:
    /// placed stones stay where they are, so the mills on the board must fit the captures made.
    #[inline(always)]
    pub fn admits(self, rules: Rules, mover_mills: u8, waiter_mills: u8) -> bool {
        let placements = |stones, hand, mills| {
            let placed = rules.stones() - hand;
            Placements { placed, lost: placed - stones, mills }
        };
        let mover = placements(self.mover, self.layer.mover_hand(), mover_mills);
        let waiter = placements(self.waiter(), self.layer.waiter_hand(), waiter_mills);
        self.layer.is_moving() || (mover.explains(waiter, rules) && waiter.explains(mover, rules))
    }
}

/// What one side has done while placing.
#[derive(Clone, Copy)]
struct Placements {
    placed: u8,
    lost: u8,
    mills: u8,
}

impl Placements {
    /// Whether this side's mills fit the stones that `victim` has lost.
    #[inline(always)]
    fn explains(self, victim: Self, rules: Rules) -> bool {
        let spares_mills = rules.spares_mills();
        // A stone that is taken from mills breaks all that it stands in.
        let lines_of_a_point = if rules.board().has_diagonals() { 3 } else { 2 };
        let broken_mills = if spares_mills { 0 } else { lines_of_a_point * self.lost };
        // A mill may take nothing, but never the game's first.
        let spared = spares_mills && victim.mills > 0 && self.lost > 0;
        victim.lost <= (self.mills + broken_mills).min(self.placed.saturating_sub(2))
            && (self.mills == 0 || victim.lost > 0 || spared)
    }
}

impl Board {
    #[inline(always)]
    pub(crate) fn count_mills(self, stones: Bitboard) -> u8 {
        self.mills().iter().map(|&mill| u8::from(stones & mill == mill)).sum()
    }

    /// The most mills that so many stones of one side form.
    fn most_mills(self, stones: u8) -> u8 {
        let by_stones = match self {
            Self::Plain => [0, 0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6],
            Self::Diagonal => [0, 0, 0, 1, 1, 2, 2, 3, 4, 6, 6, 7, MOST_MILLS],
        };
        by_stones[usize::from(stones)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_setup_under;
    use crate::rules::{MOST_STONES, Rules};

    fn is_covered(position: &Position, rules: Rules) -> bool {
        let sector = Sector::of(position);
        let is_covered = sector.covers(rules, position.mover(), position.waiter());
        assert!(!is_covered || sector.layer.sectors(rules).any(|listed| listed == sector));
        is_covered
    }

    #[test]
    fn the_most_mills_are_right() {
        for board in [Board::Plain, Board::Diagonal] {
            let most = |stones| {
                Rows::with(stones).all().iter().map(|row| board.count_mills(row.0)).max().unwrap()
            };
            let stated: Vec<_> = (0..=MOST_STONES).map(|stones| board.most_mills(stones)).collect();
            assert_eq!((0..=MOST_STONES).map(most).collect::<Vec<_>>(), stated);
        }
    }

    #[test]
    fn every_successor_of_a_covered_position_is_covered() {
        let mut random = fastrand::Rng::with_seed(7);
        for (set, rules) in
            [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE, Rules::TWELVE_DRAW].map(|set| (set, set))
        {
            assert!(is_covered(&set.start(), rules));
            let setups = (0..20_000).map(|_| random_setup_under(set, &mut random));
            for position in setups.filter(|position| is_covered(position, rules)) {
                for next in
                    position.legal_moves(set).into_iter().map(|mv| position.after(mv, rules))
                {
                    assert!(
                        next.lacks_stones() || is_covered(&next, rules),
                        "{position} to {next}"
                    );
                }
            }
        }
    }
}

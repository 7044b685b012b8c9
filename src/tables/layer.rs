//! How the game is cut into files, and which positions they hold.

use super::index::{BINOMIALS, Row, Rows, rank};
use crate::board::{Bitboard, Board, BySide, Side};
use crate::cpu::Cpu;
use crate::rules::{FEWEST_STONES, FLYING_STONES, Flying, Material, Position, Rules, Setup};

/// All positions with the same number of stones on the board and the same hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    /// The mover's and the waiter's.
    pub hands: [u8; 2],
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
            row: Rows::with(sector.layer.stones).number(cpu, row),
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
        Self { hands: [0, 0], stones }
    }

    /// The layer with so many `unplaced` stones, where the sides place in turn.
    pub const fn in_turn(unplaced: u8, stones: u8) -> Self {
        Self { hands: [unplaced.div_ceil(2), unplaced / 2], stones }
    }

    /// The layers of the whole game, or of the moving phase up to `max_stones`, each after those
    /// that it builds on. Those with as many stones in hand come together, so that few checkpoints
    /// are needed at any time.
    pub fn all(rules: Rules, max_stones: Option<u8>) -> Vec<Self> {
        let most = max_stones.unwrap_or(2 * rules.stones());
        let with_unplaced = |unplaced: u8| {
            (0..=most - unplaced).flat_map(move |stones| {
                (0..=unplaced).map(move |own| Self { hands: [own, unplaced - own], stones })
            })
        };
        let layers = (0..=if max_stones.is_some() { 0 } else { most }).flat_map(with_unplaced);
        layers.filter(|layer| layer.sectors(rules).next().is_some()).collect()
    }

    pub fn mover_hand(self) -> u8 {
        self.hands[0]
    }

    pub fn waiter_hand(self) -> u8 {
        self.hands[1]
    }

    pub fn unplaced(self) -> u8 {
        self.mover_hand() + self.waiter_hand()
    }

    pub fn is_moving(self) -> bool {
        self.unplaced() == 0
    }

    pub fn has_slides(self, rules: Rules) -> bool {
        self.is_moving() || rules.slides_early()
    }

    /// The layer that a slide leads to if it takes nothing.
    pub fn twin(self) -> Self {
        Self { hands: [self.waiter_hand(), self.mover_hand()], ..self }
    }

    /// This layer, and its twin if slides lead to another.
    pub fn with_twin(self, rules: Rules) -> impl Iterator<Item = Self> {
        let twin = Some(self.twin()).filter(|&twin| twin != self && self.has_slides(rules));
        [self].into_iter().chain(twin)
    }

    /// The layer that a placement leads to if it takes nothing.
    pub fn after_placement(self) -> Self {
        Self { hands: [self.waiter_hand(), self.mover_hand() - 1], stones: self.stones + 1 }
    }

    /// Whether the layer has a file. Black's later placements are left to a ply of look-ahead, and
    /// so is the side with the smaller hand where sliding is early.
    pub fn is_stored(self, rules: Rules) -> bool {
        let is_early = self.unplaced() > 1 && self.placed(rules) <= MOST_PLIES_STORED_WHOLE;
        self.mover_hand() == self.waiter_hand()
            || if rules.slides_early() { self.mover_hand() > self.waiter_hand() } else { is_early }
    }

    /// The layers whose census its file has: with slides, its own and its twin's.
    pub fn counted(self, rules: Rules) -> impl Iterator<Item = Self> {
        self.with_twin(rules).filter(move |_| self.has_slides(rules))
    }

    /// With how many stones on the board the mover flies, if it does in any sector.
    pub fn flying_stones(self, rules: Rules) -> Option<u8> {
        let flies = match rules.flying() {
            Flying::Late => self.mover_hand() == 0,
            Flying::Early => self.has_slides(rules) && self.mover_hand() < FLYING_STONES,
            Flying::No => false,
        };
        let mut counts = self.sectors(rules).map(|sector| sector.mover);
        counts.find(|stones| flies && stones + self.mover_hand() == FLYING_STONES)
    }

    /// The stem of the layer's file name.
    pub fn name(self, rules: Rules) -> String {
        match self {
            Self { hands: [0, 0], stones } => format!("moving-{stones:02}"),
            Self { hands: [own, other], stones } if rules.slides_early() => {
                format!("hands-{own:02}-{other:02}-{stones:02}")
            }
            Self { stones, .. } => format!("placing-{:02}-{stones:02}", self.placed(rules)),
        }
    }

    fn placed(self, rules: Rules) -> u8 {
        2 * rules.stones() - self.unplaced()
    }

    /// Whether this layer's table for the rules `own` has all its values under `wanted`.
    pub fn serves(self, own: Rules, wanted: Rules) -> bool {
        let is_alike = |sector: Sector| {
            let material = Material { totals: sector.totals(), has_hands: !self.is_moving() };
            let counts = |rules: Rules| [true, sector.is_endgame()].map(|it| rules.count_limit(it));
            sector.is_live(own)
                && own.moves_from(material) == wanted.moves_from(material)
                && counts(own) == counts(wanted)
        };
        // Which positions a layer without slides covers depends on the whole game before.
        let cover =
            |it: Rules| (it.stones(), it.slides_early(), it.most_captures(), it.spares_mills());
        let mut sectors = self.with_twin(wanted).flat_map(|layer| layer.sectors(wanted));
        own.with_repetition(true) == wanted.with_repetition(true)
            || ((self.has_slides(wanted) || cover(own) == cover(wanted)) && sectors.all(is_alike))
    }

    /// The position of this layer with these stones, at count 0.
    pub fn position(self, mover: Bitboard, waiter: Bitboard) -> Option<Position> {
        let side = if self.mover_hand() > self.waiter_hand() { Side::Black } else { Side::White };
        let hands = BySide::from_fn(|of| self.hands[usize::from(of != side)]);
        let stones = BySide::from_fn(|of| if of == side { mover } else { waiter });
        Position::try_from(Setup { stones, hands, side, ..Setup::new() }).ok()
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
            hands: [position.mover_hand(), position.waiter_hand()],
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

    /// The mover's and the waiter's stones, board and hand together.
    fn totals(self) -> [u8; 2] {
        [self.mover + self.layer.mover_hand(), self.waiter() + self.layer.waiter_hand()]
    }

    pub fn is_endgame(self) -> bool {
        self.layer.is_moving() && self.totals().contains(&FEWEST_STONES)
    }

    /// Whether the file holds the even rows alone. Every slide leads from an odd row to an even
    /// one, so a ply of look-ahead recovers the rest; a flight or a placement would not. A look-ahead
    /// through bans is deep already, and needs every value at once for its bounds.
    pub fn stores_even_rows_only(self, rules: Rules) -> bool {
        !rules.bans_return()
            && self.layer.mover_hand() == 0
            && self.mover > FLYING_STONES
            && self.layer.stones > MOST_STONES_STORED_WHOLE
    }

    /// Whether `position` is in a layer or a row that is not stored.
    pub fn leaves_out(position: &Position, rules: Rules) -> bool {
        let sector = Self::of(position);
        !sector.layer.is_stored(rules)
            || (sector.stores_even_rows_only(rules) && !Row(!position.free()).is_even())
    }

    pub fn stored_rows(self, rules: Rules) -> usize {
        let rows = Rows::with(self.layer.stones);
        if self.stores_even_rows_only(rules) { rows.even() } else { rows.count() }
    }

    /// How many places a file has for it.
    pub fn places(self, rules: Rules) -> u64 {
        let columns = BINOMIALS[usize::from(self.layer.stones)][usize::from(self.mover)];
        self.stored_rows(rules) as u64 * u64::from(columns)
    }

    /// Whether the tables hold a value for these stones of this sector.
    #[inline(always)]
    pub fn covers(self, rules: Rules, mover: Bitboard, waiter: Bitboard) -> bool {
        let mills = |stones| rules.board().count_mills(stones);
        self.is_live(rules)
            && (self.layer.has_slides(rules) || self.admits(rules, mills(mover), mills(waiter)))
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
        let [own, other] = self.layer.hands;
        // Where sliding is early any hands may occur, but each move leaves its side a stone.
        let is_in_turn = match rules.slides_early() {
            true => self.waiter() > 0 || self.mover == 0,
            false => own == other || own == other + 1,
        };
        is_in_turn && self.totals().iter().all(|it| (FEWEST_STONES..=rules.stones()).contains(it))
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
        self.layer.has_slides(rules)
            || (mover.explains(waiter, rules) && waiter.explains(mover, rules))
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
        let broken_mills = if spares_mills { 0 } else { rules.board().most_lines() * self.lost };
        let most_taken = self.placed.saturating_sub(2) * rules.most_captures();
        // A mill may take nothing, but never the game's first.
        let spared = spares_mills && victim.mills > 0 && self.lost > 0;
        victim.lost <= (self.mills + broken_mills).min(most_taken)
            && (self.mills == 0 || victim.lost > 0 || spared)
    }
}

impl Rules {
    /// The most stones that a placement takes.
    pub(crate) fn most_captures(self) -> u8 {
        if self.takes_each() { self.board().most_lines() } else { 1 }
    }

    /// A slide leaves one of its point's lines, and a flyer has stones for one mill.
    pub(crate) fn most_captures_by_slide(self) -> u8 {
        (self.most_captures() - 1).max(1)
    }
}

impl Board {
    /// The most mills that a point lies on.
    fn most_lines(self) -> u8 {
        if self.has_diagonals() { 3 } else { 2 }
    }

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
    use crate::rules::MOST_STONES;
    use crate::rules::testing::{many_rules, random_setup_under};

    fn is_covered(position: &Position, rules: Rules) -> bool {
        let sector = Sector::of(position);
        let is_covered = sector.covers(rules, position.mover(), position.waiter());
        assert!(!is_covered || sector.layer.sectors(rules).any(|listed| listed == sector));
        is_covered
    }

    #[test]
    fn a_placing_layer_is_shared_once_the_board_cannot_fill() {
        let serves = |stones, own| Layer::in_turn(4, stones).serves(own, Rules::TWELVE);
        assert!(serves(19, Rules::TWELVE_DRAW) && !serves(20, Rules::TWELVE_DRAW));
        assert!(!serves(19, Rules::MORABARABA));
        assert!(!serves(15, "twelve,stones=11".parse().unwrap()));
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
        for rules in many_rules(40) {
            assert!(is_covered(&rules.start(), rules));
            let setups = (0..2_000).map(|_| random_setup_under(rules, &mut random));
            for at in setups.filter(|at| is_covered(at, rules)) {
                for next in at.legal_moves(rules).into_iter().map(|mv| at.after(mv, rules)) {
                    assert!(next.lacks_stones() || is_covered(&next, rules), "{at}: {rules}");
                }
            }
        }
    }
}

//! The rule sets, as data. All other code asks here.

use std::fmt;
use std::str::FromStr;

use super::Position;
use crate::board::{Bitboard, Board};

/// A side with fewer stones, board and hand together, has lost.
pub const FEWEST_STONES: u8 = 3;
/// A side with so many stones on the board and none in hand flies.
pub const FLYING_STONES: u8 = 3;
/// No rule set gives a side more stones.
pub const MOST_STONES: u8 = 12;

/// A game of the Mill family: its stones, its board, its captures and its ends.
///
/// ```
/// use muehle::{RuleSet, Side};
///
/// let set: RuleSet = "twelve".parse()?;
/// assert!(set.has_diagonals());
/// assert_eq!(set.start().in_hand(Side::White), 12);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// The browser game's Nine Men's Morris. If every opposing stone stands in a mill, a mill
    /// takes nothing, unless the opponent has only three stones left.
    #[default]
    House,
    /// Nine Men's Morris as most programs play it: such a mill takes any stone.
    Standard,
    /// Twelve Men's Morris: `Standard` with twelve stones and diagonals. A full board leaves
    /// White without a move, and so loses.
    Twelve,
    /// `Twelve`, but a full board is a draw.
    TwelveDraw,
}

/// All that tells one rule set from another.
struct Definition {
    name: &'static str,
    stones: u8,
    board: Board,
    spares_mills: bool,
    draws_full_board: bool,
    draw_plies: u32,
}

const STANDARD: Definition = Definition {
    name: "standard",
    stones: 9,
    board: Board::Plain,
    spares_mills: false,
    draws_full_board: false,
    draw_plies: 100,
};
const HOUSE: Definition =
    Definition { name: "house", spares_mills: true, draw_plies: 20, ..STANDARD };
const TWELVE: Definition =
    Definition { name: "twelve", stones: 12, board: Board::Diagonal, ..STANDARD };
const TWELVE_DRAW: Definition =
    Definition { name: "twelve-draw", draws_full_board: true, ..TWELVE };

impl RuleSet {
    pub(crate) const ALL: [Self; 4] = [Self::House, Self::Standard, Self::Twelve, Self::TwelveDraw];
    pub(crate) const NINE_MEN: [Self; 2] = [Self::House, Self::Standard];

    #[inline(always)]
    const fn definition(self) -> &'static Definition {
        &[HOUSE, STANDARD, TWELVE, TWELVE_DRAW][self as usize]
    }

    /// This rule set with its usual draws.
    pub const fn rules(self) -> Rules {
        let &Definition { draw_plies, stones, .. } = self.definition();
        Rules { set: self, draw_plies, repetition: true, stones }
    }

    pub(crate) const fn name(self) -> &'static str {
        self.definition().name
    }

    /// The stones that each side begins with.
    #[inline(always)]
    pub const fn stones(self) -> u8 {
        self.definition().stones
    }

    /// The empty board, with White to place.
    pub const fn start(self) -> Position {
        Position::empty_with_hands(self.stones())
    }

    /// Whether lines join the corners of the rings.
    pub const fn has_diagonals(self) -> bool {
        self.board().has_diagonals()
    }

    #[inline(always)]
    pub(crate) const fn board(self) -> Board {
        self.definition().board
    }

    /// Whether stones in mills stay protected when their side has no others on the board.
    #[inline(always)]
    pub(crate) const fn spares_mills(self) -> bool {
        self.definition().spares_mills
    }

    /// Whether a full board is a draw, and not a loss for the side that then cannot move.
    #[inline(always)]
    pub(crate) const fn draws_full_board(self) -> bool {
        self.definition().draws_full_board
    }

    /// Which of a side's `stones` a mill may take while that side has `in_hand` more.
    #[inline(always)]
    pub(crate) fn takeable(self, stones: Bitboard, in_hand: u8) -> Bitboard {
        let unprotected = stones - stones.in_mills(self.board());
        let protection_falls = unprotected.is_empty()
            && (!self.spares_mills()
                || stones.len() + u32::from(in_hand) == u32::from(FEWEST_STONES));
        if protection_falls { stones } else { unprotected }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for RuleSet {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            let [others @ .., last] = Self::ALL.map(Self::name);
            format!("{name} is not a rule set; choose {} or {last}", others.join(", "))
        })
    }
}

/// A rule set and its draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    set: RuleSet,
    draw_plies: u32,
    repetition: bool,
    /// Those of the rule set, but in the solver's tests.
    stones: u8,
}

impl Rules {
    /// The default: the browser game's rules, with a draw after 20 plies without a mill.
    pub const HOUSE: Self = RuleSet::House.rules();
    /// Nine Men's Morris as most programs play it, with a draw after 100 plies without a mill.
    pub const STANDARD: Self = RuleSet::Standard.rules();
    /// Twelve Men's Morris, in which a full board loses for White.
    pub const TWELVE: Self = RuleSet::Twelve.rules();
    /// Twelve Men's Morris, in which a full board is a draw.
    pub const TWELVE_DRAW: Self = RuleSet::TwelveDraw.rules();

    /// The same rules with another draw count; 0 turns it off.
    #[must_use]
    pub const fn with_draw_plies(self, draw_plies: u32) -> Self {
        Self { draw_plies, ..self }
    }

    /// The same rules with or without the draw by a position's third occurrence.
    #[must_use]
    pub const fn with_repetition(self, repetition: bool) -> Self {
        Self { repetition, ..self }
    }

    /// Whether a position's third occurrence draws the game.
    pub const fn draws_by_repetition(self) -> bool {
        self.repetition
    }

    /// A game with so few stones a side that a test can solve it whole.
    #[cfg(test)]
    pub(crate) const fn with_stones(self, stones: u8) -> Self {
        Self { stones, ..self }
    }

    #[inline(always)]
    pub(crate) const fn stones(self) -> u8 {
        self.stones
    }

    #[inline(always)]
    pub(crate) const fn board(self) -> Board {
        self.set.board()
    }

    /// The rule set.
    #[inline(always)]
    pub const fn set(self) -> RuleSet {
        self.set
    }

    /// How many plies without a mill draw the game; 0 if none do.
    #[inline(always)]
    pub const fn draw_plies(self) -> u32 {
        self.draw_plies
    }

    /// How many more plies without a mill draw the game after `quiet_plies`.
    #[inline(always)]
    pub(crate) const fn plies_left(self, quiet_plies: u32) -> u32 {
        if self.draw_plies == 0 { u32::MAX } else { self.draw_plies.saturating_sub(quiet_plies) }
    }

    /// Whether `quiet_plies` without a mill have drawn the game.
    #[inline(always)]
    pub(crate) const fn draws_at(self, quiet_plies: u32) -> bool {
        self.draw_plies != 0 && quiet_plies >= self.draw_plies
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::HOUSE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_set_has_its_own_definition() {
        let names = ["house", "standard", "twelve", "twelve-draw"];
        assert_eq!(names.map(|name| name.parse::<RuleSet>().unwrap()), RuleSet::ALL);
        assert!(RuleSet::ALL.iter().all(|set| set.stones() <= MOST_STONES));
    }

    /// [`Position::after`] counts on this.
    #[test]
    fn mills_are_spared_only_on_the_plain_board() {
        assert!(RuleSet::ALL.iter().all(|set| !(set.spares_mills() && set.has_diagonals())));
    }
}

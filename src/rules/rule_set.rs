//! What differs between the rule sets.

use std::fmt;
use std::str::FromStr;

use crate::board::Bitboard;

/// What a mill takes when every opposing stone stands in a mill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// The browser game's rules: nothing, unless the opponent has only three stones left.
    #[default]
    House,
    /// Tournament rules: any stone.
    Standard,
}

impl RuleSet {
    pub(crate) const ALL: [Self; 2] = [Self::House, Self::Standard];

    /// This rule set with its usual draw count.
    pub const fn rules(self) -> Rules {
        match self {
            Self::House => Rules::HOUSE,
            Self::Standard => Rules::STANDARD,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::House => "house",
            Self::Standard => "standard",
        }
    }

    /// Which of a side's `stones` a mill may take while that side has `in_hand` more.
    #[inline(always)]
    pub(crate) fn takeable(self, stones: Bitboard, in_hand: u8) -> Bitboard {
        let unprotected = stones - stones.in_mills();
        let protection_falls = unprotected.is_empty()
            && (self == Self::Standard || stones.len() + u32::from(in_hand) == 3);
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
        known.ok_or_else(|| format!("{name} is not a rule set; choose house or standard"))
    }
}

/// A rule set and its draw count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    set: RuleSet,
    draw_plies: u32,
}

impl Rules {
    /// The default: the browser game's rules, with a draw after 20 plies without a mill.
    pub const HOUSE: Self = Self { set: RuleSet::House, draw_plies: 20 };
    /// Tournament rules, with a draw after 100 plies without a mill.
    pub const STANDARD: Self = Self { set: RuleSet::Standard, draw_plies: 100 };

    /// The same rules with another draw count; 0 turns it off.
    #[must_use]
    pub const fn with_draw_plies(self, draw_plies: u32) -> Self {
        Self { draw_plies, ..self }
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

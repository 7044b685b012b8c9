//! The switches of the rules, by which texts, options and files treat them all alike.

use std::fmt;
use std::ops::RangeInclusive;

use super::{FEWEST_STONES, Flying, MOST_STONES, Protection, Rules};
use crate::board::Board;

/// One way in which [`Rules`] can differ.
///
/// ```
/// use muehle::{Rules, Switch};
///
/// assert_eq!(Rules::TOURNAMENT.get(Switch::Captures), "each");
/// assert_eq!(Rules::HOUSE.with(Switch::Flying, "no")?.to_string(), "house,flying=no");
/// # Ok::<(), muehle::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    /// Each side's hand at the start.
    Stones,
    /// The four further lines of Twelve Men's Morris.
    Diagonals,
    /// Whether a side may slide while it has stones in hand.
    Sliding,
    /// When a side may go to any free point.
    Flying,
    /// When stones in mills cannot be taken.
    Protection,
    /// Whether several mills at once take several stones.
    Captures,
    /// The result of a full board.
    FullBoard,
    /// Whether a stone may slide straight back from mill to mill.
    MillReturn,
    /// The plies without a mill that draw.
    Draw,
    /// A lower count for when a side has three stones.
    EndgameDraw,
    /// Whether a position's third occurrence draws.
    Repetition,
}

impl Switch {
    /// In the order in which they are written.
    pub const ALL: [Self; 11] = [
        Self::Stones,
        Self::Diagonals,
        Self::Sliding,
        Self::Flying,
        Self::Protection,
        Self::Captures,
        Self::FullBoard,
        Self::MillReturn,
        Self::Draw,
        Self::EndgameDraw,
        Self::Repetition,
    ];

    const fn spelling(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Stones => ("stones", &[]),
            Self::Diagonals => ("diagonals", &["no", "yes"]),
            Self::Sliding => ("sliding", &["late", "early"]),
            Self::Flying => ("flying", &["late", "early", "no"]),
            Self::Protection => ("protection", &["unless-all", "unless-last", "always", "never"]),
            Self::Captures => ("captures", &["one", "each"]),
            Self::FullBoard => ("full-board", &["loss", "draw"]),
            Self::MillReturn => ("mill-return", &["yes", "no"]),
            Self::Draw => ("draw", &[]),
            Self::EndgameDraw => ("endgame-draw", &[]),
            Self::Repetition => ("repetition", &["yes", "no"]),
        }
    }

    /// Its name in a rules text.
    pub const fn name(self) -> &'static str {
        self.spelling().0
    }

    /// Its values, with that of `standard` first; none if it takes a number.
    pub const fn words(self) -> &'static [&'static str] {
        self.spelling().1
    }

    /// The numbers that it takes, unless it takes words.
    pub const fn range(self) -> Option<RangeInclusive<u32>> {
        match self {
            Self::Stones => Some(FEWEST_STONES as u32..=MOST_STONES as u32),
            Self::Draw | Self::EndgameDraw => Some(0..=i32::MAX as u32),
            _ => None,
        }
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Rules {
    /// The number of `switch`, or the place of its value among its words.
    pub(crate) const fn value(self, switch: Switch) -> u32 {
        match switch {
            Switch::Stones => self.stones as u32,
            Switch::Diagonals => self.has_diagonals() as u32,
            Switch::Sliding => self.slides_early as u32,
            Switch::Flying => self.flying as u32,
            Switch::Protection => self.protection as u32,
            Switch::Captures => self.takes_each as u32,
            Switch::FullBoard => self.draws_full_board as u32,
            Switch::MillReturn => self.bans_return as u32,
            Switch::Draw => self.draw_plies,
            Switch::EndgameDraw => self.endgame_draw,
            Switch::Repetition => !self.repetition as u32,
        }
    }

    /// These rules with a [`Self::value`] that `switch` can have.
    #[must_use]
    pub(crate) fn with_value(mut self, switch: Switch, value: u32) -> Self {
        use Protection::*;
        let (place, is_second) = (value as usize, value == 1);
        match switch {
            Switch::Stones => self.stones = value as u8,
            Switch::Diagonals => self.board = [Board::Plain, Board::Diagonal][place],
            Switch::Sliding => self.slides_early = is_second,
            Switch::Flying => self.flying = [Flying::Late, Flying::Early, Flying::No][place],
            Switch::Protection => self.protection = [UnlessAll, UnlessLast, Always, Never][place],
            Switch::Captures => self.takes_each = is_second,
            Switch::FullBoard => self.draws_full_board = is_second,
            Switch::MillReturn => self.bans_return = is_second,
            Switch::Draw => self.draw_plies = value,
            Switch::EndgameDraw => self.endgame_draw = value,
            Switch::Repetition => self.repetition = !is_second,
        }
        self
    }

    /// The switches that must be changed in `other` to make it these rules.
    pub fn changes_from(self, other: Self) -> impl Iterator<Item = Switch> + Clone {
        let matters = move |&switch: &Switch| self.with_value(switch, other.value(switch)) != self;
        Switch::ALL.into_iter().filter(matters)
    }
}

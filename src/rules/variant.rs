//! The rules, as data. All other code asks here.

use std::hash::{Hash, Hasher};

use super::{Position, Switch};
use crate::board::{Bitboard, Board};

/// A side with fewer stones, board and hand together, has lost.
pub const FEWEST_STONES: u8 = 3;
/// A side that is down to so many stones may fly.
pub const FLYING_STONES: u8 = 3;
/// No rules give a side more stones.
pub const MOST_STONES: u8 = 12;

/// A game of the Mill family: a value for each [`Switch`].
///
/// Its text is a preset's name, then any changes. Rules that make the same game are equal, and
/// are written alike.
///
/// ```
/// use muehle::{Rules, Side};
///
/// let rules: Rules = "standard,captures=each,draw=40".parse()?;
/// assert_eq!(rules, Rules::TOURNAMENT);
/// assert_eq!(rules.with_draw_plies(0).to_string(), "tournament,draw=0");
/// assert_eq!(Rules::LASKER.start().in_hand(Side::White), 10);
/// # Ok::<(), muehle::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub(super) stones: u8,
    pub(super) board: Board,
    pub(super) slides_early: bool,
    pub(super) flying: Flying,
    pub(super) protection: Protection,
    pub(super) takes_each: bool,
    pub(super) draws_full_board: bool,
    pub(super) bans_return: bool,
    pub(super) draw_plies: u32,
    pub(super) endgame_draw: u32,
    pub(super) repetition: bool,
}

/// When a side may go to any free point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flying {
    /// With three stones on the board and none in hand.
    Late,
    /// With three, board and hand together.
    Early,
    No,
}

/// When stones in mills cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    /// Unless all of their side's stand in mills.
    UnlessAll,
    /// Unless all do, and are the side's last three.
    UnlessLast,
    Always,
    Never,
}

impl Rules {
    /// Nine Men's Morris as most programs play it.
    pub const STANDARD: Self = Self {
        stones: 9,
        board: Board::Plain,
        slides_early: false,
        flying: Flying::Late,
        protection: Protection::UnlessAll,
        takes_each: false,
        draws_full_board: false,
        bans_return: false,
        draw_plies: 100,
        endgame_draw: 0,
        repetition: true,
    };
    /// The default: the browser game's rules, with a draw after 20 plies without a mill.
    pub const HOUSE: Self =
        Self { protection: Protection::UnlessLast, draw_plies: 20, ..Self::STANDARD };
    /// As clubs play: two mills take two stones, and 40 plies without a mill draw.
    pub const TOURNAMENT: Self = Self { takes_each: true, draw_plies: 40, ..Self::STANDARD };
    /// Lasker Morris: ten stones, which may slide before all are placed.
    pub const LASKER: Self =
        Self { stones: 10, slides_early: true, flying: Flying::Early, ..Self::STANDARD };
    /// Twelve Men's Morris, in which a full board loses for White.
    pub const TWELVE: Self = Self { stones: 12, board: Board::Diagonal, ..Self::STANDARD };
    /// Twelve Men's Morris, in which a full board is a draw.
    pub const TWELVE_DRAW: Self = Self { draws_full_board: true, ..Self::TWELVE };
    /// Morabaraba: no sliding straight back into a mill, and a short count at three stones.
    pub const MORABARABA: Self = Self { bans_return: true, endgame_draw: 10, ..Self::TWELVE_DRAW };

    /// The rules that have a name.
    pub const PRESETS: [(&str, Self); 7] = [
        ("house", Self::HOUSE),
        ("standard", Self::STANDARD),
        ("tournament", Self::TOURNAMENT),
        ("lasker", Self::LASKER),
        ("twelve", Self::TWELVE),
        ("twelve-draw", Self::TWELVE_DRAW),
        ("morabaraba", Self::MORABARABA),
    ];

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

    /// The empty board, with White to place.
    pub const fn start(self) -> Position {
        Position::empty_with_hands(self.stones)
    }

    /// The stones that each side begins with.
    #[inline(always)]
    pub const fn stones(self) -> u8 {
        self.stones
    }

    /// Whether lines join the corners of the rings.
    #[inline(always)]
    pub const fn has_diagonals(self) -> bool {
        self.board.has_diagonals()
    }

    /// Whether a side with stones in hand may slide instead of placing.
    #[inline(always)]
    pub const fn slides_early(self) -> bool {
        self.slides_early
    }

    /// Whether a move takes a stone for each mill that it closes, and not one for all.
    #[inline(always)]
    pub const fn takes_each(self) -> bool {
        self.takes_each
    }

    /// Whether a full board is a draw, and not a loss for the side that then cannot move.
    #[inline(always)]
    pub const fn draws_full_board(self) -> bool {
        self.draws_full_board
    }

    /// Whether a stone that has closed a mill may not slide straight back to close another.
    #[inline(always)]
    pub const fn bans_return(self) -> bool {
        self.bans_return
    }

    /// How many plies without a mill draw the game; 0 if none do.
    #[inline(always)]
    pub const fn draw_plies(self) -> u32 {
        self.draw_plies
    }

    /// Whether a position's third occurrence draws the game.
    pub const fn draws_by_repetition(self) -> bool {
        self.repetition
    }

    #[inline(always)]
    pub(crate) const fn board(self) -> Board {
        self.board
    }

    #[inline(always)]
    pub(crate) const fn flying(self) -> Flying {
        self.flying
    }

    #[inline(always)]
    pub(crate) const fn protection(self) -> Protection {
        self.protection
    }

    /// Whether a mill may find only stones that it cannot take.
    #[inline(always)]
    pub(crate) const fn spares_mills(self) -> bool {
        matches!(self.protection, Protection::UnlessLast | Protection::Always)
    }

    /// The count at which the game is drawn, in an [endgame](Position::is_endgame) or before it;
    /// `u32::MAX` if there is none.
    #[inline(always)]
    pub(crate) const fn count_limit(self, is_endgame: bool) -> u32 {
        let limit = if self.draw_plies == 0 { u32::MAX } else { self.draw_plies };
        let is_lower = self.endgame_draw != 0 && self.endgame_draw < limit;
        if is_endgame && is_lower { self.endgame_draw } else { limit }
    }

    /// Which of a side's `stones` a mill may take while that side has `in_hand` more.
    #[inline(always)]
    pub(crate) fn takeable(self, stones: Bitboard, in_hand: u8) -> Bitboard {
        let unprotected = stones - stones.in_mills(self.board);
        let are_last = || stones.len() + u32::from(in_hand) == u32::from(FEWEST_STONES);
        let protection_falls = match self.protection {
            Protection::UnlessAll => unprotected.is_empty(),
            Protection::UnlessLast => unprotected.is_empty() && are_last(),
            Protection::Always => false,
            Protection::Never => true,
        };
        if protection_falls { stones } else { unprotected }
    }

    /// These rules with the switches that cost time at their usual values. Hot code that is given
    /// this for rules that it equals is compiled without the others.
    #[inline(always)]
    pub(crate) const fn classic(self) -> Self {
        let Self { stones, board, draws_full_board, draw_plies, repetition, .. } = self;
        let is_house = matches!(self.protection, Protection::UnlessLast);
        let usual = if is_house { Self::HOUSE } else { Self::STANDARD };
        Self { stones, board, draws_full_board, draw_plies, repetition, ..usual }
    }

    /// The value of each switch, with those that make no difference at their first.
    fn meaning(self) -> [u32; Switch::ALL.len()] {
        let flies_late = self.flying == Flying::Early && !self.slides_early;
        let has_lower_count = self.count_limit(true) < self.count_limit(false);
        let plain = Self {
            flying: if flies_late { Flying::Late } else { self.flying },
            draws_full_board: self.draws_full_board && self.stones == MOST_STONES,
            endgame_draw: if has_lower_count { self.endgame_draw } else { 0 },
            ..self
        };
        Switch::ALL.map(|switch| plain.value(switch))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::HOUSE
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

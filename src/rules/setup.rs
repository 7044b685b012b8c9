//! Building a position, and checking that it fits the rules.

use super::{Move, Position, Rules};
use crate::board::{Bitboard, BySide, Point, Side};

/// The parts of a position, not yet checked.
///
/// ```
/// use muehle::{Rules, Setup, Side};
///
/// let position = Setup::new()
///     .stone(Side::White, "a7".parse()?)
///     .hands(8, 9)
///     .side_to_move(Side::Black)
///     .build(Rules::HOUSE)?;
/// assert_eq!(position.to_string(), "w../.../.../....../.../.../... b 8 9 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A position can be taken apart and changed:
///
/// ```
/// use muehle::{Rules, Setup, SetupError, Side};
///
/// let setup = Setup::from(Rules::HOUSE.start()).stone(Side::Black, "4:2".parse()?);
/// let refusal = SetupError::TooManyStones { side: Side::Black, most: 9 };
/// assert_eq!(setup.build(Rules::HOUSE), Err(refusal));
/// assert!(setup.build(Rules::TWELVE).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    pub(crate) stones: BySide<Bitboard>,
    pub(crate) hands: BySide<u8>,
    pub(crate) side: Side,
    pub(crate) captures_owed: u8,
    pub(crate) quiet_plies: u32,
    pub(crate) bans: BySide<Option<Move>>,
}

const NUMBERS: [&str; 10] =
    ["three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// Why stones and hands make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Both sides have a stone on one point.
    #[error("both sides have a stone on {0:?}")]
    SharedPoint(Point),
    /// A side has more stones than the rules give it.
    #[error("{side} has more than {} stones, board and hand together", in_words(*.most))]
    TooManyStones {
        /// That side.
        side: Side,
        /// The stones that the rules give it.
        most: u8,
    },
    /// The sides cannot have placed in turn.
    #[error("hands of {white} (White) and {black} (Black) do not fit {side} to move")]
    HandsOutOfTurn {
        /// White's stones in hand.
        white: u8,
        /// Black's stones in hand.
        black: u8,
        /// The side to move.
        side: Side,
    },
    /// A capture is owed by a side that has no mill.
    #[error("{0} owes a capture but has no mill")]
    CaptureWithoutMill(Side),
    /// A side owes more captures than its mills take.
    #[error("{0} owes more captures than its mills take under these rules")]
    TooManyCaptures(Side),
    /// A slide is banned that is no return from mill to mill, or under rules that ban none.
    #[error("these rules and stones ban no such return for {0}")]
    NoSuchBan(Side),
}

fn in_words(stones: u8) -> &'static str {
    NUMBERS[usize::from(stones.clamp(3, 12) - 3)]
}

impl Setup {
    /// An empty board and empty hands, with White to move.
    pub fn new() -> Self {
        Position::empty_with_hands(0).into()
    }

    /// Puts a stone of `side` on `point`, in place of any that stands there.
    pub fn stone(self, side: Side, point: Point) -> Self {
        let mut setup = self.without_stone(point);
        setup.stones[side] |= point.into();
        setup
    }

    /// Clears `point`.
    pub fn without_stone(self, point: Point) -> Self {
        Self { stones: BySide(self.stones.0.map(|stones| stones - point.into())), ..self }
    }

    /// Sets the stones that each side has yet to place.
    pub fn hands(self, white: u8, black: u8) -> Self {
        Self { hands: BySide([white, black]), ..self }
    }

    /// Sets the side to move.
    pub fn side_to_move(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Sets how many stones the side to move must still take for the mills that it has closed.
    pub fn captures_owed(self, captures_owed: u8) -> Self {
        Self { captures_owed, ..self }
    }

    /// Sets the slide that `side` may not make as its next move.
    pub fn banned_return(mut self, side: Side, slide: Option<Move>) -> Self {
        self.bans[side] = slide.and_then(Move::without_capture);
        self
    }

    /// Sets the slides and flights since the last mill.
    pub fn quiet_plies(self, quiet_plies: u32) -> Self {
        Self { quiet_plies, ..self }
    }

    /// The position, if it fits `rules`.
    pub fn build(self, rules: Rules) -> Result<Position, SetupError> {
        let Self { stones, hands, side, captures_owed, bans, .. } = self;
        if let Some(point) = (stones[Side::White] & stones[Side::Black]).first() {
            return Err(SetupError::SharedPoint(point));
        }
        let most = rules.stones();
        let overfull = |&side: &Side| stones[side].len() + u32::from(hands[side]) > most.into();
        if let Some(side) = Side::BOTH.into_iter().find(overfull) {
            return Err(SetupError::TooManyStones { side, most });
        }
        let owes_capture = captures_owed > 0;
        if owes_capture {
            self.check_owed(rules)?;
        }
        let BySide([white, black]) = hands;
        let next_to_place = if owes_capture { !side } else { side };
        let black_lead = u8::from(next_to_place == Side::Black && black > 0);
        if white + black_lead != black && !rules.slides_early() {
            return Err(SetupError::HandsOutOfTurn { white, black, side });
        }
        // The mill behind an owed capture has reset the count.
        let quiet_plies = if owes_capture { 0 } else { self.quiet_plies };
        let mut position = Position::from_parts(stones, hands, side).owing(captures_owed);
        if rules.bans_return() && (rules.slides_early() || position.hands_are_empty()) {
            position = position.with_bans([bans[side], bans[!side]], rules.board());
        }
        match Side::BOTH.into_iter().find(|&side| position.banned_return(side) != bans[side]) {
            Some(side) => Err(SetupError::NoSuchBan(side)),
            None => Ok(position.with_quiet_plies(quiet_plies)),
        }
    }

    /// One stone must have closed the mills whose captures are owed.
    fn check_owed(self, rules: Rules) -> Result<(), SetupError> {
        let stones = self.stones[self.side];
        let mills = rules.board().mills().iter().filter(|&&mill| mill & stones == mill);
        let through = |point| mills.clone().filter(|mill| mill.contains(point)).count();
        match stones.into_iter().map(through).max().unwrap_or(0) {
            0 => Err(SetupError::CaptureWithoutMill(self.side)),
            most if usize::from(self.captures_owed) > if rules.takes_each() { most } else { 1 } => {
                Err(SetupError::TooManyCaptures(self.side))
            }
            _ => Ok(()),
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        Self {
            stones: BySide::from_fn(|side| position.stones(side)),
            hands: BySide::from_fn(|side| position.in_hand(side)),
            side: position.side_to_move(),
            captures_owed: position.captures_owed(),
            bans: BySide::from_fn(|side| position.banned_return(side)),
            quiet_plies: position.quiet_plies(),
        }
    }
}

/// The position, if it fits some rules.
impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        setup.build(Rules { slides_early: true, takes_each: true, ..Rules::MORABARABA })
    }
}

impl Rules {
    /// Whether `position` fits these rules.
    pub fn check(self, position: &Position) -> Result<(), SetupError> {
        Setup::from(*position).build(self).map(drop)
    }
}

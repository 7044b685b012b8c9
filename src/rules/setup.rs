//! Building a position, and checking that it fits a rule set.

use super::{MOST_STONES, Position, RuleSet};
use crate::board::{Bitboard, Board, BySide, Point, Side};

/// The parts of a position, not yet checked.
///
/// ```
/// use muehle::{RuleSet, Setup, Side};
///
/// let position = Setup::new()
///     .stone(Side::White, "a7".parse()?)
///     .hands(8, 9)
///     .side_to_move(Side::Black)
///     .build(RuleSet::House)?;
/// assert_eq!(position.to_string(), "w../.../.../....../.../.../... b 8 9 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A position can be taken apart and changed:
///
/// ```
/// use muehle::{RuleSet, Setup, SetupError, Side};
///
/// let setup = Setup::from(RuleSet::House.start()).stone(Side::Black, "4:2".parse()?);
/// assert_eq!(setup.build(RuleSet::House), Err(SetupError::TooManyStones(Side::Black)));
/// assert!(setup.build(RuleSet::Twelve).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    pub(crate) stones: BySide<Bitboard>,
    pub(crate) hands: BySide<u8>,
    pub(crate) side: Side,
    pub(crate) owes_capture: bool,
    pub(crate) quiet_plies: u32,
}

/// Why stones and hands make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Both sides have a stone on one point.
    #[error("both sides have a stone on {0:?}")]
    SharedPoint(Point),
    /// A side has more than nine stones.
    #[error("{0} has more than nine stones, board and hand together")]
    TooManyStones(Side),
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
    /// A side has more than twelve stones.
    #[error("{0} has more than twelve stones, board and hand together")]
    MoreThanTwelve(Side),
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

    /// Sets whether the side to move has closed a mill and must still take a stone.
    pub fn owes_capture(self, owes_capture: bool) -> Self {
        Self { owes_capture, ..self }
    }

    /// Sets the slides and flights since the last mill.
    pub fn quiet_plies(self, quiet_plies: u32) -> Self {
        Self { quiet_plies, ..self }
    }

    /// The position, if it fits `set`.
    pub fn build(self, set: RuleSet) -> Result<Position, SetupError> {
        self.build_within(set.stones(), set.board())
    }

    fn build_within(self, most_stones: u8, board: Board) -> Result<Position, SetupError> {
        let Self { stones, hands, side, owes_capture, .. } = self;
        if let Some(point) = (stones[Side::White] & stones[Side::Black]).first() {
            return Err(SetupError::SharedPoint(point));
        }
        let overfull =
            |&side: &Side| stones[side].len() + u32::from(hands[side]) > u32::from(most_stones);
        if let Some(side) = Side::BOTH.into_iter().find(overfull) {
            return Err(match most_stones {
                MOST_STONES => SetupError::MoreThanTwelve(side),
                _ => SetupError::TooManyStones(side),
            });
        }
        if owes_capture && stones[side].in_mills(board).is_empty() {
            return Err(SetupError::CaptureWithoutMill(side));
        }
        let BySide([white, black]) = hands;
        let next_to_place = if owes_capture { !side } else { side };
        let black_lead = u8::from(next_to_place == Side::Black && black > 0);
        if white + black_lead != black {
            return Err(SetupError::HandsOutOfTurn { white, black, side });
        }
        // The mill behind an owed capture has reset the count.
        let quiet_plies = if owes_capture { 0 } else { self.quiet_plies };
        Ok(Position::from_parts(stones, hands, side, owes_capture).with_quiet_plies(quiet_plies))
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
            owes_capture: position.owes_capture(),
            quiet_plies: position.quiet_plies(),
        }
    }
}

/// The position, if it fits some rule set.
impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        setup.build_within(MOST_STONES, Board::Diagonal)
    }
}

impl RuleSet {
    /// Whether `position` fits this rule set.
    pub fn check(self, position: &Position) -> Result<(), SetupError> {
        Setup::from(*position).build(self).map(drop)
    }
}

//! Positions as text: our own form, Sanmill's FEN and GBGP's.

mod gbgp;
mod own;
mod sanmill;

use std::str::FromStr;

use nom::Parser;
use nom::character::complete::one_of;
use nom::combinator::all_consuming;

use crate::board::{Bitboard, BySide, Point, Side};
use crate::rules::{Position, SetupError};

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionTextError {
    /// A field is missing or cannot be read.
    #[error("expected {expected}, found {found}")]
    Field {
        /// What belongs there.
        expected: &'static str,
        /// What stands there.
        found: String,
    },
    /// The fields contradict the rules.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// Reads any of the three forms, told apart by their first field.
impl FromStr for Position {
    type Err = PositionTextError;

    fn from_str(text: &str) -> Result<Self, PositionTextError> {
        let first = text.split_whitespace().next().unwrap_or_default();
        let setup = if first.contains(':') {
            gbgp::parse(Fields(text.trim().split(':')))
        } else if first.matches('/').count() == 2 && !first.contains(['.', 'w', 'b']) {
            sanmill::parse(Fields(text.split_whitespace()))
        } else {
            own::parse(Fields(text.split_whitespace()))
        };
        Ok(Self::try_from(setup?)?)
    }
}

type Syntax<'a> = nom::error::Error<&'a str>;

/// The fields of a position text, parsed one at a time so that a fault can name its field.
struct Fields<I>(I);

impl<'a, I: Iterator<Item = &'a str> + Clone> Fields<I> {
    fn next<T>(
        &mut self,
        expected: &'static str,
        grammar: impl Parser<&'a str, Output = T, Error = Syntax<'a>>,
    ) -> Result<T, PositionTextError> {
        let field = self.0.next();
        let parsed = field.and_then(|field| all_consuming(grammar).parse(field).ok());
        parsed.map(|(_, value)| value).ok_or_else(|| unexpected(expected, field))
    }

    fn is_empty(&self) -> bool {
        self.0.clone().next().is_none()
    }

    fn end(mut self) -> Result<(), PositionTextError> {
        self.0.next().map_or(Ok(()), |extra| Err(unexpected("no more fields", Some(extra))))
    }
}

fn unexpected(expected: &'static str, field: Option<&str>) -> PositionTextError {
    const LONGEST_QUOTE: usize = 60;
    let quoted =
        |field: &str| format!("{:?}", field.chars().take(LONGEST_QUOTE).collect::<String>());
    PositionTextError::Field { expected, found: field.map_or("nothing".into(), quoted) }
}

fn side<'a>() -> impl Parser<&'a str, Output = Side, Error = Syntax<'a>> {
    one_of("wbWB").map(|letter| if "wW".contains(letter) { Side::White } else { Side::Black })
}

fn side_letter(side: Side) -> char {
    if side == Side::White { 'w' } else { 'b' }
}

/// The stones of a board that lists one of `marks` or any other sign for each of `points`.
fn stones_of(
    rows: &[&str],
    points: impl Iterator<Item = Point> + Clone,
    marks: BySide<char>,
) -> BySide<Bitboard> {
    BySide::from_fn(|side| {
        let cells = rows.iter().flat_map(|row| row.chars()).zip(points.clone());
        cells
            .filter(|(cell, _)| cell.eq_ignore_ascii_case(&marks[side]))
            .map(|(_, at)| at)
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_setup;

    fn read(text: &str) -> String {
        text.parse::<Position>().map_or_else(|error| error.to_string(), |read| read.to_string())
    }

    #[test]
    fn the_three_forms_agree() {
        let after_d6_f4_d2 = ".../.w./.../....b./.../.w./... b 7 8 0";
        assert_eq!(read(".../.w./.../....b./.../.w./... b 7 8"), after_d6_f4_d2);
        assert_eq!(read("b:wd6,d2:bf4:2"), after_d6_f4_d2);
        assert_eq!(read("b:bf4:wd2,d6:2"), after_d6_f4_d2);
        assert_eq!(
            read("********/O*@*O***/******** b p p 2 7 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes"),
            after_d6_f4_d2
        );
        assert_eq!(read("w:w:b:1"), Position::START.to_string());
    }

    #[test]
    fn printed_positions_parse_back() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..5_000 {
            let position = random_setup(&mut random);
            assert_eq!(position.to_gbgp().parse(), Ok(position.with_quiet_plies(0)));
            let mill = position.legal_moves(Default::default()).first().copied();
            let mill =
                mill.filter(|&mv| position.closes_mill(mv)).and_then(|mv| mv.without_capture());
            for position in mill.map(|mv| position.owing_after(mv)).into_iter().chain([position]) {
                assert_eq!(position.to_string().parse(), Ok(position));
                assert_eq!(position.to_sanmill_fen().parse(), Ok(position));
            }
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("", "expected seven rows"),
            (".../.../.../...../.../.../... w 9 9", "expected seven rows"),
            (".../.../.../....../.../.../... x 9 9", "the side to move, w or b, found \"x\""),
            (".../.../.../....../.../.../... w 9", "Black's stones in hand, found nothing"),
            (".../.../.../....../.../.../... w 9 9 0 1", "no more fields"),
            ("w../.../.../....../.../.../... w 9 9", "White has more than nine stones"),
            (".../.../.../....../.../.../... b 9 9", "do not fit Black to move"),
            ("ww./b../.../....../.../.../... w* 7 8", "White owes a capture but has no mill"),
            ("w:wa7:ba7:2", "both sides have a stone on 1:1"),
            ("w:wa7:wa1:2", "one list for each side"),
        ] {
            assert!(read(text).contains(cause), "{text}: {}", read(text));
        }
    }
}

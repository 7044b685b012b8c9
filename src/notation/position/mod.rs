//! Positions as text: our own form, Sanmill's FEN and GBGP's.

mod gbgp;
mod own;
mod sanmill;

use std::str::FromStr;

use nom::Parser;
use nom::character::complete::one_of;
use nom::combinator::all_consuming;

use crate::board::{Bitboard, BySide, Point, Side};
use crate::rules::{Position, RuleSet, SetupError};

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

impl Position {
    /// Reads our own form, Sanmill's FEN or GBGP's, and checks that the position fits `set`.
    ///
    /// ```
    /// use muehle::{Position, RuleSet};
    ///
    /// let text = ".../.../.../....../.../.../... w 12 12 0";
    /// assert_eq!(Position::parse(text, RuleSet::Twelve), Ok(RuleSet::Twelve.start()));
    /// assert!(Position::parse(text, RuleSet::House).is_err());
    /// ```
    pub fn parse(text: &str, set: RuleSet) -> Result<Self, PositionTextError> {
        let first = text.split_whitespace().next().unwrap_or_default();
        let setup = if first.contains(':') {
            gbgp::parse(Fields(text.trim().split(':')), set)
        } else if first.matches('/').count() == 2 && !first.contains(['.', 'w', 'b']) {
            sanmill::parse(Fields(text.split_whitespace()))
        } else {
            own::parse(Fields(text.split_whitespace()))
        };
        Ok(setup?.build(set)?)
    }
}

/// [`Position::parse`] for Nine Men's Morris.
impl FromStr for Position {
    type Err = PositionTextError;

    fn from_str(text: &str) -> Result<Self, PositionTextError> {
        Self::parse(text, RuleSet::default())
    }
}

type FieldError<'a> = nom::error::Error<&'a str>;

/// The fields of a position text, parsed one at a time so that a fault can name its field.
struct Fields<I>(I);

impl<'a, I: Iterator<Item = &'a str> + Clone> Fields<I> {
    fn next<T>(
        &mut self,
        expected: &'static str,
        grammar: impl Parser<&'a str, Output = T, Error = FieldError<'a>>,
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

fn side<'a>() -> impl Parser<&'a str, Output = Side, Error = FieldError<'a>> {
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
    use crate::rules::testing::random_setup_under;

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
        for set in RuleSet::ALL.repeat(2_000) {
            let position = random_setup_under(set, &mut random);
            let read = |text: String| Position::parse(&text, set);
            assert_eq!(read(position.to_gbgp(set)), Ok(position.with_quiet_plies(0)));
            let mill = position.legal_moves(set).first().copied();
            let mill = mill
                .filter(|&mv| position.closes_mill(mv, set.board()))
                .and_then(|mv| mv.without_capture());
            for position in mill.map(|mv| position.owing_after(mv)).into_iter().chain([position]) {
                assert_eq!(read(position.to_string()), Ok(position));
                assert_eq!(read(position.to_sanmill_fen(set)), Ok(position));
            }
        }
    }

    #[test]
    fn older_sanmill_fens_have_fewer_numbers() {
        let fen = |numbers| read(&format!("O@@*O*O@/OOO@@O@O/@*O@**** b m s 9 0 8 0 {numbers}"));
        let current = fen("0 0 -1 -1 -1 -1 0 7 10");
        assert!(current.ends_with(" b 0 0 7"), "{current}");
        for older in ["0 7 10", "0 0 7 10", "0 0 0 7 10", "0 0 12 20 0 7 10"] {
            assert_eq!(fen(older), current);
        }
    }

    #[test]
    fn a_text_is_read_under_its_rules() {
        let twelve = |text| Position::parse(text, RuleSet::Twelve);
        assert_eq!(twelve("w:w:b:1"), Ok(RuleSet::Twelve.start()));
        let overfull = twelve("w../.../.../....../.../.../... w 12 12").unwrap_err();
        assert!(overfull.to_string().starts_with("White has more than twelve stones"));
        let diagonal_mill = "w.b/w.b/w../....../.../.../... w* 6 7";
        assert!(twelve(diagonal_mill).is_ok());
        assert!(read(diagonal_mill).contains("has no mill"));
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

//! Positions as text: our own form, Sanmill's FEN and GBGP's.

mod gbgp;
mod own;
mod sanmill;

use std::str::FromStr;

use nom::Parser;
use nom::character::complete::one_of;
use nom::combinator::all_consuming;

use super::{RulesError, split_rules};
use crate::board::{Bitboard, BySide, Point, Side};
use crate::rules::{Position, Rules, RulesChoice, SetupError};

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
    /// The rules that it names cannot be read.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// It names these rules, and others were asked for.
    #[error("it is a position under other rules: {0}")]
    OtherRules(Rules),
}

impl Position {
    /// Reads our own form, Sanmill's FEN or GBGP's, and checks that the position fits `rules`.
    /// A text that names other rules is refused.
    ///
    /// ```
    /// use muehle::{Position, Rules};
    ///
    /// let text = ".../.../.../....../.../.../... w 12 12 0";
    /// assert_eq!(Position::parse(text, Rules::TWELVE), Ok(Rules::TWELVE.start()));
    /// assert!(Position::parse(text, Rules::HOUSE).is_err());
    /// ```
    pub fn parse(text: &str, rules: Rules) -> Result<Self, PositionTextError> {
        match Self::read(text, rules.into())? {
            (_, named) if named != rules => Err(PositionTextError::OtherRules(named)),
            (position, _) => Ok(position),
        }
    }

    /// [`Self::parse`] under the rules that the text names, or else those chosen.
    ///
    /// ```
    /// use muehle::{Position, Rules};
    ///
    /// let line = format!("{} {}", Rules::LASKER.start(), Rules::LASKER.word());
    /// assert_eq!(line, ".../.../.../....../.../.../... w 10 10 0 rules=lasker");
    /// assert_eq!(Position::read(&line, Rules::HOUSE.into())?.1, Rules::LASKER);
    /// # Ok::<(), muehle::PositionTextError>(())
    /// ```
    pub fn read(text: &str, choice: RulesChoice) -> Result<(Self, Rules), PositionTextError> {
        let (text, stated) = split_rules(text)?;
        let rules = choice.resolve(stated);
        let first = text.split_whitespace().next().unwrap_or_default();
        let setup = if first.starts_with("MFEN/") {
            let (expected, found) =
                ("our position text, Sanmill's FEN or GBGP's", "MFEN, which is not read");
            Err(PositionTextError::Field { expected, found: found.to_owned() })
        } else if first.contains(':') {
            gbgp::parse(Fields(text.trim().split(':')), rules)
        } else if first.matches('/').count() == 2 && !first.contains(['.', 'w', 'b']) {
            sanmill::parse(Fields(text.split_whitespace()), rules)
        } else {
            own::parse(Fields(text.split_whitespace()))
        };
        Ok((setup?.build(rules)?, rules))
    }
}

/// [`Position::parse`] under the default rules.
impl FromStr for Position {
    type Err = PositionTextError;

    fn from_str(text: &str) -> Result<Self, PositionTextError> {
        Self::parse(text, Rules::default())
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

    fn peek(&self) -> Option<&'a str> {
        self.0.clone().next()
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
    use crate::rules::testing::{many_rules, random_setup_under};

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
        for rules in many_rules(10_000) {
            let position = random_setup_under(rules, &mut random);
            let read = |text: String| Position::parse(&text, rules);
            let bare = position.with_quiet_plies(0).without_bans();
            assert!(rules.slides_early() || read(position.to_gbgp(rules)) == Ok(bare));
            let first_step =
                position.legal_moves(rules).first().and_then(|mv| mv.without_capture());
            let stepped = first_step.map(|step| position.try_move(step, rules).unwrap().1);
            for position in stepped.into_iter().chain([position]) {
                assert_eq!(read(position.to_string()), Ok(position));
                assert_eq!(read(position.to_sanmill_fen(rules)), Ok(position));
                let line = format!("{position} {}", rules.word());
                assert_eq!(Position::read(&line, Rules::HOUSE.into()), Ok((position, rules)));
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
        let twelve = |text| Position::parse(text, Rules::TWELVE);
        assert_eq!(twelve("w:w:b:1"), Ok(Rules::TWELVE.start()));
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
            ("www/b../.../....../.../.../... w** 6 7", "White owes more captures than its mills"),
            ("www/bbb/.../....../.../.../... w 0 0 ban=d7-d6", "ban no such return for White"),
            (".../.../.../....../.../.../... w 9 9 rules=standard", "under other rules: standard"),
            ("w:wa7:ba7:2", "both sides have a stone on 1:1"),
            ("w:wa7:wa1:2", "one list for each side"),
        ] {
            assert!(read(text).contains(cause), "{text}: {}", read(text));
        }
    }
}

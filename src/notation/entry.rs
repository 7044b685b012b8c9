//! Typed entries. Text is parsed without a position, then resolved against one.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{all_consuming, consumed, cut, opt, value};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many_m_n;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::board::Point;
use crate::rules::{Game, IllegalMove, Move, Position};

/// One line typed at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A move, a capture, or both.
    Move(MoveText),
    /// `$quit`: the side to move resigns.
    Resign,
    /// `$remis`: the game ends as a draw.
    Draw,
}

/// A move as it was typed. What it means can depend on the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveText(Shape);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    /// A placement, or the capture if one is owed.
    Lone(Point),
    /// Two points with no sign, and any captures: a slide, or a placement and its first capture.
    Pair(Point, Point, Option<Move>),
    Exact(Move),
}

/// Why text is not an entry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EntryError {
    /// It has the form of a point, but the board has none there.
    #[error("{0} is not a point of the board")]
    NoSuchPoint(String),
    /// It has the form of no entry.
    #[error("not a move; write it like 1:1, 4:2-2:2 or 4:2-4:3*6:6, or like a7, b4-b6 or b4-c4xf2")]
    Malformed,
}

impl ParseError<&str> for EntryError {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self::Malformed
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl MoveText {
    /// The move that this text means in `position`, legal or not.
    pub fn resolve(self, position: &Position) -> Move {
        match self.0 {
            Shape::Lone(point) if position.owes_capture() => Move::capture_alone(point),
            Shape::Lone(point) => Move::place(point),
            Shape::Pair(first, second, captures) => {
                let start = if position.captures_owed() > 1 {
                    Move::capture_alone(first).with_capture(second)
                } else if position.may_place() && !position.mover().contains(first) {
                    Move::place(first).with_capture(second)
                } else {
                    Move::slide(first, second)
                };
                taking(start, captures)
            }
            Shape::Exact(mv) => mv,
        }
    }
}

impl From<Move> for MoveText {
    fn from(mv: Move) -> Self {
        Self(Shape::Exact(mv))
    }
}

impl Game {
    /// Plays a typed entry, whole or not at all.
    pub fn enter(&mut self, entry: Entry) -> Result<(), IllegalMove> {
        match entry {
            Entry::Move(text) => self.play(text.resolve(&self.position())),
            Entry::Resign => self.resign(),
            Entry::Draw => self.agree_draw(),
        }
    }
}

impl FromStr for Entry {
    type Err = EntryError;

    fn from_str(text: &str) -> Result<Self, EntryError> {
        parse_typed(text, entry)
    }
}

impl FromStr for MoveText {
    type Err = EntryError;

    fn from_str(text: &str) -> Result<Self, EntryError> {
        parse_typed(text, move_text)
    }
}

impl FromStr for Point {
    type Err = EntryError;

    fn from_str(text: &str) -> Result<Self, EntryError> {
        parse_typed(text, point)
    }
}

type Parsed<'a, T> = IResult<&'a str, T, EntryError>;

/// Spaces and letter case mean nothing anywhere in an entry, so the grammar never sees them.
fn parse_typed<T>(text: &str, grammar: fn(&str) -> Parsed<'_, T>) -> Result<T, EntryError> {
    let bare: String =
        text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect();
    match all_consuming(grammar).parse(&bare) {
        Ok((_, parsed)) => Ok(parsed),
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => Err(error),
        Err(nom::Err::Incomplete(_)) => Err(EntryError::Malformed),
    }
}

fn entry(input: &str) -> Parsed<'_, Entry> {
    alt((
        value(Entry::Resign, tag("$quit")),
        value(Entry::Draw, tag("$remis")),
        move_text.map(Entry::Move),
    ))
    .parse(input)
}

/// No move names more than four points.
fn move_text(input: &str) -> Parsed<'_, MoveText> {
    let signed_capture = || preceded(one_of("*x"), cut(point));
    let captures = |most| {
        many_m_n(0, most, alt((signed_capture(), point))).map(|points: Vec<Point>| {
            points.into_iter().fold(None, |made, at| Some(Move::followed_by(made, at)))
        })
    };
    if let (rest, Some((at, more))) = opt((signed_capture(), captures(2))).parse(input)? {
        return Ok((rest, taking(Move::capture_alone(at), more).into()));
    }
    let (rest, first) = point(input)?;
    let (rest, second) = opt((opt(char('-')), point)).parse(rest)?;
    let (rest, captures) = captures(if second.is_some() { 2 } else { 3 }).parse(rest)?;
    let shape = match second {
        None if captures.is_none() => Shape::Lone(first),
        None => Shape::Exact(taking(Move::place(first), captures)),
        Some((None, second)) => Shape::Pair(first, second, captures),
        Some((Some(_), to)) => Shape::Exact(taking(Move::slide(first, to), captures)),
    };
    Ok((rest, MoveText(shape)))
}

fn taking(start: Move, captures: Option<Move>) -> Move {
    captures.into_iter().flat_map(Move::captures).fold(start, Move::with_capture)
}

/// A point in either notation, in lower case.
pub(super) fn point(input: &str) -> Parsed<'_, Point> {
    let digit = || satisfy(|c| c.is_ascii_digit()).map(|c| c as u8 - b'0');
    let file = satisfy(|c| matches!(c, 'a'..='i')).map(|c| c as u8 - b'a' + 1);
    let grid = (digit(), opt(one_of(":.")), digit()).map(|(row, _, column)| (row, column));
    let wmd = (file, digit()).map(|(column, rank)| (8_u8.saturating_sub(rank), column));
    let (rest, (text, (row, column))) = consumed(alt((grid, wmd))).parse(input)?;
    match Point::at(row, column) {
        Some(point) => Ok((rest, point)),
        None => Err(nom::Err::Failure(EntryError::NoSuchPoint(text.to_owned()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Notation;
    use crate::rules::testing::{many_rules, random_game};

    const SLIDING: &str = "www/bb./b../....../.../.../..w w 0 0";

    fn meaning(text: &str, position: &str) -> String {
        let mv = text
            .parse::<MoveText>()
            .unwrap()
            .resolve(&Position::read(position, Default::default()).unwrap().0);
        mv.display(Notation::Grid).to_string()
    }

    #[test]
    fn every_form_of_a_slide_means_the_same() {
        for text in ["4:2-2:2", "4222", "42-22", "4:2 2:2", "4.2-2.2", "4 2 2 2", "b4b6", "B4-b6"] {
            assert_eq!(meaning(text, SLIDING), "4:2-2:2");
        }
        for text in ["424366", "4:2-4:3 6:6", "4 : 2 - 4:3  6.6", "4243*66", "b4-c4Xf2", "b443x66"]
        {
            assert_eq!(meaning(text, SLIDING), "4:2-4:3*6:6");
        }
    }

    #[test]
    fn unsigned_points_follow_the_position() {
        let owing = "www/bb./.../....../.../.../... w* 6 7";
        assert_eq!(meaning("1166", &Position::START.to_string()), "1:1*6:6");
        assert_eq!(meaning("1166", SLIDING), "1:1-6:6");
        assert_eq!(meaning("4:2*2:2", SLIDING), "4:2*2:2");
        assert_eq!(meaning("22", SLIDING), "2:2");
        assert_eq!(meaning("22", owing), "*2:2");
        let early = "w../b../.../....../.../.../... w 9 9 rules=lasker";
        assert_eq!(meaning("1114", early), "1:1-1:4");
        assert_eq!(meaning("1422", early), "1:4*2:2");
        assert_eq!(meaning("142266", early), "1:4*2:2*6:6");
    }

    #[test]
    fn malformed_entries_are_refused() {
        let texts = ["", "1", "111", "-11", "11-", "11*", "11--14", "11*14-17", "1::1"];
        for text in
            texts.into_iter().chain(["11-14-17", "1114172224", "*11 14 17 22", "$", "$quit 11"])
        {
            assert_eq!(text.parse::<Entry>(), Err(EntryError::Malformed), "{text}");
        }
        assert_eq!("11-4:4".parse::<Entry>(), Err(EntryError::NoSuchPoint("4:4".into())));
        assert_eq!("a9".parse::<Entry>(), Err(EntryError::NoSuchPoint("a9".into())));
    }

    #[test]
    fn printed_moves_parse_back() {
        let mut random = fastrand::Rng::with_seed(5);
        for rules in many_rules(200) {
            let game = random_game(rules, 120, &mut random);
            for (mv, position) in game.moves().iter().zip(game.earlier_positions()) {
                for notation in Notation::ALL {
                    let text: MoveText = mv.display(notation).to_string().parse().unwrap();
                    assert_eq!(text.resolve(position), *mv);
                }
            }
        }
    }
}

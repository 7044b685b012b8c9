//! GBGP's position: `b:wd6,d2:bf4:2`. It has no draw count, and the move number gives the hands.

use std::str::Split;

use nom::Parser;
use nom::character::complete::{char, u32};
use nom::combinator::verify;
use nom::error::ErrorKind;
use nom::multi::separated_list0;

use super::{FieldError, Fields, PositionTextError, side, side_letter};
use crate::board::{Bitboard, BySide, Point, Side};
use crate::notation::{Notation, entry};
use crate::rules::{Position, Rules, Setup};

pub(super) fn parse(
    mut fields: Fields<Split<char>>,
    rules: Rules,
) -> Result<Setup, PositionTextError> {
    let to_move = fields.next("the side to move, w or b", side())?;
    let (owner, first) = fields.next("w or b and its points, like wd6,d2", stone_list())?;
    let other_list = verify(stone_list(), |(other, _)| *other != owner);
    let (_, second) = fields.next("one list for each side, like wd6,d2:bf4", other_list)?;
    let number = fields.next("the move number, from 1", verify(u32, |&number| number > 0))?;
    fields.end()?;
    let hand = |side| {
        let placed = number - u32::from(side == Side::Black || to_move == Side::White);
        u32::from(rules.stones()).saturating_sub(placed) as u8
    };
    Ok(Setup {
        stones: BySide::from_fn(|side| if side == owner { first } else { second }),
        hands: BySide::from_fn(hand),
        side: to_move,
        ..Setup::new()
    })
}

fn stone_list<'a>() -> impl Parser<&'a str, Output = (Side, Bitboard), Error = FieldError<'a>> {
    let point =
        |input| entry::point(input).map_err(|e| e.map(|_| FieldError::new(input, ErrorKind::Fail)));
    (
        side(),
        separated_list0(char(','), point).map(|points: Vec<Point>| points.into_iter().collect()),
    )
}

impl Position {
    /// The position as GBGP writes it, which leaves out owed captures, the draw count and bans.
    pub(crate) fn to_gbgp(self, rules: Rules) -> String {
        let [white, black] = Side::BOTH.map(|side| {
            let points = self.stones(side).into_iter();
            points.map(|at| at.display(Notation::Wmd).to_string()).collect::<Vec<_>>().join(",")
        });
        let side = side_letter(self.side_to_move());
        format!("{side}:w{white}:b{black}:{}", self.earliest_move_number(rules))
    }

    /// The lowest full-move number that fits the hands.
    pub(crate) fn earliest_move_number(self, rules: Rules) -> u8 {
        rules.stones().saturating_sub(self.in_hand(Side::Black)) + 1
    }
}

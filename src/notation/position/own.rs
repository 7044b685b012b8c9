//! Our position text: `w../.../.../..b.../.../.../... w 8 8 0`.

use std::fmt;
use std::str::SplitWhitespace;

use nom::Parser;
use nom::bytes::complete::is_a;
use nom::character::complete::{char, u8, u32};
use nom::combinator::{opt, verify};
use nom::multi::separated_list1;

use super::{Fields, PositionTextError, side, side_letter, stones_of};
use crate::board::{BySide, Point, Side};
use crate::rules::{Position, Setup};

const ROW_LENGTHS: [usize; 7] = [3, 3, 3, 6, 3, 3, 3];

pub(super) fn parse(mut fields: Fields<SplitWhitespace>) -> Result<Setup, PositionTextError> {
    let rows = verify(separated_list1(char('/'), is_a("wbWB.")), |rows: &[&str]| {
        rows.iter().map(|row| row.len()).eq(ROW_LENGTHS)
    });
    let rows = fields.next("seven rows of w, b and . like .../.../.../....../.../.../...", rows)?;
    let turn = (side(), opt(char('*')).map(|star| star.is_some()));
    let (side, owes_capture) = fields.next("the side to move, w or b", turn)?;
    let white_hand = fields.next("White's stones in hand", u8)?;
    let black_hand = fields.next("Black's stones in hand", u8)?;
    let quiet_plies =
        if fields.is_empty() { 0 } else { fields.next("the plies since the last mill", u32)? };
    fields.end()?;
    Ok(Setup {
        stones: stones_of(&rows, Point::READING_ORDER.into_iter(), BySide(['w', 'b'])),
        hands: BySide([white_hand, black_hand]),
        side,
        owes_capture,
        quiet_plies,
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = 1;
        for point in Point::READING_ORDER {
            let separator = if point.row() > row { "/" } else { "" };
            row = point.row();
            write!(f, "{separator}{}", self.stone_at(point).map_or('.', side_letter))?;
        }
        write!(
            f,
            " {}{} {} {} {}",
            side_letter(self.side_to_move()),
            if self.owes_capture() { "*" } else { "" },
            self.in_hand(Side::White),
            self.in_hand(Side::Black),
            self.quiet_plies()
        )
    }
}

//! Our position text: `w../.../.../..b.../.../.../... w 8 8 0`, and then any bans.

use std::fmt;
use std::str::SplitWhitespace;

use nom::Parser;
use nom::bytes::complete::{is_a, tag_no_case};
use nom::character::complete::{char, u8, u32};
use nom::combinator::{rest, verify};
use nom::multi::{many_m_n, separated_list1};
use nom::sequence::preceded;

use super::{Fields, PositionTextError, side, side_letter, stones_of};
use crate::board::{BySide, Point, Side};
use crate::notation::{MoveText, Notation};
use crate::rules::{Position, Setup};

const BAN: &str = "ban=";
const ROW_LENGTHS: [usize; 7] = [3, 3, 3, 6, 3, 3, 3];

pub(super) fn parse(mut fields: Fields<SplitWhitespace>) -> Result<Setup, PositionTextError> {
    let rows = verify(separated_list1(char('/'), is_a("wbWB.")), |rows: &[&str]| {
        rows.iter().map(|row| row.len()).eq(ROW_LENGTHS)
    });
    let rows = fields.next("seven rows of w, b and . like .../.../.../....../.../.../...", rows)?;
    let turn = (side(), many_m_n(0, 3, char('*')).map(|stars| stars.len() as u8));
    let (side, captures_owed) = fields.next("the side to move, w or b", turn)?;
    let white_hand = fields.next("White's stones in hand", u8)?;
    let black_hand = fields.next("Black's stones in hand", u8)?;
    let has_count = fields.peek().is_some_and(|field| !field.contains('='));
    let quiet_plies =
        if has_count { fields.next("the plies since the last mill", u32)? } else { 0 };
    let stones = stones_of(&rows, Point::READING_ORDER.into_iter(), BySide(['w', 'b']));
    let mut bans = BySide([None; 2]);
    while fields.peek().is_some_and(|field| field.contains('=')) {
        let ban = preceded(tag_no_case(BAN), rest).map_opt(|text: &str| {
            let slide = text.parse::<MoveText>().ok()?.resolve(&Position::START);
            let from = slide.from().filter(|_| slide.capture().is_none())?;
            let owner = Side::BOTH.into_iter().find(|&side| stones[side].contains(from))?;
            bans[owner].is_none().then_some((owner, slide))
        });
        let (owner, slide) = fields.next("a stone's banned return, like ban=d7-d6", ban)?;
        bans[owner] = Some(slide);
    }
    fields.end()?;
    Ok(Setup {
        stones,
        hands: BySide([white_hand, black_hand]),
        side,
        captures_owed,
        quiet_plies,
        bans,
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
            "*".repeat(self.captures_owed().into()),
            self.in_hand(Side::White),
            self.in_hand(Side::Black),
            self.quiet_plies()
        )?;
        let mut bans = Side::BOTH.into_iter().filter_map(|side| self.banned_return(side));
        bans.try_for_each(|ban| write!(f, " {BAN}{}", ban.display(Notation::Wmd)))
    }
}

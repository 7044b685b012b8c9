//! Sanmill's FEN: `********/O*@*O***/******** b p p 2 7 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes`.

use std::str::SplitWhitespace;

use nom::bytes::complete::is_a;
use nom::character::complete::{char, i8, i128, one_of, u8, u32};
use nom::combinator::verify;
use nom::multi::separated_list1;

use super::{Fields, PositionTextError, side, side_letter, stones_of};
use crate::board::{Bitboard, BySide, Point, Side};
use crate::rules::{Move, Position, Rules, Setup};

const NODE_IDS: &str = "ids:nodes";
const MARKS: BySide<char> = BySide(['O', '@']);

/// The move number and the tags after the draw count say nothing about the position.
pub(super) fn parse(
    mut fields: Fields<SplitWhitespace>,
    rules: Rules,
) -> Result<Setup, PositionTextError> {
    let rings = verify(separated_list1(char('/'), is_a("Oo@*")), |rings: &[&str]| {
        rings.iter().map(|ring| ring.len()).eq([8; 3])
    });
    let rings = fields.next("three rings of eight O, @ and *", rings)?;
    let side = fields.next("the side to move, w or b", side())?;
    let phase = fields.next("the phase, p, m or o", one_of("pmornPMORN"))?;
    let action = fields.next("the next action, p, s, r or ?", one_of("psr?PSR"))?;
    fields.next("White's stones on the board", u8)?;
    let white_hand = fields.next("White's stones in hand", u8)?;
    fields.next("Black's stones on the board", u8)?;
    let black_hand = fields.next("Black's stones in hand", u8)?;
    // Older versions write fewer numbers: less about the last mills, and at first only the
    // captures that the mover owes.
    let numbers = fields.0.clone().take_while(|field| !field.contains(':')).count();
    let (owed, mill_fields) = if numbers == 3 {
        (fields.next("the captures that are owed", i8)?, 0)
    } else {
        let white = fields.next("the captures that White owes", i8)?;
        let black = fields.next("the captures that Black owes", i8)?;
        let mill_fields = if numbers < 8 { numbers.saturating_sub(4) } else { 5 };
        (BySide([white, black])[side], mill_fields)
    };
    let mut last_mills = [-1; 5];
    for number in &mut last_mills[..mill_fields] {
        *number = fields.next("a number about the last mills", i128)?;
    }
    // Without this tag, the numbers of points begin at 8.
    let first = if fields.0.clone().any(|field| field == NODE_IDS) { 0 } else { 8 };
    let point = |number: i128| {
        let index = (first..first + Point::COUNT as i128).position(|known| known == number);
        index.filter(|_| mill_fields >= 4).map(Point::from_index)
    };
    let back = |at: usize| Some(Move::slide(point(last_mills[at + 1])?, point(last_mills[at])?));
    // A finished game keeps the action of its last capture.
    let is_over = phase.eq_ignore_ascii_case(&'o');
    let takes = action.eq_ignore_ascii_case(&'r') && !is_over;
    let setup = Setup {
        // Sanmill lists the points in the order of our numbers.
        stones: stones_of(&rings, Bitboard::FULL.into_iter(), MARKS),
        hands: BySide([white_hand, black_hand]),
        side,
        captures_owed: owed.max(takes.into()) as u8,
        quiet_plies: fields.next("the plies without a capture", u32)?,
        ..Setup::new()
    };
    // It names the last mills whether or not they ban anything.
    let with_ban = |setup: Setup, (side, at)| {
        let banned = setup.banned_return(side, back(at));
        if banned.build(rules).is_ok() { banned } else { setup }
    };
    Ok(Side::BOTH.into_iter().zip([0, 2]).fold(setup, with_ban))
}

impl Position {
    /// The position as Sanmill reads it.
    pub(crate) fn to_sanmill_fen(self, rules: Rules) -> String {
        let cell = |point| self.stone_at(point).map_or('*', |side| MARKS[side]);
        let cells: String = Bitboard::FULL.into_iter().map(cell).collect();
        let rings = [&cells[..8], &cells[8..16], &cells[16..]].join("/");
        let places = if rules.slides_early() { self.may_place() } else { !self.hands_are_empty() };
        let (phase, step) = if places { ('p', 'p') } else { ('m', 's') };
        let action = if self.owes_capture() { 'r' } else { step };
        let [white, black] =
            Side::BOTH.map(|side| format!("{} {}", self.stones(side).len(), self.in_hand(side)));
        let [white_owes, black_owes] =
            Side::BOTH.map(|side| self.captures_owed() * u8::from(side == self.side_to_move()));
        let [white_mill, black_mill] = Side::BOTH.map(|side| {
            let ban = self.banned_return(side).map(Move::point_indices);
            ban.map_or("-1 -1".to_owned(), |[from, to, _]| format!("{to} {from}"))
        });
        format!(
            "{rings} {} {phase} {action} {white} {black} {white_owes} {black_owes} \
             {white_mill} {black_mill} 0 {} {} {NODE_IDS}",
            side_letter(self.side_to_move()),
            self.quiet_plies(),
            self.earliest_move_number(rules)
        )
    }
}

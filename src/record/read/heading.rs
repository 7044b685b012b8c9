//! The grammar of what stands above the moves: tag pairs and positions.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag, tag_no_case, take_till1, take_while1};
use nom::character::complete::{anychar, char, none_of, one_of, satisfy, space0, space1};
use nom::combinator::{eof, not, opt, peek, recognize, verify};
use nom::multi::{fold_many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use super::token::Kind;
use super::words::{Parsed, Piece, move_number};
use crate::record::tags;

pub const START: &str = "startpos";
/// Word processors turn straight quotes into the others.
const QUOTES: &str = "\"“”„'‘’";
/// Three rings of eight points with two slashes, the shorter of the two board texts.
const SHORTEST_BOARD: usize = 26;

/// `[Name "value"]`.
pub fn tag_pair(input: &str) -> Parsed<'_, Kind> {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_-".contains(c));
    let (rest, name) = delimited((char('['), space0), name, space0).parse(input)?;
    // Taken for a remark, these would silently change the game.
    let vital = [tags::FEN, tags::RULES, tags::DRAW_PLIES];
    let is_vital = |_: &str| vital.iter().any(|vital| vital.eq_ignore_ascii_case(name));
    let unquoted = terminated(verify(is_not("]"), is_vital), char(']'));
    let loose = alt((unescaped_value, unquoted)).map(str::to_owned);
    let (rest, value) = alt((escaped_value, loose)).parse(rest)?;
    Ok((rest, Kind::Tag(name.to_owned(), value)))
}

fn escaped_value(input: &str) -> Parsed<'_, String> {
    let character = alt((preceded(char('\\'), one_of("\\\"")), none_of("\"")));
    let text = fold_many0(character, String::new, |mut text, c| {
        text.push(c);
        text
    });
    delimited(char('"'), text, (char('"'), space0, char(']'))).parse(input)
}

/// Many programs write quotes and backslashes into a value as they are.
fn unescaped_value(input: &str) -> Parsed<'_, &str> {
    let close = || (one_of(QUOTES), space0, alt((tag("]"), eof)));
    let text = recognize(many0_count((not(close()), anychar)));
    delimited(one_of(QUOTES), text, close()).parse(input)
}

/// The start of a `position` command, or a position on its own, up to its first move.
pub fn set_up(input: &str) -> Parsed<'_, Piece<'_>> {
    let command = || (tag_no_case("position"), space1);
    let form = || (alt((tag_no_case("fen"), tag_no_case("pos"))), opt(char(':')), space1);
    let start = terminated(tag_no_case(START), peek(alt((space1, eof))));
    let position = alt((
        preceded((opt(command()), opt(form())), alt((start, preceded(peek(board), fields)))),
        preceded((command(), form()), fields),
    ));
    preceded(space0, position).map(|text| (text, Kind::SetUp(text.to_owned()))).parse(input)
}

/// Enough of a board to know that it is one, even with a slip in it.
fn board(input: &str) -> Parsed<'_, &str> {
    let is_board = |text: &str| text.len() >= SHORTEST_BOARD - 2 && text.matches('/').count() >= 2;
    let gbgp = recognize((one_of("wbWB"), char(':'), one_of("wbWB"), opt(is_not(": ")), char(':')));
    alt((verify(is_a("wbWB.Oo@*Xx/"), is_board), gbgp)).parse(input)
}

fn fields(input: &str) -> Parsed<'_, &str> {
    let field = || take_till1(char::is_whitespace);
    let digit = || satisfy(|c| c.is_ascii_digit());
    let moves_begin = alt((
        tag_no_case("moves"),
        recognize(move_number),
        recognize((satisfy(|c| c.is_ascii_alphabetic()), digit())),
        recognize((digit(), char(':'))),
        is_a("{[(;#"),
    ));
    recognize((field(), many0_count((space1, not(moves_begin), field())))).parse(input)
}

//! The grammar of the words in a move list.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_till1, take_while, take_while_m_n};
use nom::character::complete::{char, one_of, satisfy, space0, space1, u8, u32};
use nom::combinator::{consumed, eof, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::token::{Kind, Spot};
use crate::board::Side;
use crate::record::{GameResult, Glyph};

pub type Parsed<'a, T> = IResult<&'a str, T>;

/// A kind of token and the text that it stands for.
pub type Piece<'a> = (&'a str, Kind);

const DASHES: &str = "-‐‑‒–—−";
const FILLERS: [&str; 13] = [
    "place", "places", "placed", "move", "moves", "from", "and", "white", "black", "weiß", "weiss",
    "schwarz", "zug",
];
const CAPTURE_WORDS: [&str; 8] =
    ["take", "takes", "capture", "captures", "remove", "removes", "nimmt", "schlägt"];

/// Whether `c` may stand between moves and means nothing.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",/|\"`".contains(c)
}

pub fn separators(input: &str) -> Parsed<'_, &str> {
    take_while(is_separator).parse(input)
}

fn ends_word(c: char) -> bool {
    is_separator(c) || ";(){}[]".contains(c)
}

fn word_end(input: &str) -> Parsed<'_, &str> {
    peek(alt((eof, recognize(satisfy(ends_word))))).parse(input)
}

/// The tokens of the next word or phrase. Any text that is not empty has some.
pub fn word(input: &str) -> Parsed<'_, Vec<Piece<'_>>> {
    let single = |grammar: fn(&str) -> Parsed<'_, Kind>| consumed(grammar).map(|piece| vec![piece]);
    let unknown = alt((take_till1(ends_word), recognize(satisfy(|_| true))));
    alt((
        single(|input| value(Kind::Word, date).parse(input)),
        single(ending),
        single(|input| terminated(move_number, not(digit)).parse(input)),
        moves,
        // `1.11` is a numbered move only because it is no run of points.
        single(|input| terminated(move_number, peek(moves)).parse(input)),
        single(phrase),
        unknown.map(|text| vec![(text, Kind::Word)]),
    ))
    .parse(input)
}

/// `2024-03-01` or `1.3.2024`.
pub fn date(input: &str) -> Parsed<'_, &str> {
    let digits = |least| take_while_m_n(least, 2, |c: char| c.is_ascii_digit());
    let year = || (alt((tag("19"), tag("20"))), digits(2));
    let mark = || one_of("-./");
    alt((
        recognize((year(), mark(), digits(1), mark(), digits(1))),
        recognize((digits(1), mark(), digits(1), mark(), year())),
    ))
    .parse(input)
}

fn ending(input: &str) -> Parsed<'_, Kind> {
    let ending = alt((
        result.map(Kind::Result),
        value(Kind::Resign, tag_no_case("$quit")),
        value(Kind::Draw, tag_no_case("$remis")),
    ));
    terminated(ending, (opt(one_of(".!")), word_end)).parse(input)
}

pub fn result(input: &str) -> Parsed<'_, GameResult> {
    let versus = || (space0, alt((one_of(DASHES), char(':'))), space0);
    let half = || alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5")));
    let capture_follows = (space1, not((move_number, not(digit))), moves);
    alt((
        value(GameResult::Won(Side::White), (char('1'), versus(), char('0'))),
        value(GameResult::Won(Side::Black), (char('0'), versus(), char('1'))),
        value(GameResult::Drawn, (half(), versus(), half())),
        value(GameResult::Unfinished, (char('*'), not(capture_follows))),
    ))
    .parse(input)
}

/// `7.` or `7:`, or for Black `7...` or `7. …`.
pub fn move_number(input: &str) -> Parsed<'_, Kind> {
    let ellipsis = alt((recognize((tag(".."), opt(is_a(".")))), tag("…")));
    let black = value(true, (opt((char('.'), space1)), space0, ellipsis));
    let white = value(false, alt((preceded(space0, char('.')), terminated(char(':'), space1))));
    (u32, alt((black, white))).map(|(number, black)| Kind::Number { number, black }).parse(input)
}

/// A number with no full stop, as in a table's first column.
pub fn bare_number(input: &str) -> Parsed<'_, u32> {
    let opens_move = |pieces: &Vec<Piece>| {
        matches!(pieces[0].1, Kind::Filler | Kind::Word | Kind::Point(Spot::Named(_)))
    };
    let then = preceded(separators, alt((eof, recognize(verify(word, opens_move)))));
    terminated(u32, (word_end, peek(then))).parse(input)
}

/// Points, signs and glyphs with no space between them.
fn moves(input: &str) -> Parsed<'_, Vec<Piece<'_>>> {
    let arrow = alt((tag("->"), tag("=>"), recognize(one_of("→⟶➔➜⇒>")), recognize(one_of(DASHES))));
    let part = alt((
        spot.map(Kind::Point),
        value(Kind::To, arrow),
        value(Kind::Takes, one_of("xX*×✕✖")),
        glyph.map(Kind::Glyph),
    ));
    let whole_points = |pieces: &Vec<Piece>| {
        !pieces
            .windows(2)
            .any(|two| two[0].1.is_point() && two[1].1.is_point() && two[1].0.len() == 1)
    };
    terminated(verify(many1(consumed(part)), whole_points), (opt(is_a(".+#")), word_end))
        .parse(input)
}

fn spot(input: &str) -> Parsed<'_, Spot> {
    let file = satisfy(|c| matches!(c.to_ascii_lowercase(), 'a'..='i'));
    let named = alt((recognize((file, digit)), recognize((digit, char(':'), digit))));
    alt((
        named.map(|name: &str| Spot::Named(name.parse().ok())),
        (digit, char('.'), digit).map(|(row, _, column)| Spot::Dotted(row, column)),
        (digit, digit).map(|(tens, ones)| Spot::Digits(tens * 10 + ones)),
        digit.map(Spot::Digits),
    ))
    .parse(input)
}

fn digit(input: &str) -> Parsed<'_, u8> {
    satisfy(|c| c.is_ascii_digit()).map(|c| c as u8 - b'0').parse(input)
}

fn glyph(input: &str) -> Parsed<'_, Glyph> {
    let signed = |text| Glyph::SIGNS.into_iter().find(|&(_, sign)| sign == text);
    let sign = map_opt(take_while_m_n(1, 2, |c| c == '!' || c == '?'), signed);
    alt((sign.map(|(glyph, _)| glyph), preceded(char('$'), u8).map(Glyph))).parse(input)
}

/// Moves in words, as GoldToken lists them: `Place to d6, take f4`.
fn phrase(input: &str) -> Parsed<'_, Kind> {
    let among = |known: &'static [&str]| {
        verify(take_while(char::is_alphabetic), |word: &str| known.contains(&&*word.to_lowercase()))
    };
    let filler = (among(&FILLERS), opt((space1, among(&["to", "at", "on"]))), opt(char(':')));
    let phrase = alt((
        value(Kind::Filler, filler),
        value(Kind::Filler, is_a(".…")),
        value(Kind::To, among(&["to", "nach"])),
        value(Kind::Takes, among(&CAPTURE_WORDS)),
    ));
    terminated(phrase, word_end).parse(input)
}

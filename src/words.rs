//! Parsers for the words of a line, between any white space and in any letter case.

use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, eof, opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

pub type Syntax<'a> = nom::error::Error<&'a str>;

/// Joined files carry a byte order mark in mid-stream, so it counts as space everywhere.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The next word.
pub fn word(input: &str) -> IResult<&str, &str> {
    preceded(take_while(is_space), take_till1(is_space)).parse(input)
}

/// The end of the line.
pub fn end(input: &str) -> IResult<&str, &str> {
    preceded(take_while(is_space), eof).parse(input)
}

/// The word `name`.
pub fn keyword<'a>(name: &str) -> impl Parser<&'a str, Output = &'a str, Error = Syntax<'a>> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// The text up to the first word that `ends` it, or all of it.
pub fn words_before<'a>(
    ends: impl Fn(&str) -> bool,
) -> impl Parser<&'a str, Output = &'a str, Error = Syntax<'a>> {
    recognize(many0_count(verify(word, move |found: &str| !ends(found))))
        .map(|text: &str| text.trim_start_matches(is_space))
}

/// A word that is a whole number. Those too large for the type become its limit.
pub fn integer(input: &str) -> IResult<&str, i64> {
    let signed = (opt(one_of("+-")), digit1).map(|(sign, digits): (_, &str)| {
        let size = digits.parse().unwrap_or(i64::MAX);
        if sign == Some('-') { -size } else { size }
    });
    word.and_then(all_consuming(signed)).parse(input)
}

/// Whether `line` begins with a word of letters, as a command does and no move.
pub fn starts_like_a_command(line: &str) -> bool {
    word(line).is_ok_and(|(_, first)| first.chars().take_while(|c| c.is_alphabetic()).count() > 1)
}

/// `text` fit to stand in a line of output.
pub fn quoted(text: &str) -> String {
    const LONGEST_QUOTE: usize = 100;
    let printable = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let mut rest = text.trim().chars();
    let start: String = rest.by_ref().take(LONGEST_QUOTE).map(printable).collect();
    if rest.next().is_some() { start + "..." } else { start }
}

//! One line to its pieces, before it is known whether the line holds moves or prose.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_till};
use nom::character::complete::{anychar, char, one_of, space0, u32};
use nom::combinator::{consumed, opt, peek, value, verify};
use nom::sequence::{preceded, terminated};
use nom::{Offset, Parser};

use super::heading::{set_up, tag_pair};
use super::token::Kind;
use super::words::{Parsed, Piece, bare_number, is_separator, move_number, word};

/// What earlier lines of a game mean for the next.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// How many variations are open.
    pub depth: usize,
    /// The last move number outside them.
    pub number: Option<u32>,
    /// Whether that number had no full stop.
    pub bare_numbers: bool,
    pub has_points: bool,
}

pub struct Scan<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub context: Context,
    /// The bracket that the last piece, a comment, still waits for.
    pub unclosed: Option<char>,
    /// Whether `;` and `//` have been found to stand between moves on this line.
    marks_separate: bool,
}

impl<'a> Scan<'a> {
    pub fn of(line: &'a str, context: Context) -> Self {
        Self::with(line, context, false)
    }

    fn with(line: &'a str, context: Context, marks_separate: bool) -> Self {
        let mut scan = Self { pieces: Vec::new(), context, unclosed: None, marks_separate };
        let mut rest = bullet(line).map_or(line, |(rest, _)| rest);
        if let Ok((after, position)) = set_up(rest) {
            scan.push(position);
            rest = after;
        }
        loop {
            rest = scan.skip_separators(line, rest);
            let Ok((after, pieces)) = scan.next_pieces(rest) else { return scan };
            pieces.into_iter().for_each(|piece| scan.push(piece));
            rest = after;
        }
    }

    fn skip_separators(&mut self, line: &'a str, mut rest: &'a str) -> &'a str {
        loop {
            if let Ok((after, mark)) = comment_mark(rest) {
                let attached = !line[..line.offset(rest)].ends_with(char::is_whitespace);
                if mark == "#" || !(self.marks_separate || self.moves_go_on(after, attached)) {
                    return rest;
                }
                self.marks_separate = true;
                rest = after;
            } else if let Some(after) = rest.strip_prefix(is_separator) {
                rest = after;
            } else {
                return rest;
            }
        }
    }

    /// PGN's `;` opens a comment, but people also type it between moves.
    fn moves_go_on(&self, rest: &str, attached: bool) -> bool {
        if !self.pieces.iter().any(|(_, kind)| kind.is_point()) {
            return false;
        }
        let pieces = Scan::with(rest, self.context, true).pieces;
        let points = pieces.iter().filter(|(_, kind)| kind.is_point()).count();
        let words = pieces.iter().filter(|(_, kind)| *kind == Kind::Word).count();
        let numbered = pieces.first().is_some_and(|(_, kind)| kind.is_number());
        let least_points = if attached || numbered { 1 } else { 2 };
        points >= least_points && (words == 0 || words < points && (attached || numbered))
    }

    fn next_pieces(&mut self, input: &'a str) -> Parsed<'a, Vec<Piece<'a>>> {
        if let Ok((rest, piece)) = consumed(tag_pair).parse(input) {
            return Ok((rest, vec![piece]));
        }
        if let Ok((rest, (text, (comment, unclosed)))) = consumed(bracketed).parse(input) {
            self.unclosed = unclosed;
            return Ok((rest, vec![(text, Kind::Comment(comment.trim().to_owned()))]));
        }
        if let Ok((comment, _)) = comment_mark(input) {
            let comment = comment.trim_start_matches(['#', ';']).trim().to_owned();
            return Ok((&input[input.len()..], vec![(input, Kind::Comment(comment))]));
        }
        let bracket = alt((value(Kind::Open, char('(')), value(Kind::Close, char(')'))));
        let single = consumed(alt((bracket, |input| self.unstopped_number(input))));
        alt((single.map(|piece| vec![piece]), word)).parse(input)
    }

    /// `7)` and a bare `7` are move numbers only where one is due.
    fn unstopped_number(&mut self, input: &'a str) -> Parsed<'a, Kind> {
        let Context { depth, number: last, bare_numbers, .. } = self.context;
        let bracketed = verify(terminated(u32, char(')')), |_| depth == 0);
        let is_due = |&number: &u32| match last {
            Some(last) if bare_numbers => {
                number == 1 || (last..=last.saturating_add(1)).contains(&number)
            }
            Some(_) => number == 1 && input.trim_end() != "1",
            None => number == 1,
        };
        let (rest, number) = alt((bracketed, verify(bare_number, is_due))).parse(input)?;
        Ok((rest, Kind::Number { number, black: false }))
    }

    fn push(&mut self, (text, kind): Piece<'a>) {
        let context = &mut self.context;
        match kind {
            Kind::Open => context.depth += 1,
            Kind::Close => context.depth = context.depth.saturating_sub(1),
            Kind::Tag(..) | Kind::SetUp(_) => *context = Context::default(),
            _ if context.depth > 0 => {}
            Kind::Result(_) | Kind::Resign | Kind::Draw => *context = Context::default(),
            Kind::Number { number, .. } => {
                context.number = Some(number);
                context.bare_numbers = text.bytes().all(|byte| byte.is_ascii_digit());
            }
            Kind::Point(_) => context.has_points = true,
            _ => {}
        }
        self.pieces.push((text, kind));
    }
}

/// What mail and Markdown put before a line.
fn bullet(input: &str) -> Parsed<'_, &str> {
    let item = terminated(is_a("-*•"), (char(' '), space0, peek((move_number, char(' ')))));
    preceded(space0, alt((is_a("> "), item))).parse(input)
}

fn comment_mark(input: &str) -> Parsed<'_, &str> {
    alt((tag(";"), tag("//"), tag("#"))).parse(input)
}

/// A comment in braces or square brackets, and its closing bracket if the line lacks that.
fn bracketed(input: &str) -> Parsed<'_, (&str, Option<char>)> {
    let (rest, opening) = one_of("{[").parse(input)?;
    let closing = if opening == '{' { '}' } else { ']' };
    let (rest, (text, closed)) = (take_till(|c| c == closing), opt(anychar)).parse(rest)?;
    Ok((rest, (text, closed.is_none().then_some(closing))))
}

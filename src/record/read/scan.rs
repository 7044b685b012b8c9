//! Text to tokens, before it is known whether it holds moves or prose.

use std::ops::Range;
use std::sync::Arc;

use nom::Offset;

use super::token::{Gap, Kind, Spot, Token};
use super::words::{Piece, bare_number, is_separator, rules_word, set_up, tag_pair, word};
use crate::record::problem::Problem;
use crate::record::tree::DEEPEST_VARIATION;
use crate::record::write::FIRST_TAG;

/// What the game so far means for the text that follows.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub has_points: bool,
    pub has_numbers: bool,
    /// Whether the move numbers have no full stop.
    pub bare_numbers: bool,
}

impl Context {
    pub fn note(&mut self, token: &Token) {
        match token.kind {
            Kind::Number { .. } => {
                self.has_numbers = true;
                self.bare_numbers = token.text().bytes().all(|byte| byte.is_ascii_digit());
            }
            Kind::Point(_) => self.has_points = true,
            _ if token.is_heading() || token.is_ending() => *self = Self::default(),
            _ => {}
        }
    }
}

/// The tokens of a stretch of text. A bracket that it does not close is a damaged token.
pub struct Scan {
    pub source: Arc<str>,
    pub span: Range<usize>,
    pub line: u64,
    /// The gap before the next token.
    pub gap: Gap,
    pub context: Context,
    /// Whether a `;` has been found to stand between moves, where PGN has it open a comment.
    pub marks_separate: bool,
}

impl Scan {
    pub fn new(source: Arc<str>, line: u64) -> Self {
        let (gap, context) = (Gap::Lines(0), Context::default());
        Self { span: 0..source.len(), source, line, gap, context, marks_separate: false }
    }

    /// The tokens within a pair of brackets, or of a remark.
    pub fn inside(token: &Token) -> Vec<Token> {
        Self {
            span: token.inside(),
            gap: Gap::Space,
            ..Self::new(token.source.clone(), token.line)
        }
        .all()
    }

    pub fn all(mut self) -> Vec<Token> {
        std::iter::from_fn(|| Some(self.until_damage()).filter(|tokens| !tokens.is_empty()))
            .flatten()
            .collect()
    }

    /// The tokens up to the end, or up to the first damaged one and with it.
    pub fn until_damage(&mut self) -> Vec<Token> {
        let source = self.source.clone();
        let (mut tokens, mut rest) = (Vec::new(), &source[self.span.clone()]);
        let (mut passed, mut has_points) = (self.span.start, false);
        while !rest.is_empty() && !tokens.last().is_some_and(Token::is_damaged) {
            let is_attached = passed == source.offset(rest);
            let opens_line = tokens.is_empty() && self.gap > Gap::Space;
            let (after, pieces) = self.pieces(rest, has_points.then_some(is_attached), opens_line);
            rest = after;
            for (text, kind) in pieces {
                let span = source.offset(text)..source.offset(text) + text.len();
                let between = &source[passed..span.start];
                self.line += between.matches('\n').count() as u64;
                let space = if between.is_empty() { Gap::Nothing } else { Gap::Space };
                let gap = std::mem::replace(&mut self.gap, Gap::Nothing).max(space);
                passed = span.end;
                let token = Token { kind, source: source.clone(), span, line: self.line, gap };
                self.line += text.matches('\n').count() as u64;
                self.context.note(&token);
                has_points |= token.is_point() || token.is_number();
                tokens.push(token);
            }
        }
        self.span.start = self.span.end - rest.len();
        tokens
    }

    /// `attached` says whether `input` touches the token before it, if moves have come before.
    fn pieces<'a>(
        &mut self,
        input: &'a str,
        attached: Option<bool>,
        opens_line: bool,
    ) -> (&'a str, Vec<Piece<'a>>) {
        let one = |length, kind| (&input[length..], vec![(&input[..length], kind)]);
        if let Some(rest) = input.strip_prefix(';').or(input.strip_prefix("//")) {
            self.marks_separate = attached.is_some_and(|attached| self.separates(rest, attached));
            if self.marks_separate {
                return (rest, Vec::new());
            }
        }
        if input.starts_with([';', '#']) || input.starts_with("//") {
            return one(input.find('\n').unwrap_or(input.len()), Kind::Comment);
        }
        if let Some(rest) = input.strip_prefix(is_separator) {
            return (rest, Vec::new());
        }
        if let Ok((rest, pair)) = tag_pair(input).or_else(|_| rules_word(input)) {
            return one(input.offset(rest), Kind::Tag(Box::new(pair)));
        }
        if let Some(list) = input.strip_prefix('[').filter(|&list| opens_line && self.is_list(list))
        {
            return (list, Vec::new());
        }
        if let Some(mut bracket) = Bracket::opening(input) {
            let kind = if input.starts_with('(') { Kind::Brackets } else { Kind::Comment };
            return match bracket.feed(&input[1..]).unwrap_or(Err(bracket.unclosed())) {
                Ok(length) => one(1 + length, kind),
                Err(problem) => one(1, Kind::Damaged(Box::new(problem))),
            };
        }
        if let Ok((rest, position)) = set_up(input) {
            return (rest, vec![(position, Kind::SetUp)]);
        }
        match bare_number(input) {
            Ok((rest, (text, number))) if self.is_move_number(number, rest, opens_line) => {
                one(text.len(), Kind::Number { number, black: false })
            }
            _ => word(input),
        }
    }

    fn is_move_number(&self, number: u32, rest: &str, opens_line: bool) -> bool {
        let opens_move = |(_, kind): &Piece| {
            matches!(kind, Kind::Filler | Kind::Colour(_) | Kind::Point(Spot::Named(_)))
        };
        let (columns, rest) = (self.context.bare_numbers, rest.trim_start_matches(is_separator));
        columns && opens_line
            || (columns || number == 1) && word(rest).1.first().is_some_and(opens_move)
    }

    /// Whether the `;` before `rest` leads on to more moves.
    fn separates(&self, rest: &str, attached: bool) -> bool {
        let end_of = |text: &str| text.find([';', '/', '\n', '(', '{', '[']).unwrap_or(text.len());
        let (cell, after) = rest.split_at(end_of(rest));
        let is_numbered = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let least = if attached || is_numbered || self.marks_separate { 1 } else { 2 };
        let (points, words) = count_points_and_words(cell);
        // A mistyped move must not turn the moves behind it into a comment.
        let next =
            after.strip_prefix(';').map(|next| count_points_and_words(&next[..end_of(next)]));
        let is_in_list = matches!(next, Some((1.., 0))) || self.marks_separate && is_numbered;
        points >= least && (words == 0 || words < points && least == 1) || words == 1 && is_in_list
    }

    /// Whether square brackets hold the moves themselves, as in JSON.
    fn is_list(&self, rest: &str) -> bool {
        let inside = rest.split([']', '[']).next().unwrap_or_default();
        let (points, words) = count_points_and_words(inside);
        let opens_game = !self.context.has_points || inside.contains([',', '"']);
        opens_game && words == 0 && (points > 1 || rest.trim().is_empty())
    }
}

fn count_points_and_words(mut text: &str) -> (usize, usize) {
    let (mut points, mut words) = (0, 0);
    while let (rest, pieces) = word(text.trim_start_matches(is_separator))
        && !pieces.is_empty()
    {
        points += pieces.iter().filter(|(_, kind)| matches!(kind, Kind::Point(_))).count();
        words += pieces.iter().filter(|(_, kind)| *kind == Kind::Word).count();
        text = rest;
    }
    (points, words)
}

/// The search for the end of a bracket. It gives up at the first sign that the bracket was left
/// open, so that it neither swallows later games nor is repeated over the same text without bound.
pub struct Bracket {
    opening: char,
    closing: char,
    depth: usize,
    in_comment: bool,
    has_moves: bool,
}

impl Bracket {
    pub fn opening(text: &str) -> Option<Self> {
        let pairs = [('(', ')'), ('{', '}'), ('[', ']')];
        let (opening, closing) = pairs.into_iter().find(|&(c, _)| text.starts_with(c))?;
        Some(Self { opening, closing, depth: 1, in_comment: false, has_moves: false })
    }

    pub fn unclosed(&self) -> Problem {
        Problem::Unclosed(self.closing)
    }

    /// Whether `line` begins a game, and so is not within the bracket.
    pub fn is_left_open_by(&self, line: &str) -> bool {
        let first_move = ["1. ", "1) "].iter().any(|one| line.trim_start().starts_with(one));
        let opens_game = self.has_moves && first_move || tag_pair(line.trim_start()).is_ok();
        line.starts_with(FIRST_TAG) || self.opening == '(' && !self.in_comment && opens_game
    }

    /// The length of `text` up to the closing bracket and with it; `None` if that may yet come.
    pub fn feed(&mut self, text: &str) -> Option<Result<usize, Problem>> {
        for (at, c) in text.char_indices() {
            match c {
                '{' if self.in_comment => return Some(Err(Problem::Unclosed('}'))),
                '{' | '}' if self.opening == '(' => self.in_comment = c == '{',
                _ if self.in_comment => {}
                '(' if self.opening == '(' => self.depth += 1,
                _ if c == self.opening => return Some(Err(self.unclosed())),
                _ if c == self.closing => self.depth -= 1,
                _ => self.has_moves |= c.is_ascii_digit(),
            }
            match self.depth {
                0 => return Some(Ok(at + 1)),
                1..=DEEPEST_VARIATION => {}
                _ => return Some(Err(Problem::TooDeep)),
            }
        }
        None
    }
}

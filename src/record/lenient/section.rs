//! Cutting the tokens where a new game plainly begins: at tags, a position, move number 1, or
//! after a result. Lists with none of these stay together, and `cuts` looks at them.

use std::collections::VecDeque;
use std::io::Read;

use super::lexer::Lexer;
use crate::record::problem::{LONGEST_GAME, MOST_TOKENS};
use crate::record::read::token::{Gap, Kind, Token};

pub struct Sections<R> {
    lexer: Lexer<R>,
    /// Tokens that have been read but are in no section yet.
    waiting: VecDeque<Token>,
    progress: Progress,
}

impl<R: Read> Sections<R> {
    pub fn new(source: R) -> Self {
        Self { lexer: Lexer::new(source), waiting: VecDeque::new(), progress: Progress::default() }
    }

    /// The next section or as much of it as a game may have, and whether that reaches its end.
    pub fn next(&mut self) -> Option<(Vec<Token>, bool)> {
        let (mut tokens, mut bytes) = (Vec::new(), 0);
        while tokens.len() <= MOST_TOKENS && bytes <= LONGEST_GAME {
            match self.waiting.pop_front() {
                Some(token) if self.progress.is_ended_by(&token) => {
                    let title = tokens.split_off(title_start(&tokens, &token));
                    self.give_back([title, vec![token]].concat());
                    return Some((tokens, true));
                }
                Some(token) => {
                    self.progress.note(&token);
                    bytes += token.span.len();
                    tokens.push(token);
                }
                None => match self.lexer.next_tokens() {
                    Some(more) => self.waiting = more.into(),
                    None => return (!tokens.is_empty()).then_some((tokens, true)),
                },
            }
        }
        Some((tokens, false))
    }

    /// Lets a new section begin with `tokens`.
    pub fn give_back(&mut self, tokens: Vec<Token>) {
        self.progress = Progress::default();
        tokens.into_iter().rev().for_each(|token| self.waiting.push_front(token));
    }
}

/// Where the text begins that belongs to the game of `next`, not to the one in `tokens`.
pub fn title_start(tokens: &[Token], next: &Token) -> usize {
    let lines = tokens.iter().rev().take_while(|token| token.is_text() && token.opens_line());
    let text = tokens.len() - lines.count();
    match tokens[text..].iter().position(|token| token.gap > Gap::Lines(0)) {
        Some(offset) => text + offset,
        None if next.gap <= Gap::Lines(0) => text,
        None => tokens.len(),
    }
}

/// What a section has held so far.
#[derive(Default)]
struct Progress {
    first_tag: Option<String>,
    has_set_up: bool,
    /// Whether it has tags, a set-up or move numbers.
    is_marked: bool,
    points: usize,
    /// Whether it has moves that cannot be the stones or the diagram of a set-up.
    has_body: bool,
    after_colour: bool,
    is_damaged: bool,
    ended: bool,
}

impl Progress {
    fn is_ended_by(&self, token: &Token) -> bool {
        match &token.kind {
            Kind::Tag(pair) => {
                let repeats = |first: &String| first.eq_ignore_ascii_case(&pair.0);
                self.has_body || self.points > 0 || self.first_tag.as_ref().is_some_and(repeats)
            }
            Kind::SetUp => self.has_body || self.has_set_up,
            // Some lists give Black's first move the number 1 too.
            Kind::Number { number: 1, black: false } => {
                let may_be_blacks = self.points == 1 && !(self.is_damaged && token.opens_line());
                self.has_body && (!may_be_blacks || self.ended || token.gap > Gap::Lines(0))
            }
            Kind::Number { .. } | Kind::Point(_) | Kind::Word | Kind::Damaged(_) => self.ended,
            Kind::Colour(_) | Kind::Filler | Kind::Resign | Kind::Draw => self.ended,
            _ => false,
        }
    }

    fn note(&mut self, token: &Token) {
        match &token.kind {
            Kind::Tag(pair) if self.first_tag.is_none() => self.first_tag = Some(pair.0.clone()),
            Kind::SetUp => self.has_set_up = true,
            Kind::Colour(_) => self.after_colour = true,
            Kind::Damaged(_) => self.is_damaged = true,
            Kind::Point(_) => self.points += 1,
            _ => self.ended |= token.is_ending(),
        }
        self.is_marked |= token.is_heading() || token.is_number();
        self.has_body |= self.ended
            || token.is_damaged()
            || token.is_point() && self.is_marked
            || token.is_our_point() && !self.after_colour;
    }
}

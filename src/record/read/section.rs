//! Cutting the tokens where a new game plainly begins: at tags, a position, move number 1, or
//! after a result. Lists with none of these stay together, and `cuts` looks at them.

use std::collections::VecDeque;
use std::io::Read;

use super::lexer::Lexer;
use super::prose::is_title;
use super::token::{Gap, Kind, Token};
use crate::record::problem::LONGEST_GAME;

pub struct Sections<R> {
    lexer: Lexer<R>,
    /// Tokens that have been read but are not in the section.
    waiting: VecDeque<Token>,
    /// The current section, as far as it has been read.
    pub tokens: Vec<Token>,
    progress: Progress,
    /// The gap that has been found to separate the games of a bare list.
    pub separator: Option<Gap>,
}

impl<R: Read> Sections<R> {
    pub fn new(source: R) -> Self {
        let (lexer, progress) = (Lexer::new(source), Progress::default());
        Self { lexer, waiting: VecDeque::new(), tokens: Vec::new(), progress, separator: None }
    }

    /// Reads on until the section has `size` tokens, and returns whether it has ended before.
    pub fn fill(&mut self, size: usize) -> bool {
        let mut bytes: usize = self.tokens.iter().map(|token| token.span.len()).sum();
        while self.tokens.len() < size && bytes <= LONGEST_GAME {
            let Some(token) = self.waiting.pop_front() else {
                let Some(tokens) = self.lexer.next_tokens() else { return true };
                self.waiting = tokens.into();
                continue;
            };
            let is_plain_end = self.progress.is_ended_by(&token);
            self.separator = self.separator.filter(|_| !is_plain_end);
            let is_separated = self.progress.points > 0
                && !self.progress.is_marked
                && self.separator.is_some_and(|gap| opening_gap(self.tokens.last(), &token) >= gap);
            if is_plain_end || is_separated {
                let title = title_start(&self.tokens, &token);
                self.waiting.push_front(token);
                self.give_back(title);
                return true;
            }
            self.progress.note(&token);
            bytes += token.span.len();
            self.tokens.push(token);
        }
        false
    }

    /// Leaves the tokens from `start` on to the next section.
    pub fn give_back(&mut self, start: usize) {
        self.tokens.drain(start..).rev().for_each(|token| self.waiting.push_front(token));
    }

    pub fn begin_next(&mut self) {
        (self.tokens, self.progress) = Default::default();
    }
}

/// How strongly `token` is set apart, if it could open a bare list.
pub fn opening_gap(previous: Option<&Token>, token: &Token) -> Gap {
    match previous {
        _ if !token.is_point() => Gap::Nothing,
        Some(title) if is_title(title) => Gap::Title,
        _ => token.gap,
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
                self.has_body && (self.points != 1 || self.ended || token.gap > Gap::Lines(0))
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
            Kind::Point(_) => self.points += 1,
            _ => self.ended |= token.is_ending(),
        }
        self.is_marked |= matches!(token.kind, Kind::Tag(_) | Kind::SetUp | Kind::Number { .. });
        self.has_body |= self.ended
            || matches!(token.kind, Kind::Damaged(_))
            || token.is_point() && self.is_marked
            || token.is_our_point() && !self.after_colour;
    }
}

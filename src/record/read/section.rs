//! Cutting the tokens where a new game plainly begins: at tags, a position, move number 1, or
//! after a result. Lists with none of these stay together, and `cuts` looks at them.

use std::collections::VecDeque;
use std::io::Read;

use super::lexer::Lexer;
use super::token::{Kind, Token};

/// A window on the current section.
pub struct Sections<R> {
    lexer: Lexer<R>,
    /// Tokens that have been read but not yet let into the window.
    waiting: VecDeque<Token>,
    window: Vec<Token>,
    weight: usize,
    progress: Progress,
    complete: bool,
}

impl<R: Read> Sections<R> {
    pub fn new(source: R) -> Self {
        Self {
            lexer: Lexer::new(source),
            waiting: VecDeque::new(),
            window: Vec::new(),
            weight: 0,
            progress: Progress::default(),
            complete: false,
        }
    }

    pub fn window(&self) -> &[Token] {
        &self.window
    }

    /// Whether the window reaches to the end of the section.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Reads whole lines until the window holds `weight` bytes or the section ends.
    pub fn fill(&mut self, weight: usize) {
        while !self.complete {
            match self.waiting.pop_front() {
                Some(token) if self.progress.is_ended_by(&token) => self.close_before(token),
                Some(token) => {
                    self.progress.note(&token);
                    self.weight += token.weight();
                    self.window.push(token);
                }
                None if self.weight >= weight => return,
                None => match self.lexer.next_line() {
                    Some(tokens) => self.waiting = tokens.into(),
                    None => self.complete = true,
                },
            }
        }
    }

    /// Drops the first `count` tokens. Once a section is used up, the next one begins.
    pub fn consume(&mut self, count: usize) {
        self.weight -= self.window.drain(..count).map(|token| token.weight()).sum::<usize>();
        if self.complete && self.window.is_empty() {
            (self.complete, self.progress) = (false, Progress::default());
        }
    }

    fn close_before(&mut self, next: Token) {
        let title = title_start(&self.window, &next);
        self.waiting.push_front(next);
        for token in self.window.drain(title..).rev() {
            self.weight -= token.weight();
            self.waiting.push_front(token);
        }
        self.complete = true;
    }
}

/// Where the text begins that belongs to the game of `next`, not to the one in `tokens`.
pub fn title_start(tokens: &[Token], next: &Token) -> usize {
    let lines = tokens.iter().rev().take_while(|token| token.kind.is_text() && token.opens_line);
    let text = tokens.len() - lines.count();
    let after_gap = tokens[text..].iter().position(|token| token.line.gap > 0);
    match after_gap {
        Some(offset) => text + offset,
        None if next.line.gap == 0 || !next.opens_line => text,
        None => tokens.len(),
    }
}

/// What a section has held so far.
#[derive(Default)]
struct Progress {
    first_tag: Option<String>,
    has_set_up: bool,
    has_damage: bool,
    points: usize,
    depth: usize,
    /// Whether a variation has been opened and has no move yet.
    opening: bool,
    ended: bool,
}

impl Progress {
    fn is_ended_by(&self, token: &Token) -> bool {
        let has_body = self.points > 0 || self.ended || self.has_damage;
        let after_gap = token.opens_line && token.line.gap > 0;
        match &token.kind {
            Kind::Tag(name, _) => {
                let repeats = |first: &String| first.eq_ignore_ascii_case(name);
                has_body || self.first_tag.as_ref().is_some_and(repeats)
            }
            Kind::SetUp(_) => has_body || self.has_set_up,
            Kind::Number { number: 1, black: false } if self.depth > 0 => {
                token.opens_line && !self.opening
            }
            // Some lists give Black's first move the number 1 too.
            Kind::Number { number: 1, black: false } => {
                has_body && (self.points != 1 || self.ended || after_gap)
            }
            Kind::Number { .. } | Kind::Point(_) | Kind::Word | Kind::Resign | Kind::Draw => {
                self.ended && self.depth == 0
            }
            Kind::Damaged(_) => self.ended,
            _ => false,
        }
    }

    fn note(&mut self, token: &Token) {
        match &token.kind {
            Kind::Tag(name, _) if self.first_tag.is_none() => self.first_tag = Some(name.clone()),
            Kind::SetUp(_) => self.has_set_up = true,
            Kind::Damaged(_) => self.has_damage = true,
            Kind::Open => (self.depth, self.opening) = (self.depth + 1, true),
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            Kind::Point(_) if self.depth > 0 => self.opening = false,
            Kind::Point(_) => self.points += 1,
            Kind::Result(_) | Kind::Resign | Kind::Draw => self.ended |= self.depth == 0,
            _ => {}
        }
    }
}

//! Lines to tokens. It carries comments across lines and recognises typed entries.

use std::io::Read;
use std::sync::Arc;

use nom::Offset;

use super::heading::tag_pair;
use super::prose::sort_out;
use super::scan::{Context, Scan};
use super::text::{LONGEST_LINE, Lines};
use super::token::{Kind, SourceLine, Token};
use super::words::move_number;
use crate::notation::Entry;

/// More empty lines than this separate no more.
pub const WIDEST_GAP: u8 = 3;

pub struct Lexer<R> {
    lines: Lines<R>,
    line_number: u64,
    gap: u8,
    context: Context,
    /// A comment that began on an earlier line, and the bracket that will close it.
    open_comment: Option<(Token, char)>,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R) -> Self {
        let lines = Lines::new(source);
        Self { lines, line_number: 0, gap: 0, context: Context::default(), open_comment: None }
    }

    /// The tokens that the next line completes, which may be none; `None` at the end.
    pub fn next_line(&mut self) -> Option<Vec<Token>> {
        let Some(line) = self.lines.next() else {
            return self.abandon_comment().map(|token| vec![token]);
        };
        self.line_number += 1;
        let mut tokens = Vec::new();
        match line {
            Ok(text) => self.lex(text, &mut tokens),
            Err(error) => {
                tokens.extend(self.abandon_comment());
                let (kind, line) =
                    (Kind::Damaged(error.to_string()), self.source_line(String::new()));
                tokens.push(Token { kind, line, span: 0..0, opens_line: true });
            }
        }
        Some(tokens)
    }

    fn lex(&mut self, text: String, tokens: &mut Vec<Token>) {
        let continues_comment = self.open_comment.is_some();
        let Some(text) = self.after_comment(text, tokens) else { return };
        if is_blank(&text) || text.starts_with('%') && !continues_comment {
            self.gap = (self.gap + u8::from(!continues_comment)).min(WIDEST_GAP);
            return;
        }
        let line = self.source_line(self.closed_up(text));
        if line.gap > 0 && line.text.trim_start().starts_with("1. ") {
            // A variation left open in one game must not swallow the next.
            self.context.depth = 0;
        }
        let scan = Scan::of(&line.text, self.context);
        let (pieces, has_moves) = sort_out(&line.text, scan.pieces, self.context);
        tokens.extend(pieces.into_iter().enumerate().map(|(index, (text, kind))| {
            let start = line.text.offset(text);
            Token {
                kind,
                line: line.clone(),
                span: start..start + text.len(),
                opens_line: index == 0,
            }
        }));
        if has_moves {
            self.context = scan.context;
            self.open_comment = scan.unclosed.and_then(|closing| Some((tokens.pop()?, closing)));
        }
    }

    fn source_line(&mut self, text: String) -> Arc<SourceLine> {
        Arc::new(SourceLine { number: self.line_number, text, gap: std::mem::take(&mut self.gap) })
    }

    /// Gives an open comment its part of the line, and returns the rest if there is one.
    fn after_comment(&mut self, text: String, tokens: &mut Vec<Token>) -> Option<String> {
        let Some((Token { kind: Kind::Comment(comment), .. }, closing)) = &mut self.open_comment
        else {
            return Some(text);
        };
        let (inside, rest) = text.split_once(*closing).unzip();
        let next_game = tag_pair(text.trim()).is_ok_and(|(rest, _)| !rest.contains('}'));
        if next_game || comment.len() > LONGEST_LINE {
            tokens.extend(self.abandon_comment());
            return Some(text);
        }
        let inside = inside.unwrap_or(&text).trim();
        if !comment.is_empty() && !inside.is_empty() {
            comment.push(' ');
        }
        comment.push_str(inside);
        let rest = rest?;
        tokens.extend(self.open_comment.take().map(|(token, _)| token));
        Some(rest.to_owned())
    }

    fn abandon_comment(&mut self) -> Option<Token> {
        let (token, closing) = self.open_comment.take()?;
        Some(Token { kind: Kind::Damaged(format!("no {closing} closes this comment")), ..token })
    }

    /// A typed entry may have spaces even inside its points. Such a line loses them all.
    fn closed_up(&self, text: String) -> String {
        let splits_point = |word: &str| {
            word.chars().filter(|c| c.is_ascii_alphanumeric() && !"xX".contains(*c)).count() % 2
                == 1
        };
        let closed_up = || text.split_whitespace().collect::<String>();
        // `1. 4 22` opens a numbered game, unless entries have come before it.
        let opens_list = || {
            !self.context.has_points
                && move_number(text.trim()).is_ok()
                && closed_up().len() > "1.4".len()
        };
        match text.parse() {
            Ok(Entry::Resign | Entry::Draw) => closed_up(),
            Ok(_) if self.context.number.is_some() || opens_list() => text,
            Ok(_) if text.split_whitespace().any(splits_point) => closed_up(),
            _ => text,
        }
    }
}

/// Whether a line is empty or only a rule, like `-----`.
fn is_blank(text: &str) -> bool {
    let text = text.trim();
    text != "*" && !text.contains(|c: char| c.is_alphanumeric() || "(){}[]!?".contains(c))
}

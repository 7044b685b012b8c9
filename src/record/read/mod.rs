//! Reading records in any layout, one game at a time.
//!
//! Bytes become lines (`text`), lines become tokens (`lexer`), and tokens are cut into games
//! (`section`, `cuts`). What the text leaves open, the rules decide (`interpret`).

mod checks;
mod cuts;
mod fault;
mod header;
mod heading;
mod interpret;
mod lexer;
mod prose;
mod replay;
mod scan;
mod section;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod turn;
mod words;

use std::io::Read;

use cuts::List;
pub use fault::Fault;
use fault::{Complaint, Stage, Stumble};
use interpret::{Attempt, Interpretation, interpret};
use section::Sections;
pub use text::Lines;
use token::{Kind, Token};

use super::Record;
use crate::rules::Rules;

/// The memory for a game's tokens at first, and at most.
const USUAL_WINDOW: usize = 1 << 16;
const LARGEST_WINDOW: usize = 1 << 25;
/// How many tokens past a fault show whether a new game begins there.
const LOOKAHEAD: usize = 256;

/// A game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Which game of the source it is, from 1; faulty games count too.
    pub number: usize,
    pub record: Record,
    /// What the user should know: assumed rules, and anything doubtful.
    pub notes: Vec<String>,
}

/// The games of a source, each read or refused on its own, in bounded memory.
pub struct Reader<R> {
    sections: Sections<R>,
    preferred: Option<Rules>,
    games: usize,
    /// Whether a bare line break has been found to end a game.
    has_cut: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self { sections: Sections::new(source), preferred: None, games: 0, has_cut: false }
    }

    /// Tries `rules` first for games that name none.
    #[must_use]
    pub fn preferring(self, rules: Rules) -> Self {
        Self { preferred: Some(rules), ..self }
    }

    /// Reads the window, widened until it holds the whole section or a fault and what follows it.
    fn attempt(&mut self) -> Attempt {
        let mut weight = USUAL_WINDOW;
        loop {
            let window = self.sections.window();
            let attempt = interpret(window, self.preferred);
            let is_final = |stumble: &Stumble| {
                stumble.at + LOOKAHEAD < window.len() && window[stumble.at].kind != Kind::Open
            };
            if self.sections.is_complete() || attempt.as_ref().is_err_and(|s| is_final(s)) {
                return attempt;
            }
            if weight >= LARGEST_WINDOW {
                return attempt.and(Err(Stumble::at(
                    window,
                    window.len() - 1,
                    "the game is too long",
                )));
            }
            weight *= 2;
            self.sections.fill(weight);
        }
    }

    fn read_game(&mut self) -> Result<Interpretation, Complaint> {
        let attempt = self.attempt();
        let window = self.sections.window();
        if self.sections.is_complete() && window.iter().all(|token| token.kind.is_text()) {
            let complaint = Complaint::about(&window[..1], "no game begins here or later");
            self.sections.consume(window.len());
            return Err(complaint);
        }
        let (cut, doubt) = self.cut(&attempt);
        self.has_cut |= cut.is_some();
        match cut.map_or(attempt, |cut| interpret(&window[..cut], self.preferred)) {
            Ok(mut read) => {
                read.doubts.extend(doubt);
                self.sections.consume(cut.unwrap_or(window.len()));
                Ok(read)
            }
            Err(stumble) => {
                self.skip_game(stumble.at);
                Err(stumble.complaint)
            }
        }
    }

    /// Where the window's first game ends, if not with the section, and what is unsure about that.
    fn cut(&self, attempt: &Attempt) -> (Option<usize>, Option<String>) {
        let window = self.sections.window();
        match attempt {
            Err(stumble) => {
                let doubt = format!("{}; so a new game is taken to begin", stumble.complaint);
                let is_unsure = stumble.stage == Stage::Placing && !self.has_cut;
                (List(window).cut_for(stumble), is_unsure.then_some(doubt))
            }
            Ok(_) if self.has_cut => (List(window).possible_cut(), None),
            Ok(_) => {
                let advice = "is read as part of this game; to begin a new one, put * above it";
                let line = List(window).possible_cut().map(|at| window[at].line.number);
                (None, line.map(|line| format!("line {line} {advice}")))
            }
        }
    }

    fn skip_game(&mut self, mut fault: usize) {
        loop {
            let (window, complete) = (self.sections.window(), self.sections.is_complete());
            let end = if complete {
                window.len()
            } else {
                window.len() - LOOKAHEAD.min(window.len() / 2)
            };
            let resumption = List(window).resumption(fault, end);
            if resumption.is_some() || complete {
                return self.sections.consume(resumption.unwrap_or(window.len()));
            }
            // The last token that was looked at stays, to stand for the fault.
            let kept = fault.max(end.saturating_sub(1));
            let weight = window[kept..].iter().map(Token::weight).sum::<usize>();
            self.sections.consume(kept);
            self.sections.fill(weight + USUAL_WINDOW);
            fault = 0;
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Reading, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.sections.fill(USUAL_WINDOW);
        if self.sections.window().is_empty() && self.sections.is_complete() {
            self.sections.consume(0);
            self.sections.fill(USUAL_WINDOW);
        }
        self.sections.window().first()?;
        self.games += 1;
        Some(match self.read_game() {
            Ok(Interpretation { record, doubts, assumptions }) => {
                Ok(Reading { number: self.games, record, notes: [assumptions, doubts].concat() })
            }
            Err(complaint) => Err(Fault { game: self.games, complaint }),
        })
    }
}

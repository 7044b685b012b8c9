//! The lenient reader, for text that people save or paste.
//!
//! Lines become tokens (`lexer`), and tokens are cut into games where the text marks them
//! (`section`) or the rules tell them apart (`cuts`).

mod cuts;
mod lexer;
mod score_sheet;
mod section;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

use cuts::{List, ReadGame};
use section::Sections;

use super::problem::{Note, Problem, RecordError};
use super::read::token::Token;
use super::tree::Record;
use crate::rules::{Rules, RulesChoice};

/// A game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Which game of the source it is, from 1; faulty games count too.
    pub number: usize,
    /// The game.
    pub record: Record,
    /// What had to be assumed, and what was kept as a comment although it names moves.
    pub notes: Vec<Note>,
}

/// The games of a source in any layout, each read or refused on its own, in bounded memory.
///
/// ```
/// use muehle::Rules;
/// use muehle::record::{Problem, Reader};
///
/// let text = "1. d6 f4 2. d2 3. b4\n\n1. a1 a4";
/// let mut games = Reader::new(text.as_bytes()).preferring(Rules::STANDARD);
/// let fault = games.next().unwrap().unwrap_err();
/// assert_eq!((fault.note.line, fault.note.problem), (Some(1), Problem::Misnumbered));
/// assert_eq!(games.next().unwrap()?.record.rules, Rules::STANDARD);
/// # Ok::<(), muehle::record::RecordError>(())
/// ```
pub struct Reader<R> {
    sections: Sections<R>,
    choice: RulesChoice,
    /// The games of the last section that have not been handed on.
    ready: VecDeque<ReadGame>,
    games: usize,
    /// Whether the last section had move numbers.
    after_numbers: bool,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 with its byte-order mark, or Windows-1252.
    pub fn new(source: R) -> Self {
        let (sections, ready) = (Sections::new(source), VecDeque::new());
        Self { sections, choice: RulesChoice::default(), ready, games: 0, after_numbers: false }
    }

    /// Tries `rules` first for games that name none and no site.
    #[must_use]
    pub fn preferring(self, rules: impl Into<Option<Rules>>) -> Self {
        self.choosing(RulesChoice { usual: rules.into(), ..RulesChoice::default() })
    }

    /// Lets `choice` fill what a game leaves open of its rules, or override them.
    #[must_use]
    pub fn choosing(self, choice: RulesChoice) -> Self {
        Self { choice, ..self }
    }

    fn read_section(&mut self) -> Option<()> {
        let (mut tokens, mut is_whole) = self.sections.next()?;
        let list = List { tokens: &tokens, choice: self.choice };
        let mut games = list.games(self.after_numbers);
        self.after_numbers = tokens.iter().any(Token::is_number);
        // The last game of a list that goes on is read again with the rest.
        match games.pop_if(|_| !is_whole) {
            Some((0, _)) => {
                games.push((0, Err(tokens[0].note(Problem::GameTooLong).into())));
                while !is_whole {
                    is_whole = self.sections.next().is_none_or(|(_, is_whole)| is_whole);
                }
            }
            Some((start, _)) => self.sections.give_back(tokens.split_off(start)),
            None => {}
        }
        self.ready.extend(games.into_iter().map(|(_, game)| game));
        Some(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Reading, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            self.read_section()?;
        }
        self.games += 1;
        Some(match self.ready.pop_front()? {
            Ok((record, notes)) => Ok(Reading { number: self.games, record, notes }),
            Err(note) => Err(RecordError { game: self.games, note }),
        })
    }
}

/// Reads a text that holds exactly one game, in any layout.
impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let fault = |game, problem: Problem| RecordError { game, note: Box::new(problem.into()) };
        let mut games = Reader::new(text.as_bytes());
        let first = games.next().ok_or_else(|| fault(1, Problem::NoGame))??;
        games.next().transpose()?.map_or(Ok(first.record), |_| Err(fault(2, Problem::SeveralGames)))
    }
}

//! Reading records in any layout, one game at a time.
//!
//! Lines become tokens (`lexer`), tokens are cut into games (`section`, `cuts`), and each game is
//! played out under every reading that its text allows (`interpret`, `replay`). A token that no
//! reading accounts for is a fault.

mod cuts;
mod header;
mod interpret;
mod lexer;
mod numbering;
mod prose;
mod replay;
mod scan;
mod section;
#[cfg(test)]
mod tests;
mod token;
mod words;

use std::io::Read;
use std::str::FromStr;

use cuts::{List, SHORTEST_GAME};
use interpret::{Attempt, interpret};
use replay::Stumble;
use scan::{Context, Scan};
use section::{Sections, title_start};
use token::{Gap, Kind, Token};
pub(super) use words::tag_pair;

use super::problem::{MOST_TOKENS, Note, Problem, RecordError};
use super::tree::Record;
use crate::rules::Rules;

/// So many tokens past a fault show whether a new game begins there.
const LOOKAHEAD: usize = 2048;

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
    preferred: Option<Rules>,
    games: usize,
    /// Whether the last game had move numbers.
    after_numbers: bool,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 with its byte-order mark, or Windows-1252.
    pub fn new(source: R) -> Self {
        Self { sections: Sections::new(source), preferred: None, games: 0, after_numbers: false }
    }

    /// Tries `rules` first for games that name none.
    #[must_use]
    pub fn preferring(self, rules: impl Into<Option<Rules>>) -> Self {
        Self { preferred: rules.into(), ..self }
    }

    /// Reads a section, or as much of it as shows a fault and what follows that. Returns also
    /// whether that is all of it.
    fn attempt(&mut self) -> Option<(Attempt, bool)> {
        let mut size = 2 * LOOKAHEAD;
        loop {
            let is_whole = self.sections.fill(size);
            let tokens = &self.sections.tokens;
            let last = tokens.len().checked_sub(1)?;
            let attempt = interpret(tokens, self.preferred);
            if is_whole || attempt.as_ref().is_err_and(|stumble| stumble.at + LOOKAHEAD <= last) {
                return Some((attempt, is_whole));
            }
            if tokens.len() < size || size == MOST_TOKENS {
                return Some((Err(Stumble::at(tokens, last, Problem::GameTooLong)), false));
            }
            size = (size * 4).min(MOST_TOKENS);
        }
    }

    /// Gives back what follows the section's first game, if a bare list goes on after it.
    fn cut(&mut self, stumble: &Stumble) -> Option<Option<Note>> {
        let tokens = &self.sections.tokens;
        let stop = tokens.get(stumble.at)?;
        let is_new = |(at, gap): (usize, Gap)| (at, Some(gap));
        let opens_game = || {
            let first = &tokens[stumble.at..tokens.len().min(stumble.at + LOOKAHEAD)];
            let first_fault = interpret(first, self.preferred).err();
            first_fault.is_none_or(|fault| fault.plies > 0)
        };
        let is_after_end =
            matches!(stumble.note.problem, Problem::GameOver(_)) && stop.opens_line();
        let (start, gap) = match is_after_end && opens_game() {
            true => (stumble.at, None),
            false => List { tokens, preferred: self.preferred }.cut(stumble).map(is_new)?,
        };
        let note = gap
            .filter(|&gap| gap < Gap::Title)
            .map(|_| tokens[start].note(Problem::AssumedNewGame));
        let title = title_start(&tokens[..start], &tokens[start]);
        self.sections.separator = gap.or(self.sections.separator);
        self.sections.give_back(title);
        Some(note)
    }

    fn read_game(&mut self) -> Option<Result<(Record, Vec<Note>), Note>> {
        self.sections.begin_next();
        let (mut attempt, mut is_whole) = self.attempt()?;
        let mut assumed = None;
        while let Some(note) = attempt.as_ref().err().and_then(|stumble| self.cut(stumble)) {
            (attempt, is_whole) = (interpret(&self.sections.tokens, self.preferred), true);
            assumed = note;
        }
        let read = attempt.map_err(|stumble| stumble.note).and_then(|(record, mut notes)| {
            notes.extend(assumed);
            self.check(&record).map(|()| (record, notes))
        });
        self.after_numbers = self.sections.tokens.iter().any(Token::is_number);
        while !is_whole {
            self.sections.tokens.clear();
            is_whole = self.sections.fill(LOOKAHEAD);
        }
        Some(read)
    }

    /// Refuses a section that reads as a game, but may be meant as none or as several.
    fn check(&self, record: &Record) -> Result<(), Note> {
        let tokens = &self.sections.tokens;
        let is_marked =
            |token: &Token| matches!(token.kind, Kind::Tag(_) | Kind::SetUp) || token.is_ending();
        let plies = record.line.plies.len();
        if plies == 0 && !tokens.iter().any(is_marked) {
            return Err(tokens[0].note(Problem::NoGame));
        }
        if tokens.iter().any(is_marked) || self.sections.separator.is_some() {
            return Ok(());
        }
        let is_bare = !tokens.iter().any(Token::is_number);
        if is_bare && plies < SHORTEST_GAME && (self.after_numbers || !tokens[0].opens_line()) {
            return Err(tokens[0].note(Problem::AfterResult));
        }
        let rival = List { tokens, preferred: self.preferred }.rival_cut();
        rival.map_or(Ok(()), |at| Err(tokens[at].note(Problem::OneGameOrSeveral)))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Reading, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read_game()?;
        self.games += 1;
        let reading = read.map(|(record, notes)| Reading { number: self.games, record, notes });
        Some(reading.map_err(|note| RecordError { game: self.games, note: Box::new(note) }))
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

/// One game of PGN that begins in `line`. Nothing in it is taken for prose.
pub(super) fn read_pgn(text: &str, line: u64) -> Result<Record, Box<Note>> {
    let tokens = Scan::new(text.into(), line, Gap::Lines(0), Context::default()).all();
    interpret(&tokens, None).map(|(record, _)| record).map_err(|stumble| Box::new(stumble.note))
}

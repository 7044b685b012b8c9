//! Finding games in a list that has no numbers, tags or results. A line break there may or may
//! not end a game, and only the rules can tell.

use super::section::title_start;
use crate::record::problem::{Note, Problem};
use crate::record::read::interpret::{Attempt, interpret};
use crate::record::read::prose::is_title;
use crate::record::read::replay::Layout;
use crate::record::read::token::{Digits, Gap, Stumble, Token};
use crate::record::tree::Record;
use crate::rules::{IllegalMove, RulesChoice};

/// Fewer plies are one line of a list, never a game of their own.
const SHORTEST_GAME: usize = 3;
/// So many blocks show whether a gap separates games.
const BLOCKS_TRIED: usize = 16;
/// So many tokens hold any usual game.
const USUAL_GAME: usize = 2048;
const GAPS: [Gap; 5] = [Gap::Title, Gap::Lines(3), Gap::Lines(2), Gap::Lines(1), Gap::Lines(0)];

/// A record and the notes on it, or its fault.
pub type ReadGame = Result<(Record, Vec<Note>), Box<Note>>;

/// The tokens of a section, seen as blocks between gaps.
#[derive(Clone, Copy)]
pub struct List<'a> {
    pub tokens: &'a [Token],
    pub choice: RulesChoice,
}

/// How a block reads on its own.
#[derive(PartialEq)]
enum Trial {
    /// It has a slide, or reads past the fault of the whole list: it cannot go on with a game.
    Certain,
    Legal,
    /// It slides too early, as the later lines of one game do.
    Continues,
    Faulty,
}

impl List<'_> {
    /// Each game and the index of its first token. A list is cut only where it fails as one game.
    pub fn games(self, after_numbers: bool) -> Vec<(usize, ReadGame)> {
        let (mut games, mut parts) = (Vec::new(), vec![(0..self.tokens.len(), None)]);
        while let Some((part, gap)) = parts.pop() {
            let list = Self { tokens: &self.tokens[part.clone()], ..self };
            let (mut game, cuts) = match list.read() {
                Ok(game) if part.len() < self.tokens.len() => (Ok(game), None),
                Ok(game) => (list.check(&game.0, after_numbers).map(|()| game), None),
                Err(stumble) => (Err(stumble.note.clone().into()), list.cuts(&stumble)),
            };
            if let Some((starts, gap)) = cuts {
                let titled = |at: usize| title_start(&list.tokens[..at], &list.tokens[at]);
                let mut end = part.end;
                for start in starts.into_iter().rev().map(titled).chain([0]) {
                    parts.push((part.start + start..end, Some(gap).filter(|_| start == 0)));
                    end = part.start + start;
                }
                continue;
            }
            if let (Ok((_, notes)), Some(Gap::Lines(_))) = (&mut game, gap) {
                notes.push(self.tokens[part.end].note(Problem::AssumedNewGame));
            }
            games.push((part.start, game));
        }
        games
    }

    /// A fault near the start is found without looking at all the games behind it.
    fn read(self) -> Attempt {
        let start = self.tokens.get(..USUAL_GAME).map(|start| interpret(start, self.choice));
        match start {
            Some(Err(stumble)) if stumble.at < USUAL_GAME / 2 => Err(stumble),
            _ => interpret(self.tokens, self.choice),
        }
    }

    /// Refuses a list that reads as a game, but may be meant as none or as several.
    fn check(self, record: &Record, after_numbers: bool) -> Result<(), Box<Note>> {
        let (tokens, plies) = (self.tokens, record.line.plies.len());
        let is_loose = after_numbers || !tokens[0].opens_line();
        let is_bare = !tokens.iter().any(Token::is_number);
        let rival_cut = |gap| {
            let starts: Vec<_> = self.starts(gap).collect();
            let points = tokens[..*starts.first()?].iter().filter(|token| token.is_point()).count();
            let is_game = |&at: &usize| self.trial(at, gap, usize::MAX) == Trial::Legal;
            (points >= SHORTEST_GAME && starts.iter().all(is_game)).then_some(starts[0])
        };
        let fault = match plies {
            _ if tokens.iter().any(|token| token.is_heading() || token.is_ending()) => None,
            0 => Some((0, Problem::NoGame)),
            ..SHORTEST_GAME if is_bare && is_loose => Some((0, Problem::AfterResult)),
            _ => GAPS.into_iter().find_map(rival_cut).map(|at| (at, Problem::OneGameOrSeveral)),
        };
        fault.map_or(Ok(()), |(at, problem)| Err(tokens[at].note(problem).into()))
    }

    /// Where later games begin and after which gap, if that is why the list has `stumble`.
    fn cuts(self, stumble: &Stumble) -> Option<(Vec<usize>, Gap)> {
        let rest = self.tokens.get(stumble.at..).filter(|rest| !rest.is_empty())?;
        let opens_game = || Self { tokens: rest, ..self }.read().err().is_none_or(|s| s.plies > 0);
        let is_over = matches!(stumble.note.problem, Problem::GameOver(_)) && stumble.plies > 0;
        if is_over && rest[0].opens_line() && opens_game() {
            return Some((vec![stumble.at], Gap::Title));
        }
        GAPS.into_iter().find_map(|gap| {
            let trials = self.starts(gap).take(BLOCKS_TRIED);
            let trials: Vec<_> = trials.map(|at| self.trial(at, gap, stumble.at)).collect();
            let legal = trials.iter().filter(|&trial| *trial == Trial::Legal).count();
            let mostly = legal * 2 >= trials.len().max(1) && !trials.contains(&Trial::Continues);
            (trials.contains(&Trial::Certain) || mostly).then(|| (self.starts(gap).collect(), gap))
        })
    }

    /// The blocks after the first. Move numbers tie a block to those before it.
    fn starts(self, gap: Gap) -> impl Iterator<Item = usize> {
        let first = self.tokens.iter().position(Token::is_point).unwrap_or(self.tokens.len());
        let numbered = self.tokens.iter().rposition(Token::is_number).map_or(0, |at| at + 1);
        (first.max(numbered) + 1..self.tokens.len()).filter(move |&at| self.opens_block(at, gap))
    }

    fn opens_block(self, at: usize, gap: Gap) -> bool {
        self.tokens[at].is_point() && (self.tokens[at].gap >= gap || is_title(&self.tokens[at - 1]))
    }

    fn trial(self, start: usize, gap: Gap, fault: usize) -> Trial {
        let end = (start + 1..self.tokens.len()).find(|&at| self.opens_block(at, gap));
        let block = &self.tokens[start..end.unwrap_or(self.tokens.len())];
        let block = &block[..=block.iter().rposition(|token| !token.is_text()).unwrap_or(0)];
        let is_typed = |tokens: &[Token]| Layout::of(tokens, Digits::Grid).one_entry_a_line;
        let is_alike = is_typed(block) || !is_typed(&self.tokens[..start.min(USUAL_GAME)]);
        let is_long = |plies| plies >= SHORTEST_GAME;
        match interpret(block, self.choice).map(|(record, _)| record.line).map_err(|own| *own) {
            Ok(line) if line.moves().any(|mv| mv.from().is_some()) => Trial::Certain,
            Ok(line) if is_long(line.plies.len()) && is_alike => Trial::Legal,
            Err(own) if is_long(own.plies) && (start..start + own.at).contains(&fault) => {
                Trial::Certain
            }
            Err(own) if matches!(own.note.problem, Problem::Illegal(IllegalMove::MustPlace, _)) => {
                Trial::Continues
            }
            _ => Trial::Faulty,
        }
    }
}

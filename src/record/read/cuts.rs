//! Finding games in a list that has no numbers, tags or results. A line break there may or may
//! not end a game, and only the rules can tell.

use super::interpret::interpret;
use super::replay::{Layout, Stumble};
use super::section::opening_gap;
use super::token::{Digits, Gap, Token};
use crate::record::problem::Problem;
use crate::rules::{IllegalMove, Rules};

/// Fewer plies are one line of a list, never a game of their own.
pub const SHORTEST_GAME: usize = 3;
/// So many blocks show whether a gap separates games.
const BLOCKS_TRIED: usize = 16;
/// So many tokens show whether a list has one entry a line.
const LAYOUT_SAMPLE: usize = 32;
const GAPS: [Gap; 5] = [Gap::Title, Gap::Lines(3), Gap::Lines(2), Gap::Lines(1), Gap::Lines(0)];

/// The tokens of a section, seen as blocks between gaps.
#[derive(Clone, Copy)]
pub struct List<'a> {
    pub tokens: &'a [Token],
    pub preferred: Option<Rules>,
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
    /// Where the second game begins and after which gap, if the list is no single game as
    /// `stumble` shows.
    pub fn cut(self, stumble: &Stumble) -> Option<(usize, Gap)> {
        GAPS.into_iter().find_map(|gap| {
            let first = self.starts(gap).next()?;
            let trials = self.starts(gap).take(BLOCKS_TRIED);
            let trials: Vec<_> = trials.map(|at| self.trial(at, gap, stumble.at)).collect();
            let legal = trials.iter().filter(|&trial| *trial == Trial::Legal).count();
            let mostly_games = legal * 2 >= trials.len() && !trials.contains(&Trial::Continues);
            (trials.contains(&Trial::Certain) || mostly_games).then_some((first, gap))
        })
    }

    /// Where the second game would begin, if a list that is legal as one game is also legal as many.
    pub fn rival_cut(self) -> Option<usize> {
        GAPS.into_iter().find_map(|gap| {
            let first = self.starts(gap).next()?;
            let points = self.tokens[..first].iter().filter(|token| token.is_point()).count();
            let is_game = |at| self.trial(at, gap, usize::MAX) == Trial::Legal;
            (points >= SHORTEST_GAME && self.starts(gap).all(is_game)).then_some(first)
        })
    }

    /// The blocks after the first. Move numbers tie a block to those before it.
    fn starts(self, gap: Gap) -> impl Iterator<Item = usize> {
        let first = self.tokens.iter().position(Token::is_point).unwrap_or(self.tokens.len());
        let numbered = self.tokens.iter().rposition(Token::is_number).map_or(0, |at| at + 1);
        self.starts_after(first.max(numbered), gap)
    }

    fn starts_after(self, start: usize, gap: Gap) -> impl Iterator<Item = usize> {
        let opens =
            move |&at: &usize| opening_gap(self.tokens.get(at - 1), &self.tokens[at]) >= gap;
        (start + 1..self.tokens.len()).filter(opens)
    }

    fn trial(self, start: usize, gap: Gap, fault: usize) -> Trial {
        let end = self.starts_after(start, gap).next().unwrap_or(self.tokens.len());
        let block = &self.tokens[start..end];
        let block = &block[..block.iter().rposition(|token| !token.is_text()).unwrap_or(0) + 1];
        let is_typed = |tokens: &[Token]| Layout::of(tokens, Digits::Grid).one_entry_a_line;
        let is_alike = is_typed(block) || !is_typed(&self.tokens[..start.min(LAYOUT_SAMPLE)]);
        match interpret(block, self.preferred) {
            Ok((record, _)) if record.line.moves().any(|mv| mv.from().is_some()) => Trial::Certain,
            Ok((record, _)) if record.line.plies.len() >= SHORTEST_GAME && is_alike => Trial::Legal,
            Err(own) if own.plies >= SHORTEST_GAME && (start..start + own.at).contains(&fault) => {
                Trial::Certain
            }
            Err(own) if matches!(own.note.problem, Problem::Illegal(IllegalMove::MustPlace, _)) => {
                Trial::Continues
            }
            _ => Trial::Faulty,
        }
    }
}

//! Finding games in a list that has no numbers, tags or results. A line break there may or may
//! not end a game, and only the rules can tell.

use super::fault::{Stage, Stumble};
use super::interpret::interpret;
use super::lexer::WIDEST_GAP;
use super::prose::is_stray_word;
use super::section::title_start;
use super::token::Token;
use crate::rules::RuleSet;

/// Fewer plies are one line of a list, never a game of their own.
const SHORTEST_GAME: usize = 3;
const PLACING_PLIES: usize = 2 * RuleSet::House.stones() as usize;
/// A title separates more than any number of empty lines.
const TITLE: u8 = WIDEST_GAP + 1;

/// The tokens of a section, seen as blocks between breaks of some strength.
#[derive(Clone, Copy)]
pub struct List<'a>(pub &'a [Token]);

impl List<'_> {
    /// Where the first game ends, if `stumble` comes from reading on into the next.
    pub fn cut_for(self, stumble: &Stumble) -> Option<usize> {
        (0..=TITLE).rev().find_map(|strength| {
            let starts: Vec<_> = self.starts(strength).take_while(|&at| at <= stumble.at).collect();
            let (&last, earlier) = starts.split_last()?;
            let trial = self.trial(last, strength)?;
            let convinces = match stumble.stage {
                Stage::Over if last == stumble.at => trial.plies > 0,
                Stage::Placing => trial.is_game() || trial.plies > PLACING_PLIES,
                _ => trial.plies >= SHORTEST_GAME && trial.stop.is_none_or(|at| at > stumble.at),
            };
            let all_games = || earlier.iter().all(|&at| self.is_game(at, strength));
            convinces.then(|| self.with_title(if all_games() { starts[0] } else { last }))
        })
    }

    /// Where the first game would end, if a list that is legal as one game is also legal as many.
    pub fn possible_cut(self) -> Option<usize> {
        (0..=TITLE).rev().find_map(|strength| {
            let first = self.starts(strength).next()?;
            let all_games = count_points(&self.0[..first]) >= SHORTEST_GAME
                && self.starts(strength).all(|at| self.is_game(at, strength));
            all_games.then(|| self.with_title(first))
        })
    }

    /// Where the next game begins, among the tokens after `fault` and before `end`.
    pub fn resumption(self, fault: usize, end: usize) -> Option<usize> {
        let opens_game = |&at: &usize| {
            let Some(strength) = self.strength(at) else { return false };
            let Some(trial) = self.trial(at, strength) else { return false };
            let rest = List(&self.0[at..]);
            let leads_on =
                || interpret(rest.0, None).err().is_none_or(|next| rest.cut_for(&next).is_some());
            trial.plies >= SHORTEST_GAME
                && (strength > 0 || trial.points > PLACING_PLIES || leads_on())
        };
        (fault + 1..end).find(opens_game).map(|at| self.with_title(at).max(fault + 1))
    }

    /// How strongly the point at `at` is set apart from what precedes it, if it could open a game.
    fn strength(self, at: usize) -> Option<u8> {
        let (token, previous) = (&self.0[at], &self.0[at.checked_sub(1)?]);
        let titled = previous.kind.is_text() && previous.opens_line && !is_stray_word(previous);
        let strength = if titled { TITLE } else { token.line.gap };
        (token.kind.is_point() && (titled || token.opens_line)).then_some(strength)
    }

    /// The blocks after the first.
    fn starts(self, strength: u8) -> impl Iterator<Item = usize> {
        let first = self.0.iter().position(|token| token.kind.is_point()).unwrap_or(self.0.len());
        (first + 1..self.0.len()).filter(move |&at| self.strength(at) >= Some(strength))
    }

    fn with_title(self, start: usize) -> usize {
        title_start(&self.0[..start], &self.0[start])
    }

    fn is_game(self, start: usize, strength: u8) -> bool {
        self.trial(start, strength).is_some_and(|trial| trial.is_game())
    }

    /// Reads the block at `start` as a game of its own, unless move numbers tie it to another.
    fn trial(self, start: usize, strength: u8) -> Option<Trial> {
        let next = (start + 1..self.0.len()).find(|&at| self.strength(at) >= Some(strength));
        let block = &self.0[start..next.map_or(self.0.len(), |next| self.with_title(next))];
        if block.iter().any(|token| token.kind.is_number()) {
            return None;
        }
        let points = count_points(block);
        Some(match interpret(block, None) {
            Ok(read) => Trial { points, plies: read.record.line.plies.len(), stop: None },
            Err(stumble) => Trial { points, plies: stumble.plies, stop: Some(start + stumble.at) },
        })
    }
}

fn count_points(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.kind.is_point()).count()
}

/// How a block reads on its own.
struct Trial {
    points: usize,
    /// The legal plies that it begins with.
    plies: usize,
    /// The token that it stumbles at.
    stop: Option<usize>,
}

impl Trial {
    fn is_game(&self) -> bool {
        self.stop.is_none() && self.plies >= SHORTEST_GAME
    }
}

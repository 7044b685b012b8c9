//! What an analysis finds. Verdicts are the mover's.

use crate::record::{Glyph, MoveNumber, Record};
use crate::rules::{Move, Outcome, Position, Wdl};
use crate::search::Verdict;

/// From this estimate on, a game counts as won.
const WINNING_LEAD: i32 = 150;
/// Estimates closer than this say nothing about which move is better.
const NOTABLE_LOSS: i32 = 40;
const MISTAKE: Glyph = Glyph(2);
const BLUNDER: Glyph = Glyph(4);

/// The analysis of a game.
pub struct Report {
    pub record: Record,
    pub moves: Vec<Judgement>,
    pub end: LastPosition,
    /// What the engines had to do without, such as a damaged table.
    pub warnings: Vec<String>,
}

/// Where a game stands in the input.
pub struct Origin {
    pub file: String,
    /// From 1 in each file.
    pub game: usize,
    /// Whether there are other files that it could have come from.
    pub is_among_several: bool,
}

/// A move with what the engine makes of it.
#[derive(Clone)]
pub struct Candidate {
    pub mv: Move,
    pub verdict: Verdict,
    /// The plies to the next mill or the end, where the tables know a win or a loss.
    pub distance: Option<u32>,
    /// The expected play after `mv`.
    pub sequel: Vec<Move>,
}

/// One move of the game.
pub struct Judgement {
    pub number: MoveNumber,
    /// Before the move.
    pub position: Position,
    /// The position's worth with best play.
    pub before: Verdict,
    pub played: Candidate,
    /// The engine's choice, if that is notably better.
    pub better: Option<Candidate>,
    /// The moves that keep the position's value, where all are proven.
    pub keeping: Option<Vec<Move>>,
    /// Whether `better` was provably the only win or save, even without the game's history.
    pub is_puzzle: bool,
}

/// A move gave away a win or a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub from: Wdl,
    pub to: Wdl,
    pub proven: bool,
}

/// Where the record stops.
pub struct LastPosition {
    pub position: Position,
    pub outcome: Option<Outcome>,
    pub verdict: Verdict,
    pub distance: Option<u32>,
    /// The best move; in a record with no moves, every move, best first.
    pub choices: Vec<Choice>,
}

/// A move in the last position.
pub struct Choice {
    pub candidate: Candidate,
    /// The moves that are the same but for a symmetry of the position.
    pub twins: Vec<Candidate>,
    /// After a proven draw: how many of how many replies lose.
    pub losing_replies: Option<(usize, usize)>,
}

impl Choice {
    pub fn losing_share(&self) -> Option<f64> {
        self.losing_replies.map(|(losing, all)| losing as f64 / all as f64)
    }
}

/// The proven value, or else the one that the estimate suggests.
pub fn value_of(verdict: Verdict) -> Wdl {
    verdict.proven().unwrap_or(match verdict.centistones() {
        lead if lead >= WINNING_LEAD => Wdl::Win,
        lead if lead <= -WINNING_LEAD => Wdl::Loss,
        _ => Wdl::Draw,
    })
}

/// Among moves of one proven value, only a quicker mate is worth a word.
pub fn is_notably_better(other: Verdict, played: Verdict) -> bool {
    match (other.proven(), played.proven()) {
        _ if other <= played => false,
        (Some(one), Some(two)) => one != two || other.mate_in().is_some_and(|turns| turns > 0),
        _ => other.centistones() - played.centistones() >= NOTABLE_LOSS,
    }
}

impl Judgement {
    pub fn change(&self) -> Option<Change> {
        let (from, to) = (value_of(self.before), value_of(self.played.verdict));
        let proven = self.before.proven().is_some() && self.played.verdict.proven().is_some();
        (from > to && self.better.is_some()).then_some(Change { from, to, proven })
    }

    /// `??` for a proven change of value, `?` for an estimated one.
    pub fn glyph(&self) -> Option<Glyph> {
        self.change().map(|change| if change.proven { BLUNDER } else { MISTAKE })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Score;
    use crate::tables::Value;

    #[test]
    fn small_differences_are_passed_over() {
        let guess = |lead| Verdict::searched(Score::estimate(lead));
        assert!(!is_notably_better(guess(-145), guess(-155)));
        assert!(is_notably_better(guess(30), guess(-30)));
        assert!(!is_notably_better(Value::win(3).into(), Value::win(9).into()));
        assert!(!is_notably_better(Value::loss(9).into(), Value::loss(2).into()));
        assert!(is_notably_better(Verdict::searched(Score::mate_in(1)), Value::win(9).into()));
    }
}

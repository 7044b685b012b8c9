//! What a review says of one move. Verdicts are the mover's.

use crate::record::Glyph;
use crate::rules::{Move, Position, Wdl};
use crate::search::{ScoredLine, Verdict};
use crate::tables::Value;

/// Estimates closer than this say nothing about which move is better.
const NOTABLE_LOSS: i32 = 40;
const MISTAKE: Glyph = Glyph(2);
const BLUNDER: Glyph = Glyph(4);

/// A move with what the engine makes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// Its worth for its mover.
    pub verdict: Verdict,
    /// The plies to the next mill or the end, where the tables know a win or a loss.
    pub distance: Option<u32>,
    /// The expected play after `mv`.
    pub sequel: Vec<Move>,
}

/// One move of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The position before the move.
    pub position: Position,
    /// That position's worth with best play.
    pub before: Verdict,
    /// The move that was played.
    pub played: Candidate,
    /// The best other move, if it is notably better. Every [`Self::change`] has one.
    pub better: Option<Candidate>,
    /// The moves that keep the position's value, where the tables prove all.
    pub keeping: Option<Vec<Move>>,
}

/// A move gave away a win or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Change {
    /// What the mover had.
    pub from: Wdl,
    /// What it is left with.
    pub to: Wdl,
    /// Whether both are proven.
    pub proven: bool,
}

impl Candidate {
    /// The first move of `line`, among the `proofs` that the tables have for the legal moves.
    pub(super) fn of(line: &ScoredLine, proofs: &[(Move, Option<Value>)]) -> Self {
        let (mv, sequel) = (line.moves[0], line.moves[1..].to_vec());
        Self { mv, verdict: line.verdict, distance: distance(proof_of(mv, proofs)), sequel }
    }
}

pub(super) fn proof_of(mv: Move, proofs: &[(Move, Option<Value>)]) -> Option<Value> {
    proofs.iter().find(|(known, _)| *known == mv)?.1
}

pub(super) fn distance(value: Option<Value>) -> Option<u32> {
    value.filter(|value| value.wdl() != Wdl::Draw).map(|value| value.distance())
}

/// Among moves of one proven value only a quicker mate is worth a word, and a move that seems to
/// lose is no better than one that does.
pub(super) fn is_notably_better(other: Verdict, played: Verdict) -> bool {
    match (other.proven(), played.proven()) {
        _ if other <= played => false,
        (Some(one), Some(two)) => one != two || other.mate_in().is_some_and(|turns| turns > 0),
        (None, Some(Wdl::Loss)) => other.value() > Wdl::Loss,
        _ => other.centistones() - played.centistones() >= NOTABLE_LOSS,
    }
}

impl Judgement {
    /// The value that the move gave away, if any.
    pub fn change(&self) -> Option<Change> {
        let (from, to) = (self.before.value(), self.played.verdict.value());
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

    #[test]
    fn small_differences_are_passed_over() {
        let guess = |lead| Verdict::searched(Score::estimate(lead));
        assert!(!is_notably_better(guess(-145), guess(-155)));
        assert!(is_notably_better(guess(30), guess(-30)));
        assert!(!is_notably_better(guess(-300), Value::loss(2).into()));
        assert!(!is_notably_better(Value::win(3).into(), Value::win(9).into()));
        assert!(!is_notably_better(Value::loss(9).into(), Value::loss(2).into()));
        assert!(is_notably_better(Verdict::searched(Score::mate_in(1)), Value::win(9).into()));
    }
}

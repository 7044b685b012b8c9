//! From what was found in each position to a judgement of each move.

use std::cmp::Reverse;

use super::evaluation::Evaluation;
use super::examiner::{Candidate, Finding};
use crate::protocol::Verdict;
use crate::record::{MoveNumber, Record};
use crate::rules::{Move, Outcome, Position};
use crate::search::ScoreKind;

/// Estimates closer than this say nothing about which move is better.
const NOTABLE_LOSS: i32 = 40;

/// The analysis of a game.
pub struct Report {
    pub record: Record,
    pub moves: Vec<Judgement>,
    pub end: LastPosition,
    /// The engine's faults that stopped no search.
    pub warnings: Vec<String>,
}

/// One move, from its mover's view.
pub struct Judgement {
    pub number: MoveNumber,
    pub mv: Move,
    /// The position's worth with best play.
    pub before: Evaluation,
    pub after: Evaluation,
    pub better: Option<Candidate>,
}

/// A move gave away a win or a draw.
pub struct Change {
    pub from: Verdict,
    pub to: Verdict,
    pub proven: bool,
}

/// Where the record stops, from the view of the side to move.
pub struct LastPosition {
    pub position: Position,
    pub outcome: Option<Outcome>,
    pub evaluation: Evaluation,
    /// The best move; in a record with no moves, every move, best first.
    pub candidates: Vec<Candidate>,
}

impl Report {
    /// `findings` run from the last position to the first; `None` if some are missing.
    pub(super) fn new(record: Record, findings: Vec<Finding>) -> Option<Self> {
        let (last, earlier) =
            findings.split_at(findings.len().checked_sub(record.line.plies.len())?);
        let end = LastPosition::new(last)?;
        let turns: Vec<_> = record.first_number().onwards().zip(record.line.moves()).collect();
        let (mut next, mut next_side) = (end.evaluation, end.position.side_to_move());
        let mut moves = Vec::new();
        for ((number, mv), finding) in turns.into_iter().rev().zip(earlier) {
            let judgement =
                Judgement::new(number, mv, next.before_move(number.side, next_side), finding);
            (next, next_side) = (judgement.before, number.side);
            moves.push(judgement);
        }
        moves.reverse();
        Some(Self { record, moves, end, warnings: Vec::new() })
    }
}

impl LastPosition {
    fn new(findings: &[Finding]) -> Option<Self> {
        let &Finding { position, outcome, verdict, .. } = findings.first()?;
        let mut candidates: Vec<_> = findings.iter().filter_map(|f| f.candidate.clone()).collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.evaluation.merit()));
        let evaluation = match (outcome, &candidates[..]) {
            (Some(outcome), _) => Evaluation::finished(outcome, position.side_to_move()),
            // One search stood for all moves, so a draw after the best says nothing of the others.
            (None, [best]) => Evaluation::searched(best.evaluation.score).or_proven(verdict),
            (None, all) => {
                all.iter().map(|c| c.evaluation).reduce(Evaluation::or_better)?.or_proven(verdict)
            }
        };
        Some(Self { position, outcome, evaluation, candidates })
    }
}

impl Judgement {
    fn new(number: MoveNumber, mv: Move, after: Evaluation, finding: &Finding) -> Self {
        // In a lost position every move loses; other verdicts say nothing of any one move.
        let lost = finding.verdict.filter(|&verdict| verdict == Verdict::Loss);
        let after = after.or_proven(lost);
        let Some(other) = &finding.candidate else {
            let only = after.or_proven(finding.verdict);
            return Self { number, mv, before: only, after: only, better: None };
        };
        let others = Evaluation::searched(other.evaluation.score).or_proven(lost);
        let before = after.or_better(others).or_proven(finding.verdict);
        let better =
            is_notably_better(other.evaluation.or_proven(lost), after).then(|| other.clone());
        Self { number, mv, before, after, better }
    }

    pub fn change(&self) -> Option<Change> {
        let (from, to) = (self.before.value(), self.after.value());
        let proven = self.before.proven.is_some() && self.after.proven.is_some();
        (from != to && (proven || self.better.is_some())).then_some(Change { from, to, proven })
    }
}

/// Among moves of one proven value, only a quicker mate is worth a word.
fn is_notably_better(other: Evaluation, played: Evaluation) -> bool {
    let is_mate = matches!(other.score.kind(), ScoreKind::MateIn(1..));
    match (other.proven, played.proven) {
        _ if other.merit() <= played.merit() => false,
        (Some(one), Some(two)) => one != two || is_mate,
        _ => other.merit().0 > played.merit().0 || other.score - played.score >= NOTABLE_LOSS,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Point, Side};
    use crate::search::Score;
    use crate::tables::Value;

    fn guess(score: i32) -> Evaluation {
        Evaluation::searched(Score::estimate(score))
    }

    fn proven(verdict: Verdict) -> Evaluation {
        guess(0).or_proven(Some(verdict))
    }

    /// The change, and whether a better move is named.
    fn judged(
        verdict: Option<Verdict>,
        played: Evaluation,
        other: Evaluation,
    ) -> (Option<(Verdict, Verdict, bool)>, bool) {
        let mv = Move::place(Point::READING_ORDER[0]);
        let candidate = Some(Candidate { mv, evaluation: other, line: vec![mv] });
        let finding = Finding { position: Position::START, outcome: None, verdict, candidate };
        let judgement = Judgement::new(MoveNumber::first(Side::White), mv, played, &finding);
        (judgement.change().map(|c| (c.from, c.to, c.proven)), judgement.better.is_some())
    }

    #[test]
    fn a_change_is_proven_only_if_both_ends_are() {
        use Verdict::*;
        assert_eq!(
            judged(Some(Draw), proven(Loss), proven(Draw)),
            (Some((Draw, Loss, true)), true)
        );
        assert_eq!(judged(None, proven(Loss), guess(10)), (Some((Draw, Loss, false)), true));
        // The other moves are unknown, and one of them may win.
        assert_eq!(judged(None, proven(Loss), proven(Draw)), (Some((Draw, Loss, false)), true));
        assert_eq!(judged(None, guess(0), guess(400)), (Some((Win, Draw, false)), true));
    }

    #[test]
    fn small_differences_are_passed_over() {
        assert_eq!(judged(None, guess(-155), guess(-145)), (None, false));
        assert_eq!(judged(None, guess(-30), guess(30)), (None, true));
        assert_eq!(judged(Some(Verdict::Loss), guess(-900), guess(0)), (None, false));
    }

    #[test]
    fn a_repetition_outranks_the_tables() {
        let lost = -Evaluation::searched(Score::proven(Value::win(8), 0));
        assert_eq!(judged(Some(Verdict::Loss), proven(Verdict::Draw), lost), (None, false));
    }
}

//! What a position or a move is worth, and how sure that is.

use std::ops::Neg;

use crate::board::Side;
use crate::protocol::Verdict;
use crate::rules::Outcome;
use crate::search::Score;

/// From this estimate on, a game counts as won.
const WINNING_SCORE: i32 = 150;

/// A score from one side's view, with the game's value if that is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub score: Score,
    pub proven: Option<Verdict>,
}

impl Evaluation {
    /// Forced mates and scores from tables are proofs.
    pub fn searched(score: Score) -> Self {
        let win = score.is_win().then_some(Verdict::Win);
        Self { score, proven: win.or(score.is_loss().then_some(Verdict::Loss)) }
    }

    /// A finished game, as `side` sees it.
    pub fn finished(outcome: Outcome, side: Side) -> Self {
        match outcome.winner {
            None => Self { score: Score::DRAW, proven: Some(Verdict::Draw) },
            Some(winner) => Self::searched(Score::mate_in(0)).turned(winner, side),
        }
    }

    /// This evaluation, with `verdict` in place of a mere estimate.
    #[must_use]
    pub fn or_proven(self, verdict: Option<Verdict>) -> Self {
        match (self.proven, verdict) {
            (None, Some(Verdict::Draw)) => Self { score: Score::DRAW, proven: verdict },
            (None, _) => Self { proven: verdict, ..self },
            (Some(_), _) => self,
        }
    }

    /// The view of `to`, if this is the view of `from`.
    #[must_use]
    pub fn turned(self, from: Side, to: Side) -> Self {
        if from == to { self } else { -self }
    }

    /// What the move that leads here is worth to its `mover`, if this is the view of `next`.
    #[must_use]
    pub fn before_move(self, mover: Side, next: Side) -> Self {
        Self { score: self.score.delayed(i32::from(mover != next)), ..self }.turned(next, mover)
    }

    /// The proven value, or else the one that the score suggests.
    pub fn value(self) -> Verdict {
        self.proven.unwrap_or(match self.score - Score::DRAW {
            lead if lead >= WINNING_SCORE => Verdict::Win,
            lead if lead <= -WINNING_SCORE => Verdict::Loss,
            _ => Verdict::Draw,
        })
    }

    /// Orders evaluations from worst to best.
    pub fn merit(self) -> (i8, Score) {
        let proof = match self.proven {
            Some(Verdict::Win) => 1,
            Some(Verdict::Loss) => -1,
            Some(Verdict::Draw) | None => 0,
        };
        (proof, self.score)
    }

    /// The value of a choice between two moves. Short of a win, it is proven only if both are.
    #[must_use]
    pub fn or_better(self, other: Self) -> Self {
        let best = if other.merit() > self.merit() { other } else { self };
        let both_proven = self.proven.is_some() && other.proven.is_some();
        Self { proven: best.proven.filter(|&value| both_proven || value == Verdict::Win), ..best }
    }
}

impl Neg for Evaluation {
    type Output = Self;

    fn neg(self) -> Self {
        Self { score: -self.score, proven: self.proven.map(opposite) }
    }
}

pub fn opposite(value: Verdict) -> Verdict {
    match value {
        Verdict::Win => Verdict::Loss,
        Verdict::Draw => Verdict::Draw,
        Verdict::Loss => Verdict::Win,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::Value;

    #[test]
    fn a_proven_draw_beside_an_open_question_proves_nothing() {
        let guess = Evaluation::searched(Score::estimate(-40));
        let draw = guess.or_proven(Some(Verdict::Draw));
        let win = Evaluation::searched(Score::proven(Value::win(9), 0));
        assert_eq!(draw.or_better(guess), Evaluation { score: Score::DRAW, proven: None });
        assert_eq!(draw.or_better(-win), draw);
        assert_eq!(guess.or_better(win), win);
    }

    #[test]
    fn a_mate_grows_longer_on_its_way_back() {
        let mated = -Evaluation::searched(Score::mate_in(2));
        assert_eq!(mated.before_move(Side::White, Side::Black).score, Score::mate_in(3));
        assert_eq!(mated.before_move(Side::White, Side::White), mated);
    }
}

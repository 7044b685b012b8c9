//! What a position or a move is worth, and whether that is proven.

use std::ops::Neg;

#[cfg(feature = "cli")]
use serde::{Serialize, Serializer};

use super::Score;
use crate::board::Side;
use crate::eval::win_chance;
use crate::rules::{Outcome, Wdl};
use crate::tables::Value;

/// From this estimate on, a game counts as won.
const WINNING_LEAD: i32 = 150;

/// An estimate, or a result that is proven under the draw count and the game's repetitions.
///
/// The better verdict compares greater, and `-verdict` is the other side's. In JSON it is
/// `{"score": {"cp": 35}, "value": "draw", "proven": false}`, with `{"mate": 3}` for a mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Verdict {
    score: Score,
    is_proven: bool,
}

impl Verdict {
    /// What a search has shown. Only the end of the game and the tables give decisive scores.
    pub(crate) fn searched(score: Score) -> Self {
        Self { score, is_proven: score.is_decisive() }
    }

    /// A finished game, as `side` sees it.
    pub(crate) fn finished(outcome: Outcome, side: Side) -> Self {
        match outcome.wdl(side) {
            Wdl::Win => Self::searched(Score::mate_in(0)),
            Wdl::Draw => Value::DRAW.into(),
            Wdl::Loss => -Self::searched(Score::mate_in(0)),
        }
    }

    /// The nearest verdict that claims nothing.
    pub(crate) fn unproven(self) -> Self {
        Self::searched(Score::estimate(self.centistones()))
    }

    /// The estimate nearest to level that suggests `value`.
    pub(crate) fn guess(value: Wdl) -> Self {
        Self::searched(Score::estimate(value as i32 * WINNING_LEAD))
    }

    /// The same verdict one ply earlier.
    pub(crate) fn delayed(self) -> Self {
        Self { score: self.score.delayed(1), ..self }
    }

    pub(crate) fn score(self) -> Score {
        self.score
    }

    /// The result with best play by both sides, if that is proven.
    pub fn proven(self) -> Option<Wdl> {
        self.is_proven.then(|| self.score.wdl())
    }

    /// The proven result, or else the one that the estimate suggests: a lead of 1.5 stones wins.
    pub fn value(self) -> Wdl {
        self.proven().unwrap_or(match self.centistones() {
            lead if lead >= WINNING_LEAD => Wdl::Win,
            lead if lead <= -WINNING_LEAD => Wdl::Loss,
            _ => Wdl::Draw,
        })
    }

    /// The winner's turns to the end of the game, if the search has seen that. They are negative
    /// if the other side wins, and 0 if the game is over.
    pub fn mate_in(self) -> Option<i32> {
        let plies = self.score.plies_to_mate()?;
        Some(self.score.wdl() as i32 * plies.div_ceil(2) as i32)
    }

    /// An estimate in hundredths of a stone, up to 5000. A proven draw is 0, a win from tables is
    /// 20000 less its distance, and a mate is more than that.
    pub fn centistones(self) -> i32 {
        self.score - Score::DRAW
    }

    /// In thousandths, how likely it is that best play wins, draws and loses.
    pub fn chances(self) -> [u32; 3] {
        let [win, loss] = [self, -self].map(|verdict| match verdict.proven() {
            Some(wdl) => 1000 * u32::from(wdl == Wdl::Win),
            None => (1000.0 * win_chance(verdict.centistones() as f32)) as u32,
        });
        [win, 1000_u32.saturating_sub(win + loss), loss]
    }
}

impl From<Value> for Verdict {
    fn from(value: Value) -> Self {
        Self { score: Score::proven(value, 0), is_proven: true }
    }
}

#[cfg(feature = "cli")]
impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "lowercase")]
        enum Amount {
            Cp(i32),
            Mate(i32),
        }
        #[derive(Serialize)]
        struct Fields {
            proven: bool,
            score: Amount,
            value: Wdl,
        }
        let score = self.mate_in().map_or(Amount::Cp(self.centistones()), Amount::Mate);
        Fields { proven: self.is_proven, score, value: self.value() }.serialize(serializer)
    }
}

impl Neg for Verdict {
    type Output = Self;

    fn neg(self) -> Self {
        Self { score: -self.score, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mate_counts_the_winners_turns() {
        let turns = [Score::mate_in(1), Score::mate_in(3), -Score::mate_in(2), Score::DRAW]
            .map(|score| Verdict::searched(score).mate_in());
        assert_eq!(turns, [Some(1), Some(2), Some(-1), None]);
    }

    #[test]
    fn an_even_estimate_is_no_proven_draw() {
        let [even, draw] = [Verdict::searched(Score::DRAW), Value::DRAW.into()];
        assert_eq!((even.proven(), draw.proven()), (None, Some(Wdl::Draw)));
        assert_eq!(draw.chances(), [0, 1000, 0]);
        assert_eq!(Verdict::from(Value::win(7)).centistones(), 19_993);
        assert_eq!(Verdict::from(Value::win(7)).unproven().proven(), None);
    }
}

//! The routes that search: the engine's move, and the scores of a position's moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::engine::{Engine, Setting};
use super::game::{TabGame, token};
use super::{Error, HungUp};
use crate::board::Side;
use crate::protocol::{Query, Verdict};
use crate::rules::{Move, Outcome};
use crate::search::{Score, ScoreKind};

const LONGEST_SEARCH: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    game: TabGame,
    millis: u64,
    skill: Option<u8>,
}

#[derive(Serialize)]
pub struct BestMove {
    #[serde(rename = "move")]
    token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AnalysisRequest {
    game: TabGame,
    millis: u64,
    every_move: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    white_score: Rating,
    /// The best first.
    moves: Vec<RatedMove>,
}

#[derive(Serialize)]
struct RatedMove {
    #[serde(rename = "move")]
    token: String,
    score: Rating,
}

/// An estimate, or a proven value with the winner's turns to the end where those are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Rating {
    Win { turns: Option<u32> },
    Estimate { cp: i32 },
    Draw,
    Loss { turns: Option<u32> },
}

pub fn best_move(engine: &Engine, asked: MoveRequest, hung_up: HungUp) -> Result<BestMove, Error> {
    asked.skill.map_or(Ok(()), |level| engine.set(Setting::Skill(level)))?;
    engine.load(&asked.game)?;
    Ok(BestMove { token: engine.search(limited(asked.millis), hung_up, drop)?.map(token) })
}

pub fn analyse(
    engine: &Engine,
    asked: AnalysisRequest,
    hung_up: HungUp,
) -> Result<Analysis, Error> {
    engine.load(&asked.game)?;
    if let Some(outcome) = engine.outcome()? {
        return Ok(Analysis { white_score: Rating::of_end(outcome), moves: Vec::new() });
    }
    if asked.every_move {
        engine.set(Setting::MultiPv(engine.moves(Query::Moves)?.len()))?;
    }
    let mut scores = BTreeMap::new();
    let best = engine.search(limited(asked.millis), hung_up, |info| {
        scores.extend(info.moves.first().map(|&mv| (mv, info.verdict.score())));
    })?;
    scores.retain(|&mv, _| asked.every_move || Some(mv) == best);
    let mut moves = Vec::new();
    for (mv, score) in scores.into_iter().take_while(|_| !hung_up()) {
        moves.push(RatedMove { token: token(mv), score: rate(engine, &asked.game, mv, score)? });
    }
    let best = best.map(token);
    moves.sort_by_key(|rated| Reverse((rated.score.order(), best.as_ref() == Some(&rated.token))));
    let score = moves.first().ok_or(Error::NoAnswer)?.score;
    let white_moves = engine.position(Query::Fen)?.side_to_move() == Side::White;
    Ok(Analysis { white_score: if white_moves { score } else { score.reversed() }, moves })
}

fn limited(millis: u64) -> Duration {
    Duration::from_millis(millis).min(LONGEST_SEARCH)
}

/// A score cannot tell a proven draw from an even estimate, so the value after `mv` is asked for.
fn rate(engine: &Engine, game: &TabGame, mv: Move, score: Score) -> Result<Rating, Error> {
    let searched = Rating::from(score);
    if !matches!(searched, Rating::Estimate { .. }) {
        return Ok(searched);
    }
    engine.enter(&token(mv))?;
    let value = engine.value()?;
    engine.return_to(game)?;
    Ok(value.map_or(searched, |value| Rating::from(value).reversed()))
}

impl Rating {
    /// For White.
    fn of_end(outcome: Outcome) -> Self {
        Self::from(match outcome.winner {
            Some(Side::White) => Verdict::Win,
            Some(Side::Black) => Verdict::Loss,
            None => Verdict::Draw,
        })
    }

    /// The same for the other side.
    fn reversed(self) -> Self {
        match self {
            Self::Win { turns } => Self::Loss { turns },
            Self::Estimate { cp } => Self::Estimate { cp: -cp },
            Self::Draw => Self::Draw,
            Self::Loss { turns } => Self::Win { turns },
        }
    }

    /// Greater is better: quick wins come first, and quick losses last.
    fn order(self) -> (i8, i64) {
        let length = |turns: Option<u32>| i64::from(turns.unwrap_or(u32::MAX));
        match self {
            Self::Win { turns } => (1, -length(turns)),
            Self::Estimate { cp } => (0, cp.into()),
            Self::Draw => (0, 0),
            Self::Loss { turns } => (-1, length(turns)),
        }
    }
}

impl From<Score> for Rating {
    fn from(score: Score) -> Self {
        let turns = match score.kind() {
            ScoreKind::Centistones(cp) if !score.is_decisive() => return Self::Estimate { cp },
            ScoreKind::Centistones(_) => None,
            ScoreKind::MateIn(turns) => Some(turns.unsigned_abs()),
        };
        if score.is_win() { Self::Win { turns } } else { Self::Loss { turns } }
    }
}

impl From<Verdict> for Rating {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win => Self::Win { turns: None },
            Verdict::Draw => Self::Draw,
            Verdict::Loss => Self::Loss { turns: None },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::Value;

    #[test]
    fn ratings_are_ordered_as_a_player_would() {
        let wins = [Score::mate_in(1), Score::mate_in(7), Score::proven(Value::win(10), 0)];
        let estimates = [Score::estimate(300), Score::estimate(-2)];
        let losses = [-Score::proven(Value::win(10), 0), -Score::mate_in(18), -Score::mate_in(2)];
        let scores = wins.into_iter().chain(estimates).chain(losses);
        let order: Vec<_> = scores.map(Rating::from).collect();
        assert!(order.is_sorted_by(|better, worse| better.order() > worse.order()));
        assert_eq!(order[2], Rating::Win { turns: None });
        assert_eq!(order[6].reversed(), Rating::Win { turns: Some(9) });
    }
}

//! One rating list for all games together: the logistic Elo ratings of greatest likelihood.

use std::f64::consts::LN_10;

use anyhow::{Context, Result};
use serde::Serialize;

use super::elo::Z_95;
use super::results::{CrossTable, HeadToHead};

/// The fit takes time with the cube of this.
pub const MOST_PLAYERS: usize = 500;
/// The Elo of a factor e in the odds, the unit of the fit.
const ELO_PER_UNIT: f64 = 400.0 / LN_10;
const MOST_STEPS: usize = 200;
const PRECISION: f64 = 1e-10;

type Matrix<T> = Vec<Vec<T>>;

/// The player whose rating is given.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    player: usize,
    elo: f64,
}

#[derive(Debug, Serialize)]
pub struct Rating {
    #[serde(skip)]
    pub player: usize,
    pub elo: f64,
    /// Half the 95 % interval of the distance to the anchor, or else to the group's mean.
    /// Copies of one pair of games give none.
    pub elo_error: Option<f64>,
    /// From 1. No chain of games joins two groups, so their ratings do not compare.
    pub group: usize,
    /// Whether it was given a share of a draw, as its results alone have no finite rating.
    pub virtual_draw: bool,
}

/// A player's games against one opponent.
struct Meeting<'a> {
    player: usize,
    opponent: usize,
    results: &'a HeadToHead,
    virtual_draws: f64,
}

impl Anchor {
    /// Reads `NAME` or `NAME=ELO`.
    pub fn parse(text: &str, names: &[String]) -> Result<Self> {
        let at = |name: &str, elo: f64| {
            let player = names.iter().position(|known| known == name)?;
            elo.is_finite().then_some(Self { player, elo })
        };
        let with_elo = || text.rsplit_once('=').and_then(|(name, elo)| at(name, elo.parse().ok()?));
        at(text, 0.0).or_else(with_elo).with_context(|| {
            format!("--anchor {text:?}: give NAME or NAME=ELO for one of {names:?}")
        })
    }
}

impl Meeting<'_> {
    fn games(&self) -> f64 {
        self.results.games.total() as f64 + self.virtual_draws
    }

    fn expected_score(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.opponent] - strengths[self.player]).exp())
    }

    /// The variance of the points if no game were drawn.
    fn information(&self, strengths: &[f64]) -> f64 {
        let score = self.expected_score(strengths);
        self.games() * score * (1.0 - score)
    }

    /// The variance of the points as observed. Results that are all alike say nothing about it,
    /// and copies count as one game with more weight.
    fn variance(&self, strengths: &[f64]) -> f64 {
        let score = self.expected_score(strengths);
        let squares = self
            .results
            .samples()
            .map(|(count, games, points)| count * (points - games * score).powi(2));
        let is_spread = self.results.samples().count() > 1;
        let weight = self.results.games.total() as f64 / self.results.distinct_games as f64;
        weight * if is_spread { squares.sum() } else { self.information(strengths) }
    }
}

/// In the table's order. Without an anchor, a group's mean is 0.
pub fn fit_ratings(table: &CrossTable, anchor: Option<Anchor>) -> Vec<Rating> {
    let groups = components(table, |results| results.games.total() > 0);
    let meetings = meetings(table);
    let (strengths, inverse) = maximise_likelihood(&meetings, &groups);
    let variances: Vec<_> = meetings.iter().map(|meeting| meeting.variance(&strengths)).collect();
    let rating = |player: usize| {
        let anchor = anchor.filter(|anchor| groups[anchor.player] == groups[player]);
        // How far one more point for a player moves this rating.
        let pull = |by: usize| {
            inverse[player][by] - anchor.map_or(0.0, |anchor| inverse[anchor.player][by])
        };
        let pulls = meetings.iter().map(|meeting| pull(meeting.player) - pull(meeting.opponent));
        let variance: f64 =
            pulls.zip(&variances).map(|(pull, variance)| pull * pull * variance / 2.0).sum();
        let (origin, base) =
            anchor.map_or((0.0, 0.0), |anchor| (strengths[anchor.player], anchor.elo));
        let total = table.total(player);
        let is_copied = total.distinct_games < total.games.total()
            && table.row(player).all(|(_, results)| results.distinct_games <= 2);
        Rating {
            player,
            elo: base + (strengths[player] - origin) * ELO_PER_UNIT,
            elo_error: (!is_copied).then_some(Z_95 * variance.sqrt() * ELO_PER_UNIT),
            group: 1 + (0..groups[player]).filter(|&first| groups[first] == first).count(),
            virtual_draw: meetings
                .iter()
                .any(|one| one.player == player && one.virtual_draws > 0.0),
        }
    };
    (0..groups.len()).map(rating).collect()
}

/// Each meeting from both sides. Players who have taken no point from the rest, or given them
/// none, would be infinitely far from them, so each such tier shares one draw among those games.
fn meetings(table: &CrossTable) -> Vec<Meeting<'_>> {
    let tiers = components(table, |results| results.games.points() > 0.0);
    let row = |player| {
        table.row(player).map(move |(opponent, results)| Meeting {
            player,
            opponent,
            results,
            virtual_draws: 0.0,
        })
    };
    let mut meetings: Vec<_> = (0..tiers.len()).flat_map(row).collect();
    let is_one_sided = |meeting: &Meeting| tiers[meeting.player] != tiers[meeting.opponent];
    let mut one_sided = vec![0.0_f64; tiers.len()];
    for meeting in meetings.iter().filter(|meeting| is_one_sided(meeting)) {
        one_sided[tiers[meeting.player]] += meeting.games();
    }
    for meeting in meetings.iter_mut().filter(|meeting| is_one_sided(meeting)) {
        let most = one_sided[tiers[meeting.player]].max(one_sided[tiers[meeting.opponent]]);
        meeting.virtual_draws = meeting.games() / most;
    }
    meetings
}

/// For each player, the first one that it reaches and is reached by, along results that `lead`.
fn components(table: &CrossTable, lead: impl Fn(&HeadToHead) -> bool) -> Vec<usize> {
    let players = 0..table.names().len();
    let mut reaches: Matrix<bool> = vec![vec![false; players.len()]; players.len()];
    for player in players.clone() {
        table.row(player).for_each(|(opponent, results)| reaches[player][opponent] = lead(results));
    }
    for via in players.clone() {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(reached, &further)| *reached |= further);
        }
    }
    let first = |one: usize| (0..one).find(|&other| reaches[one][other] && reaches[other][one]);
    players.map(|player| first(player).unwrap_or(player)).collect()
}

/// Newton's method. Returns the strengths, and the inverse of the likelihood's curvature there.
fn maximise_likelihood(meetings: &[Meeting], groups: &[usize]) -> (Vec<f64>, Matrix<f64>) {
    let (mut strengths, mut inverse) = (vec![0.0; groups.len()], Vec::new());
    for _ in 0..MOST_STEPS {
        // A group can be shifted as a whole. Ones for all its members pin its mean to 0.
        let pinned = |own: &usize| groups.iter().map(|group| f64::from(group == own)).collect();
        let mut curvature: Matrix<f64> = groups.iter().map(pinned).collect();
        let mut surplus = vec![0.0; groups.len()];
        for meeting @ &Meeting { player, opponent, results, virtual_draws } in meetings {
            let points = results.games.points() + virtual_draws / 2.0;
            surplus[player] += points - meeting.games() * meeting.expected_score(&strengths);
            curvature[player][player] += meeting.information(&strengths);
            curvature[player][opponent] -= meeting.information(&strengths);
        }
        inverse = inverted(curvature);
        let step_of = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = inverse.iter().map(step_of).collect();
        // Far from the maximum a whole step can overshoot it.
        let changes =
            meetings.iter().map(|meeting| steps[meeting.player] - steps[meeting.opponent]);
        let largest = changes.fold(0.0, f64::max);
        strengths
            .iter_mut()
            .zip(steps)
            .for_each(|(strength, step)| *strength += step / largest.max(1.0));
        if largest < PRECISION {
            break;
        }
    }
    (strengths, inverse)
}

/// Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
fn inverted(mut matrix: Matrix<f64>) -> Matrix<f64> {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let pivot_row: Vec<_> = matrix[pivot].iter().map(|cell| cell / divisor).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::elo::score_of;
    use crate::rules::Wdl::{Draw, Loss, Win};

    /// Each engine meets its neighbours only, so no score against opponents gives its strength.
    /// A pair's opening favours one colour, and some games are drawn.
    #[test]
    fn known_strengths_are_recovered_within_their_errors() {
        let strengths = [2000.0, 2050.0, 2200.0, 2180.0, 2500.0];
        let mut random = fastrand::Rng::with_seed(1);
        let (mut inside, mut bias) = (0, 0.0);
        for _ in 0..200 {
            let mut table = CrossTable::new(["0", "1", "2", "3", "4"].map(String::from).into());
            for [one, other] in [[0, 1], [1, 2], [0, 2], [2, 3], [3, 4]] {
                let score = score_of(strengths[one] - strengths[other]);
                for _ in 0..150 {
                    let edge = (random.f64() - 0.5) * score.min(1.0 - score);
                    let pair =
                        [score + edge, score - edge].map(|score| match random.f64() - score {
                            luck if luck.abs() < 0.05 => Draw,
                            luck if luck < 0.0 => Win,
                            _ => Loss,
                        });
                    pair.into_iter().for_each(|result| table.add_game([one, other], result, true));
                    table.add_pair([one, other], pair, true);
                }
            }
            for rating in fit_ratings(&table, Anchor::parse("0=2000", table.names()).ok()) {
                let miss = rating.elo - strengths[rating.player];
                inside += u32::from(miss.abs() < rating.elo_error.unwrap());
                bias += miss / 800.0;
            }
        }
        assert!((736..=784).contains(&inside), "95 % of 800 are 760, not {inside}");
        assert!(bias.abs() < 5.0, "{bias}");
    }
}

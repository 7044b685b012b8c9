//! Results, counted by games and by pairs.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::rules::Wdl;

/// The share of the points in a pair that gave 0, ½, 1, 1½ and 2 of them.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct PairCounts(pub [u32; 5]);

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct GameCounts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// A player's results against one opponent, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeadToHead {
    pub games: GameCounts,
    pub pairs: PairCounts,
    /// The games that are in a whole pair.
    paired: GameCounts,
    /// Without copies, which say nothing of how far results vary.
    pub distinct_games: u64,
    pub distinct_pairs: PairCounts,
}

/// Every player's results against every other that it has met.
#[derive(Default)]
pub struct CrossTable {
    names: Vec<String>,
    rows: Vec<BTreeMap<usize, HeadToHead>>,
    totals: Vec<HeadToHead>,
}

impl GameCounts {
    pub fn of(&mut self, result: Wdl) -> &mut u64 {
        match result {
            Wdl::Win => &mut self.wins,
            Wdl::Draw => &mut self.draws,
            Wdl::Loss => &mut self.losses,
        }
    }

    pub fn total(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

impl fmt::Display for GameCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

impl HeadToHead {
    /// The independent results that occur: how often, of how many games, and with what points.
    pub(super) fn samples(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let Self { mut games, mut paired, .. } = *self;
        let singles = [(Wdl::Win, 1.0), (Wdl::Draw, 0.5), (Wdl::Loss, 0.0)];
        let singles =
            singles.map(|(is, points)| ((*games.of(is) - *paired.of(is)) as f64, 1.0, points));
        let pairs = self.pairs.0.into_iter().zip(PAIR_SCORES);
        let pairs = pairs.map(|(count, score)| (f64::from(count), 2.0, 2.0 * score));
        pairs.chain(singles).filter(|&(count, ..)| count > 0.0)
    }
}

impl CrossTable {
    pub fn new(names: Vec<String>) -> Self {
        let totals = vec![HeadToHead::default(); names.len()];
        Self { rows: vec![BTreeMap::new(); names.len()], totals, names }
    }

    /// `result` is that of the first of `players`.
    pub fn add_game(&mut self, players: [usize; 2], result: Wdl, is_distinct: bool) {
        self.add(players, [result], |results, [result]| {
            *results.games.of(result) += 1;
            results.distinct_games += u64::from(is_distinct);
        });
    }

    /// Joins two games that are counted already.
    pub fn add_pair(&mut self, players: [usize; 2], pair: [Wdl; 2], is_distinct: bool) {
        self.add(players, pair, |results, pair| {
            pair.into_iter().for_each(|result| *results.paired.of(result) += 1);
            results.pairs.count(pair);
            is_distinct.then(|| results.distinct_pairs.count(pair));
        });
    }

    fn add<const N: usize>(
        &mut self,
        [one, other]: [usize; 2],
        own: [Wdl; N],
        count: impl Fn(&mut HeadToHead, [Wdl; N]),
    ) {
        for (player, opponent, results) in [(one, other, own), (other, one, own.map(|it| -it))] {
            count(self.rows[player].entry(opponent).or_default(), results);
            count(&mut self.totals[player], results);
        }
    }

    pub fn between(&self, [first, second]: [usize; 2]) -> HeadToHead {
        self.rows[first].get(&second).copied().unwrap_or_default()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn row(&self, player: usize) -> impl Iterator<Item = (usize, &HeadToHead)> {
        self.rows[player].iter().map(|(&opponent, results)| (opponent, results))
    }

    pub fn total(&self, player: usize) -> HeadToHead {
        self.totals[player]
    }
}

impl PairCounts {
    pub fn count(&mut self, [first, second]: [Wdl; 2]) {
        self.0[(2 + first as isize + second as isize) as usize] += 1;
    }

    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }
}

/// Reads `34,54,63,64,75`, with or without the brackets and spaces that it is printed with.
impl FromStr for PairCounts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let counts = text.trim().trim_matches(['[', ']']).split(',');
        let counts: Option<Vec<u32>> = counts.map(|count| count.trim().parse().ok()).collect();
        let five = counts.and_then(|counts| counts.try_into().ok());
        five.map(Self).ok_or("expected five counts, like 34,54,63,64,75")
    }
}

/// The probability of each of [`PAIR_SCORES`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Distribution(pub [f64; 5]);

impl Distribution {
    pub fn proportional_to(weights: [f64; 5]) -> Self {
        let total: f64 = weights.iter().sum();
        Self(weights.map(|weight| weight / total))
    }

    pub fn expectation(&self, values: [f64; 5]) -> f64 {
        self.0.iter().zip(values).map(|(probability, value)| probability * value).sum()
    }

    pub fn mean(&self) -> f64 {
        self.expectation(PAIR_SCORES)
    }

    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.expectation(PAIR_SCORES.map(|score| (score - mean).powi(2))).sqrt()
    }
}

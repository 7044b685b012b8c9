//! Results, counted by games and by pairs.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Neg};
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

/// A player's results. Adding joins two of them, and `-results` are the opponent's.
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
pub struct CrossTable {
    names: Vec<String>,
    rows: Vec<BTreeMap<usize, HeadToHead>>,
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
    pub fn of_game(result: Wdl, is_distinct: bool) -> Self {
        let mut one = Self { distinct_games: is_distinct.into(), ..Self::default() };
        *one.games.of(result) += 1;
        one
    }

    /// What it adds that two games, which are counted already, make a pair.
    pub fn of_pair(results: [Wdl; 2], is_distinct: bool) -> Self {
        let mut one = Self::default();
        results.into_iter().for_each(|result| *one.paired.of(result) += 1);
        one.pairs.count(results);
        Self { distinct_pairs: if is_distinct { one.pairs } else { one.distinct_pairs }, ..one }
    }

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

impl Add for HeadToHead {
    type Output = Self;

    fn add(mut self, mut other: Self) -> Self {
        for result in Wdl::ALL {
            *self.games.of(result) += *other.games.of(result);
            *self.paired.of(result) += *other.paired.of(result);
        }
        for at in 0..PAIR_SCORES.len() {
            self.pairs.0[at] += other.pairs.0[at];
            self.distinct_pairs.0[at] += other.distinct_pairs.0[at];
        }
        Self { distinct_games: self.distinct_games + other.distinct_games, ..self }
    }
}

impl Neg for HeadToHead {
    type Output = Self;

    fn neg(mut self) -> Self {
        for counts in [&mut self.games, &mut self.paired] {
            std::mem::swap(&mut counts.wins, &mut counts.losses);
        }
        self.pairs.0.reverse();
        self.distinct_pairs.0.reverse();
        self
    }
}

impl CrossTable {
    pub fn new(names: Vec<String>) -> Self {
        Self { rows: vec![BTreeMap::new(); names.len()], names }
    }

    /// Adds the `results` of the first player against the second.
    pub fn add(&mut self, [first, second]: [usize; 2], results: HeadToHead) {
        for (player, opponent, results) in [(first, second, results), (second, first, -results)] {
            let cell = self.rows[player].entry(opponent).or_default();
            *cell = *cell + results;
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
        self.rows[player].values().copied().fold(HeadToHead::default(), Add::add)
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

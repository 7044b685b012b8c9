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
    /// The games that are in no whole pair.
    singles: GameCounts,
}

/// Every player's results against every other that it has met.
#[derive(Default)]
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
    /// `partner` is the other game of the pair, if that is counted already.
    pub fn count(&mut self, result: Wdl, partner: Option<Wdl>) {
        *self.games.of(result) += 1;
        match partner {
            None => *self.singles.of(result) += 1,
            Some(partner) => {
                *self.singles.of(partner) -= 1;
                self.pairs.count([partner, result]);
            }
        }
    }

    /// The independent results that occur: how often, of how many games, and with what points.
    pub(super) fn samples(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let GameCounts { wins, draws, losses } = self.singles;
        let singles = [(wins, 1.0), (draws, 0.5), (losses, 0.0)];
        let singles = singles.map(|(count, points)| (count as f64, 1.0, points));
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
            *self.singles.of(result) += *other.singles.of(result);
        }
        self.pairs.0.iter_mut().zip(other.pairs.0).for_each(|(count, more)| *count += more);
        self
    }
}

impl Neg for HeadToHead {
    type Output = Self;

    fn neg(mut self) -> Self {
        for counts in [&mut self.games, &mut self.singles] {
            std::mem::swap(&mut counts.wins, &mut counts.losses);
        }
        self.pairs.0.reverse();
        self
    }
}

impl CrossTable {
    /// Adds the `results` of the first of `names` against the second.
    pub fn add(&mut self, names: [&str; 2], results: HeadToHead) {
        let [player, opponent] = names.map(|name| self.place(name));
        let meetings = [(player, opponent, results), (opponent, player, -results)];
        for (player, opponent, results) in
            meetings.into_iter().filter(|_| results.games.total() > 0)
        {
            let cell = self.rows[player].entry(opponent).or_default();
            *cell = *cell + results;
        }
    }

    fn place(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.rows.push(BTreeMap::new());
            self.rows.len() - 1
        })
    }

    /// In the order in which they were first added.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn row(&self, player: usize) -> impl Iterator<Item = (usize, &HeadToHead)> {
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

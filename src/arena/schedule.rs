//! The games that a field owes, and the shard that plays each.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use super::plan::{Plan, Tournament};

pub const MOST_ROUNDS: u32 = 1_000_000;

/// A round is one opening, on which each pairing plays one pair of games.
pub struct Schedule {
    pub plan: Plan,
    /// The two places in the field, the first pair's number, and how much a round adds to that.
    pairings: Vec<([usize; 2], u64, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    /// From 1.
    pub round: u32,
    /// In the field, the earlier first.
    pub places: [usize; 2],
}

/// Every `count`th pair, from the `number`th on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Schedule {
    /// The pairs are numbered as in the match's `first` run, and a newcomer's by the names. So no
    /// pair passes to another shard when the field changes.
    pub fn new(plan: Plan, first: Option<&Plan>) -> Self {
        let founding = pairings(first.unwrap_or(&plan)).map(|(_, names)| names);
        let founding: HashMap<_, _> = founding.zip(0..).collect();
        let numbered = |(places, names): (_, String)| match founding.get(&names) {
            Some(&number) => (places, number, founding.len() as u64),
            None => (places, crc32fast::hash(names.as_bytes()).into(), 1),
        };
        Self { pairings: pairings(&plan).map(numbered).collect(), plan }
    }

    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairings.iter().map(|&(places, ..)| places)
    }

    /// All pairs of the match in their order, each with its shard.
    pub fn pairs(&self) -> impl Iterator<Item = (Pair, Shard)> {
        let count = self.plan.goal.shard.count;
        (1..=self.plan.goal.rounds).flat_map(move |round| {
            self.pairings.iter().map(move |&(places, first, step)| {
                let number = (first + step * u64::from(round - 1)) % u64::from(count);
                (Pair { round, places }, Shard { number: number as u32 + 1, count })
            })
        })
    }
}

fn pairings(Plan { terms, field, .. }: &Plan) -> impl Iterator<Item = ([usize; 2], String)> {
    let hosts = if terms.tournament == Tournament::Gauntlet { 1 } else { field.len() };
    let guests_of = |host| (host + 1..field.len()).map(move |guest| [host, guest]);
    (0..hosts).flat_map(guests_of).map(|places| {
        let mut names = places.map(|place| field[place].name.as_str());
        names.sort_unstable();
        (places, names.join("\n"))
    })
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let shard = numbers.map(|(number, count)| Self { number, count });
        let valid = shard.filter(|shard| (1..=shard.count).contains(&shard.number));
        valid.ok_or("expected I/N with I from 1 to N, like 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

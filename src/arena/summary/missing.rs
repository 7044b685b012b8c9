//! The pairs that a match still lacks.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use crate::arena::console::printable;
use crate::arena::plan::Goal;
use crate::arena::schedule::{PairNumber, Shard};
use crate::arena::scoreboard::Scoreboard;

/// The text names this many ranges of rounds, or shards; the JSON names all.
const MOST_NAMED: usize = 50;

#[derive(Default, Serialize)]
pub struct Missing {
    pub pairs: u64,
    /// The shards that those belong to.
    shards: Vec<String>,
    pairings: Vec<MissingRounds>,
    #[serde(skip)]
    first: Option<PairNumber>,
}

#[derive(Serialize)]
struct MissingRounds {
    engines: [String; 2],
    /// The first and the last round of each gap.
    rounds: Vec<[u32; 2]>,
}

impl Missing {
    pub fn find(scoreboard: &Scoreboard, goal: &Goal, split: Shard) -> Self {
        let schedule = &scoreboard.schedule;
        let mut missing = Self::default();
        let mut gaps = vec![Vec::<[u32; 2]>::new(); schedule.pairings.len()];
        let mut shards = BTreeSet::new();
        let wanted = schedule.pairs(goal.rounds, goal.shard);
        for pair in wanted.filter(|&pair| scoreboard.pair(pair).is_none()) {
            missing.pairs += 1;
            missing.first.get_or_insert(pair);
            shards.insert(split.sibling_with(pair));
            let (round, gaps) = (schedule.round(pair), &mut gaps[schedule.pairing(pair)]);
            match gaps.last_mut() {
                Some([_, last]) if *last + 1 == round => *last = round,
                _ => gaps.push([round, round]),
            }
        }
        shards.remove(&Shard::WHOLE);
        missing.shards = shards.iter().map(Shard::to_string).collect();
        for (engines, rounds) in schedule.pairings.iter().zip(gaps) {
            let engines = engines.map(|place| scoreboard.plan.entrants[place].name.clone());
            missing
                .pairings
                .extend((!rounds.is_empty()).then_some(MissingRounds { engines, rounds }));
        }
        missing
    }

    /// Whether none of the first `pairs` of the match is missing.
    pub fn begins_after(&self, pairs: u64) -> bool {
        self.first.is_none_or(|first| first >= pairs)
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Missing pairs: {}", self.pairs)?;
        if !self.shards.is_empty() {
            writeln!(f, "  of shards: {}", listed(self.shards.iter().cloned()))?;
        }
        for MissingRounds { engines: [engine, opponent], rounds } in &self.pairings {
            let gaps = rounds.iter().map(|&[first, last]| {
                if first == last { first.to_string() } else { format!("{first}-{last}") }
            });
            let [engine, opponent] = [engine, opponent].map(|name| printable(name));
            writeln!(f, "  {engine} vs {opponent}, rounds: {}", listed(gaps))?;
        }
        Ok(())
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > MOST_NAMED).then(|| "... (--json lists all)".to_owned());
    items.take(MOST_NAMED).chain(more).collect::<Vec<_>>().join(", ")
}

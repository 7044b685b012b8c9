//! The pairs that a match still lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::arena::console::printable;
use crate::arena::schedule::{Schedule, Shard};
use crate::arena::scoreboard::Scoreboard;

/// The text names this many ranges of rounds, or shards; the JSON names all.
const MOST_NAMED: usize = 50;

#[derive(Default, Serialize)]
pub struct Missing {
    pub pairs: u64,
    /// The shards that those belong to.
    shards: Vec<String>,
    pairings: Vec<MissingRounds>,
}

#[derive(Serialize)]
struct MissingRounds {
    engines: [String; 2],
    /// The first and the last round of each gap.
    rounds: Vec<[u32; 2]>,
}

impl Missing {
    /// A test that has ended with no pair left out makes the rounds after it needless.
    pub fn find(
        games: &Scoreboard,
        (schedule, part): (&Schedule, Shard),
        needless: Option<u32>,
    ) -> Self {
        let (mut pairs, mut shards) = (0, BTreeSet::new());
        let mut gaps = BTreeMap::<_, Vec<[u32; 2]>>::new();
        let wanted = schedule.pairs().filter(|(_, shard)| [Shard::WHOLE, *shard].contains(&part));
        for (pair, shard) in wanted.filter(|&(pair, _)| games.owed(pair).next().is_some()) {
            if pairs == 0 && needless.is_some_and(|first| pair.round >= first) {
                break;
            }
            pairs += 1;
            shards.extend((shard != Shard::WHOLE).then_some(shard));
            let gaps = gaps.entry(pair.places).or_default();
            match gaps.last_mut() {
                Some([_, last]) if *last + 1 == pair.round => *last = pair.round,
                _ => gaps.push([pair.round; 2]),
            }
        }
        let name = |place: usize| games.table.names()[place].clone();
        let pairings = gaps
            .into_iter()
            .map(|(places, rounds)| MissingRounds { engines: places.map(name), rounds });
        Self {
            pairs,
            shards: shards.iter().map(Shard::to_string).collect(),
            pairings: pairings.collect(),
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Missing pairs: {}", self.pairs)?;
        if !self.shards.is_empty() {
            writeln!(f, "  of shards: {}", listed(self.shards.iter().cloned()))?;
        }
        let [MissingRounds { engines, rounds }] = &self.pairings[..] else { return Ok(()) };
        let gaps = rounds.iter().map(|&[first, last]| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        });
        writeln!(f, "  {}, rounds: {}", printable(&engines.join(" vs ")), listed(gaps))
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > MOST_NAMED).then(|| "... (--json lists all)".to_owned());
    items.take(MOST_NAMED).chain(more).collect::<Vec<_>>().join(", ")
}

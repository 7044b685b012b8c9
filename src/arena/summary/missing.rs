//! The pairs that a match still lacks.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::arena::schedule::Shard;
use crate::arena::scoreboard::Scoreboard;

/// The text names this many ranges of rounds, or shards; the JSON names all.
const MOST_NAMED: usize = 50;

#[derive(Serialize)]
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
    /// A test that has ended with no pair left out makes the rounds from `needless` on so.
    pub fn find(board: &Scoreboard, needless: Option<u32>) -> Self {
        let (mut pairs, mut shards, mut all) = (0, BTreeSet::new(), BTreeMap::new());
        for (pair, shard) in board.pairs().filter(|&(pair, _)| board.owed(pair).next().is_some()) {
            if pairs == 0 && needless.is_some_and(|first| pair.round >= first) {
                break;
            }
            pairs += 1;
            shards.extend((shard != Shard::WHOLE).then_some(shard));
            let name = |place: usize| board.table.names()[place].clone();
            let new = || MissingRounds { engines: pair.places.map(name), rounds: Vec::new() };
            let gaps = &mut all.entry(pair.places).or_insert_with(new).rounds;
            match gaps.last_mut() {
                Some([_, last]) if *last + 1 == pair.round => *last = pair.round,
                _ => gaps.push([pair.round; 2]),
            }
        }
        let shards = shards.iter().map(Shard::to_string).collect();
        Self { pairs, shards, pairings: all.into_values().collect() }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines =
            Vec::from_iter((self.pairs > 0).then(|| format!("Missing pairs: {}", self.pairs)));
        if !self.shards.is_empty() {
            lines.push(format!("  of shards: {}", listed(self.shards.iter().cloned())));
        }
        if let [MissingRounds { engines, rounds }] = &self.pairings[..] {
            let gaps = rounds.iter().map(|&[first, last]| {
                if first == last { first.to_string() } else { format!("{first}-{last}") }
            });
            lines.push(format!("  {}, rounds: {}", engines.join(" vs "), listed(gaps)));
        }
        lines
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > MOST_NAMED).then(|| "... (--json lists all)".to_owned());
    items.take(MOST_NAMED).chain(more).collect::<Vec<_>>().join(", ")
}

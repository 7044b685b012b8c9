//! The summaries as JSON.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use strum::VariantArray;

use super::{CountsSummary, Summary};
use crate::arena::driver::ForfeitReason;
use crate::arena::limits::milliseconds;
use crate::arena::plan::Plan;
use crate::arena::scoreboard::EngineStats;
use crate::arena::stats::{Estimate, HeadToHead};

const FORMAT_VERSION: u32 = 1;

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, table, names) = (&self.board, &self.board.table, self.board.table.names());
        let ratings = self.ranking.iter().map(|(rank, rating)| {
            let (games, row) = (table.total(rating.player).games, table.row(rating.player));
            let opponents = BTreeMap::from_iter(row.map(|(other, met)| (&names[other], met.games)));
            let own = json!({ "rank": rank, "points": games.points(), "opponents": opponents });
            joined([json!({ "name": names[rating.player] }), own, json!(rating), json!(games)])
        });
        let pairings = board.pairings().into_iter().map(|places @ [one, other]| {
            let names = json!({ "engine": names[one], "opponent": names[other] });
            joined([names, performance(table.between(places))])
        });
        let engines = board.field.iter().zip(0..);
        let engines =
            engines.map(|(stats, at)| joined([engine(stats), performance(table.total(at))]));
        let of_match = board.plan().map(|Plan { terms, goal, .. }| {
            json!({
                "rules": terms.rules.name(),
                "draw_plies": terms.rules.draw_plies(),
                "tournament": terms.tournament.to_string(),
                "seed": terms.seed,
                "openings": terms.openings,
                "rounds": goal.rounds,
                "shard": board.shard.map(|shard| shard.to_string()),
            })
        });
        let of_games = json!({
            "version": FORMAT_VERSION,
            "all_rules": self.all_rules,
            "games": board.games,
            "distinct_games": board.distinct_games,
            "duplicate_games": self.duplicate_games,
            "void_games": self.void_games,
            "unrated_games": self.unrated_games,
            "ratings": Vec::from_iter(ratings),
            "pairings": Vec::from_iter(pairings),
            "engines": Vec::from_iter(engines),
            "sprt": self.sprt,
            "complete": self.is_complete(),
            "missing": self.missing,
        });
        joined(of_match.into_iter().chain([of_games])).serialize(serializer)
    }
}

impl Serialize for CountsSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (counts, sprt) = (self.0, self.1.map(|test| test.after(self.0)));
        let own = json!({ "version": FORMAT_VERSION, "pair_counts": counts, "sprt": sprt });
        joined([own, json!(Estimate::from(counts))]).serialize(serializer)
    }
}

fn performance(results @ HeadToHead { games, pairs, .. }: HeadToHead) -> Value {
    let sums = json!({ "games": games.total(), "points": games.points(), "pair_counts": pairs });
    joined([sums, json!(games), json!(Estimate::from(results))])
}

fn engine(stats @ EngineStats { entrant, moves, .. }: &EngineStats) -> Value {
    let forfeits = ForfeitReason::VARIANTS.iter();
    let forfeits =
        forfeits.map(|kind| (kind.to_string().replace(' ', "_"), stats.forfeits_by(kind)));
    let [won, drawn, lost] = stats.by_opening;
    json!({
        "name": entrant.name,
        "setup": entrant.setup,
        "build": entrant.checksum(),
        "builds": 1,
        "forfeits": BTreeMap::from_iter(forfeits),
        "moves": moves.moves,
        "ms_per_move": moves.ms_per_move(),
        "longest_move_ms": milliseconds(moves.longest),
        "judged_moves": moves.judged,
        "value_losing_moves": (moves.judged > 0).then_some(moves.errors),
        "by_opening": { "won": won, "drawn": drawn, "lost": lost },
    })
}

/// One object with the fields of all.
fn joined(objects: impl IntoIterator<Item = Value>) -> Value {
    objects.into_iter().filter_map(|object| object.as_object().cloned()).flatten().collect()
}

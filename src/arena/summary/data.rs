//! What the summaries hold. Their fields are the JSON formats.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::VariantArray;

use super::missing::Missing;
use crate::arena::driver::ForfeitReason;
use crate::arena::limits::milliseconds;
use crate::arena::plan::{Entrant, Goal};
use crate::arena::schedule::Shard;
use crate::arena::scoreboard::{EngineStats, Scoreboard};
use crate::arena::stats::{
    Anchor, CrossTable, Estimate, GameCounts, HeadToHead, PairCounts, Rating, Sprt, SprtState,
    fit_ratings,
};
use crate::rules::Wdl;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct MatchSummary {
    pub version: u32,
    pub rules: String,
    pub draw_plies: u32,
    pub tournament: String,
    pub seed: u64,
    pub openings: String,
    pub rounds: u32,
    pub shard: Option<String>,
    pub games: u64,
    pub duplicate_games: u64,
    /// Whether nothing is left to play.
    pub complete: bool,
    #[serde(flatten)]
    pub standings: Standings,
    pub pairings: Vec<PairingSummary>,
    pub sprt: Option<SprtState>,
    pub missing: Missing,
}

#[derive(Serialize)]
pub struct Standings {
    pub engines: Vec<EngineSummary>,
    pub ratings: Vec<Rating>,
    /// Two engines need no list beside their difference, unless it has an anchor.
    #[serde(skip)]
    pub shows_ratings: bool,
}

/// The ratings from games that are not those of one match.
#[derive(Serialize)]
pub struct RatingList {
    pub version: u32,
    pub games: u64,
    pub duplicate_games: u64,
    /// Those with no result, or without two different names.
    pub unrated_games: u64,
    pub ratings: Vec<Rating>,
}

/// Results, and the strength that they show.
#[derive(Serialize)]
pub struct Performance {
    pub games: u64,
    #[serde(flatten)]
    pub counts: GameCounts,
    pub points: f64,
    pub pair_counts: PairCounts,
    #[serde(flatten)]
    pub estimate: Estimate,
}

#[derive(Serialize)]
pub struct EngineSummary {
    #[serde(flatten)]
    pub entrant: Entrant,
    /// Against all its opponents together.
    #[serde(flatten)]
    pub score: Performance,
    pub forfeits: BTreeMap<String, u64>,
    pub moves: u64,
    pub ms_per_move: Option<f64>,
    pub longest_move_ms: f64,
    pub judged_moves: u64,
    pub value_losing_moves: Option<u64>,
    pub by_opening: ByOpening,
    /// How many different programs or scripts have played under this name.
    pub builds: usize,
}

/// An engine's results by the value that the opening had for it.
#[derive(Serialize)]
pub struct ByOpening {
    pub won: GameCounts,
    pub drawn: GameCounts,
    pub lost: GameCounts,
}

#[derive(Serialize)]
pub struct PairingSummary {
    pub engine: String,
    pub opponent: String,
    #[serde(flatten)]
    pub score: Performance,
}

/// The statistics of pair counts that come from elsewhere.
#[derive(Serialize)]
pub struct CountsSummary {
    pub version: u32,
    pub pair_counts: PairCounts,
    #[serde(flatten)]
    pub estimate: Estimate,
    pub sprt: Option<SprtState>,
}

impl MatchSummary {
    /// `split` is a shard of the division by which missing pairs are named.
    pub fn new(scoreboard: &Scoreboard, goal: &Goal, split: Shard, anchor: Option<Anchor>) -> Self {
        let plan = &scoreboard.plan;
        let sprt = goal.test().map(|test| scoreboard.conclude(test));
        let mut missing = Missing::find(scoreboard, goal, split);
        // A verdict reached with no pair left out makes the later ones needless.
        let decided_after = sprt.filter(|sprt| sprt.verdict.is_some()).map(|sprt| sprt.pair_counts);
        if decided_after.is_some_and(|seen| missing.begins_after(seen.total())) {
            missing = Missing::default();
        }
        Self {
            version: FORMAT_VERSION,
            rules: plan.rules.name(),
            draw_plies: plan.rules.draw_plies(),
            tournament: plan.tournament.to_string(),
            seed: plan.seed,
            openings: plan.openings.clone(),
            rounds: goal.rounds,
            shard: (goal.shard != Shard::WHOLE).then(|| goal.shard.to_string()),
            games: scoreboard.games,
            duplicate_games: scoreboard.duplicates,
            complete: missing.pairs == 0,
            standings: Standings::new(scoreboard, anchor),
            pairings: pairings(scoreboard),
            sprt,
            missing,
        }
    }
}

impl Standings {
    pub fn new(scoreboard: &Scoreboard, anchor: Option<Anchor>) -> Self {
        let mut table = CrossTable::default();
        scoreboard.add_to(&mut table);
        let engines = scoreboard.plan.entrants.iter().zip(&scoreboard.engines).enumerate();
        let summary =
            |(place, (entrant, stats))| EngineSummary::new(entrant, stats, table.total(place));
        Self {
            engines: engines.map(summary).collect(),
            ratings: fit_ratings(&table, anchor),
            shows_ratings: table.names().len() > 2 || anchor.is_some(),
        }
    }
}

impl RatingList {
    pub fn new(
        table: &CrossTable,
        anchor: Option<Anchor>,
        duplicate_games: u64,
        unrated_games: u64,
    ) -> Self {
        let ratings = fit_ratings(table, anchor);
        let games = ratings.iter().map(|rating| rating.games.total()).sum::<u64>() / 2;
        Self { version: FORMAT_VERSION, games, duplicate_games, unrated_games, ratings }
    }
}

fn pairings(scoreboard: &Scoreboard) -> Vec<PairingSummary> {
    let summary = |(engines, &results): (&[usize; 2], &HeadToHead)| {
        let [engine, opponent] = engines.map(|place| scoreboard.plan.entrants[place].name.clone());
        PairingSummary { engine, opponent, score: results.into() }
    };
    scoreboard.schedule.pairings.iter().zip(&scoreboard.pairings).map(summary).collect()
}

impl From<HeadToHead> for Performance {
    fn from(HeadToHead { games, pairs, .. }: HeadToHead) -> Self {
        Self {
            games: games.total(),
            counts: games,
            points: games.points(),
            pair_counts: pairs,
            estimate: pairs.into(),
        }
    }
}

impl EngineSummary {
    fn new(entrant: &Entrant, stats: &EngineStats, results: HeadToHead) -> Self {
        let forfeits = ForfeitReason::VARIANTS.iter().map(|reason| {
            let count = stats.forfeits.iter().filter(|&other| other == reason).count();
            (reason.to_string().replace(' ', "_"), count as u64)
        });
        let [won, drawn, lost] =
            Wdl::ALL.map(|value| stats.by_opening.get(&value).copied().unwrap_or_default());
        Self {
            entrant: entrant.clone(),
            score: results.into(),
            forfeits: forfeits.collect(),
            moves: stats.moves,
            ms_per_move: (stats.moves > 0).then(|| milliseconds(stats.time) / stats.moves as f64),
            longest_move_ms: milliseconds(stats.longest),
            judged_moves: stats.judged,
            value_losing_moves: (stats.judged > 0).then_some(stats.errors),
            by_opening: ByOpening { won, drawn, lost },
            builds: stats.programs.len().max(stats.scripts.len()),
        }
    }
}

impl CountsSummary {
    pub fn new(pair_counts: PairCounts, test: Option<Sprt>) -> Self {
        let sprt = test.map(|test| test.after(pair_counts));
        Self { version: FORMAT_VERSION, pair_counts, estimate: pair_counts.into(), sprt }
    }
}

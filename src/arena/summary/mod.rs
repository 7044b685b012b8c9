//! The standings of a match. Its fields are the JSON format.

mod missing;
mod text;

use std::collections::BTreeMap;

use missing::Missing;
use serde::Serialize;
pub use text::standings;

use super::driver::Offence;
use super::limits::milliseconds;
use super::plan::{Entrant, Goal};
use super::schedule::Shard;
use super::stats::{Estimate, PairCounts, Sprt, SprtState};
use super::tally::{EngineTally, GameCounts, Results, Tally};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Summary {
    version: u32,
    rules: String,
    draw_plies: u32,
    tournament: &'static str,
    seed: u64,
    openings: String,
    rounds: u32,
    shard: Option<String>,
    games: u64,
    duplicate_games: u64,
    /// Whether nothing is left to play.
    pub complete: bool,
    engines: Vec<EngineSummary>,
    pairings: Vec<PairingSummary>,
    sprt: Option<SprtState>,
    missing: Missing,
}

/// Results, and the strength that they show.
#[derive(Serialize)]
struct Score {
    games: u64,
    #[serde(flatten)]
    counts: GameCounts,
    points: f64,
    pair_counts: PairCounts,
    #[serde(flatten)]
    estimate: Estimate,
}

#[derive(Serialize)]
struct EngineSummary {
    #[serde(flatten)]
    entrant: Entrant,
    /// Against all its opponents together.
    #[serde(flatten)]
    score: Score,
    forfeits: BTreeMap<String, u64>,
    moves: u64,
    ms_per_move: Option<f64>,
    longest_move_ms: f64,
    judged_moves: u64,
    value_losing_moves: Option<u64>,
    by_opening: ByOpening,
    /// How many different program files have played under this name.
    builds: usize,
}

/// An engine's results by the value that the opening had for it.
#[derive(Serialize)]
struct ByOpening {
    won: GameCounts,
    drawn: GameCounts,
    lost: GameCounts,
}

#[derive(Serialize)]
struct PairingSummary {
    engine: String,
    opponent: String,
    #[serde(flatten)]
    score: Score,
}

/// The statistics of pair counts that come from elsewhere.
#[derive(Serialize)]
pub struct CountsSummary {
    version: u32,
    pair_counts: PairCounts,
    #[serde(flatten)]
    estimate: Estimate,
    sprt: Option<SprtState>,
}

impl Summary {
    /// `split` is a shard of the division by which missing pairs are named.
    pub(super) fn new(tally: &Tally, goal: &Goal, split: Shard) -> Self {
        let plan = &tally.plan;
        let sprt = goal.test().map(|test| tally.conclude(test));
        let mut missing = Missing::find(tally, goal, split);
        // A verdict reached with no pair left out makes the later ones needless.
        let decided_after = sprt.filter(|sprt| sprt.verdict.is_some()).map(|sprt| sprt.pair_counts);
        if decided_after.is_some_and(|seen| missing.begins_after(seen.total())) {
            missing = Missing::default();
        }
        Self {
            version: FORMAT_VERSION,
            rules: plan.rules.set().to_string(),
            draw_plies: plan.rules.draw_plies(),
            tournament: plan.tournament.name(),
            seed: plan.seed,
            openings: plan.openings.clone(),
            rounds: goal.rounds,
            shard: (goal.shard != Shard::WHOLE).then(|| goal.shard.to_string()),
            games: tally.games,
            duplicate_games: tally.duplicates,
            complete: missing.pairs == 0,
            engines: engines(tally),
            pairings: pairings(tally),
            sprt,
            missing,
        }
    }
}

fn engines(tally: &Tally) -> Vec<EngineSummary> {
    tally.plan.entrants.iter().zip(&tally.engines).map(EngineSummary::from).collect()
}

fn pairings(tally: &Tally) -> Vec<PairingSummary> {
    let summary = |(engines, &results): (&[usize; 2], &Results)| {
        let [engine, opponent] = engines.map(|place| tally.plan.entrants[place].name.clone());
        PairingSummary { engine, opponent, score: results.into() }
    };
    tally.schedule.pairings.iter().zip(&tally.pairings).map(summary).collect()
}

impl From<Results> for Score {
    fn from(Results { games, pairs }: Results) -> Self {
        Self {
            games: games.total(),
            counts: games,
            points: games.points(),
            pair_counts: pairs,
            estimate: pairs.into(),
        }
    }
}

impl From<(&Entrant, &EngineTally)> for EngineSummary {
    fn from((entrant, tally): (&Entrant, &EngineTally)) -> Self {
        let keys = Offence::ALL.map(|offence| offence.name().replace(' ', "_"));
        let [lost, drawn, won] = tally.by_opening;
        Self {
            entrant: entrant.clone(),
            score: tally.results.into(),
            forfeits: keys.into_iter().zip(tally.forfeits).collect(),
            moves: tally.moves,
            ms_per_move: (tally.moves > 0).then(|| milliseconds(tally.time) / tally.moves as f64),
            longest_move_ms: milliseconds(tally.longest),
            judged_moves: tally.judged,
            value_losing_moves: (tally.judged > 0).then_some(tally.errors),
            by_opening: ByOpening { won, drawn, lost },
            builds: tally.programs.len(),
        }
    }
}

impl CountsSummary {
    pub fn new(pair_counts: PairCounts, test: Option<Sprt>) -> Self {
        let sprt = test.map(|test| test.after(pair_counts));
        Self { version: FORMAT_VERSION, pair_counts, estimate: pair_counts.into(), sprt }
    }
}

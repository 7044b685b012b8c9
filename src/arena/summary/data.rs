//! What the summaries hold. Their fields are the JSON formats.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::VariantArray;

use super::missing::Missing;
use crate::arena::collection::Collection;
use crate::arena::driver::ForfeitReason;
use crate::arena::limits::milliseconds;
use crate::arena::plan::{Plan, Tournament};
use crate::arena::schedule::{Schedule, Shard};
use crate::arena::scoreboard::{EngineStats, Scoreboard, SequentialTest};
use crate::arena::scoresheet::{MoveStats, Scoresheet};
use crate::arena::stats::{
    Anchor, Estimate, GameCounts, HeadToHead, PairCounts, Rating, Sprt, SprtState, fit_ratings,
};
use crate::record::GameResult;
use crate::rules::Wdl;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Summary {
    pub version: u32,
    #[serde(flatten)]
    pub of_match: Option<MatchFacts>,
    /// Of all matches of ours among the games.
    pub all_rules: Vec<String>,
    pub games: u64,
    pub distinct_games: u64,
    pub duplicate_games: u64,
    pub void_games: u64,
    pub unrated_games: u64,
    /// Whether nothing is left to play.
    pub complete: bool,
    #[serde(flatten)]
    pub standings: Standings,
    pub pairings: Vec<PairingSummary>,
    pub sprt: Option<SprtState>,
    pub missing: Missing,
    #[serde(skip)]
    pub sheets: Vec<([usize; 2], Scoresheet)>,
}

#[derive(Serialize)]
pub struct MatchFacts {
    pub rules: String,
    pub draw_plies: u32,
    pub tournament: String,
    pub seed: u64,
    pub openings: String,
    pub rounds: u32,
    pub shard: Option<String>,
}

#[derive(Serialize)]
pub struct Standings {
    /// In the order of the field.
    pub engines: Vec<EngineSummary>,
    /// By rank, and then by name.
    pub ratings: Vec<Ranked>,
}

#[derive(Serialize)]
pub struct Ranked {
    pub rank: usize,
    pub points: f64,
    #[serde(flatten)]
    pub rating: Rating,
    /// In the field.
    #[serde(skip)]
    pub place: usize,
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
    pub name: String,
    pub setup: String,
    pub build: Option<String>,
    /// Always 1.
    pub builds: u32,
    /// Against all its opponents together.
    #[serde(flatten)]
    pub score: Performance,
    pub forfeits: BTreeMap<String, usize>,
    pub moves: u64,
    pub ms_per_move: Option<f64>,
    pub longest_move_ms: f64,
    pub judged_moves: u64,
    pub value_losing_moves: Option<u64>,
    /// Its results by the value that the opening had for it: `won`, `drawn` and `lost`.
    pub by_opening: BTreeMap<&'static str, GameCounts>,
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

impl Summary {
    /// Of all `games`, with `test` in place of the one that a match was run with.
    pub fn of(
        games: &mut Collection,
        test: Option<Sprt>,
        anchor: Option<&str>,
    ) -> anyhow::Result<Self> {
        let (scoreboard, schedule) = games.count()?;
        let names = scoreboard.table.names();
        anyhow::ensure!(
            test.is_none() || names.len() == 2,
            "--sprt compares exactly two engines, not {names:?}"
        );
        let anchor = anchor.map(|text| Anchor::parse(text, names)).transpose()?;
        let test = test.or(schedule.as_ref().and_then(|schedule| schedule.plan.goal.sprt));
        Ok(Self::new(
            games,
            scoreboard,
            schedule.as_ref().map(|it| (it, Shard::WHOLE)),
            test,
            anchor,
        ))
    }

    /// `owed` is what was to be played, and which part of it.
    pub(in crate::arena) fn new(
        games: &Collection,
        scoreboard: Scoreboard,
        owed: Option<(&Schedule, Shard)>,
        test: Option<Sprt>,
        anchor: Option<Anchor>,
    ) -> Self {
        let (table, schedule) = (&scoreboard.table, owed.map(|(schedule, _)| schedule));
        let mut test = test.map(SequentialTest::new);
        test.iter_mut().for_each(|test| test.advance(&scoreboard, false));
        let needless_from = test.as_ref().filter(|test| test.is_over()).map(|test| test.next_round);
        let missing = owed.map(|owed| Missing::find(&scoreboard, owed, needless_from));
        let met = (0..table.names().len())
            .flat_map(|one| table.row(one).map(move |(other, _)| [one, other]));
        let met = Vec::from_iter(met.filter(|[one, other]| one < other));
        let pairing = |places: [usize; 2]| {
            let [engine, opponent] = places.map(|place| table.names()[place].clone());
            PairingSummary { engine, opponent, score: table.between(places).into() }
        };
        let mut all_rules = Vec::from_iter(
            games
                .plans
                .iter()
                .chain(schedule.map(|it| &it.plan))
                .map(|plan| plan.terms.rules.to_string()),
        );
        all_rules.sort_unstable();
        all_rules.dedup();
        let unrated_games =
            games.games.iter().filter(|game| game.result == GameResult::Unfinished).count() as u64;
        Self {
            version: FORMAT_VERSION,
            of_match: owed.map(|(schedule, part)| MatchFacts::new(&schedule.plan, part)),
            all_rules,
            games: scoreboard.games,
            distinct_games: met.iter().map(|&places| table.between(places).distinct_games).sum(),
            duplicate_games: games.duplicates,
            void_games: games.games.len() as u64 - scoreboard.games - unrated_games,
            unrated_games,
            complete: missing.as_ref().is_none_or(|missing| missing.pairs == 0),
            standings: Standings::new(&scoreboard, schedule, anchor),
            pairings: schedule
                .map_or(met, |it| it.pairings().collect())
                .into_iter()
                .map(pairing)
                .collect(),
            sprt: test.map(|test| test.state),
            missing: missing.unwrap_or_default(),
            sheets: scoreboard.sheets,
        }
    }
}

impl MatchFacts {
    fn new(Plan { terms, goal, .. }: &Plan, part: Shard) -> Self {
        Self {
            rules: terms.rules.name(),
            draw_plies: terms.rules.draw_plies(),
            tournament: terms.tournament.to_string(),
            seed: terms.seed,
            openings: terms.openings.clone(),
            rounds: goal.rounds,
            shard: (part != Shard::WHOLE).then(|| part.to_string()),
        }
    }
}

impl Standings {
    /// Points decide. In a gauntlet, whose host has more games than the others, points per game do.
    pub fn new(
        scoreboard: &Scoreboard,
        schedule: Option<&Schedule>,
        anchor: Option<Anchor>,
    ) -> Self {
        let Scoreboard { field, table, .. } = scoreboard;
        let is_gauntlet =
            schedule.is_some_and(|it| it.plan.terms.tournament == Tournament::Gauntlet);
        let merit = |games: GameCounts| {
            games.points() / if is_gauntlet { games.total().max(1) as f64 } else { 1.0 }
        };
        let ratings = fit_ratings(table, anchor);
        let merits = Vec::from_iter(ratings.iter().map(|rating| merit(rating.games)));
        let ranked = |(place, rating): (usize, Rating)| {
            let rank = 1 + merits.iter().filter(|&&other| other > merits[place]).count();
            Ranked { rank, points: rating.games.points(), rating, place }
        };
        let mut ratings = Vec::from_iter(ratings.into_iter().enumerate().map(ranked));
        ratings.sort_by_cached_key(|one| (one.rank, one.rating.name.clone()));
        let engine = |(place, stats)| EngineSummary::new(stats, table.total(place));
        Self { engines: field.iter().enumerate().map(engine).collect(), ratings }
    }
}

impl From<HeadToHead> for Performance {
    fn from(results @ HeadToHead { games: counts, pairs, .. }: HeadToHead) -> Self {
        let (games, points) = (counts.total(), counts.points());
        Self { games, counts, points, pair_counts: pairs, estimate: results.into() }
    }
}

impl EngineSummary {
    fn new(stats: &EngineStats, results: HeadToHead) -> Self {
        let MoveStats { moves, time, longest, judged, errors } = stats.moves;
        let forfeits = ForfeitReason::VARIANTS.iter().map(|reason| {
            let count = stats.forfeits.iter().filter(|&other| other == reason).count();
            (reason.to_string().replace(' ', "_"), count)
        });
        let by_opening =
            Wdl::ALL.map(|value| stats.by_opening.get(&value).copied().unwrap_or_default());
        Self {
            name: stats.entrant.name.clone(),
            setup: stats.entrant.setup.clone(),
            build: stats.entrant.checksum(),
            builds: 1,
            score: results.into(),
            forfeits: forfeits.collect(),
            moves,
            ms_per_move: (moves > 0).then(|| milliseconds(time) / moves as f64),
            longest_move_ms: milliseconds(longest),
            judged_moves: judged,
            value_losing_moves: (judged > 0).then_some(errors),
            by_opening: ["won", "drawn", "lost"].into_iter().zip(by_opening).collect(),
        }
    }
}

impl CountsSummary {
    pub fn new(pair_counts: PairCounts, test: Option<Sprt>) -> Self {
        let sprt = test.map(|test| test.after(pair_counts));
        Self { version: FORMAT_VERSION, pair_counts, estimate: pair_counts.into(), sprt }
    }
}

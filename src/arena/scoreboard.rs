//! The running count of a match's games, in which no game counts twice.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Result, bail};

use super::driver::ForfeitReason;
use super::plan::MatchPlan;
use super::schedule::{GameId, PairNumber, Schedule};
use super::scoresheet::Scoresheet;
use super::stats::{CrossTable, GameCounts, HeadToHead, PairCounts, Sprt, SprtState};
use crate::board::Side;
use crate::record::Record;
use crate::rules::Wdl;

pub struct Scoreboard {
    pub plan: MatchPlan,
    pub schedule: Schedule,
    /// The results of each pair's first engine, with White and with Black.
    pairs: BTreeMap<PairNumber, [Option<Wdl>; 2]>,
    pub games: u64,
    /// The games that came again and were left out.
    pub duplicates: u64,
    pub engines: Vec<EngineStats>,
    /// From the view of each pairing's first engine.
    pub pairings: Vec<HeadToHead>,
}

#[derive(Clone, Debug, Default)]
pub struct EngineStats {
    /// By the value of the opening for this engine.
    pub by_opening: BTreeMap<Wdl, GameCounts>,
    pub forfeits: Vec<ForfeitReason>,
    pub moves: u64,
    pub time: Duration,
    pub longest: Duration,
    pub judged: u64,
    pub errors: u64,
    /// The checksums of the files that have played under its name.
    pub programs: BTreeSet<u32>,
    pub scripts: BTreeSet<u32>,
}

impl EngineStats {
    fn add(&mut self, sheet: &Scoresheet, side: Side) {
        let (result, stats) = (sheet.results[side], sheet.stats[side]);
        if let Some(opening) = sheet.opening_value.wdl(side) {
            *self.by_opening.entry(opening).or_default().of(result) += 1;
        }
        self.forfeits.extend(sheet.reason.filter(|_| result == Wdl::Loss));
        self.moves += u64::from(stats.moves);
        self.time = self.time.saturating_add(stats.time);
        self.longest = self.longest.max(stats.longest);
        self.judged += u64::from(stats.judged);
        self.errors += u64::from(stats.errors);
        self.programs.insert(stats.build.program);
        self.scripts.extend(stats.build.script);
    }
}

impl Scoreboard {
    pub fn new(plan: MatchPlan) -> Self {
        let schedule = plan.schedule();
        Self {
            pairs: BTreeMap::new(),
            games: 0,
            duplicates: 0,
            engines: vec![EngineStats::default(); plan.entrants.len()],
            pairings: vec![HeadToHead::default(); schedule.pairings.len()],
            plan,
            schedule,
        }
    }

    /// Counts a game of this match and returns its place, unless that game is counted already.
    pub fn add(&mut self, record: &Record) -> Result<Option<GameId>> {
        if let Some(difference) = self.plan.difference(&MatchPlan::read(record)?) {
            bail!("it is of another match: {difference}");
        }
        let sheet = Scoresheet::read(record, &self.plan, &self.schedule)?;
        let id = sheet.id;
        if self.has(id) {
            self.duplicates += 1;
            return Ok(None);
        }
        self.games += 1;
        for side in Side::BOTH {
            self.engines[self.schedule.players(id)[side]].add(&sheet, side);
        }
        let result = sheet.results[if id.reversed { Side::Black } else { Side::White }];
        let pair = self.pairs.entry(id.pair).or_default();
        pair[usize::from(id.reversed)] = Some(result);
        self.pairings[self.schedule.pairing(id.pair)]
            .count(result, pair[usize::from(!id.reversed)]);
        Ok(Some(id))
    }

    /// An empty `table` gets the engines in the plan's order.
    pub fn add_to(&self, table: &mut CrossTable) {
        for (places, &results) in self.schedule.pairings.iter().zip(&self.pairings) {
            table.add(places.map(|place| self.plan.entrants[place].name.as_str()), results);
        }
    }

    pub fn has(&self, game: GameId) -> bool {
        self.pairs.get(&game.pair).is_some_and(|pair| pair[usize::from(game.reversed)].is_some())
    }

    /// The first engine's results in `pair`, once both of its games are in.
    pub fn pair(&self, pair: PairNumber) -> Option<[Wdl; 2]> {
        let [with_white, with_black] = *self.pairs.get(&pair)?;
        Some([with_white?, with_black?])
    }

    /// Takes `test` on through the pairs after those that it has seen, up to its verdict or the
    /// first pair that is not in. In that order quick games get no head start, and the verdict
    /// does not depend on how many games run at once.
    pub fn advance(&self, mut test: SprtState) -> SprtState {
        while let (None, Some(next)) = (test.verdict, self.pair(test.pair_counts.total())) {
            test = test.with_pair(next);
        }
        test
    }

    /// The state of `test` at its verdict, or else after all the pairs that are in.
    pub fn conclude(&self, test: Sprt) -> SprtState {
        let mut state = test.after(PairCounts::default());
        for pair in self.pairs.keys().filter_map(|&pair| self.pair(pair)) {
            if state.verdict.is_none() {
                state = state.with_pair(pair);
            }
        }
        state
    }
}

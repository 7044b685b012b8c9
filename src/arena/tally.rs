//! The running count of a match's games, in which no game counts twice.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;

use super::driver::Offence;
use super::judge::Prospect;
use super::plan::Plan;
use super::schedule::{GameId, PairNumber, Schedule};
use super::sheet::Sheet;
use super::stats::{PairCounts, Sprt, SprtState};
use crate::board::Side;
use crate::record::Record;

pub struct Tally {
    pub plan: Plan,
    pub schedule: Schedule,
    /// The half points of each pair's first engine, with White and with Black.
    pairs: BTreeMap<PairNumber, [Option<u8>; 2]>,
    pub games: u64,
    /// The games that came again and were left out.
    pub duplicates: u64,
    pub engines: Vec<EngineTally>,
    /// From the view of each pairing's first engine.
    pub pairings: Vec<Results>,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct GameCounts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    pub games: GameCounts,
    pub pairs: PairCounts,
}

#[derive(Clone, Debug, Default)]
pub struct EngineTally {
    pub results: Results,
    /// By the value of the opening for this engine, in the order of [`Prospect`].
    pub by_opening: [GameCounts; 3],
    /// In the order of [`Offence::ALL`].
    pub forfeits: [u64; Offence::ALL.len()],
    pub moves: u64,
    pub time: Duration,
    pub longest: Duration,
    pub judged: u64,
    pub errors: u64,
    /// The checksums of the program files that have played under its name.
    pub programs: BTreeSet<u32>,
}

impl GameCounts {
    fn add(&mut self, result: Prospect) {
        match result {
            Prospect::Win => self.wins += 1,
            Prospect::Draw => self.draws += 1,
            Prospect::Loss => self.losses += 1,
        }
    }

    pub fn total(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

impl EngineTally {
    fn add(&mut self, sheet: &Sheet, side: Side) {
        let (result, effort) = (sheet.results[side], sheet.efforts[side]);
        self.results.games.add(result);
        if let Some(opening) = Prospect::of(side, sheet.opening_value) {
            self.by_opening[opening as usize].add(result);
        }
        if let Some(offence) = sheet.offence.filter(|_| result == Prospect::Loss) {
            self.forfeits[offence as usize] += 1;
        }
        self.moves += u64::from(effort.moves);
        self.time = self.time.saturating_add(effort.time);
        self.longest = self.longest.max(effort.longest);
        self.judged += u64::from(effort.judged);
        self.errors += u64::from(effort.errors);
        self.programs.insert(effort.program);
    }
}

impl Tally {
    pub fn new(plan: Plan) -> Self {
        let schedule = plan.schedule();
        Self {
            pairs: BTreeMap::new(),
            games: 0,
            duplicates: 0,
            engines: vec![EngineTally::default(); plan.entrants.len()],
            pairings: vec![Results::default(); schedule.pairings.len()],
            plan,
            schedule,
        }
    }

    /// Counts a game of this match and returns its place, unless that game is counted already.
    pub fn add(&mut self, record: &Record) -> Result<Option<GameId>> {
        self.plan.expect(&Plan::read(record)?)?;
        let sheet = Sheet::read(record, &self.plan, &self.schedule)?;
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
        self.pairs.entry(id.pair).or_default()[usize::from(id.reversed)] = Some(result as u8);
        let pairing = self.schedule.pairing(id.pair);
        self.pairings[pairing].games.add(result);
        if let Some(half_points) = self.half_points(id.pair) {
            let [first, second] = self.schedule.pairings[pairing];
            self.pairings[pairing].pairs.add(half_points);
            self.engines[first].results.pairs.add(half_points);
            self.engines[second].results.pairs.add(PairCounts::MOST_HALF_POINTS - half_points);
        }
        Ok(Some(id))
    }

    pub fn has(&self, game: GameId) -> bool {
        self.pairs.get(&game.pair).is_some_and(|pair| pair[usize::from(game.reversed)].is_some())
    }

    /// The first engine's half points in `pair`, once both of its games are in.
    pub fn half_points(&self, pair: PairNumber) -> Option<usize> {
        let [with_white, with_black] = *self.pairs.get(&pair)?;
        Some(usize::from(with_white? + with_black?))
    }

    /// Takes `test` on through the pairs after those that it has seen, up to its verdict or the
    /// first pair that is not in. In that order quick games get no head start, and the verdict
    /// does not depend on how many games run at once.
    pub fn advance(&self, mut test: SprtState) -> SprtState {
        while let (None, Some(next)) = (test.verdict, self.half_points(test.pair_counts.total())) {
            test = test.with_pair(next);
        }
        test
    }

    /// The state of `test` at its verdict, or else after all the pairs that are in.
    pub fn conclude(&self, test: Sprt) -> SprtState {
        let mut state = test.after(PairCounts::default());
        for half_points in self.pairs.keys().filter_map(|&pair| self.half_points(pair)) {
            if state.verdict.is_none() {
                state = state.with_pair(half_points);
            }
        }
        state
    }
}

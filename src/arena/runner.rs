//! Runs a match: finds the games that are still to play, plays them, and keeps each as it ends.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::driver::{Conditions, Player};
use super::journal::{self, Journal};
use super::judge::Judge;
use super::openings::Openings;
use super::plan::{Entrant, Goal, Plan};
use super::progress::Progress;
use super::schedule::{GameId, Schedule, Tournament};
use super::sheet::{self, Heading};
use super::spec::EngineSpec;
use super::stats::PairCounts;
use super::summary::Summary;
use super::tally::Tally;
use super::{referee, workers};
use crate::board::{BySide, Side};
use crate::notation::Notation;
use crate::record::Record;
use crate::rules::Game;

/// A match as the command line asks for it.
pub struct Match {
    pub engines: Vec<EngineSpec>,
    pub conditions: Conditions,
    pub tournament: Tournament,
    pub goal: Goal,
    pub judge: Judge,
    pub concurrency: usize,
    pub pgn: Option<PathBuf>,
    pub notation: Notation,
    /// The games between two prints of the standings; `None` prints no progress at all.
    pub standings_interval: Option<u64>,
}

/// What every thread needs to play a game and write it down.
struct Venue<'a> {
    setting: &'a Match,
    plan: Plan,
    schedule: Schedule,
    programs: Vec<u32>,
}

impl Match {
    /// Plays until the goal is reached or a stop is requested.
    pub fn run(&self, mut openings: Openings) -> Result<Summary> {
        let venue = self.prepare(&openings)?;
        let mut tally = Tally::new(venue.plan.clone());
        let mut journal = venue.open_journal(&mut tally)?;
        self.play(&venue, &mut openings, &mut tally, journal.as_mut())?;
        let summary = Summary::new(&tally, &self.goal, self.goal.shard);
        if let (Some(spare), None, true) = (journal, &self.pgn, summary.complete) {
            spare.remove();
        }
        Ok(summary)
    }

    /// Finds all that can be wrong with the command before any file is touched.
    fn prepare(&self, openings: &Openings) -> Result<Venue<'_>> {
        let plan = Plan {
            rules: self.conditions.rules,
            seed: self.conditions.seed,
            tournament: self.tournament,
            openings: openings.description().to_owned(),
            entrants: self.engines.iter().map(Entrant::from).collect(),
        };
        self.goal.check(&plan)?;
        for spec in &self.engines {
            let name = &spec.name;
            ensure!(!spec.limits.is_empty(), "engine {name} needs a limit: tc, st, nodes or depth");
            Player::new(spec, &self.conditions).try_out()?;
        }
        let programs = self.engines.iter().map(EngineSpec::program_checksum).collect();
        Ok(Venue { setting: self, schedule: plan.schedule(), plan, programs })
    }

    fn play(
        &self,
        venue: &Venue,
        openings: &mut Openings,
        tally: &mut Tally,
        mut journal: Option<&mut Journal>,
    ) -> Result<()> {
        let Goal { rounds, shard, .. } = self.goal;
        let mut test =
            self.goal.test().map(|test| tally.advance(test.after(PairCounts::default())));
        if test.is_some_and(|test| test.verdict.is_some()) {
            return Ok(());
        }
        let games = venue.schedule.pairs(rounds, shard).flat_map(GameId::both_of);
        let games: Vec<_> = games.filter(|&game| !tally.has(game)).collect();
        let progress = Progress::new(tally.games + games.len() as u64, self.standings_interval);
        let threads = self.concurrency.min(games.len());
        let jobs = games.into_iter().map(|id| (id, openings.get(venue.schedule.round(id.pair))));
        let new_worker = || {
            let new_player = |spec| Player::new(spec, &self.conditions);
            let mut players: Vec<_> = self.engines.iter().map(new_player).collect();
            move |(id, opening): (_, Result<_>)| venue.play(id, opening?, &mut players)
        };
        workers::run(jobs, threads, &self.conditions.stop, new_worker, |record| {
            if let Some(journal) = &mut journal {
                journal.append(&record.to_pgn(self.notation))?;
            }
            tally.add(&record)?;
            test = test.map(|test| tally.advance(test));
            progress.show(&record, tally, test);
            if test.is_some_and(|test| test.verdict.is_some()) {
                self.conditions.stop.request();
            }
            Ok(())
        })
    }
}

impl Venue<'_> {
    fn open_journal(&self, tally: &mut Tally) -> Result<Option<Journal>> {
        let journal = match &self.setting.pgn {
            Some(path) => Some(Journal::resume(path, tally)?),
            None => journal::spare_path(self.checksum())
                .and_then(|path| Journal::resume(&path, tally))
                .inspect_err(|error| super::warn(format!("this run cannot be resumed: {error:#}")))
                .ok(),
        };
        if let Some(journal) = journal.as_ref().filter(|_| tally.games > 0) {
            super::tell(format!(
                "Resuming with {} games in {}",
                tally.games,
                journal.path().display()
            ));
        }
        for ((spec, now), earlier) in
            self.setting.engines.iter().zip(&self.programs).zip(&tally.engines)
        {
            if earlier.programs.iter().any(|program| program != now) {
                super::warn(format!("{} has changed since it played those games", spec.command));
            }
        }
        Ok(journal)
    }

    /// Differs between any two commands, folders and builds of the engines.
    fn checksum(&self) -> u32 {
        let folder = std::env::current_dir().ok();
        let all = (&self.plan, self.setting.goal, &self.programs, folder);
        crc32fast::hash(format!("{all:?}").as_bytes())
    }

    fn play(&self, id: GameId, opening: Game, players: &mut [Player]) -> Result<Option<Record>> {
        let places = self.schedule.players(id);
        let resting = players.iter_mut().enumerate().filter(|(place, _)| !places.0.contains(place));
        resting.for_each(|(_, player)| player.quit());
        let Some(played) = referee::play(opening, BySide(players.get_disjoint_mut(places.0)?))?
        else {
            return Ok(None);
        };
        let heading = Heading {
            round: self.schedule.round(id.pair),
            names: BySide::from_fn(|side: Side| self.plan.entrants[places[side]].name.as_str()),
            programs: BySide(places.0.map(|place| self.programs[place])),
        };
        let mut record = sheet::record(&played, &heading, &self.setting.judge);
        self.plan.write(&mut record.tags);
        self.setting.goal.write(&mut record.tags);
        Ok(Some(record))
    }
}

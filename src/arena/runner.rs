//! Runs a match: finds the games that are still to play, plays them, and keeps each as it ends.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::console::{tell, warn};
use super::driver::{Build, Conditions, EngineSpec, Player};
use super::journal::{self, Journal};
use super::judge::MoveJudge;
use super::openings::Openings;
use super::plan::{Entrant, Goal, MatchPlan};
use super::schedule::{GameId, Schedule, Tournament};
use super::scoreboard::Scoreboard;
use super::stats::{Anchor, PairCounts, SprtState};
use super::summary::{MatchSummary, Standings};
use super::{referee, scoresheet, workers};
use crate::board::BySide;
use crate::notation::Notation;
use crate::record::Record;
use crate::rules::Game;

/// A match as the command line asks for it.
pub struct Match {
    pub engines: Vec<EngineSpec>,
    pub conditions: Conditions,
    pub tournament: Tournament,
    pub goal: Goal,
    pub judge: MoveJudge,
    pub concurrency: usize,
    pub pgn: Option<PathBuf>,
    pub notation: Notation,
    pub event: String,
    pub site: Option<String>,
    pub anchor: Option<String>,
    /// The games between two prints of the standings, 0 for no such print; `None` prints no
    /// progress at all.
    pub standings_interval: Option<u64>,
}

/// The tournament director: has games played, and writes them down.
struct Director {
    asked: Match,
    plan: MatchPlan,
    schedule: Schedule,
    builds: Vec<Build>,
    anchor: Option<Anchor>,
}

impl Match {
    /// Plays until the goal is reached or a stop is requested.
    pub fn run(self, mut openings: Openings) -> Result<MatchSummary> {
        let mut director = Director::new(self, &openings)?;
        let mut scoreboard = Scoreboard::new(director.plan.clone());
        let mut journal = director.resume(&mut scoreboard)?;
        director.play_all(&mut openings, &mut scoreboard, journal.as_mut())?;
        let Match { goal, pgn, .. } = director.asked;
        let summary = MatchSummary::new(&scoreboard, &goal, goal.shard, director.anchor);
        if let (Some(spare), None, true) = (journal, pgn, summary.complete) {
            spare.remove();
        }
        Ok(summary)
    }
}

impl Director {
    /// Finds all that can be wrong with the command before any file is touched.
    fn new(asked: Match, openings: &Openings) -> Result<Self> {
        let plan = MatchPlan {
            rules: asked.conditions.rules,
            seed: asked.conditions.seed,
            tournament: asked.tournament,
            openings: openings.description().to_owned(),
            entrants: asked.engines.iter().map(Entrant::from).collect(),
        };
        asked.goal.check(&plan)?;
        let anchor =
            asked.anchor.as_ref().map(|text| Anchor::parse(text, &plan.names())).transpose()?;
        for spec in &asked.engines {
            let name = &spec.name;
            ensure!(!spec.limits.is_empty(), "engine {name} needs a limit: tc, st, nodes or depth");
            Player::new(spec, &asked.conditions).try_out()?;
        }
        let builds = asked.engines.iter().map(|spec| spec.program.build()).collect();
        Ok(Self { asked, schedule: plan.schedule(), plan, builds, anchor })
    }

    fn resume(&mut self, scoreboard: &mut Scoreboard) -> Result<Option<Journal>> {
        let checksum = self.checksum();
        let Match { engines, event, pgn, .. } = &mut self.asked;
        let add = |record: Record| {
            if scoreboard.games == 0 {
                // An engine with no name of the user's keeps the one that it has played under.
                for (spec, earlier) in engines.iter_mut().zip(MatchPlan::read(&record)?.entrants) {
                    spec.name = if spec.is_named { spec.name.clone() } else { earlier.name };
                }
                scoreboard.plan.entrants = engines.iter().map(Entrant::from).collect();
            }
            scoreboard.add(&record).map(drop)
        };
        let journal = match pgn {
            Some(path) => Some(Journal::resume(path, event, add)?),
            None => journal::spare_path(checksum)
                .and_then(|path| Journal::resume(&path, event, add))
                .inspect_err(|error| warn(format!("this run cannot be resumed: {error:#}")))
                .ok(),
        };
        self.plan = scoreboard.plan.clone();
        if let Some(journal) = journal.as_ref().filter(|_| scoreboard.games > 0) {
            tell(format!(
                "Resuming with {} games in {}",
                scoreboard.games,
                journal.path().display()
            ));
        }
        for ((spec, now), earlier) in engines.iter().zip(&self.builds).zip(&scoreboard.engines) {
            let program = earlier.programs.iter().any(|&one| one != now.program);
            let script = earlier.scripts.iter().any(|&one| Some(one) != now.script);
            let changed = program.then(|| PathBuf::from(&spec.program.command));
            for file in changed.into_iter().chain(spec.program.script().filter(|_| script)) {
                let file = file.display();
                warn(format!(
                    "{file} has changed since it played those games; another --pgn starts afresh"
                ));
            }
        }
        Ok(journal)
    }

    /// Differs between any two commands, folders and builds of the engines.
    fn checksum(&self) -> u32 {
        let all = (&self.plan, self.asked.goal, &self.builds, std::env::current_dir().ok());
        crc32fast::hash(format!("{all:?}").as_bytes())
    }

    fn play_all(
        &self,
        openings: &mut Openings,
        scoreboard: &mut Scoreboard,
        mut journal: Option<&mut Journal>,
    ) -> Result<()> {
        let Match { goal, conditions, engines, .. } = &self.asked;
        let mut test =
            goal.test().map(|test| scoreboard.advance(test.after(PairCounts::default())));
        if test.is_some_and(|test| test.verdict.is_some()) {
            return Ok(());
        }
        let games = self.schedule.pairs(goal.rounds, goal.shard).flat_map(GameId::both_of);
        let games: Vec<_> = games.filter(|&game| !scoreboard.has(game)).collect();
        let total = scoreboard.games + games.len() as u64;
        let threads = self.asked.concurrency.min(games.len());
        let jobs = games.into_iter().map(|id| (id, openings.get(self.schedule.round(id.pair))));
        let new_worker = || {
            let mut players: Vec<_> =
                engines.iter().map(|spec| Player::new(spec, conditions)).collect();
            move |(id, opening): (_, Result<_>)| self.play(id, opening?, &mut players)
        };
        workers::run(jobs, threads, &conditions.stop, new_worker, |record| {
            if let Some(journal) = &mut journal {
                journal.append(&record.to_pgn(self.asked.notation))?;
            }
            scoreboard.add(&record)?;
            test = test.map(|test| scoreboard.advance(test));
            self.show_progress(&record, scoreboard, total, test);
            if test.is_some_and(|test| test.verdict.is_some()) {
                conditions.stop.request();
            }
            Ok(())
        })
    }

    fn play(&self, id: GameId, opening: Game, players: &mut [Player]) -> Result<Option<Record>> {
        let (round, places) = (self.schedule.round(id.pair), self.schedule.players(id).0);
        let [white, black] = places.map(|place| &self.plan.entrants[place].name);
        let resting = players.iter_mut().enumerate().filter(|(place, _)| !places.contains(place));
        resting.for_each(|(_, player)| player.quit());
        let (title, players) =
            (format!("round {round}: {white} - {black}"), players.get_disjoint_mut(places)?);
        let Some(played) = referee::play(opening, &title, BySide(players))? else {
            return Ok(None);
        };
        let builds = BySide(places.map(|place| self.builds[place]));
        let mut record =
            scoresheet::record(&played, round, BySide([white, black]), builds, &self.asked.judge);
        record.tags.set("Event", &self.asked.event);
        self.asked.site.iter().for_each(|site| record.tags.set("Site", site));
        self.plan.write(&mut record.tags);
        self.asked.goal.write(&mut record.tags);
        Ok(Some(record))
    }

    fn show_progress(
        &self,
        game: &Record,
        scoreboard: &Scoreboard,
        total: u64,
        test: Option<SprtState>,
    ) {
        let Some(interval) = self.asked.standings_interval else { return };
        let tag = |name| game.tags.get(name).unwrap_or_default();
        let [round, white, black] = ["Round", "White", "Black"].map(tag);
        let reason = game.tags.get("Forfeit").unwrap_or(tag("Termination"));
        let (done, result) = (scoreboard.games, game.result.score());
        let mut news =
            format!("Game {done}/{total}, round {round}: {white} - {black} {result} ({reason})");
        if let [only_pairing] = scoreboard.pairings[..] {
            news += &format!("; {} {}", self.plan.entrants[0].name, only_pairing.games);
        }
        if done.is_multiple_of(interval) && done < total {
            news += &format!("\n\n{}", Standings::new(scoreboard, self.anchor));
            news.extend(test.map(|test| format!("{test}\n")));
        }
        tell(news);
    }
}

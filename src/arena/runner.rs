//! Runs a match: finds the games that are still owed, plays them, and keeps each as it ends.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::collection::Collection;
use super::console::{printable, tell, warn};
use super::driver::{Conditions, EngineSpec, ForfeitReason, Forfeiture, OtherRules, Player, Watch};
use super::entrant::Entrant;
use super::journal::Journal;
use super::judge::MoveJudge;
use super::openings::Openings;
use super::plan::{Goal, Plan, Terms};
use super::schedule::{Schedule, Shard};
use super::scoreboard::{Scoreboard, SequentialTest};
use super::stats::Anchor;
use super::summary::Summary;
use super::{referee, scoresheet, trial, workers};
use crate::board::BySide;
use crate::notation::Notation;
use crate::record::{PgnReader, Record};
use crate::rules::Game;

/// The fewest games between two prints of the standings, unless the user says otherwise.
const STANDINGS_INTERVAL: u64 = 20;

/// A match as the command line asks for it.
pub struct Match {
    pub engines: Vec<EngineSpec>,
    pub conditions: Conditions,
    pub terms: Terms,
    pub goal: Goal,
    pub judge: MoveJudge,
    pub concurrency: usize,
    pub pgn: Option<PathBuf>,
    pub notation: Notation,
    pub event: String,
    pub site: Option<String>,
    pub anchor: Option<String>,
    /// The games between two prints of the standings, 0 for no such print.
    pub standings_interval: Option<u64>,
    pub is_quiet: bool,
    /// Whether the summary is to hold the games.
    pub keeps_text: bool,
}

/// What a run knows of an engine beyond its words.
struct Seat {
    watch: Watch,
    /// Why it did not start, for which it loses every game.
    absence: Option<Forfeiture>,
}

impl Match {
    /// Plays until nothing is owed or a stop is requested, and hands the summary to `publish`.
    /// Returns whether the match is complete.
    pub fn run(
        mut self,
        openings: Openings,
        publish: impl FnOnce(&Summary) -> Result<()>,
    ) -> Result<bool> {
        let seats = self.try_out()?;
        let mut journal = self.pgn.as_deref().map_or_else(Journal::spare, Journal::open)?;
        let ended = self.resume(&seats, &mut journal).and_then(|games| {
            let summary = self.play_all(&seats, openings, games, &mut journal)?;
            publish(&summary).map(|()| summary.is_complete())
        });
        if self.pgn.is_none() {
            journal.leave_spare(matches!(ended, Ok(true)));
        }
        let changed = seats.iter().zip(&self.engines).filter(|it| it.0.watch.has_changed(None));
        let names = Vec::from_iter(changed.map(|(_, spec)| spec.name.as_str())).join(", ");
        let advice = "resume it to play the new build's games";
        ensure!(
            names.is_empty() || ended.is_err(),
            "{names} changed while the match ran; {advice}"
        );
        ended
    }

    fn plan(&self) -> Plan {
        let named = self.engines.iter().map(|spec| (spec.name.clone(), spec.setup()));
        let field = named.map(|(name, setup)| Entrant { name, setup, build: None }).collect();
        Plan { terms: self.terms.clone(), field, goal: self.goal }
    }

    fn anchor(&self) -> Result<Option<Anchor>> {
        let names = Vec::from_iter(self.engines.iter().map(|spec| spec.name.clone()));
        self.anchor.as_ref().map(|text| Anchor::parse(text, &names)).transpose()
    }

    /// Finds all that can be wrong with the command before any file is touched.
    fn try_out(&self) -> Result<Vec<Seat>> {
        self.plan().check().and(self.anchor())?;
        if let Some(spec) = self.engines.iter().find(|spec| spec.limits.is_empty()) {
            bail!("engine {} needs a limit: tc, st, nodes or depth", spec.name);
        }
        let mut able = self.engines.len();
        let seat = |spec: &EngineSpec| {
            let (mut watch, mut absence) = (Watch::new(spec), None);
            if let Err(error) = trial::try_out(spec, &self.conditions) {
                able -= 1;
                let is_asked_amiss = error.is::<OtherRules>() && !spec.is_from_folder;
                if able < 2 || is_asked_amiss || self.conditions.stop.is_requested() {
                    return Err(error);
                }
                warn(format_args!("{error:#}; it forfeits its games"));
                // Whatever makes it start later makes it another build, which plays these again.
                watch.build.whole = watch.build.whole.map(|checksum| !checksum);
                absence = Some(ForfeitReason::Crash.of(format!("it did not start: {error:#}")));
            }
            Ok(Seat { watch, absence })
        };
        self.engines.iter().map(seat).collect()
    }

    /// The games in the file, and the count of those among this run's entrants.
    fn resume(
        &mut self,
        seats: &[Seat],
        journal: &mut Journal,
    ) -> Result<(Collection, Scoreboard)> {
        let mut games = Collection::default();
        games.keeps_text = self.keeps_text;
        let path = journal.path.display().to_string();
        let refusal = || format!("cannot go on with {path}; give another --pgn");
        journal.read(&mut games, &self.terms, &self.event).with_context(refusal)?;
        let earlier = Vec::from_iter(games.plans.iter().rev().flat_map(|plan| &plan.field));
        EngineSpec::name_all(&mut self.engines, &earlier)?;
        let field = self.plan().field.into_iter().zip(seats);
        let field = field.map(|(one, seat)| Entrant { build: Some(seat.watch.build), ..one });
        let field = Vec::from_iter(field);
        let is_alike =
            |one: &Entrant, old: &Entrant| one.name == old.name && one.setup == old.setup;
        let has_played = |one| games.entrants.iter().any(|old| old.is(one) || is_alike(one, old));
        if let (Some(one), false) = (earlier.first(), field.iter().any(has_played)) {
            let Entrant { name, setup, .. } = one;
            bail!("{}: it has none of these engines, but {name} as {setup:?}", refusal());
        }
        let field = Vec::from_iter(field.into_iter().map(|one| games.enter(one)));
        journal.append("")?;
        for notice in games.notices_for(&field) {
            journal.append(&notice.line()?)?;
            tell(format_args!("{} {}", notice.entrant.name, notice.status));
        }
        let schedule = Schedule::new(self.plan(), games.plans.first());
        let mut board = Scoreboard::new(&games.entrants, &field, Some(schedule));
        board.shard = Some(self.goal.shard).filter(|&shard| shard != Shard::WHOLE);
        board.anchor = self.anchor()?;
        games.games.iter().for_each(|game| board.add(game));
        if board.games > 0 {
            tell(format_args!("Resuming with {} games in {path}", board.games));
        } else if self.pgn.is_none() && !self.is_quiet {
            tell(format_args!("Until the match is complete, its games are kept in {path}"));
        }
        Ok((games, board))
    }

    fn play_all(
        &self,
        seats: &[Seat],
        mut openings: Openings,
        (mut games, mut board): (Collection, Scoreboard),
        journal: &mut Journal,
    ) -> Result<Summary> {
        // A shard that stopped on its own results would bias the sum, so it plays its whole part.
        let mut test = self.goal.sprt.filter(|_| board.shard.is_none()).map(SequentialTest::new);
        test.iter_mut().for_each(|test| test.advance(&board, true));
        let pairs = board.pairs().filter(|_| !test.as_ref().is_some_and(SequentialTest::is_over));
        let owed = pairs.flat_map(|(pair, _)| board.owed(pair).map(move |game| (pair.round, game)));
        let (owed, plan) = (Vec::from_iter(owed), &self.plan());
        let (total, threads) = (board.games + owed.len() as u64, self.concurrency.min(owed.len()));
        let usual = STANDINGS_INTERVAL.next_multiple_of(2 * board.pairings().len() as u64);
        let interval = self.standings_interval.unwrap_or(usual);
        // On a terminal, the games of a contest take one line.
        let line = if seats.len() > 2 { ProgressBar::no_length() } else { ProgressBar::hidden() };
        line.set_style(ProgressStyle::with_template("{wide_msg}")?);
        let jobs = owed.into_iter().map(|game| (game, openings.get(game.0)));
        let new_worker = || {
            let players = self.engines.iter().map(|spec| Player::new(spec, &self.conditions));
            let mut players = Vec::from_iter(players);
            move |(game, opening): (_, Result<_>)| {
                self.play(plan, seats, game, opening?, &mut players)
            }
        };
        workers::run(jobs, threads, &self.conditions.stop, new_worker, |record| {
            let (text, known) = (record.to_pgn(self.notation), games.games.len());
            journal.append(&text)?;
            PgnReader::new(text.as_bytes()).try_for_each(|game| games.add(&game?).map(drop))?;
            games.games[known..].iter().for_each(|game| board.add(game));
            test.iter_mut().for_each(|test| test.advance(&board, true));
            if test.as_ref().is_some_and(SequentialTest::is_over) {
                self.conditions.stop.request();
            }
            match news(&record, &board, total) {
                _ if self.is_quiet => return Ok(()),
                news if line.is_hidden() => tell(news),
                news => line.set_message(printable(&news)),
            }
            if board.games.is_multiple_of(interval) && board.games < total {
                let state = test.as_ref().map_or(String::new(), |test| format!("{}\n", test.state));
                let text = format!("\n{}{state}\n", board.standings(&board.ranking()));
                line.suspend(|| text.lines().for_each(tell));
            }
            Ok(())
        })?;
        line.finish_and_clear();
        Ok(Summary::new(&games, board, test))
    }

    /// `None` if the run is stopped, or if a player is no longer the build that has entered.
    fn play(
        &self,
        plan: &Plan,
        seats: &[Seat],
        (round, places): (u32, [usize; 2]),
        opening: Game,
        players: &mut [Player],
    ) -> Result<Option<Record>> {
        let resting = players.iter_mut().enumerate().filter(|(place, _)| !places.contains(place));
        resting.for_each(|(_, player)| player.quit());
        // A process that runs on stays the build that it was.
        let starting = Vec::from_iter(places.into_iter().filter(|&at| players[at].will_start()));
        if starting.iter().any(|&place| seats[place].watch.has_changed(None)) {
            return Ok(None);
        }
        let [white, black] = places.map(|place| Entrant {
            build: Some(seats[place].watch.build),
            ..plan.field[place].clone()
        });
        let title = format!("round {round}: {} - {}", white.name, black.name);
        let absences = BySide(places.map(|place| seats[place].absence.as_ref()));
        let played =
            referee::play(opening, &title, BySide(players.get_disjoint_mut(places)?), absences);
        for place in starting {
            let (seat, spec) = (&seats[place], &self.engines[place]);
            if seat.absence.is_none() && seat.watch.has_changed(Some(spec)) {
                players[place].quit();
                return Ok(None);
            }
        }
        let Some(played) = played? else { return Ok(None) };
        let mut record = scoresheet::record(&played, round, BySide([&white, &black]), &self.judge);
        record.tags.set("Event", &self.event);
        self.site.iter().for_each(|site| record.tags.set("Site", site));
        plan.write(&mut record.tags);
        Ok(Some(record))
    }
}

fn news(game: &Record, scoreboard: &Scoreboard, total: u64) -> String {
    let tag = |name| game.tags.get(name).unwrap_or_default();
    let [round, white, black] = ["Round", "White", "Black"].map(tag);
    let reason = game.tags.get("Forfeit").unwrap_or(tag("Termination"));
    let (done, result) = (scoreboard.games, game.result.score());
    let news = format!("Game {done}/{total}, round {round}: {white} - {black} {result} ({reason})");
    match scoreboard.table.names() {
        [first, _] => format!("{news}; {first} {}", scoreboard.table.total(0).games),
        _ => news,
    }
}

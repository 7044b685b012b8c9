//! The games of any files, each once, and who played them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::console::warn;
use super::entrant::{Entrant, NOTICE, Notice, Status};
use super::plan::{Plan, is_match_game, tag};
use super::schedule::{MOST_ROUNDS, Schedule};
use super::scoreboard::Scoreboard;
use super::scoresheet::{self, OPENING_PLIES, Scoresheet};
use super::stats::MOST_PLAYERS;
use crate::board::{BySide, Side};
use crate::files;
use crate::record::{GameResult, PgnGame, PgnReader};

/// With the moves and the result, these tell one game from another.
const HEADING: [&str; 5] = ["Event", "Date", "Round", "White", "Black"];

#[derive(Default)]
pub struct Collection {
    pub entrants: Vec<Entrant>,
    /// Each once, as they first came.
    pub plans: Vec<Plan>,
    pub games: Vec<Scoresheet>,
    pub duplicates: u64,
    /// The games with no result, or without two different names.
    pub unrated: u64,
    pub keeps_text: bool,
    /// Each game's place in `games`, by its fingerprint.
    known: HashMap<u64, usize>,
    by_name: HashMap<String, Vec<usize>>,
    /// The entrants that a file has left out, and why.
    absent: BTreeMap<usize, Status>,
    unrated_texts: Vec<String>,
    file: FileSoFar,
}

#[derive(Default)]
struct FileSoFar {
    games: Vec<usize>,
    /// Each entrant's last notice, and how many games stand above that.
    notices: BTreeMap<usize, (Status, usize)>,
    /// Other programs may write two games alike, so each of a file's repeats is a game.
    repeats: HashMap<u64, u32>,
}

impl Collection {
    /// Returns whether the file is empty or has anything of a game.
    pub fn read(&mut self, path: &Path) -> Result<bool> {
        let (mut is_empty, mut has_pgn) = (true, false);
        for piece in PgnReader::decoding(files::open(path)?) {
            let piece = piece?;
            let is_added = self.add(&piece)?;
            let is_pgn = is_added || piece.text.starts_with('[');
            if !is_added {
                let what = if is_pgn { "a game that was cut off" } else { "text that is no PGN" };
                warn(format_args!("{}, line {}: {what} is left out", path.display(), piece.line));
            }
            (is_empty, has_pgn) = (false, has_pgn || is_pgn);
        }
        let FileSoFar { games, mut notices, .. } = std::mem::take(&mut self.file);
        notices.retain(|_, (status, _)| *status != Status::Returned);
        for (index, game) in games.into_iter().enumerate() {
            let is_out = |player| notices.get(player).is_some_and(|&(_, above)| index < above);
            self.games[game].is_void |= self.games[game].players.0.iter().any(is_out);
        }
        self.absent.extend(notices.into_iter().map(|(entrant, (status, _))| (entrant, status)));
        Ok(is_empty || has_pgn)
    }

    /// Returns whether `piece` is a whole game or notices.
    pub fn add(&mut self, piece: &PgnGame) -> Result<bool> {
        if piece.text.starts_with(NOTICE) {
            for line in piece.text.lines().filter(|line| !line.is_empty()) {
                let notice = serde_json::from_str(line.trim_start_matches(NOTICE));
                let Ok(Notice { status, entrant }) = notice else { return Ok(false) };
                let entrant = self.enter(entrant)?;
                self.file.notices.insert(entrant, (status, self.file.games.len()));
            }
            return Ok(true);
        }
        // People leave out the result after the moves; a match never does.
        let stated = piece.tags.get("Result").and_then(GameResult::of_score);
        let is_own = is_match_game(&piece.tags);
        let is_torn = is_own || piece.tags.get(OPENING_PLIES).is_some();
        let Some(result) = piece.result.or(stated.filter(|_| !is_torn)) else { return Ok(false) };
        let added = self.add_game(piece, [stated.unwrap_or(result), result], is_own);
        added.map(|()| true).with_context(|| format!("the game in line {}", piece.line))
    }

    fn add_game(&mut self, game: &PgnGame, results: [GameResult; 2], is_own: bool) -> Result<()> {
        let (tags, result, [stated, closing]) =
            (&game.tags, results[1], results.map(|r| r.score()));
        ensure!(stated == closing, "its Result is {stated:?}, but it ends in {closing}");
        let record = game.record();
        let positions = record.as_ref().map(|record| record.positions()).unwrap_or_default();
        let movetext = game.text.lines().filter(|line| !line.starts_with('[') && record.is_err());
        let movetext = Vec::from_iter(movetext.flat_map(str::split_whitespace));
        let mut identity =
            fingerprint((HEADING.map(|name| tags.get(name)), &positions, movetext, closing));
        let [white, black] = Side::BOTH.map(|side| tags.get(&side.to_string()).unwrap_or("?"));
        if [white, black].iter().any(|name| ["", "?"].contains(name))
            || white == black
            || result == GameResult::Unfinished
        {
            self.unrated += 1;
            self.unrated_texts.extend(self.keeps_text.then(|| game.text.clone()));
            return Ok(());
        }
        let mut players =
            [white, black].map(|name| Entrant { name: name.into(), ..<_>::default() });
        let mut sheet = Scoresheet::new(BySide([0; 2]), result, 0, tags);
        if is_own {
            let (plan, round) = (Plan::read(&record?)?, tag(tags, "Round")?);
            ensure!((1..=MOST_ROUNDS).contains(&round), "the tag Round cannot be {round}");
            for (side, player) in Side::BOTH.into_iter().zip(&mut players) {
                let (stats, build) = scoresheet::read_side(tags, side)?;
                let named = plan.entrant(&player.name).context("a player is not of its match")?;
                (sheet.stats[side], *player) =
                    (stats, Entrant { build: Some(build), ..named.clone() });
            }
            let same_match = self.plans.iter().position(|known| known.terms == plan.terms);
            sheet.round = Some((same_match.unwrap_or(self.plans.len()), round));
            self.plans.extend((!self.plans.contains(&plan)).then_some(plan));
        } else {
            let repeats = self.file.repeats.entry(identity).or_default();
            *repeats += 1;
            identity = fingerprint((identity, repeats));
        }
        sheet.players = BySide([self.enter(players[0].clone())?, self.enter(players[1].clone())?]);
        identity = fingerprint((identity, sheet.players.0, sheet.round));
        // A mirrored game is a copy too. Nothing says so of a game whose moves are unknown.
        let played = positions.iter().skip(tag(tags, OPENING_PLIES).unwrap_or(0));
        let played = Vec::from_iter(played.map(|position| position.canonical()));
        let has_moves = is_own || played.len() > 1;
        sheet.play =
            if has_moves { fingerprint((sheet.players.0, played, closing)) } else { identity };
        sheet.text.extend(self.keeps_text.then_some(game.text.as_str()));
        let place = *self.known.entry(identity).or_insert(self.games.len());
        self.file.games.push(place);
        self.duplicates += u64::from(place < self.games.len());
        self.games.extend((place == self.games.len()).then_some(sheet));
        Ok(())
    }

    /// The entrant's number. What is known of it already is kept, and more is added.
    pub fn enter(&mut self, entrant: Entrant) -> Result<usize> {
        let builds = self.by_name.entry(entrant.name.clone()).or_default();
        let known = builds.iter().copied().rfind(|&known| self.entrants[known].is(&entrant));
        let number = known.unwrap_or_else(|| {
            builds.push(self.entrants.len());
            self.entrants.push(Entrant::default());
            self.entrants.len() - 1
        });
        let knowledge = |of: &Entrant| of.build.map(|build| build.whole.is_some());
        if knowledge(&entrant) >= knowledge(&self.entrants[number]) {
            self.entrants[number] = entrant;
        }
        ensure!(self.by_name.len() <= MOST_PLAYERS, "at most {MOST_PLAYERS} players can be rated");
        Ok(number)
    }

    /// What the file that is being read must say for only the games within `field` to count.
    pub fn notices_for(&self, field: &[usize]) -> Vec<Notice> {
        let notice = |(number, entrant): (usize, &Entrant)| {
            let is_played = self.by_name[&entrant.name].iter().any(|build| field.contains(build));
            let status = match (field.contains(&number), is_played) {
                (true, _) => Status::Returned,
                (false, true) => Status::Replaced,
                (false, false) => Status::Withdrawn,
            };
            let noted = self.file.notices.get(&number).map_or(Status::Returned, |notice| notice.0);
            (status != noted).then(|| Notice { status, entrant: entrant.clone() })
        };
        self.entrants.iter().enumerate().filter_map(notice).collect()
    }

    /// All games that count, and the schedule if they are those of one field in one match.
    pub fn count(&mut self) -> Result<(Scoreboard, Option<Schedule>)> {
        let counted = self.games.iter().filter(|game| !game.is_void);
        let players = BTreeSet::from_iter(counted.flat_map(|game| game.players.0));
        ensure!(!self.games.is_empty(), "the files hold no whole game between two players");
        ensure!(players.len() <= MOST_PLAYERS, "at most {MOST_PLAYERS} players can be rated");
        let (mut field, plan) = (Vec::from_iter(players.clone()), self.plan_for(&players));
        if let Some(plan) = &plan {
            let player = |name| players.iter().find(|&&one| self.entrants[one].name == name);
            let known = Vec::from_iter(plan.field.iter().map(|one| player(one.name.clone())));
            let number = |(known, entrant): (Option<&usize>, &Entrant)| {
                known.map_or_else(|| self.enter(entrant.clone()), |&number| Ok(number))
            };
            field = known.into_iter().zip(&plan.field).map(number).collect::<Result<_>>()?;
        }
        let mut scoreboard = Scoreboard::new(&self.entrants, &field);
        self.games.iter().filter(|game| !game.is_void).for_each(|game| scoreboard.add(game));
        Ok((scoreboard, plan.map(|plan| Schedule::new(plan, self.plans.first()))))
    }

    /// The latest plan that has all `players`, with the most rounds and the latest test of any.
    fn plan_for(&self, players: &BTreeSet<usize>) -> Option<Plan> {
        let names = BTreeSet::from_iter(players.iter().map(|&player| &self.entrants[player].name));
        let is_one_match = self.games.iter().all(|game| matches!(game.round, Some((0, _))));
        let has_all = |plan: &&Plan| names.iter().all(|name| plan.entrant(name).is_some());
        let latest = self.plans.iter().rfind(has_all);
        let mut plan = latest.filter(|_| is_one_match && names.len() == players.len())?.clone();
        for (&absent, _) in self.absent.iter().filter(|(_, status)| **status == Status::Withdrawn) {
            let name = &self.entrants[absent].name;
            plan.field.retain(|entrant| entrant.name != *name || names.contains(name));
        }
        plan.goal.rounds = self.plans.iter().map(|plan| plan.goal.rounds).max()?;
        let sprt = self.plans.iter().rev().find_map(|plan| plan.goal.sprt);
        plan.goal.sprt = sprt.filter(|_| plan.field.len() == 2);
        Some(plan)
    }

    /// Writes all games by match and round. Void ones come first, so that notices can follow them.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut games = Vec::from_iter(&self.games);
        games.sort_by_key(|game| (game.round, game.players.0.into_iter().max()));
        let (void, counted): (Vec<_>, Vec<_>) = games.into_iter().partition(|game| game.is_void);
        void.iter().try_for_each(|game| write!(out, "{}\n\n", game.text))?;
        for (&entrant, &status) in &self.absent {
            let notice = Notice { status, entrant: self.entrants[entrant].clone() };
            out.write_all(notice.line()?.as_bytes())?;
        }
        let mut texts = counted.iter().map(|game| &game.text).chain(&self.unrated_texts);
        texts.try_for_each(|text| write!(out, "{text}\n\n"))
    }
}

fn fingerprint(of: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(of)
}

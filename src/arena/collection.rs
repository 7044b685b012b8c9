//! The games of any files, each once, and who played them.

use std::cmp::max_by_key;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::console::warn;
use super::entrant::{Entrant, NOTICE, Notice, Status};
use super::plan::{Plan, is_match_game};
use super::schedule::Schedule;
use super::scoreboard::Scoreboard;
use super::scoresheet::{Scoresheet, stated_result};
use super::stats::MOST_PLAYERS;
use crate::files;
use crate::record::{GameResult, PgnGame, PgnReader};

#[derive(Default)]
pub struct Collection {
    pub entrants: Vec<Entrant>,
    /// Each once, as they first came.
    pub plans: Vec<Plan>,
    pub games: Vec<Scoresheet>,
    pub duplicates: u64,
    pub keeps_text: bool,
    /// Each game's place in `games`, by its identity and its number among a file's repeats.
    known: HashMap<(u64, [usize; 2], u32), usize>,
    by_name: HashMap<String, Vec<usize>>,
    /// The entrants that a file has left out, and why.
    absent: BTreeMap<usize, Status>,
    file: FileSoFar,
}

#[derive(Default)]
struct FileSoFar {
    games: Vec<usize>,
    /// Each entrant's last notice, and how many games stand above that.
    notices: BTreeMap<usize, (Status, usize)>,
    repeats: HashMap<u64, u32>,
}

impl Collection {
    pub fn read(&mut self, path: &Path) -> Result<()> {
        for piece in PgnReader::decoding(files::open(path)?) {
            let (piece, path) = (piece?, path.display());
            if !self.add(&piece)? {
                warn(format_args!(
                    "{path}, line {}: this is no whole game, and is left out",
                    piece.line
                ));
            }
        }
        let FileSoFar { games, mut notices, .. } = std::mem::take(&mut self.file);
        notices.retain(|_, (status, _)| *status != Status::Returned);
        for (index, game) in games.into_iter().enumerate() {
            let is_out = |player| notices.get(player).is_some_and(|&(_, above)| index < above);
            self.games[game].is_void |= self.games[game].players.iter().any(is_out);
        }
        self.absent.extend(notices.into_iter().map(|(entrant, (status, _))| (entrant, status)));
        Ok(())
    }

    /// Returns whether `piece` is a whole game or notices.
    pub fn add(&mut self, piece: &PgnGame) -> Result<bool> {
        if piece.text.starts_with(NOTICE) {
            for line in piece.text.lines().filter(|line| !line.is_empty()) {
                let notice = serde_json::from_str(line.trim_start_matches(NOTICE));
                let Ok(Notice { status, entrant }) = notice else { return Ok(false) };
                let entrant = self.enter(entrant);
                self.file.notices.insert(entrant, (status, self.file.games.len()));
            }
            return Ok(true);
        }
        let Some(game) = closed(piece) else { return Ok(false) };
        self.add_game(&game).with_context(|| format!("the game in line {}", game.line))?;
        Ok(true)
    }

    fn add_game(&mut self, game: &PgnGame) -> Result<()> {
        let (mut sheet, players, plan) = Scoresheet::read(game)?;
        sheet.players = players.map(|player| self.enter(player));
        let repeats = self.file.repeats.entry(sheet.identity).or_default();
        *repeats += u32::from(sheet.may_recur);
        if let Some(plan) = plan {
            let same_match = self.plans.iter().position(|known| known.terms == plan.terms);
            sheet.of_match = Some(same_match.unwrap_or(self.plans.len()));
            self.plans.extend((!self.plans.contains(&plan)).then_some(plan));
        }
        sheet.text.extend(self.keeps_text.then_some(game.text.as_str()));
        let key = (sheet.identity, sheet.players, *repeats);
        let place = *self.known.entry(key).or_insert(self.games.len());
        self.file.games.push(place);
        self.duplicates += u64::from(place < self.games.len());
        match self.games.get_mut(place) {
            // The longer text is the one with notes.
            Some(known) => known.text = max_by_key(sheet.text, known.text.clone(), String::len),
            None => self.games.push(sheet),
        }
        Ok(())
    }

    /// The entrant's number. What is known of it already is kept, and more is added.
    pub fn enter(&mut self, entrant: Entrant) -> usize {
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
        number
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

    /// All games that count.
    pub fn count(&mut self) -> Result<Scoreboard> {
        let rated = self.games.iter().filter(|game| game.result != GameResult::Unfinished);
        ensure!(rated.clone().next().is_some(), "the files hold no whole game between two players");
        let players =
            BTreeSet::from_iter(rated.filter(|game| !game.is_void).flat_map(|game| game.players));
        ensure!(players.len() <= MOST_PLAYERS, "at most {MOST_PLAYERS} players can be rated");
        let (mut field, plan) = (Vec::new(), self.plan_for(&players));
        for entrant in plan.iter().flat_map(|plan| &plan.field) {
            let known = players.iter().find(|&&one| self.entrants[one].name == entrant.name);
            field.push(known.copied().unwrap_or_else(|| self.enter(entrant.clone())));
        }
        field.extend(players.iter().filter(|_| plan.is_none()));
        let schedule = plan.map(|plan| Schedule::new(plan, self.plans.first()));
        let mut scoreboard = Scoreboard::new(&self.entrants, &field, schedule);
        self.games.iter().filter(|game| !game.is_void).for_each(|game| scoreboard.add(game));
        Ok(scoreboard)
    }

    /// The latest plan that has all `players`, with the most rounds and the latest test of any.
    fn plan_for(&self, players: &BTreeSet<usize>) -> Option<Plan> {
        let names = BTreeSet::from_iter(players.iter().map(|&player| &self.entrants[player].name));
        let is_one_match = self.games.iter().all(|game| game.of_match == Some(0));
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
        games.sort_by_key(|game| (game.of_match, game.round, game.players.into_iter().max()));
        let (void, counted): (Vec<_>, Vec<_>) = games.into_iter().partition(|game| game.is_void);
        void.iter().try_for_each(|game| write!(out, "{}\n\n", game.text))?;
        for (&entrant, &status) in &self.absent {
            let notice = Notice { status, entrant: self.entrants[entrant].clone() };
            out.write_all(notice.line()?.as_bytes())?;
        }
        counted.iter().try_for_each(|game| write!(out, "{}\n\n", game.text))
    }
}

/// `game` with the result after its moves, which people leave out; `None` if it is cut off.
fn closed(game: &PgnGame) -> Option<PgnGame> {
    let (mut game, stated) = (game.clone(), stated_result(&game.tags));
    if game.result.is_none() {
        let has_moves = game.text.lines().any(|line| !line.is_empty() && !line.starts_with('['));
        let is_bare_result = game.text.ends_with(']') && game.tags.get("Rules").is_none();
        let is_whole = has_moves || is_bare_result && stated.is_some();
        let is_foreign = game.tags.get("White").is_some() && !is_match_game(&game.tags);
        let result = (is_whole && is_foreign).then(|| stated.unwrap_or_default())?;
        (game.result, game.text) = (Some(result), format!("{}\n{}", game.text, result.score()));
    }
    Some(game)
}

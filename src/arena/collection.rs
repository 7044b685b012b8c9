//! The games of several files: the parts of one match, or any games to rate together.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::console::warn;
use super::plan::{Goal, MatchPlan, is_match_game};
use super::schedule::{GameId, Shard};
use super::scoreboard::Scoreboard;
use super::stats::{Anchor, CrossTable, HeadToHead, MOST_PLAYERS, Sprt};
use super::summary::{MatchSummary, RatingList};
use crate::board::Side;
use crate::record::{PgnGame, PgnReader};

/// A game of one of our matches counts once, from the first file that has it.
#[derive(Default)]
pub struct Collection {
    /// Each with the most rounds that any game names, and the latest test and shard.
    matches: Vec<(Scoreboard, Goal)>,
    /// The games of other programs.
    others: CrossTable,
    duplicates: u64,
    unrated: u64,
    texts: Option<BTreeMap<GameId, String>>,
}

impl Collection {
    /// Reads all `files`, and keeps their text if it is to be saved.
    pub fn read(files: &[PathBuf], keeps_text: bool) -> Result<Self> {
        let mut all = Self { texts: keeps_text.then(BTreeMap::new), ..Self::default() };
        let mut seen = HashSet::new();
        for path in files {
            let is_new = seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
            all.add_file(path, is_new).with_context(|| path.display().to_string())?;
        }
        ensure!(
            !all.matches.is_empty() || !all.others.names().is_empty(),
            "the files hold no whole game"
        );
        Ok(all)
    }

    fn add_file(&mut self, path: &Path, is_new: bool) -> Result<()> {
        for game in PgnReader::decoding(File::open(path)?) {
            let game = game?;
            let line = game.line;
            let mut added = Ok(());
            match game.result {
                None if !game.text.starts_with('[') => bail!("line {line}: this is no game in PGN"),
                None => warn(format_args!(
                    "{}, line {line}: a game was cut off and is left out",
                    path.display()
                )),
                Some(_) if is_match_game(&game.tags) => added = self.add_own(game),
                Some(_) if is_new => added = self.add_other(&game),
                Some(_) => self.duplicates += 1,
            }
            added.with_context(|| format!("the game in line {line}"))?;
        }
        Ok(())
    }

    fn add_own(&mut self, game: PgnGame) -> Result<()> {
        let record = game.record()?;
        let (plan, own) = (MatchPlan::read(&record)?, Goal::read(&record.tags)?);
        let known = self.matches.iter().rposition(|(scoreboard, _)| scoreboard.plan == plan);
        let place = known.unwrap_or_else(|| {
            self.matches.push((Scoreboard::new(plan), own));
            self.matches.len() - 1
        });
        let (scoreboard, goal) = &mut self.matches[place];
        *goal = Goal { rounds: own.rounds.max(goal.rounds), sprt: own.sprt.or(goal.sprt), ..own };
        if let (Some(id), Some(texts)) = (scoreboard.add(&record)?, &mut self.texts) {
            texts.insert(id, game.text);
        }
        Ok(())
    }

    fn add_other(&mut self, game: &PgnGame) -> Result<()> {
        let result = game.result.unwrap_or_default();
        let stated = game.tags.get("Result").unwrap_or(result.score());
        ensure!(
            stated == result.score(),
            "its Result is {stated:?}, but it ends in {}",
            result.score()
        );
        let name =
            |side: Side| game.tags.get(&side.to_string()).filter(|name| !["", "?"].contains(name));
        match (name(Side::White), name(Side::Black), result.wdl(Side::White)) {
            (Some(white), Some(black), Some(result)) if white != black => {
                let mut results = HeadToHead::default();
                results.count(result, None);
                self.others.add([white, black], results);
            }
            _ => self.unrated += 1,
        }
        ensure!(
            self.others.names().len() <= MOST_PLAYERS,
            "at most {MOST_PLAYERS} players can be rated"
        );
        Ok(())
    }

    /// The match that all games belong to, or why there is none.
    pub fn only_match(&self) -> Result<&(Scoreboard, Goal)> {
        let has_others = !self.others.names().is_empty() || self.unrated > 0;
        let first = self.matches.first().filter(|_| !has_others);
        let first = first.context("not all games were written by muehle match")?;
        self.second_match().map_or(Ok(first), |cause| bail!(cause))
    }

    fn second_match(&self) -> Option<String> {
        let difference = self.matches.first()?.0.plan.difference(&self.matches.get(1)?.0.plan)?;
        Some(format!("the files hold a second match: {difference}"))
    }

    /// The standings of the only match, with `test` in place of the one that it was run with.
    pub fn summary(&self, test: Option<Sprt>, anchor: Option<&str>) -> Result<MatchSummary> {
        let (scoreboard, run) = self.only_match()?;
        let goal = Goal { shard: Shard::WHOLE, sprt: test.or(run.sprt), ..*run };
        goal.check(&scoreboard.plan)?;
        let anchor =
            anchor.map(|text| Anchor::parse(text, &scoreboard.plan.names())).transpose()?;
        Ok(MatchSummary::new(scoreboard, &goal, run.shard, anchor))
    }

    /// All games rated together, with one player for each name.
    pub fn rating_list(self, anchor: Option<&str>) -> Result<RatingList> {
        self.second_match()
            .iter()
            .for_each(|cause| warn(format_args!("{cause}; all are rated together")));
        let (mut table, mut duplicates) = (self.others, self.duplicates);
        let mut setups = BTreeMap::<_, BTreeSet<_>>::new();
        for (scoreboard, _) in &self.matches {
            scoreboard.add_to(&mut table);
            duplicates += scoreboard.duplicates;
            for entrant in &scoreboard.plan.entrants {
                setups.entry(&entrant.name).or_default().insert(&entrant.setup);
            }
        }
        for (name, setups) in setups.iter().filter(|(_, setups)| setups.len() > 1) {
            warn(format_args!("{name} is rated as one player, but has played as {setups:?}"));
        }
        ensure!(table.names().len() <= MOST_PLAYERS, "at most {MOST_PLAYERS} players can be rated");
        let anchor = anchor.map(|text| Anchor::parse(text, table.names())).transpose()?;
        Ok(RatingList::new(&table, anchor, duplicates, self.unrated))
    }

    /// Writes the games in the order of the schedule, to a file that must be new.
    pub fn save(&self, path: &Path) -> Result<()> {
        ensure!(!path.exists(), "{} exists already, and is not overwritten", path.display());
        let write = || {
            let mut file = BufWriter::new(File::create_new(path)?);
            let mut texts = self.texts.iter().flat_map(BTreeMap::values);
            texts.try_for_each(|text| write!(file, "{text}\n\n"))?;
            file.flush()
        };
        write().with_context(|| format!("cannot write to {}", path.display()))
    }
}

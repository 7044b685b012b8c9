//! The parts of a match, put together.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::match_file::{self, Entry};
use super::plan::{Goal, Plan};
use super::schedule::{GameId, Shard};
use super::stats::Sprt;
use super::summary::Summary;
use super::tally::Tally;

/// Where parts overlap, a game counts from the first one that has it.
pub struct Merged {
    tally: Tally,
    /// The most rounds that any game names, and the latest test and shard.
    goal: Goal,
    texts: Option<BTreeMap<GameId, String>>,
}

impl Merged {
    /// Reads all `parts`, and keeps their text if it is to be saved.
    pub fn read(parts: &[PathBuf], keeps_text: bool) -> Result<Self> {
        let mut merged: Option<Self> = None;
        for path in parts {
            let add = |entry: Entry| match &mut merged {
                Some(merged) => merged.add(entry),
                None => merged.insert(Self::like(&entry, keeps_text)?).add(entry),
            };
            let file = File::open(path).map_err(anyhow::Error::from);
            let remains = file.and_then(|file| match_file::read(file, add));
            let remains = remains.with_context(|| path.display().to_string())?;
            if remains.torn_games > 0 {
                super::warn(format_args!("{}: a game was cut off and is left out", path.display()));
            }
        }
        merged.context("the files hold no whole game")
    }

    fn like(entry: &Entry, keeps_text: bool) -> Result<Self> {
        Ok(Self {
            tally: Tally::new(Plan::read(&entry.record)?),
            goal: Goal::read(&entry.record.tags)?,
            texts: keeps_text.then(BTreeMap::new),
        })
    }

    fn add(&mut self, entry: Entry) -> Result<()> {
        let id = self.tally.add(&entry.record)?;
        let goal = Goal::read(&entry.record.tags)?;
        let rounds = goal.rounds.max(self.goal.rounds);
        self.goal = Goal { rounds, shard: goal.shard, sprt: goal.sprt.or(self.goal.sprt) };
        if let (Some(id), Some(texts)) = (id, &mut self.texts) {
            texts.insert(id, entry.text);
        }
        Ok(())
    }

    /// The standings, with `test` in place of the one that the match was run with.
    pub fn summary(&self, test: Option<Sprt>) -> Result<Summary> {
        let goal = Goal { shard: Shard::WHOLE, sprt: test.or(self.goal.sprt), ..self.goal };
        goal.check(&self.tally.plan)?;
        Ok(Summary::new(&self.tally, &goal, self.goal.shard))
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

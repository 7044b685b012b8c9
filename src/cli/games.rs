//! Game records as the input of a command.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::record::{Reader, Reading, RecordError};
use crate::rules::{RuleSet, Rules};

/// The rules to try first.
#[derive(clap::Args)]
pub struct RulesHint {
    /// The rules to try first for a game that names none: house or standard
    #[arg(long, value_name = "R")]
    rules: Option<RuleSet>,
    /// The draw count to try first for such a game; 0 turns it off
    #[arg(long, value_name = "N")]
    draw_plies: Option<u32>,
}

impl RulesHint {
    /// What the flags make of `otherwise`; `None` if nothing is asked for.
    pub fn over(&self, otherwise: Option<Rules>) -> Option<Rules> {
        let rules = self.rules.map(RuleSet::rules).or(otherwise);
        self.draw_plies.map(|plies| rules.unwrap_or_default().with_draw_plies(plies)).or(rules)
    }
}

/// Text that holds games.
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

impl Source {
    /// A file, or standard input for `-`.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            let name = "standard input".to_owned();
            return Ok(Self { name, bytes: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "{name} is a folder, not a file of games");
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: Box::new(file) })
    }
}

pub fn read<R: Read>(bytes: R, preferred: Option<Rules>) -> Reader<R> {
    match preferred {
        Some(rules) => Reader::new(bytes).preferring(rules),
        None => Reader::new(bytes),
    }
}

/// Keeps count of a source's games and words what there is to say about them.
pub struct Tally {
    name: String,
    games: usize,
    faults: usize,
}

impl Tally {
    pub fn new(name: String) -> Self {
        Self { name, games: 0, faults: 0 }
    }

    /// Counts a game, and returns the lines for stderr.
    pub fn count(&mut self, game: Result<&Reading, &RecordError>) -> String {
        let name = &self.name;
        self.games += 1;
        self.faults += usize::from(game.is_err());
        match game {
            Ok(Reading { number, notes, .. }) => {
                notes.iter().map(|note| format!("note: {name}: game {number}: {note}\n")).collect()
            }
            Err(fault) => format!("muehle: {name}: {fault}\n"),
        }
    }

    pub fn status(self) -> anyhow::Result<ExitCode> {
        ensure!(self.games > 0, "{} holds no game", self.name);
        Ok(if self.faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

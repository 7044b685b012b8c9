//! `muehle check`: whether a program is fit for matches and the meter.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::arena_flags::{ENGINE_HELP, EngineWords, JsonFlag, Log, RulesAndSeed};
use crate::arena::{Checklist, check};
use crate::files::printable;

const FORMAT_VERSION: u32 = 1;

#[derive(clap::Args)]
#[command(after_help = "With no limit among the words, each kind of limit is tried.\n\n\
    Example: muehle check cmd=python3 arg=bot.py")]
pub struct Args {
    /// The engine, in the words of `muehle match --engine`; beside --engines, words for all
    #[arg(value_name = "KEY=VALUE", long_help = ENGINE_HELP)]
    words: Vec<String>,
    #[command(flatten)]
    engines: EngineWords,
    #[command(flatten)]
    setting: RulesAndSeed,
    #[command(flatten)]
    log: Log,
    #[command(flatten)]
    format: JsonFlag,
}

/// Its fields are the JSON format.
#[derive(serde::Serialize)]
struct Report {
    version: u32,
    rules: String,
    ready: bool,
    engines: Vec<Checklist>,
}

/// What is left to say after the lists.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unready = self.engines.iter().filter(|list| !list.ready).map(|list| &*list.name);
        match (self.engines.len(), printable(&Vec::from_iter(unready).join(", "))) {
            (1, _) => Ok(()),
            (all, _) if self.ready => writeln!(f, "All {all} are ready."),
            (all, names) => writeln!(f, "Of {all}, these are not ready: {names}"),
        }
    }
}

impl Args {
    pub fn run(mut self) -> Result<ExitCode> {
        match self.engines.folders.is_empty() && !self.words.is_empty() {
            true => self.engines.engines.insert(0, self.words),
            false => self.engines.each.extend(self.words),
        }
        let specs = self.engines.specs()?;
        let conditions = self.log.add_to(self.setting.conditions()?, None)?;
        let (gap, mut engines) = (if specs.len() > 1 { "\n" } else { "" }, Vec::new());
        for spec in &specs {
            let list = check(spec, &conditions)?;
            if !self.format.json {
                write!(io::stdout(), "{list}{gap}")?;
            }
            engines.push(list);
        }
        let (rules, ready) = (conditions.rules.to_string(), engines.iter().all(|list| list.ready));
        self.format.print(&Report { version: FORMAT_VERSION, rules, ready, engines })?;
        Ok(if ready { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

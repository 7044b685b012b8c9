//! `muehle check`: whether a program is fit for matches and the meter.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::arena_flags::{ENGINE_HELP, EngineWords, JsonFlag, Log, RulesAndSeed};
use crate::arena::check;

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

impl Args {
    pub fn run(mut self) -> Result<ExitCode> {
        match self.engines.folders.is_empty() && !self.words.is_empty() {
            true => self.engines.engines.insert(0, self.words),
            false => self.engines.each.extend(self.words),
        }
        let engines = self.engines.specs()?;
        let conditions = self.log.add_to(self.setting.conditions()?, None::<&Path>)?;
        let gap = if engines.len() > 1 { "\n" } else { "" };
        let report = check(&engines, conditions, |list| {
            Ok(if self.format.json { Ok(()) } else { write!(io::stdout(), "{list}{gap}") }?)
        })?;
        self.format.print(&report)?;
        Ok(if report.ready { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

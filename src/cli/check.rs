//! `muehle check`: whether a program is fit for matches and the meter.

use std::io;
use std::process::ExitCode;

use anyhow::Result;

use super::arena_flags::{ENGINE_HELP, Log, RulesAndSeed};
use crate::arena::{EngineSpec, check};

#[derive(clap::Args)]
#[command(after_help = "With no limit among the words, each kind of limit is tried.\n\n\
    Example: muehle check cmd=python3 arg=bot.py")]
pub struct Args {
    /// The engine, in the words of `muehle match --engine`
    #[arg(value_name = "KEY=VALUE", required = true, long_help = ENGINE_HELP)]
    words: Vec<String>,
    #[command(flatten)]
    setting: RulesAndSeed,
    #[command(flatten)]
    log: Log,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let engines = EngineSpec::all_from_words(&[self.words], &[])?;
        let conditions = self.log.add_to(self.setting.conditions()?, None)?;
        let is_fit = check(&engines[0], conditions, io::stdout())?;
        Ok(if is_fit { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

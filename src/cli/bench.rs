//! `muehle bench`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;

use crate::engine::{self, Measurement};
use crate::rules::Rules;
use crate::search::{self, MAX_DEPTH, Settings};
use crate::tables::{Tables, probe_times};

#[derive(clap::Args)]
pub struct Args {
    /// The plies to search in each position
    #[arg(long, default_value_t = 14, value_parser = up_to::<u32>(MAX_DEPTH.into()))]
    depth: u32,
    /// The threads to search with; the signature holds only for one
    #[arg(long, default_value_t = 1, value_parser = up_to::<usize>(Settings::MAX_THREADS as u64))]
    threads: usize,
    /// The size of the transposition table
    #[arg(long, value_name = "MIB", default_value_t = Settings::default().hash_mib)]
    #[arg(value_parser = up_to::<usize>(Settings::MAX_HASH_MIB as u64))]
    hash: usize,
    /// The rules, with nine stones or more
    #[arg(long, default_value_t)]
    rules: Rules,
    /// Search nothing; time the probes of the tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(folder) = &self.tables {
            let times = probe_times(&Tables::open(folder, self.rules));
            let [first, cached] = times.with_context(|| {
                format!("{} has no full set for {} rules", folder.display(), self.rules)
            })?;
            return Ok(writeln!(
                io::stdout(),
                "a probe takes {first:.1?} at first, and {cached:.1?} once its block is cached"
            )?);
        }
        let settings =
            Settings { threads: self.threads, hash_mib: self.hash, ..Settings::default() };
        let mut out = io::stdout().lock();
        let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
        for measurement in engine::bench(self.rules, self.depth, &settings) {
            let Measurement { position, nodes, time, warnings } = measurement?;
            warnings.iter().for_each(|warning| log::error!("{warning}"));
            writeln!(out, "{position}  {nodes:>10} in {:>5} ms", time.as_millis())?;
            all_nodes += nodes;
            all_time += time;
        }
        Ok(writeln!(out, "{all_nodes} nodes {} nps", search::per_second(all_nodes, all_time))?)
    }
}

fn up_to<T: TryFrom<u64>>(most: u64) -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(1..=most)
}

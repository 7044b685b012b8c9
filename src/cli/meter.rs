//! `muehle meter`: how often engines give away value.

use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;

use super::arena_flags::{Concurrency, Engines, Format, Setting, TableFolder};
use crate::arena::INTERRUPTED;
use crate::arena::meter::{self, Meter, Sampler};

const MOST_POSITIONS: i64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Print positions from play in which some move loses value; needs tables
    Sample(Sample),
    /// Count the positions in which an engine picks such a move; needs no tables
    Measure(Measure),
}

#[derive(clap::Args)]
#[command(after_help = "Example: muehle meter sample --count 2000 --seed 7 > critical.tsv")]
struct Sample {
    /// Game records to draw from [default: games that muehle plays against itself]
    #[arg(value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// How many positions to draw
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_POSITIONS))]
    count: u32,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    tables: TableFolder,
}

#[derive(clap::Args)]
#[command(after_help = "Example: muehle meter measure critical.tsv \
    --engine cmd=muehle option.TablePath=none --limits movetime=5,20,100")]
struct Measure {
    /// Positions as `muehle meter sample` prints them
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    engines: Engines,
    /// Measure each engine that has no limit of its own at each of these
    #[arg(long, value_name = "KEY=A,B,…", num_args = 1..)]
    limits: Vec<String>,
    /// Use only the first N positions
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        match self.step {
            Step::Sample(args) => args.run().map(|()| ExitCode::SUCCESS),
            Step::Measure(args) => args.run(),
        }
    }
}

impl Sample {
    fn run(self) -> Result<()> {
        let conditions = self.setting.conditions()?;
        let judge = self.tables.judge(conditions.rules)?;
        let sampler = Sampler::new(&conditions, &judge, self.count as usize);
        let positions = match &self.games[..] {
            [] => sampler.draw_from_own_games(),
            files => sampler.draw_from_records(&super::patterns::expand(files)),
        };
        Ok(meter::write_positions(&positions?, BufWriter::new(io::stdout().lock()))?)
    }
}

impl Measure {
    fn run(self) -> Result<ExitCode> {
        let meter = Meter {
            engines: self.engines.specs()?,
            series: meter::limit_series(&self.limits).context("--limits")?,
            conditions: self.setting.conditions()?,
            concurrency: self.concurrency.concurrency.into(),
        };
        let mut positions = meter::read_positions(&self.file, meter.conditions.rules)?;
        positions.truncate(self.count.map_or(usize::MAX, |count| count as usize));
        self.format.print(&meter.run(&positions)?)?;
        Ok(if meter.conditions.stop.is_requested() {
            INTERRUPTED.into()
        } else {
            ExitCode::SUCCESS
        })
    }
}

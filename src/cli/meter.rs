//! `muehle meter`: how often engines give away value.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;

use super::arena_flags::{Concurrency, EngineWords, JsonFlag, ListNotation, Log, RulesAndSeed};
use super::flags::TablesFlag;
use super::games::{Faults, Files, name_of};
use crate::arena::INTERRUPTED;
use crate::arena::meter::{self, COLUMNS, FORMAT, FORMAT_COLUMN, Meter, Sampler};

const MOST_POSITIONS: i64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: MeterCommand,
}

#[derive(clap::Subcommand)]
enum MeterCommand {
    /// Print positions from play in which some move loses value; needs tables
    Sample(SampleArgs),
    /// Count the positions in which an engine picks such a move; needs no tables
    Measure(MeasureArgs),
}

#[derive(clap::Args)]
#[command(after_help = "Example: muehle meter sample --count 2000 --seed 7 > critical.tsv")]
struct SampleArgs {
    /// Game records to draw from [default: games that muehle plays against itself]
    #[arg(value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// How many positions to draw
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_POSITIONS))]
    count: u32,
    /// Keep only positions in which a search of so many nodes loses value; 2000 if left out
    #[arg(long, value_name = "NODES", num_args = 0..=1)]
    #[arg(default_missing_value = "2000", value_parser = value_parser!(u64).range(1..))]
    hard: Option<u64>,
    #[command(flatten)]
    setting: RulesAndSeed,
    #[command(flatten)]
    tables: TablesFlag,
    #[command(flatten)]
    notation: ListNotation,
}

#[derive(clap::Args)]
#[command(after_help = "Example: muehle meter measure critical.tsv \
    --engine cmd=muehle option.TablePath=none --limits movetime=5,20,100")]
struct MeasureArgs {
    /// Positions as `muehle meter sample` or `muehle probe` prints them
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    engines: EngineWords,
    /// Measure each engine that has no limit of its own at each of these
    #[arg(long, value_name = "KEY=A,B,…", num_args = 1..)]
    limits: Vec<String>,
    /// Use only the first N positions
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// List the positions that each engine got wrong, with its move
    #[arg(long)]
    list_errors: bool,
    #[command(flatten)]
    notation: ListNotation,
    #[command(flatten)]
    log: Log,
    #[command(flatten)]
    setting: RulesAndSeed,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    format: JsonFlag,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        match self.step {
            MeterCommand::Sample(args) => args.run(),
            MeterCommand::Measure(args) => args.run(),
        }
    }
}

impl SampleArgs {
    fn run(self) -> Result<ExitCode> {
        let (choice, judge_for) = (self.setting.rules.choice(), |rules| self.tables.judge(rules));
        let sampler = Sampler::new(self.setting.seed, self.count as usize, self.hard, &judge_for);
        let (mut faults, mut positions) = (Faults::default(), Vec::new());
        for found in Files::new(&self.games, choice).games().filter_map(|game| faults.unless(game))
        {
            found.print_notes();
            positions.extend(
                found.record.positions().into_iter().map(|position| (found.record.rules, position)),
            );
        }
        let sample = match self.games.is_empty() {
            true => sampler.of_own_games(choice.rules())?,
            false => sampler.of(positions)?,
        };
        let mut stdout = BufWriter::new(io::stdout().lock());
        writeln!(stdout, "{}\t{FORMAT_COLUMN}", COLUMNS.join("\t"))?;
        for critical in sample {
            writeln!(stdout, "{}\t{FORMAT}", critical.row(self.notation.get()))?;
        }
        stdout.flush()?;
        Ok(faults.status())
    }
}

impl MeasureArgs {
    fn run(self) -> Result<ExitCode> {
        let meter = Meter {
            engines: self.engines.specs()?,
            limits: self.limits,
            conditions: self.log.add_to(self.setting.conditions()?, Some(&self.file))?,
            listing: self.list_errors.then(|| self.notation.get()),
            concurrency: self.concurrency.concurrency,
        };
        let positions = meter::read_positions(&self.file, self.setting.rules.choice());
        let mut positions = positions.with_context(|| name_of(&self.file))?;
        positions.truncate(self.count.map_or(usize::MAX, |count| count as usize));
        self.format.print(&meter.run(&positions)?)?;
        Ok(if meter.conditions.stop.is_requested() {
            INTERRUPTED.into()
        } else {
            ExitCode::SUCCESS
        })
    }
}

//! `muehle match`: games between engines.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;

use super::arena_flags::{Concurrency, Engines, Format, OPENINGS_HELP, Setting, TableFolder, Test};
use crate::arena::{Goal, INTERRUPTED, MOST_ROUNDS, Match, Openings, Shard, Tournament};
use crate::notation::Notation;

const DEFAULT_ROUNDS: u32 = 10;
const DEFAULT_SPRT_ROUNDS: u32 = 50_000;

#[derive(clap::Args)]
#[command(after_help = "After Ctrl-C or a kill, the same command resumes.\n\n\
    Example: muehle match --engine cmd=./new name=new --engine cmd=./old name=old \
    --each nodes=2000 --rounds 20 --seed 1 --pgn out.pgn")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
    /// How many openings each pairing plays, with both colours [default: 10, or 50000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_ROUNDS.into()))]
    rounds: Option<u32>,
    /// Who plays whom
    #[arg(long, value_name = "KIND", default_value = "roundrobin")]
    tournament: Tournament,
    /// Where the games begin [default: sharp]
    #[arg(long, value_name = "WORD", num_args = 1.., long_help = OPENINGS_HELP)]
    openings: Vec<String>,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    test: Test,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Append each game to this file as it ends, and resume from it
    #[arg(long, alias = "pgnout", value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// How that file writes moves: grid or wmd
    #[arg(long, value_name = "N", default_value = "grid")]
    notation: Notation,
    /// Play only the Ith of N parts; `muehle report` merges them
    #[arg(long, value_name = "I/N", requires = "pgn")]
    shard: Option<Shard>,
    #[command(flatten)]
    tables: TableFolder,
    /// Show the standings after every N games
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    ratinginterval: u64,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    habits: Habits,
}

/// Flags by which other managers ask for what is always so here.
#[derive(clap::Args)]
struct Habits {
    #[arg(long, hide = true)]
    repeat: bool,
    #[arg(long, hide = true)]
    recover: bool,
    #[arg(long, hide = true, value_parser = two_games)]
    games: Option<()>,
}

fn two_games(count: &str) -> Result<(), &'static str> {
    (count == "2").then_some(()).ok_or("a round always has 2 games; give --rounds instead")
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let conditions = self.setting.conditions()?;
        let sprt = self.test.sprt()?;
        let rounds = if sprt.is_some() { DEFAULT_SPRT_ROUNDS } else { DEFAULT_ROUNDS };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let judge = self.tables.judge(conditions.rules)?;
        let openings =
            Openings::from_words(&self.openings, conditions.rules, conditions.seed, &judge);
        let arranged = Match {
            engines: self.engines.specs()?,
            conditions,
            tournament: self.tournament,
            goal: Goal { rounds: self.rounds.unwrap_or(rounds), shard, sprt },
            judge,
            concurrency: self.concurrency.concurrency.into(),
            pgn: self.pgn.map(without_file_key),
            notation: self.notation,
            standings_interval: (!self.quiet).then_some(self.ratinginterval),
        };
        let summary = arranged.run(openings.context("--openings")?)?;
        self.format.print(&summary)?;
        Ok(if summary.complete { ExitCode::SUCCESS } else { INTERRUPTED.into() })
    }
}

/// The program's `arguments`, in which a match's flags may have one dash, as in other managers.
pub fn with_two_dashes(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_long = |word: &str| {
        let name = word.strip_prefix('-').unwrap_or_default();
        name.len() > 2 && name.chars().all(|letter| letter.is_ascii_lowercase())
    };
    if arguments.get(1).is_some_and(|command| command == "match") {
        for argument in &mut arguments {
            if let Some(flag) = argument.to_str().filter(|word| is_long(word)) {
                *argument = format!("-{flag}").into();
            }
        }
    }
    arguments
}

/// fastchess writes `file=out.pgn`.
fn without_file_key(path: PathBuf) -> PathBuf {
    path.to_str().and_then(|text| text.strip_prefix("file=")).map(PathBuf::from).unwrap_or(path)
}

//! `muehle match`: games between engines.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;

use super::arena_flags::{
    AnchorFlag, Concurrency, EngineWords, JsonFlag, Log, OPENINGS_HELP, RulesAndSeed, SprtFlag,
};
use super::flags::{NotationFlag, TablesFlag};
use crate::arena::{
    DEFAULT_EVENT, Goal, INTERRUPTED, MOST_ROUNDS, Match, Openings, Shard, Tournament,
};

const DEFAULT_ROUNDS: u32 = 10;
const DEFAULT_SPRT_ROUNDS: u32 = 50_000;

#[derive(clap::Args)]
#[command(after_help = "After Ctrl-C or a kill, the same command resumes.\n\n\
    Example: muehle match --engine cmd=./new name=new --engine cmd=./old name=old \
    --each nodes=2000 --rounds 20 --seed 1 --pgn out.pgn")]
pub struct Args {
    #[command(flatten)]
    engines: EngineWords,
    /// How many openings each pairing plays, with both colours [default: 10, or 50000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_ROUNDS.into()))]
    rounds: Option<u32>,
    /// Who plays whom: roundrobin, or gauntlet for the first engine against the others
    #[arg(long, value_name = "KIND", default_value = "roundrobin", value_parser = tournament)]
    tournament: Tournament,
    /// Where the games begin [default: sharp]
    #[arg(long, value_name = "WORD", num_args = 1.., long_help = OPENINGS_HELP)]
    openings: Vec<String>,
    #[command(flatten)]
    setting: RulesAndSeed,
    #[command(flatten)]
    test: SprtFlag,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Append each game to this file as it ends, and resume from it
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationFlag,
    /// The games' Event tag
    #[arg(long, value_name = "NAME", default_value = DEFAULT_EVENT)]
    event: String,
    /// The games' Site tag
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    #[command(flatten)]
    log: Log,
    /// Play only the Ith of N parts; `muehle report` merges them
    #[arg(long, value_name = "I/N", requires = "pgn")]
    shard: Option<Shard>,
    #[command(flatten)]
    tables: TablesFlag,
    #[command(flatten)]
    anchor: AnchorFlag,
    /// Show the standings after every N games; 0 for never
    #[arg(long, value_name = "N", default_value_t = 20)]
    ratinginterval: u64,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    format: JsonFlag,
}

fn tournament(name: &str) -> Result<Tournament, &'static str> {
    name.parse().or(Err("choose roundrobin or gauntlet"))
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let conditions = self.log.add_to(self.setting.conditions()?, self.pgn.as_deref())?;
        let sprt = self.test.sprt()?;
        let rounds = if sprt.is_some() { DEFAULT_SPRT_ROUNDS } else { DEFAULT_ROUNDS };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let judge = self.tables.judge(conditions.rules);
        let openings =
            Openings::from_words(&self.openings, conditions.rules, conditions.seed, &judge);
        let arranged = Match {
            engines: self.engines.specs()?,
            conditions,
            tournament: self.tournament,
            goal: Goal { rounds: self.rounds.unwrap_or(rounds), shard, sprt },
            judge,
            concurrency: self.concurrency.concurrency.into(),
            pgn: self.pgn,
            notation: self.notation.get(),
            event: self.event,
            site: self.site,
            anchor: self.anchor.anchor,
            standings_interval: (!self.quiet).then_some(self.ratinginterval),
        };
        let summary = arranged.run(openings.context("--openings")?)?;
        self.format.print(&summary)?;
        Ok(if summary.complete { ExitCode::SUCCESS } else { INTERRUPTED.into() })
    }
}

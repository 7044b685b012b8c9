//! `muehle match`: games between engines.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;

use super::arena_flags::{
    Concurrency, EngineWords, JsonFlag, Log, OPENINGS_HELP, RulesAndSeed, SprtFlag, StandingsFlags,
};
use super::flags::{NotationFlag, TablesFlag};
use crate::arena::{
    DEFAULT_EVENT, Goal, INTERRUPTED, MOST_ROUNDS, Match, Openings, Shard, Terms, Tournament,
};

const DEFAULT_ROUNDS: u32 = 10;
const DEFAULT_SPRT_ROUNDS: u32 = 50_000;

#[derive(clap::Args)]
#[command(
    after_help = "With --pgn, the same command resumes after Ctrl-C or a kill, and engines may \
    join, leave or be mended between runs.\n\n\
    Example: muehle match --engine cmd=./new name=new --engine cmd=./old name=old \
    --each nodes=2000 --rounds 20 --seed 1 --pgn out.pgn"
)]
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
    standings: StandingsFlags,
    /// Show the standings after every N games; 0 for never [default: 20, in whole rounds]
    #[arg(long, value_name = "N")]
    ratinginterval: Option<u64>,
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
        let others = Vec::from_iter(self.pgn.iter().chain(&self.log.log).cloned());
        self.standings.check(&others)?;
        let engines = self.engines.specs()?;
        let mut conditions = self.setting.conditions()?;
        let sprt = self.test.sprt()?;
        let rounds = if sprt.is_some() { DEFAULT_SPRT_ROUNDS } else { DEFAULT_ROUNDS };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let judge = OnceCell::new();
        let judge_for = |rules| judge.get_or_init(|| self.tables.judge(rules)).clone();
        let choice = self.setting.rules.choice();
        let openings = Openings::from_words(&self.openings, choice, conditions.seed, &judge_for);
        let openings = openings.context("--openings")?;
        conditions.rules = openings.rules()?;
        let judge = judge_for(conditions.rules);
        let (rules, seed, tournament) = (conditions.rules, conditions.seed, self.tournament);
        let arranged = Match {
            engines,
            conditions: self.log.add_to(conditions, self.pgn.as_deref())?,
            terms: Terms { rules, seed, tournament, openings: openings.description.clone() },
            goal: Goal { rounds: self.rounds.unwrap_or(rounds), shard, sprt },
            judge,
            concurrency: self.concurrency.concurrency,
            pgn: self.pgn,
            notation: self.notation.get(),
            event: self.event,
            site: self.site,
            anchor: self.standings.anchor.clone(),
            standings_interval: self.ratinginterval,
            is_quiet: self.quiet,
            keeps_text: self.standings.html.is_some(),
        };
        let is_complete = arranged.run(openings, |summary| {
            let written = self.standings.write(summary);
            let printed = self.format.print(summary);
            written.map_err(Into::into).and(printed)
        })?;
        Ok(if is_complete { ExitCode::SUCCESS } else { INTERRUPTED.into() })
    }
}

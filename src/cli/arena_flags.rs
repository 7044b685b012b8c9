//! What `match`, `report`, `openings` and `meter` have in common.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::arena::{Conditions, EngineSpec, Judge, Sprt, Stop};
use crate::rules::{RuleSet, Rules};

const MOST_THREADS: i64 = 4096;

const ENGINE_HELP: &str = "\
An engine, as KEY=VALUE words; give the flag once for each

  cmd=PROGRAM        what to run
  name=NAME          its name in the results [default: the program's]
  args='A B', arg=A  its arguments
  dir=FOLDER         where it runs
  proto=P            uci, ugi, gbgp or sanmill [default: uci, which recognises Sanmill]
  option.NAME=VALUE  an option to set
  tc=10+0.1          a clock in seconds: [MOVES/][MINUTES:]SECONDS[+INCREMENT]
  st=S, movetime=MS  a time for each move
  nodes=N, depth=D   other limits for each move
  timemargin=MS      how far it may overrun its time [default: 100, more for Sanmill]
  timeout=S          when an untimed answer counts as a hang [default: 30 for a move, else 10]
  restart=on         a new process for each game";

pub const OPENINGS_HELP: &str = "\
Where the games begin [default: sharp]

  sharp                                    the set that comes with muehle
  random plies=N value=any|draw|win|sharp  random moves; a value needs tables
  FILE plies=N order=sequential|random     games, or a move list or position on each line";

/// `--engine` and `--each`. Written out, as clap's derive cannot keep each flag's words apart.
pub struct Engines {
    engines: Vec<Vec<String>>,
    each: Vec<String>,
}

#[derive(clap::Args)]
pub struct Setting {
    /// The rule set: house or standard
    #[arg(long, value_name = "R", default_value = "house")]
    rules: RuleSet,
    /// The plies without a mill that draw; 0 for none [default: the rule set's]
    #[arg(long, value_name = "N")]
    draw_plies: Option<u32>,
    /// Decides every random choice
    #[arg(long, alias = "srand", value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(clap::Args)]
pub struct TableFolder {
    /// The folder of the tables, or `none` [default: that of `muehle solve`]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Concurrency {
    /// How many games or positions are in play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    pub concurrency: u16,
}

#[derive(clap::Args)]
pub struct Test {
    /// Test the first of two engines against the second
    /// [defaults: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized, or logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,
}

#[derive(clap::Args)]
pub struct Format {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Engines {
    pub fn specs(&self) -> Result<Vec<EngineSpec>> {
        EngineSpec::all_from_words(&self.engines, &self.each)
    }
}

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let words = |name| {
            Arg::new(name)
                .long(name)
                .value_name("KEY=VALUE")
                .num_args(1..)
                .action(ArgAction::Append)
        };
        let summary = ENGINE_HELP.lines().next();
        command.arg(words("engine").required(true).help(summary).long_help(ENGINE_HELP)).arg(
            words("each").help("Words for every engine that has none of its own in their place"),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self {
            engines: engines.map(|words| words.cloned().collect()).collect(),
            each: matches.get_many::<String>("each").into_iter().flatten().cloned().collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Setting {
    pub fn rules(&self) -> Rules {
        let rules = self.rules.rules();
        self.draw_plies.map_or(rules, |plies| rules.with_draw_plies(plies))
    }

    /// From here on, Ctrl-C requests the conditions' stop.
    pub fn conditions(&self) -> Result<Conditions> {
        Ok(Conditions { rules: self.rules(), seed: self.seed, stop: Stop::on_interrupt()? })
    }
}

impl TableFolder {
    pub fn judge(&self, rules: Rules) -> Result<Judge> {
        Judge::open(self.tables.as_deref(), rules)
    }
}

impl Test {
    pub fn sprt(&self) -> Result<Option<Sprt>> {
        self.sprt.as_deref().map(Sprt::from_words).transpose().context("--sprt")
    }
}

impl Format {
    pub fn print(&self, result: &(impl Display + serde::Serialize)) -> Result<()> {
        let text = if self.json {
            serde_json::to_string_pretty(result)? + "\n"
        } else {
            result.to_string()
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

//! What `match`, `report`, `openings`, `meter` and `check` have in common.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::flags::{NotationFlag, RulesFlags, TablesFlag};
use crate::arena::{Conditions, DialogueLog, EngineSpec, MoveJudge, Sprt, Stop, Summary};
use crate::files::{Output, printable_json};
use crate::notation::Notation;
use crate::rules::Rules;
use crate::tables::Tables;

const MOST_THREADS: isize = 4096;

pub const ENGINE_HELP: &str = "\
An engine, as KEY=VALUE words

  cmd=PROGRAM        what to run
  name=NAME          its name [default: its file's]
  args='A B', arg=A  its arguments
  dir=FOLDER         where it runs
  proto=P            uci [default], ugi, gbgp or sanmill
  option.NAME=VALUE  an option to set
  tc=10+0.1          a clock: [MOVES/][MIN:]SEC[+INCREMENT]
  st=S, movetime=MS  a time for each move
  nodes=N, depth=D   other limits for each move
  timemargin=MS      how late it may be, on a clock in all [default: 100]
  timeout=S          how long an untimed answer may take
  restart=on         a new process for each game";

pub const OPENINGS_HELP: &str = "\
Where the games begin [default: sharp, or random where the rules have no such set]

  sharp     the set that comes with muehle
  startpos  the empty board
  random    random moves: plies=N value=any|draw|win|sharp
  FILE      games, or a move list or position on each line:
            plies=N order=sequential|random start=N variations=no";

/// `--engine`, `--engines` and `--each`. Written out, as clap's derive cannot keep each flag's words apart.
pub struct EngineWords {
    pub engines: Vec<Vec<String>>,
    pub folders: Vec<PathBuf>,
    pub each: Vec<String>,
}

#[derive(clap::Args)]
pub struct RulesAndSeed {
    #[command(flatten)]
    pub rules: RulesFlags,
    /// Decides every random choice
    #[arg(long, alias = "srand", value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(clap::Args)]
pub struct Log {
    /// Append all that is said to and by the engines to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

/// `--notation` for lists that other programs read.
#[derive(clap::Args)]
#[command(mut_arg("notation", |flag| flag.help("How points are written: grid or wmd [default: $MUEHLE_NOTATION, or wmd]")))]
pub struct ListNotation {
    #[command(flatten)]
    flag: NotationFlag,
}

#[derive(clap::Args)]
pub struct StandingsFlags {
    /// Give this player the rating ELO, or 0 [default: the mean rating is 0]
    #[arg(long, value_name = "NAME[=ELO]")]
    pub anchor: Option<String>,
    /// Write the standings to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the standings, the cross table and the games to this page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Concurrency {
    /// How many games or positions are in play at once; 0 for one on each core, -1 to leave one
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = concurrency)]
    pub concurrency: usize,
}

#[derive(clap::Args)]
pub struct SprtFlag {
    /// Test the first of two engines against the second
    /// [defaults: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized, or logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,
}

#[derive(clap::Args)]
pub struct JsonFlag {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

fn concurrency(text: &str) -> Result<usize> {
    let (asked, cores) = (text.parse::<isize>()?, std::thread::available_parallelism());
    ensure!(asked <= MOST_THREADS, "it can be {MOST_THREADS} at most");
    let beside = if asked > 0 { 0 } else { cores.map_or(1, usize::from) };
    Ok(beside.saturating_add_signed(asked).max(1))
}

impl EngineWords {
    pub fn specs(&self) -> Result<Vec<EngineSpec>> {
        let specs = EngineSpec::all(&self.engines, &self.folders, &self.each)?;
        ensure!(!specs.is_empty(), "give --engine cmd=PROGRAM, or --engines FOLDER");
        Ok(specs)
    }
}

impl clap::Args for EngineWords {
    fn augment_args(command: Command) -> Command {
        let words = |name| {
            Arg::new(name)
                .long(name)
                .value_name("KEY=VALUE")
                .num_args(1..)
                .action(ArgAction::Append)
        };
        let summary = "An engine, as KEY=VALUE words; give the flag once for each";
        let folders = Arg::new("engines").long("engines").value_name("FOLDER");
        let folders = folders.value_parser(value_parser!(PathBuf)).action(ArgAction::Append);
        command
            .arg(words("engine").help(summary).long_help(ENGINE_HELP))
            .arg(folders.help("Every bot in this folder, named after its file or its own folder"))
            .arg(
                words("each")
                    .help("Words for every engine that has none of its own in their place"),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineWords {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self {
            engines: engines.map(|words| words.cloned().collect()).collect(),
            folders: matches.get_many("engines").into_iter().flatten().cloned().collect(),
            each: matches.get_many::<String>("each").into_iter().flatten().cloned().collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl RulesAndSeed {
    /// From here on, Ctrl-C requests the conditions' stop.
    pub fn conditions(&self) -> Result<Conditions> {
        Ok(Conditions::new(self.rules.get(), self.seed, Stop::on_interrupt()?))
    }
}

impl Log {
    /// `spared` is the command's other file.
    pub fn add_to(&self, conditions: Conditions, spared: Option<&Path>) -> Result<Conditions> {
        let Some(path) = &self.log else { return Ok(conditions) };
        let log = DialogueLog::open(Output::to(path).sparing(spared))?;
        Ok(Conditions { log: Some(Arc::new(log)), ..conditions })
    }
}

impl StandingsFlags {
    /// Only earlier standings are replaced.
    fn outputs(&self) -> [Option<Output<'_>>; 2] {
        let is_ours = |path: &Path| {
            path.is_file() && fs::read_to_string(path).is_ok_and(|text| Summary::is_written(&text))
        };
        let [csv, html] = [&self.csv, &self.html].map(|path| {
            let (output, is_ours) = path.as_deref().map(|it| (Output::to(it), is_ours(it)))?;
            Some(if is_ours { output.ours_if(&|_| true) } else { output })
        });
        [csv, html.map(|html| html.sparing(&self.csv))]
    }

    /// Asks early whether they can be written, and are none of the command's `other` files.
    pub fn check(&self, other: &[PathBuf]) -> io::Result<()> {
        self.outputs().into_iter().flatten().try_for_each(|output| output.sparing(other).check())
    }

    pub fn write(&self, summary: &Summary) -> io::Result<()> {
        let [csv, html] = self.outputs();
        csv.map_or(Ok(()), |csv| csv.write(|out| summary.write_csv(out)))?;
        html.map_or(Ok(()), |html| html.write(|out| summary.write_page(out)))
    }
}

impl ListNotation {
    pub fn get(&self) -> Notation {
        self.flag.given().unwrap_or(Notation::Wmd)
    }
}

impl TablesFlag {
    pub fn judge(&self, rules: Rules) -> MoveJudge {
        MoveJudge(Tables::new(self.get(rules).as_deref(), rules))
    }
}

impl SprtFlag {
    pub fn sprt(&self) -> Result<Option<Sprt>> {
        self.sprt.as_deref().map(Sprt::from_words).transpose().context("--sprt")
    }
}

impl JsonFlag {
    pub fn print(&self, result: &(impl Display + serde::Serialize)) -> Result<()> {
        let text = if self.json {
            printable_json(&serde_json::to_string_pretty(result)?) + "\n"
        } else {
            result.to_string()
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

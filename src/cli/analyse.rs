//! `muehle analyse`: each move's score, the better move, and where the game's value changed.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use clap::{ArgGroup, value_parser};
use crossbeam_channel::{Receiver, bounded};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Presets;
use super::games::{self, RulesHint, Source, Tally};
use crate::analysis::{Pending, Pool, Report, searches};
use crate::notation::Notation;
use crate::protocol::Go;
use crate::record::{Reading, RecordError};
use crate::rules::Rules;
use crate::search::Settings;

const DEFAULT_NODES: u64 = 300_000;

/// A game in the order of the input, with its analysis under way.
type Queued = Result<(Reading, Pending), RecordError>;

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("input").args(["file", "fen", "moves"]).required(true).multiple(true),
    after_help = "For a position without moves, every legal move is scored. Values are proven \
        where a search finds the end, or the tables of `muehle solve` reach.\n\n\
        Examples:\n  muehle analyse games.pgn --pgn > annotated.pgn\n  \
        muehle analyse --moves d6 f4 d2 b4 --notation wmd"
)]
pub struct Args {
    /// A file of games in any layout, or - for standard input
    #[arg(conflicts_with_all = ["fen", "moves"])]
    file: Option<PathBuf>,
    /// The position to analyse, or to start the moves from
    #[arg(long, value_name = "F")]
    fen: Option<String>,
    /// The moves of one game, in either notation
    #[arg(long, value_name = "M", num_args = 0..)]
    moves: Option<Vec<String>>,
    /// Write annotated PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Write JSON, one line for each game
    #[arg(long)]
    json: bool,
    /// How to write points: grid or wmd [default: grid]
    #[arg(long, value_name = "N")]
    notation: Option<Notation>,
    /// Search this many nodes for each move [default: 300000, unless there is another limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search this many plies deep for each move
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many milliseconds for each move
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// How many engines share the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    threads: Option<u16>,
    #[command(flatten)]
    hint: RulesHint,
    #[command(flatten)]
    presets: Presets,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = self.presets.options()?;
        let notation = self.notation.unwrap_or(options.style().notation);
        let preferred = self.hint.over(Some(options.rules()).filter(|&r| r != Rules::default()));
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let engines = self.threads.map_or_else(cores, usize::from);
        let source = self.source()?;
        let progress = progress_bar(self.file.as_deref(), preferred)?;
        let mut tally = Tally::new(source.name.clone());
        let pool = Pool::start(engines, &options, &self.limits())?;
        let mut warned = HashSet::new();
        for queued in feed(source, preferred, pool, engines)? {
            let mut messages = tally.count(queued.as_ref().map(|(reading, _)| reading));
            let mut output = String::new();
            if let Ok((reading, pending)) = queued {
                let report = pending.wait(|done| progress.inc(done as u64))?;
                let news = report.warnings.iter().filter(|&text| warned.insert(text.clone()));
                messages.extend(news.map(|warning| format!("muehle: {warning}\n")));
                output = self.text_of(&report, reading.number, notation);
            }
            progress.suspend(|| {
                // The report matters more than the notes, so a closed stderr stops nothing.
                io::stderr().write_all(messages.as_bytes()).ok();
                io::stdout().write_all(output.as_bytes())
            })?;
        }
        tally.status()
    }

    fn source(&self) -> anyhow::Result<Source> {
        if let Some(path) = &self.file {
            return Source::open(path);
        }
        let start = self.fen.as_deref().unwrap_or("startpos");
        let moves = self.moves.as_deref().unwrap_or_default().join(" ");
        let bytes = Box::new(io::Cursor::new(format!("position fen {start} moves {moves}")));
        Ok(Source { name: "the command line".to_owned(), bytes })
    }

    fn limits(&self) -> Go {
        let move_time = self.movetime.map(Duration::from_millis);
        let unlimited = self.depth.is_none() && move_time.is_none();
        let nodes = self.nodes.or(unlimited.then_some(DEFAULT_NODES));
        Go { depth: self.depth, nodes, move_time, ..Go::default() }
    }

    fn text_of(&self, report: &Report, game: usize, notation: Notation) -> String {
        if self.json {
            report.to_json(game, notation)
        } else if self.pgn {
            report.to_pgn(notation)
        } else {
            report.to_text(game, notation)
        }
    }
}

/// Reads on a thread of its own, so that slow input delays no report, and stays only `ahead`
/// games before the output.
fn feed(
    source: Source,
    preferred: Option<Rules>,
    pool: Pool,
    ahead: usize,
) -> io::Result<Receiver<Queued>> {
    let (sender, queue) = bounded(ahead);
    thread::Builder::new().name("reader".into()).spawn(move || {
        games::read(source.bytes, preferred).try_for_each(|game| {
            let queued = game.map(|reading| (pool.submit(reading.record.clone()), reading));
            sender.send(queued.map(|(pending, reading)| (reading, pending))).ok()
        })
    })?;
    Ok(queue)
}

/// A bar if the file can be counted beforehand, else a count alone; nothing off a terminal.
fn progress_bar(file: Option<&Path>, preferred: Option<Rules>) -> anyhow::Result<ProgressBar> {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let mut template = "{spinner} {human_pos} positions, {elapsed}";
    if let Some(path) = file.filter(|path| !bar.is_hidden() && path.is_file()) {
        let games = games::read(Source::open(path)?.bytes, preferred).flatten();
        bar.set_length(games.map(|reading| searches(&reading.record) as u64).sum());
        template = "{wide_bar} {human_pos}/{human_len} positions, {eta} left";
    }
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}

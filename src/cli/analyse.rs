//! `muehle analyse`: each move's score, the better move, and where the game's value changed.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{ArgGroup, value_parser};
use crossbeam_channel::{Receiver, bounded};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::flags::{EngineFlags, note};
use super::games::{Faults, Files, Found, games_in};
use crate::analysis::{Pool, Report, Review, Summary};
use crate::record::{Line, Record};
use crate::rules::RulesChoice;
use crate::search::{Limits, Settings};

/// A game whose analysis is under way, or a fault.
type Pending = Result<(Found, Receiver<Report>)>;

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("input").args(["files", "fen", "moves"]).required(true).multiple(true),
    after_help = "For a position without moves, every legal move is scored. Values are proven \
        where a search finds the end, or the tables of `muehle solve` reach. The rules \
        that a game states hold, and the flags fill what it leaves open.\n\n\
        Examples:\n  muehle analyse games.pgn --pgn > annotated.pgn\n  \
        muehle analyse club-night/ --summary\n  \
        muehle analyse --moves d6 f4 d2 b4 --notation wmd"
)]
pub struct Args {
    /// Files of games in any layout, folders of them, or - for standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    /// The position to analyse, or to start the moves from
    #[arg(long, value_name = "F")]
    fen: Option<String>,
    /// The moves of one game, in either notation
    #[arg(long, value_name = "M", num_args = 0..)]
    moves: Option<Vec<String>>,
    /// Write annotated PGN
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    pgn: bool,
    /// Write as PGN the positions where a player missed the only win or save, with their solutions
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    puzzles: bool,
    /// Write JSON, one line for each game
    #[arg(long)]
    json: bool,
    /// Write only the summary for each player
    #[arg(long)]
    summary: bool,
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
    engine: EngineFlags,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let options = self.engine.options()?;
        let choice = options.choice();
        let files = Files::new(&self.files, choice);
        let progress = progress_bar(&files)?;
        let (mut faults, mut summary) = (Faults::default(), Summary::default());
        let (mut seen_rules, mut warned) = (HashSet::new(), HashSet::new());
        let (notation, mut puzzles) = (options.style().notation, HashSet::new());
        for queued in self.feed(files, choice, &options.settings(), progress.clone())? {
            let Some((found, pending)) = progress.suspend(|| faults.unless(queued)) else {
                continue;
            };
            let report = pending.recv().context("the engine gave no answer")?;
            summary.add(&report);
            let pgn = |record: Record| found.tagged(record).to_pgn(notation);
            let text = match self {
                Self { summary: true, .. } => String::new(),
                Self { json: true, .. } => report.to_json(&found.origin, notation),
                Self { puzzles: true, .. } => {
                    let all = report.puzzles(&found.origin);
                    all.filter_map(|(key, record)| puzzles.insert(key).then(|| pgn(record)))
                        .collect()
                }
                Self { pgn: true, .. } => pgn(report.annotated(notation)),
                _ => report.to_text(&found.origin, notation),
            };
            progress.suspend(|| {
                found.print_notes();
                let rules = found.record.rules.with_repetition(true);
                if seen_rules.insert(rules) {
                    note(options.table_path.note(rules));
                }
                for text in &report.warnings {
                    note(warned.insert(text.clone()).then_some(text));
                }
                io::stdout().write_all(text.as_bytes())
            })?;
        }
        progress.finish_and_clear();
        let is_fruitless = self.puzzles && puzzles.is_empty();
        note(is_fruitless.then_some("no move provably missed the only win or save"));
        let summary = match (self.json, self.summary) {
            (true, true) => summary.to_json(),
            (false, _) if !self.pgn && !self.puzzles => summary.to_text(),
            _ => String::new(),
        };
        io::stdout().write_all(summary.as_bytes())?;
        Ok(faults.status())
    }

    /// The games in the order of the input, with their analysis under way. They are read on a
    /// thread of their own, so that slow input delays no report, and only a few ahead.
    fn feed(
        &self,
        files: Files,
        choice: RulesChoice,
        settings: &Settings,
        progress: ProgressBar,
    ) -> Result<Receiver<Pending>> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let engines = self.threads.map_or_else(cores, usize::from);
        let pool = Pool::start(engines, settings, self.limits(), self.puzzles, move |done| {
            progress.inc(done as u64)
        })?;
        let typed = self.files.is_empty().then(|| {
            let start = self.fen.as_deref().unwrap_or("startpos");
            let moves = self.moves.as_deref().unwrap_or_default().join(" ");
            let text = io::Cursor::new(format!("position fen {start} moves {moves}"));
            games_in("the command line".to_owned(), Ok(text), false, choice)
        });
        let (sender, queue) = bounded(engines);
        thread::Builder::new().name("reader".into()).spawn(move || {
            let submit = |found: Found| {
                let pending = pool.submit(found.record.clone());
                (found, pending)
            };
            let mut games = files.games().chain(typed.into_iter().flatten());
            games.try_for_each(|game| sender.send(game.map(submit)).ok())
        })?;
        Ok(queue)
    }

    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        let unlimited = self.depth.is_none() && move_time.is_none();
        let nodes = self.nodes.or(unlimited.then_some(Review::NODES));
        Limits { depth: self.depth, nodes, move_time, ..Limits::default() }
    }
}

/// A bar if the files can be counted beforehand, else a count alone; nothing off a terminal.
fn progress_bar(files: &Files) -> Result<ProgressBar> {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let mut template = "{spinner} {human_pos} positions, {elapsed}";
    if !bar.is_hidden() && !files.paths.is_empty() && files.paths.iter().all(|path| path.is_file())
    {
        let games = files.clone().games().flatten();
        bar.set_length(games.map(|found| positions_in(&found.record.line)).sum());
        template = "{wide_bar} {human_pos}/{human_len} positions, {eta} left";
    }
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}

fn positions_in(line: &Line) -> u64 {
    let variations = line.plies.iter().flat_map(|ply| &ply.variations);
    line.plies.len() as u64 + 1 + variations.map(positions_in).sum::<u64>()
}

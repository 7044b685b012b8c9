//! `muehle solve`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail};
use clap::value_parser;
use indicatif::{HumanBytes, HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::flags::RulesFlags;
use crate::rules::{MOST_STONES, Rules};
use crate::solver::{self, Extent, Progress};
use crate::tables::{self, Layer, Tables};

const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlags,
    /// Only the moving phase, up to this many stones on the board (6 or more)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(i64::from(Layer::SMALLEST.stones)..=2 * i64::from(MOST_STONES)))]
    max_stones: Option<u8>,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// The folder for all sets [default: $MUEHLE_TABLES, or the platform's data folder]
    #[arg(long, value_name = "DIR", visible_alias = "tables")]
    out: Option<PathBuf>,
    /// Solve nothing; check every checksum, and stored values against their successors
    #[arg(long)]
    verify: bool,
    /// How many positions --verify draws
    #[arg(long, value_name = "N", default_value_t = 200_000, requires = "verify", value_parser = value_parser!(u64).range(1..))]
    sample: u64,
    /// Makes --verify draw the same positions again
    #[arg(long, value_name = "N", requires = "verify")]
    seed: Option<u64>,
    /// Makes --verify solve the set again, and compare every stored value
    #[arg(long, requires = "verify")]
    full: bool,
    /// Solve nothing; print the wins, draws and losses of each solved sector in which stones slide
    #[arg(long, conflicts_with = "verify")]
    counts: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let rules = self.rules.get();
        let all_stones = 2 * rules.stones();
        if self.max_stones > Some(all_stones) {
            bail!("--max-stones is too large: {rules} has {all_stones} stones");
        }
        let folder = self.out.clone().or_else(tables::default_folder);
        let folder = folder.context("this system names no data folder; choose one with --out")?;
        if self.counts {
            return self.print_counts(&folder, rules);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        let pool = pool.build().context("cannot start the threads")?;
        pool.install(|| {
            if self.verify { self.check(&folder, rules) } else { self.solve(&folder, rules) }
        })
    }

    fn solve(&self, folder: &Path, rules: Rules) -> anyhow::Result<()> {
        let started = Instant::now();
        solver::solve(folder, rules, self.max_stones, &Bar::new())?;
        let set_folder = tables::set_folder(folder, rules);
        let files = std::fs::read_dir(&set_folder)?.flatten();
        let bytes = files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
        let (size, time) = (HumanBytes(bytes), started.elapsed().as_secs_f64());
        let mut out = io::stdout();
        writeln!(out, "{size} of tables in {} after {time:.1} s", set_folder.display())?;
        match Tables::open(folder, rules).probe(&rules.start()) {
            Some(value) => writeln!(out, "start position: {}", value.wdl())?,
            None => writeln!(out, "start position: unknown, as only a part of the game is solved")?,
        }
        Ok(())
    }

    fn check(&self, folder: &Path, rules: Rules) -> anyhow::Result<()> {
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let extent = Extent { sample: self.sample, seed, is_full: self.full };
        let checked =
            HumanCount(solver::verify(folder, rules, self.max_stones, extent, &Bar::new())?);
        let agree = match self.full {
            true => "agree with a second solve".to_owned(),
            false => format!("(seed {seed}) agree with their successors"),
        };
        Ok(writeln!(io::stdout(), "ok: every checksum holds, and {checked} values {agree}")?)
    }

    fn print_counts(&self, folder: &Path, rules: Rules) -> anyhow::Result<()> {
        let tables = Tables::open(folder, rules);
        let store = tables.store();
        let layers = Layer::all(rules, self.max_stones).into_iter();
        let mut layers = layers.filter(|it| it.has_slides(rules) && it.is_stored(rules));
        let census = |layer| store.unless_damaged(layer, store.file(layer)?.census());
        let sectors: Vec<_> = layers.clone().filter_map(census).flatten().collect();
        if let Some(fault) = tables.take_faults().pop() {
            bail!(fault);
        }
        if sectors.is_empty() {
            bail!(solver::SolveError::NoTables(tables::set_folder(folder, rules)));
        }
        if let Some(layer) = layers.find(|&layer| store.file(layer).is_none()) {
            writeln!(
                io::stderr(),
                "the set is partial; the first that it lacks is {}",
                layer.name(rules)
            )?;
        }
        let mut out = io::stdout().lock();
        let with_hands = |text| if rules.slides_early() { text } else { String::new() };
        let hands = with_hands("\tmover_hand\twaiter_hand".into());
        writeln!(out, "mover\twaiter\twin\tdraw\tloss{hands}")?;
        for (sector, [wins, draws, losses]) in sectors {
            let ([own, other], mover, waiter) = (sector.layer.hands, sector.mover, sector.waiter());
            let hands = with_hands(format!("\t{own}\t{other}"));
            writeln!(out, "{mover}\t{waiter}\t{wins}\t{draws}\t{losses}{hands}")?;
        }
        Ok(())
    }
}

/// A bar on a terminal, and a line for each twentieth of the work anywhere else.
struct Bar(ProgressBar);

impl Bar {
    const LINES: u64 = 20;

    fn new() -> Self {
        // The time left goes by the whole run so far, as the pace within a step is uneven.
        let style = ProgressStyle::with_template(
            "{msg:14} {wide_bar} {percent:>3}%  {elapsed} gone, {prefix} left",
        );
        Self(
            ProgressBar::no_length()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
        )
    }
}

impl Progress for Bar {
    fn advance(&self, task: &str, done: u64, total: u64) {
        let (bar, total) = (&self.0, total.max(1));
        let left = match done {
            0 => "some time".to_owned(),
            _ => HumanDuration(
                bar.elapsed().mul_f64(total.saturating_sub(done) as f64 / done as f64),
            )
            .to_string(),
        };
        if bar.is_hidden() && done * Self::LINES / total > bar.position() * Self::LINES / total {
            self.note(&format!("{:3}% {task}, {left} left", done * 100 / total));
        }
        bar.set_length(total);
        bar.set_position(done);
        bar.set_prefix(left);
        bar.set_message(task.to_owned());
    }

    fn note(&self, message: &str) {
        // Losing stderr is no reason to lose the run.
        self.0.suspend(|| writeln!(io::stderr(), "{message}").ok());
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

//! `muehle train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;

use crate::board::Board;
use crate::rules::Phase;
use crate::tables::Tables;
use crate::tables::embedded::BUNDLES;
use crate::train::{Trainer, bundle, rounds};

#[derive(clap::Args)]
pub struct Args {
    /// The `src` folder of the checkout, in which eval/*.bin and tables/embedded/*.bin are written
    #[arg(long, value_name = "DIR", default_value = "src")]
    out: PathBuf,
    /// The folder with the full sets of tables [default: where `muehle solve` writes]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The same seed gives the same networks
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The most positions for each bucket and rule set; time and memory grow with it
    /// [default: 10000000 for nine men, 1200000 for twelve]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Write the embedded tables alone
    #[arg(long)]
    no_network: bool,
    /// Write this network alone
    #[arg(long, conflicts_with = "no_network")]
    only: Option<Network>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Network {
    Nine,
    Twelve,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tables = self.tables.clone().or_else(Tables::default_folder);
        let tables = tables.context("name the tables with --tables")?;
        let eval = self.out.join("eval");
        anyhow::ensure!(
            eval.is_dir(),
            "{} is not there; name the src folder with --out",
            eval.display()
        );
        for wanted in BUNDLES.iter().filter(|_| self.only.is_none()) {
            write(&self.out.join("tables").join(wanted.path), &bundle(wanted, &tables)?)?;
        }
        let networks = match self.only {
            Some(network) => vec![network],
            None if self.no_network => Vec::new(),
            None => vec![Network::Nine, Network::Twelve],
        };
        networks.into_iter().try_for_each(|network| match network {
            Network::Nine => self.train(Board::Plain, &tables, &eval.join("nine.bin")),
            Network::Twelve => self.train(Board::Diagonal, &tables, &eval.join("twelve.bin")),
        })
    }

    fn train(&self, board: Board, tables: &Path, file: &Path) -> anyhow::Result<()> {
        let (started, mut out) = (Instant::now(), io::stdout());
        let mut trainer = Trainer::new(board, self.seed);
        let usual = if board.has_diagonals() { 1_200_000 } else { 10_000_000 };
        for round in rounds(self.positions.unwrap_or(usual)) {
            trainer.gather(round, tables)?;
            writeln!(out, "{:4} s: {} samples", started.elapsed().as_secs(), trainer.samples())?;
            trainer.learn(round.epochs);
            write!(out, "{:4} s: held-out positions misjudged:", started.elapsed().as_secs())?;
            for phase in [Phase::Placing, Phase::Sliding, Phase::ThreeStones] {
                let rate = trainer.error_rate(|position| position.phase() == phase);
                write!(out, " {phase:?} {:.2} %", 100.0 * rate)?;
            }
            writeln!(out)?;
        }
        write(file, trainer.network().as_flattened())
    }
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    Ok(crate::files::Output::to(path).ours_if(&|_| true).write(|file| file.write_all(bytes))?)
}

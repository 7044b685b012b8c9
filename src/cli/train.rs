//! `muehle train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;

use crate::rules::Phase;
use crate::tables::default_folder;
use crate::train::{ROUNDS, Trainer, bundle};

#[derive(clap::Args)]
pub struct Args {
    /// The `src` folder of the checkout, in which eval/network.bin and tables/embedded.bin are written
    #[arg(long, value_name = "DIR", default_value = "src")]
    out: PathBuf,
    /// The folder with the full sets house-20, standard-100 and standard-0 [default: where `muehle solve` writes]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The same seed gives the same network
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the embedded tables alone
    #[arg(long)]
    no_network: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tables =
            self.tables.or_else(default_folder).context("name the tables with --tables")?;
        let [network, embedded] =
            ["eval/network.bin", "tables/embedded.bin"].map(|file| self.out.join(file));
        anyhow::ensure!(
            network.exists(),
            "{} is not there; name the src folder with --out",
            network.display()
        );
        write(&embedded, &bundle(&tables)?)?;
        if self.no_network {
            return Ok(());
        }
        let (started, mut out) = (Instant::now(), io::stdout());
        let mut trainer = Trainer::new(&tables, self.seed);
        for round in ROUNDS {
            trainer.gather(round.positions)?;
            writeln!(out, "{:4} s: {} samples", started.elapsed().as_secs(), trainer.samples())?;
            trainer.learn(round.lessons);
            write!(out, "{:4} s: held-out positions misjudged:", started.elapsed().as_secs())?;
            for phase in [Phase::Placing, Phase::Sliding, Phase::ThreeStones] {
                let rate = trainer.error_rate(|position| position.phase() == phase);
                write!(out, " {phase:?} {:.2} %", 100.0 * rate)?;
            }
            writeln!(out)?;
        }
        write(&network, trainer.network().as_flattened())
    }
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

//! `muehle train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;
use clap::builder::PossibleValuesParser;

use crate::rules::Phase;
use crate::tables::Tables;
use crate::tables::embedded::{BUNDLES, COUNTED_DRAWS};
use crate::train::{Recipe, Trainer, bundle, counted_draws};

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
    /// The most positions for each bucket and preset; time and memory grow with it
    /// [default: as for the shipped network]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Write the embedded tables alone
    #[arg(long)]
    no_network: bool,
    /// Write this network alone
    #[arg(long, conflicts_with = "no_network", value_parser = PossibleValuesParser::new(Recipe::ALL.map(|it| it.name())))]
    only: Option<String>,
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
        if self.only.is_none() {
            let folder = self.out.join("tables");
            for wanted in &BUNDLES {
                write(&folder.join(wanted.path), &bundle(wanted, &tables)?)?;
            }
            write(&folder.join(COUNTED_DRAWS.path), &counted_draws(&tables)?)?;
        }
        let is_wanted =
            |it: &&Recipe| !self.no_network && self.only.iter().all(|only| only == it.name());
        Recipe::ALL.iter().filter(is_wanted).try_for_each(|it| self.train(it, &tables, &eval))
    }

    fn train(&self, recipe: &Recipe, tables: &Path, folder: &Path) -> anyhow::Result<()> {
        let (started, mut out) = (Instant::now(), io::stdout());
        let mut trainer = Trainer::new(recipe.network, self.seed);
        for round in recipe.rounds(self.positions.unwrap_or(recipe.positions)) {
            trainer.gather(round, tables)?;
            writeln!(out, "{:4} s: {} samples", started.elapsed().as_secs(), trainer.samples())?;
            trainer.learn(round);
            write!(out, "{:4} s: held-out positions misjudged:", started.elapsed().as_secs())?;
            for phase in [Phase::Placing, Phase::Sliding, Phase::ThreeStones] {
                if let Some(rate) = trainer.error_rate(|position| position.phase() == phase) {
                    write!(out, " {phase:?} {:.2} %", 100.0 * rate)?;
                }
            }
            writeln!(out)?;
        }
        let bytes = [recipe.network.header().as_bytes(), trainer.weights().as_flattened()].concat();
        write(&folder.join(recipe.network.path), &bytes)
    }
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    Ok(crate::files::Output::to(path).ours_if(&|_| true).write(|file| file.write_all(bytes))?)
}

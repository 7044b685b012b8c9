//! `muehle tune`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::arena::meter::read_positions;
use crate::rules::Rules;
use crate::search::{Limits, TUNABLES};
use crate::tune::{Puzzle, errors, tune};

#[derive(clap::Args)]
pub struct Args {
    /// Critical positions, as `muehle meter sample` writes them
    file: PathBuf,
    /// The rules of those that name none
    #[arg(long, default_value_t)]
    rules: Rules,
    /// The limit of each search
    #[arg(long, default_value_t = 8000)]
    nodes: u64,
    /// How many pairs of searches to compare
    #[arg(long, default_value_t = 50_000)]
    trials: u32,
    /// The same seed gives the same constants
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let limits = Limits::nodes(self.nodes);
        let puzzles: Vec<_> = read_positions(&self.file, self.rules.into())?
            .into_iter()
            .map(|it| Puzzle { game: it.game, solutions: it.keeping })
            .collect();
        let before = errors(&puzzles, &limits);
        tune(&puzzles, &limits, self.trials, self.seed);
        let mut out = io::stdout().lock();
        for tunable in TUNABLES {
            writeln!(out, "{} = {}, {};", tunable.name, tunable.get(), tunable.step)?;
        }
        let (after, all) = (errors(&puzzles, &limits), puzzles.len());
        Ok(writeln!(out, "errors in these {all} positions: {before} before, {after} after")?)
    }
}

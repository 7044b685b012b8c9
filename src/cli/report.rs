//! `muehle report`: the standings of a match from its files.

use std::path::PathBuf;

use anyhow::Result;

use super::arena_flags::{Format, Test};
use crate::arena::{CountsSummary, Merged, PairCounts};

#[derive(clap::Args)]
#[command(after_help = "Example: muehle report part-*.pgn --pgn all.pgn")]
pub struct Args {
    /// Files that `muehle match` has written; a game in several counts once
    #[arg(value_name = "PGN", required_unless_present = "pairs")]
    parts: Vec<PathBuf>,
    /// Write the games in order to this new file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Instead of files, take the counts of pairs with 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C,D,E", conflicts_with_all = ["parts", "pgn"])]
    pairs: Option<PairCounts>,
    #[command(flatten)]
    test: Test,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let sprt = self.test.sprt()?;
        if let Some(counts) = self.pairs {
            return self.format.print(&CountsSummary::new(counts, sprt));
        }
        let merged = Merged::read(&super::patterns::expand(&self.parts), self.pgn.is_some())?;
        let summary = merged.summary(sprt)?;
        self.pgn.iter().try_for_each(|path| merged.save(path))?;
        self.format.print(&summary)
    }
}

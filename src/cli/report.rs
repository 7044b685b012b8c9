//! `muehle report`: the standings of a match from its files, or ratings from any games.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::arena_flags::{AnchorFlag, JsonFlag, SprtFlag};
use crate::arena::{Collection, CountsSummary, PairCounts};

#[derive(clap::Args)]
#[command(after_help = "Example: muehle report part-*.pgn --pgn all.pgn")]
pub struct Args {
    /// The parts of a match, or any games to rate together
    #[arg(value_name = "PGN", required_unless_present = "pairs")]
    parts: Vec<PathBuf>,
    /// Write the match's games in order to this new file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Instead of files, take the counts of pairs with 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C,D,E", conflicts_with_all = ["parts", "pgn", "anchor"])]
    pairs: Option<PairCounts>,
    #[command(flatten)]
    anchor: AnchorFlag,
    #[command(flatten)]
    test: SprtFlag,
    #[command(flatten)]
    format: JsonFlag,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let sprt = self.test.sprt()?;
        if let Some(counts) = self.pairs {
            return self.format.print(&CountsSummary::new(counts, sprt));
        }
        let games = Collection::read(&super::patterns::expand(&self.parts), self.pgn.is_some())?;
        let anchor = self.anchor.anchor.as_deref();
        if games.only_match().is_err() && self.pgn.is_none() && sprt.is_none() {
            return self.format.print(&games.rating_list(anchor)?);
        }
        games.only_match().context("--pgn and --sprt need the games of one match")?;
        let summary = games.summary(sprt, anchor)?;
        self.pgn.iter().try_for_each(|path| games.save(path))?;
        self.format.print(&summary)
    }
}

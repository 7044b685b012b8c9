//! `muehle report`: the standings of any games.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::arena_flags::{JsonFlag, SprtFlag, StandingsFlags};
use super::games::Files;
use crate::arena::{Collection, CountsSummary, PairCounts, Summary};
use crate::files::Output;

#[derive(clap::Args)]
#[command(after_help = "Example: muehle report part-*.pgn --pgn all.pgn")]
pub struct Args {
    /// Files and folders: the parts of a match, or any games to count together
    #[arg(value_name = "PGN", required_unless_present = "pairs")]
    parts: Vec<PathBuf>,
    /// Write all games, each once, to this new file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Instead of files, take the counts of pairs with 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C,D,E", conflicts_with_all = ["parts", "pgn", "anchor", "csv", "html"])]
    pairs: Option<PairCounts>,
    #[command(flatten)]
    standings: StandingsFlags,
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
        let paths = Files::new(&self.parts, Default::default()).paths;
        let files = self.standings.files(&[&paths, self.pgn.as_slice()].concat())?;
        let merged = self.pgn.as_deref().map(|path| Output::to(path).sparing(&paths));
        merged.map(Output::check).transpose()?;
        let mut games = Collection::default();
        games.keeps_text = merged.is_some() || files.html.is_some();
        for path in &paths {
            let has_pgn = games.read(path).with_context(|| path.display().to_string())?;
            // A folder may hold other things too.
            ensure!(
                has_pgn || !self.parts.contains(path),
                "{} holds no game in PGN",
                path.display()
            );
        }
        let summary = Summary::of(&mut games, sprt, self.standings.anchor.as_deref())?;
        merged.map(|merged| merged.write(|out| games.write(out))).transpose()?;
        files.write(&summary)?;
        self.format.print(&summary)
    }
}

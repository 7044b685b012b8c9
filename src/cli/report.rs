//! `muehle report`: the standings of any games.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::arena_flags::{JsonFlag, SprtFlag, StandingsFlags};
use super::flags::note;
use super::games::Files;
use crate::arena::{Collection, CountsSummary, PairCounts, Summary};
use crate::files::{self, Lines, Output, printable};

const CHANGED_FIELD: &str = "the entrants or their builds differ between these games, and all \
    count. Only the file that the match wrote, or one that report merged, says which do not";
/// A file with no tag in so many lines is no PGN.
const LONGEST_PREFACE: usize = 1000;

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
            return self.format.print(&CountsSummary(counts, sprt));
        }
        let paths = Files::new(&self.parts, Default::default()).paths;
        self.standings.check(&[&paths, self.pgn.as_slice()].concat())?;
        let merged = self.pgn.as_deref().map(|path| Output::to(path).sparing(&paths));
        merged.map(Output::check).transpose()?;
        let mut games = Collection::default();
        games.keeps_text = merged.is_some() || self.standings.html.is_some();
        for path in &paths {
            let name = printable(&path.display().to_string());
            if path.is_file() && !has_tags(path).with_context(|| name.clone())? {
                // A folder may hold other things too.
                ensure!(!self.parts.contains(path), "{name} holds no game in PGN");
                note(Some(format_args!("{name} is passed over: it holds no game in PGN")));
                continue;
            }
            games.read(path).context(name)?;
        }
        if let Some(last) = games.plans.last().cloned()
            && games.games.iter().all(|game| game.of_match == Some(0))
            && games.count()?.table.names().iter().any(|name| last.entrant(name).is_none())
        {
            note(Some(CHANGED_FIELD));
        }
        let summary = Summary::of(&mut games, sprt, self.standings.anchor.as_deref())?;
        merged.map(|merged| merged.write(|out| games.write(out))).transpose()?;
        self.standings.write(&summary)?;
        self.format.print(&summary)
    }
}

/// An empty file passes, as a shard that has not begun leaves one.
fn has_tags(path: &Path) -> Result<bool> {
    let lines = Lines::new(files::open(path)?).take(LONGEST_PREFACE).map_while(Result::ok);
    let mut lines = lines.map(|line| line.trim_start().starts_with('['));
    Ok(path.metadata()?.len() == 0 || lines.any(|is_tag| is_tag))
}

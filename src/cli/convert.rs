//! `muehle convert`: records in any layout to PGN or to lists of moves.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::games::{self, RulesHint, Source, Tally};
use crate::notation::Notation;
use crate::record::Record;

#[derive(clap::Args)]
#[command(after_help = "The layout and the encoding are recognised. A game with a fault is named \
    on standard error and left out, and the status is then 1.\n\n\
    Example: muehle convert games.txt --to pgn --notation wmd > games.pgn")]
pub struct Args {
    /// A file of games, or - for standard input
    file: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value_t = Target::Pgn, ignore_case = true)]
    to: Target,
    /// How to write points: grid or wmd
    #[arg(long, value_name = "N", default_value_t)]
    notation: Notation,
    #[command(flatten)]
    hint: RulesHint,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// PGN, with tags, comments and variations
    Pgn,
    /// One line of whole moves for each game
    Moves,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let source = Source::open(&self.file)?;
        let mut tally = Tally::new(source.name);
        for game in games::read(source.bytes, self.hint.over(None)) {
            // The games matter more than the notes, so a closed stderr stops nothing.
            io::stderr().write_all(tally.count(game.as_ref()).as_bytes()).ok();
            if let Ok(reading) = game {
                io::stdout().write_all(self.text_of(&reading.record).as_bytes())?;
            }
        }
        tally.status()
    }

    fn text_of(&self, record: &Record) -> String {
        match self.to {
            Target::Pgn => record.to_pgn(self.notation),
            Target::Moves => {
                let moves = record.line.moves().map(|mv| mv.display(self.notation).to_string());
                moves.collect::<Vec<_>>().join(" ") + "\n"
            }
        }
    }
}

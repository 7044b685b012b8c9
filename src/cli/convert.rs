//! `muehle convert`: records in any layout to PGN, moves or positions.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::flags::{NotationFlag, RulesFlags, note};
use super::games::{Faults, Files, Found};

#[derive(clap::Args)]
#[command(after_help = "The layout and the encoding are recognised. --rules and --draw-plies are \
    tried first for a game that names none. A game with a fault is named on standard error and \
    left out, and the status is then 1.\n\n\
    Examples:\n  muehle convert games.txt --notation wmd > games.pgn\n  \
    muehle convert games.pgn --to fen | muehle probe")]
pub struct Args {
    /// Files of games, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value_t = Target::Pgn, ignore_case = true)]
    to: Target,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    rules: RulesFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// PGN, with tags, comments and variations
    Pgn,
    /// One line of whole moves for each game
    Moves,
    /// PGN as Sanmill's app imports it
    Sanmill,
    /// Every position of each game, one a line
    Fen,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (mut faults, mut lines) = (Faults::default(), 0);
        let preferred = self.rules.given();
        for found in Files::new(&self.files, preferred).games() {
            let Some(found) = faults.unless(found) else { continue };
            found.print_notes();
            let Some(text) = faults.unless(self.text_of(&found)) else { continue };
            // These lines have no room for the file's name.
            let is_bare = matches!(self.to, Target::Moves | Target::Fen);
            let place = || format!("{}: written from line {}", found.place(), lines + 1);
            note((is_bare && found.origin.is_among_several).then(place));
            lines += text.lines().count();
            io::stdout().write_all(text.as_bytes())?;
        }
        Ok(faults.status())
    }

    fn text_of(&self, found: &Found) -> Result<String> {
        let (record, notation) = (found.tagged(found.record.clone()), self.notation.get());
        Ok(match self.to {
            Target::Pgn => record.to_pgn(notation),
            Target::Sanmill => record.to_sanmill().with_context(|| found.place())?,
            Target::Fen => record.positions().iter().map(|at| at.to_string() + "\n").collect(),
            Target::Moves => {
                let moves = record.line.moves().map(|mv| mv.display(notation).to_string());
                moves.collect::<Vec<_>>().join(" ") + "\n"
            }
        })
    }
}

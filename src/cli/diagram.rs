//! `muehle diagram`: a position as an SVG picture, or a sheet of puzzles.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::GameStart;
use super::flags::{NotationFlag, RulesFlags};
use super::games::Files;
use crate::record::{Record, RecordError, puzzle_sheet};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muehle diagram --moves d6 f4 d2 --notation wmd > opening.svg\n  \
    muehle diagram games.pgn --game 3 --ply 24 > critical.svg\n  \
    muehle diagram puzzles.pgn --sheet > sheet.html"
)]
pub struct Args {
    /// A file of games, or - for standard input
    #[arg(conflicts_with_all = ["fen", "moves"])]
    file: Option<PathBuf>,
    /// Which game of the file
    #[arg(long, value_name = "N", requires = "file", default_value_t = 1)]
    game: usize,
    /// The position after so many plies [default: the last, or in a puzzle the first]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Write all the file's puzzles as an HTML page to print, with the solutions at the end
    #[arg(long, requires = "file", conflicts_with_all = ["game", "ply"])]
    sheet: bool,
    #[command(flatten)]
    start: GameStart,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    rules: RulesFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (mut game, is_puzzle) = match &self.file {
            Some(file) if self.sheet => return self.write_sheet(file),
            Some(file) => self.record_in(file).map(|record| (record.game(), record.is_puzzle()))?,
            None => (self.start.game(self.rules.choice())?, false),
        };
        let plies = game.moves().len();
        let ply = self.ply.unwrap_or(if is_puzzle { 0 } else { plies });
        ensure!(ply <= plies, "--ply is {ply}, but the game has only {plies}");
        while game.moves().len() > ply {
            game.undo();
        }
        Ok(io::stdout().write_all(game.to_svg(self.notation.get()).as_bytes())?)
    }

    fn write_sheet(&self, file: &Path) -> Result<()> {
        let puzzles = Files::new(&[file.to_owned()], self.rules.choice()).games().map(|found| {
            let found = found?;
            let is_set_up = found.record.start != found.record.rules.start();
            ensure!(
                is_set_up,
                "{} has no set-up; `analyse --puzzles` finds puzzles in games",
                found.place()
            );
            Ok(found.record)
        });
        let sheet = puzzle_sheet(puzzles.collect::<Result<_>>()?, self.notation.get());
        Ok(io::stdout().write_all(sheet.as_bytes())?)
    }

    fn record_in(&self, file: &Path) -> Result<Record> {
        let is_position = !file.exists() && file.to_string_lossy().contains([' ', ':']);
        let hint = |error: anyhow::Error| match is_position {
            true => error.context("a position is given with --fen"),
            false => error,
        };
        let mut games = Files::new(&[file.to_owned()], self.rules.choice()).games();
        let is_wanted = |error: &anyhow::Error| {
            error.downcast_ref::<RecordError>().is_none_or(|fault| fault.game == self.game)
        };
        let found = games.find(|game| {
            game.as_ref().map_or_else(is_wanted, |found| found.origin.game == self.game)
        });
        let found = found.with_context(|| format!("{} has no game {}", file.display(), self.game));
        let found = found?.map_err(hint)?;
        found.print_notes();
        Ok(found.record)
    }
}

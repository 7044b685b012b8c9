//! `muehle diagram`: a position as an SVG picture.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::GameStart;
use super::flags::{NotationFlag, RulesFlags};
use super::games::Files;
use crate::record::RecordError;
use crate::rules::Game;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  muehle diagram --moves d6 f4 d2 --notation wmd > opening.svg\n  \
    muehle diagram games.pgn --game 3 --ply 24 > critical.svg"
)]
pub struct Args {
    /// A file of games, or - for standard input
    #[arg(conflicts_with_all = ["fen", "moves"])]
    file: Option<PathBuf>,
    /// Which game of the file
    #[arg(long, value_name = "N", requires = "file", default_value_t = 1)]
    game: usize,
    /// The position after so many plies [default: the last]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[command(flatten)]
    start: GameStart,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    rules: RulesFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut game = match &self.file {
            Some(file) => self.game_in(file)?,
            None => self.start.game(self.rules.get())?,
        };
        let plies = game.moves().len();
        let ply = self.ply.unwrap_or(plies);
        ensure!(ply <= plies, "--ply is {ply}, but the game has only {plies}");
        while game.moves().len() > ply {
            game.undo();
        }
        Ok(io::stdout().write_all(game.to_svg(self.notation.get()).as_bytes())?)
    }

    fn game_in(&self, file: &Path) -> Result<Game> {
        let is_position = !file.exists() && file.to_string_lossy().contains([' ', ':']);
        let hint = |error: anyhow::Error| match is_position {
            true => error.context("a position is given with --fen"),
            false => error,
        };
        let mut games = Files::new(&[file.to_owned()], self.rules.given()).games();
        let is_wanted = |error: &anyhow::Error| {
            error.downcast_ref::<RecordError>().is_none_or(|fault| fault.game == self.game)
        };
        let found = games.find(|game| {
            game.as_ref().map_or_else(is_wanted, |found| found.origin.game == self.game)
        });
        let found = found.with_context(|| format!("{} has no game {}", file.display(), self.game));
        let found = found?.map_err(hint)?;
        found.print_notes();
        Ok(found.record.game())
    }
}

//! Saving and loading games.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::board::{BySide, Side};
use crate::files::Output;
use crate::notation::Notation;
use crate::record::{Reader, Reading, Record};
use crate::rules::{Game, Rules};

pub fn pgn(game: &Game, is_person: BySide<bool>, notation: Notation) -> String {
    let mut record = Record::from(game);
    for side in Side::BOTH {
        record.tags.set(&side.to_string(), if is_person[side] { "Player" } else { "muehle" });
    }
    record.to_pgn(notation)
}

/// Saves one game, and never over anything but that game.
#[derive(Default)]
pub struct Saver {
    /// Where the game was saved, the latest last.
    paths: Vec<PathBuf>,
}

impl Saver {
    /// Writes `text` to `path` or to where the last save went, and returns which.
    pub fn save(&mut self, path: Option<PathBuf>, text: &str) -> Result<PathBuf> {
        let path = path.or_else(|| self.paths.last().cloned());
        let path = path.context("name the file, as in: save game.pgn")?;
        let is_ours = self.paths.contains(&path);
        Output::to(&path).ours_if(&|_| is_ours).write(|file| file.write_all(text.as_bytes()))?;
        self.paths.push(path.clone());
        Ok(path)
    }
}

/// The first game of a file, and what to tell the player about it.
pub fn load(path: &Path, preferred: Rules) -> Result<(Game, Vec<String>)> {
    let context = || format!("cannot load {}", path.display());
    let mut games = Reader::new(File::open(path).with_context(context)?).preferring(preferred);
    let first = games.next().context("it holds no game").with_context(context)?;
    let Reading { record, notes, .. } = first.with_context(context)?;
    let mut notes: Vec<_> = notes.iter().map(ToString::to_string).collect();
    if games.next().is_some() {
        notes.push("The file holds several games; this is the first.".to_owned());
    }
    let game = record.game();
    if game.moves().len() < record.line.plies.len() {
        notes.push("The record goes on after the game has ended; the rest is left out.".to_owned());
    }
    Ok((game, notes))
}

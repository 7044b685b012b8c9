//! Saving and loading games.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::board::{BySide, Side};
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
        let is_taken = fs::metadata(&path).is_ok_and(|file| !file.is_file() || file.len() > 0);
        if is_taken && !self.paths.contains(&path) {
            bail!("{} exists already; choose another name", path.display());
        }
        replace(&path, text).with_context(|| format!("cannot save to {}", path.display()))?;
        self.paths.push(path.clone());
        Ok(path)
    }
}

/// Writes beside `path` first, so that a full disk leaves the last save whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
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

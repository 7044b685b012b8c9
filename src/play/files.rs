//! Saving and loading games.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::{self, Output};
use crate::record::{Reader, Reading, Record};
use crate::{BySide, Game, Notation, RulesChoice, Side};

/// Saves one game, and never over anything but what it wrote itself.
#[derive(Default)]
pub struct Saver {
    /// Where the game was saved and as what, the latest last.
    saved: Vec<(PathBuf, String)>,
    /// The record that it was loaded from.
    loaded: Option<Record>,
}

impl Saver {
    pub fn pgn(&self, game: &Game, is_person: BySide<bool>, notation: Notation) -> String {
        let mut record = Record::from(game);
        for side in Side::BOTH {
            record.tags.set(&side.to_string(), if is_person[side] { "Player" } else { "muehle" });
        }
        if let Some(loaded) = &self.loaded {
            let is_news = |name: &str, value: &str| name != "Termination" && value != "?";
            for (name, value) in loaded.tags.iter().filter(|&(name, value)| is_news(name, value)) {
                record.tags.set(name, value);
            }
            record.line.comments.clone_from(&loaded.line.comments);
            let both = record.line.plies.iter_mut().zip(&loaded.line.plies);
            both.take_while(|(ply, old)| ply.mv == old.mv)
                .for_each(|(ply, old)| ply.clone_from(old));
        }
        record.to_pgn(notation)
    }

    /// Writes `text` to `path` or to where the last save went, and returns which.
    pub fn save(&mut self, path: Option<PathBuf>, text: String) -> Result<PathBuf> {
        let path = path.or_else(|| self.saved.last().map(|(path, _)| path.clone()));
        let path = path.context("name the file, as in: save game.pgn")?;
        let ours = self.saved.iter().rfind(|(known, _)| *known == path);
        let is_ours = |_: &str| {
            ours.is_some_and(|(_, old)| fs::read(&path).is_ok_and(|now| now == old.as_bytes()))
        };
        Output::to(&path).ours_if(&is_ours).write(|file| file.write_all(text.as_bytes()))?;
        self.saved.push((path.clone(), text));
        Ok(path)
    }
}

/// The first game of a file, and what to tell the player about it.
pub fn load(path: &Path, choice: RulesChoice) -> Result<(Game, Saver, Vec<String>)> {
    let context = || format!("cannot load {}", path.display());
    let mut games = Reader::new(files::open(path).with_context(context)?).choosing(choice);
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
    Ok((game, Saver { loaded: Some(record), ..Saver::default() }, notes))
}

//! Saving and loading games.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Snapshot;
use crate::board::{BySide, Side};
use crate::notation::{Entry, Notation};
use crate::protocol::Command;
use crate::record::{Reader, Reading, Record};
use crate::rules::{EndReason, Rules};

pub fn pgn(game: &Snapshot, is_person: BySide<bool>, notation: Notation) -> String {
    let mut record = Record::of_moves(game.rules, game.start, &game.history, game.outcome);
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
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.part", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// The commands that set up the first game of a file, and what to tell the player about it.
pub fn load(path: &Path, preferred: Rules) -> Result<(Vec<Command>, Vec<String>)> {
    let context = || format!("cannot load {}", path.display());
    let mut games = Reader::new(File::open(path).with_context(context)?).preferring(preferred);
    let first = games.next().context("it holds no game").with_context(context)?;
    let Reading { record, mut notes, .. } = first.with_context(context)?;
    if games.next().is_some() {
        notes.push("The file holds several games; this is the first.".to_owned());
    }
    Ok((commands(&record), notes))
}

fn commands(record: &Record) -> Vec<Command> {
    let moves: Vec<_> = record.line.moves().collect();
    let declared = record.game().outcome().and_then(|outcome| match outcome.reason {
        EndReason::Resignation => Some(Entry::Resign),
        EndReason::Agreement => Some(Entry::Draw),
        _ => None,
    });
    let set_up = [
        Command::NewGame,
        Command::set_option("Rules", record.rules.set()),
        Command::set_option("DrawPlies", record.rules.draw_plies()),
        Command::Position { start: Some(record.start.to_string()), moves: moves[..].into() },
    ];
    set_up.into_iter().chain(declared.map(|entry| Command::Enter(entry, "load".into()))).collect()
}

//! The file that a running match appends its games to, and resumes from.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::plan::is_match_game;
use super::scoresheet::DEFAULT_EVENT;
use crate::record::{PgnReader, Record};

/// A killed process loses nothing that it has written. This bounds what a power cut loses.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);
const GAME_END: &str = "\n\n";

pub struct Journal {
    path: PathBuf,
    file: File,
    synced: Instant,
}

impl Journal {
    /// Opens or creates the file and hands its games to `on_game`. It is changed only once all of
    /// it has proved to be of this match, and then only to drop a torn last game.
    pub fn resume(
        path: &Path,
        event: &str,
        on_game: impl FnMut(Record) -> Result<()>,
    ) -> Result<Self> {
        let name = path.display();
        let file = open_alone(File::options().read(true).write(true).create(true), path);
        let Some(file) = file.with_context(|| format!("cannot write to {name}"))? else {
            bail!("another match is writing to {name}; each needs its own file");
        };
        let mut journal = Self { path: path.to_owned(), file, synced: Instant::now() };
        // A pipe or a device has no games to go on from.
        if journal.file.metadata()?.is_file() {
            journal.read(event, on_game).with_context(|| {
                format!("cannot go on with {name}; give the command as it was, or another --pgn")
            })?;
        }
        Ok(journal)
    }

    fn read(&mut self, event: &str, mut on_game: impl FnMut(Record) -> Result<()>) -> Result<()> {
        let event = event.replace('\\', r"\\").replace('"', r#"\""#);
        let first_lines = [&event, DEFAULT_EVENT].map(|event| format!("[Event \"{event}\"]"));
        let mut sound_length = 0;
        for game in PgnReader::new(&self.file) {
            let game = game?;
            let (line, text) = (game.line, &game.text);
            let begins_alike = |first: &String| first.starts_with(text) || text.starts_with(first);
            let is_torn = game.result.is_none() && first_lines.iter().any(begins_alike);
            ensure!(
                is_torn || is_match_game(&game.tags),
                "line {line}: this is not a game that muehle match has written"
            );
            if game.result.is_some() {
                let counted = game.record().map_err(Into::into).and_then(&mut on_game);
                counted.with_context(|| format!("the game in line {line}"))?;
                sound_length = game.end;
            }
        }
        let game_end = if sound_length > 0 { GAME_END } else { "" };
        if self.file.metadata()?.len() != sound_length + game_end.len() as u64 {
            self.file.set_len(sound_length)?;
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(game_end.as_bytes())?;
        }
        Ok(())
    }

    pub fn append(&mut self, pgn: &str) -> Result<()> {
        let written = self.file.write_all(pgn.as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.synced = Instant::now();
            // A pipe cannot be synced, and a failing disk shows at the next write.
            let _ = self.file.sync_data();
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn remove(self) {
        drop(self.file);
        let _ = fs::remove_file(self.path);
    }
}

/// `None` if another match has the file. A lock would bar readers too on Windows, so there the
/// file is shared with readers alone.
#[cfg(windows)]
fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}

/// `None` if another match has the file. Some cluster file systems have no locks.
#[cfg(not(windows))]
fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    let is_taken =
        file.metadata()?.is_file() && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// Where a match with no `--pgn` keeps its games until it is complete.
pub fn spare_path(checksum: u32) -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "muehle").context("no home folder")?;
    let folder = folders.cache_dir();
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder.join(format!("match-{checksum:08x}.pgn")))
}

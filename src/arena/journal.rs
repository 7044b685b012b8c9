//! The file that a running match appends its games to, and resumes from.

use std::fs::{self, File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::match_file;
use super::tally::Tally;

/// A killed process loses nothing that it has written. This bounds what a power cut loses.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);
const GAME_END: &str = "\n\n";

pub struct Journal {
    path: PathBuf,
    file: File,
    synced: Instant,
}

impl Journal {
    /// Opens or creates the file and counts its games into `tally`. It is changed only once all
    /// of it has proved to be of this match, and then only to drop a torn last game.
    pub fn resume(path: &Path, tally: &mut Tally) -> Result<Self> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| format!("cannot write to {}", path.display()))?;
        let mut journal = Self { path: path.to_owned(), file, synced: Instant::now() };
        // A pipe or a device has no games to go on from.
        if journal.file.metadata()?.is_file() {
            journal.lock()?;
            journal.read_into(tally).with_context(|| {
                format!(
                    "cannot go on with {}; give the command as it was, or another --pgn",
                    path.display()
                )
            })?;
        }
        Ok(journal)
    }

    fn lock(&self) -> Result<()> {
        match self.file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another match is writing to {}; each needs its own file",
                    self.path.display()
                )
            }
            // Some cluster file systems have no locks.
            Err(TryLockError::Error(error)) => log::warn!("cannot lock the PGN file: {error}"),
            Ok(()) => {}
        }
        Ok(())
    }

    fn read_into(&mut self, tally: &mut Tally) -> Result<()> {
        let remains = match_file::read(&self.file, |entry| tally.add(&entry.record).map(drop))?;
        let game_end = if remains.sound_length > 0 { GAME_END } else { "" };
        if self.file.metadata()?.len() != remains.sound_length + game_end.len() as u64 {
            self.file.set_len(remains.sound_length)?;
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

/// Where a match with no `--pgn` keeps its games until it is complete.
pub fn spare_path(checksum: u32) -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "muehle").context("no home folder")?;
    let folder = folders.cache_dir();
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder.join(format!("match-{checksum:08x}.pgn")))
}

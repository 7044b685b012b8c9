//! The file that a running match appends its games to, and resumes from.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::collection::Collection;
use super::console::tell;
use super::entrant::NOTICE;
use super::plan::{Terms, is_match_game};
use super::scoresheet::DEFAULT_EVENT;
use crate::files::Output;
use crate::record::{PgnGame, PgnReader};

/// A killed process loses nothing that it has written. This bounds what a power cut loses.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);

pub struct Journal {
    pub path: PathBuf,
    file: File,
    /// Where a torn end begins, which goes before anything is added.
    torn: Option<u64>,
    synced: Instant,
}

impl Journal {
    /// Opens or creates the file, and changes nothing in it.
    pub fn open(path: &Path) -> Result<Self> {
        // Only reading all of it tells whether it is ours.
        Output::to(path).ours_if(&|_| true).check()?;
        let name = path.display();
        let file = open_alone(File::options().read(true).write(true).create(true), path);
        let Some(file) = file.with_context(|| format!("cannot write to {name}"))? else {
            bail!("another match is writing to {name}; each needs its own file");
        };
        Ok(Self { path: path.to_owned(), file, torn: None, synced: Instant::now() })
    }

    /// A new file in the user's cache, for a match with no `--pgn`.
    pub fn spare() -> Result<Self> {
        let folders = directories::ProjectDirs::from("", "", "muehle");
        let cache = folders.map(|folders| folders.cache_dir().to_owned());
        let folder = cache.filter(|cache| fs::create_dir_all(cache).is_ok());
        let mut name = tempfile::Builder::new();
        let file = name.prefix("match-").suffix(".pgn");
        let file = file.tempfile_in(folder.unwrap_or_else(std::env::temp_dir));
        Self::open(&file.context("found no place for the games; give --pgn")?.keep()?.1)
    }

    /// Reads the file into `games`. All of it must be what a match on these `terms` has written.
    pub fn read(&mut self, games: &mut Collection, terms: &Terms, event: &str) -> Result<()> {
        // A pipe or a device has no games to go on from.
        if !self.file.metadata()?.is_file() {
            return Ok(());
        }
        let mut sound_length = 0;
        for piece in PgnReader::new(&self.file) {
            let piece = piece?;
            let is_ours = is_match_game(&piece.tags) || piece.text.starts_with(NOTICE);
            if is_ours && games.add(&piece)? {
                games.plans.last().map_or(Ok(()), |plan| terms.require(&plan.terms))?;
                (sound_length, self.torn) = (piece.end, None);
                continue;
            }
            // Anyone may name an event, so its name proves nothing in a file with no game of ours.
            let event = if sound_length > 0 { event } else { DEFAULT_EVENT };
            let line = piece.line;
            ensure!(is_torn(&piece, event), "line {line}: muehle match has not written this");
            self.torn.get_or_insert(sound_length);
        }
        if self.file.metadata()?.len() != sound_length + 2 {
            self.torn = Some(sound_length);
        }
        Ok(())
    }

    /// `text` ends in an empty line.
    pub fn append(&mut self, text: &str) -> Result<()> {
        let mut write = || {
            if let Some(length) = self.torn.take() {
                self.file.set_len(length)?;
                self.file.seek(SeekFrom::End(0))?;
                self.file.write_all(if length > 0 { b"\n\n" } else { b"" })?;
            }
            self.file.write_all(text.as_bytes())
        };
        write().with_context(|| format!("cannot write to {}", self.path.display()))?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.synced = Instant::now();
            // A pipe cannot be synced, and a failing disk shows at the next write.
            let _ = self.file.sync_data();
        }
        Ok(())
    }

    /// Removes a spare file that has served or is empty, and else says where it is.
    pub fn leave_spare(self, has_served: bool) {
        if has_served || self.file.metadata().is_ok_and(|file| file.len() == 0) {
            drop(self.file);
            let _ = fs::remove_file(self.path);
        } else {
            let path = self.path.display();
            tell(format_args!("The games are in {path}; give that as --pgn to go on with them."));
        }
    }
}

/// Whether `piece` is the beginning of a game or a notice of ours, and nothing else.
fn is_torn(PgnGame { text, tags, result, .. }: &PgnGame, event: &str) -> bool {
    let event = event.replace('\\', r"\\").replace('"', r#"\""#);
    let heads = [&event, DEFAULT_EVENT].map(|event| format!("[Event \"{event}\"]\n[Site \""));
    let begins = |head: &str| head.starts_with(text) || text.starts_with(head);
    let has_only =
        |signs: char| text.lines().all(|line| line.is_empty() || line.starts_with(signs));
    let is_one_game = result.is_none() && text.matches("\n\n").count() <= 1;
    is_match_game(tags) && is_one_game
        || has_only('[') && is_one_game && heads.iter().any(|head| begins(head))
        || has_only('%') && begins(NOTICE)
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

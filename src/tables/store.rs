//! The files of one set, opened when they are first needed and dropped when they prove damaged.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::cache::Cache;
use super::container::{Damage, Identity, Reader};
use super::file::TableFile;
use super::layer::Place;
use super::{Layer, Sector, Value, embedded};
use crate::board::Point;
use crate::cpu::{Cpu, with_best_cpu};
use crate::rules::{MOST_STONES, Position, Rules};

const HANDS: usize = MOST_STONES as usize + 1;
/// A set can have more files than a process may hold open. Any further ones are opened for each read.
const MOST_OPEN_FILES: usize = 160;

/// A table that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("the table {} is not used, as {damage}; {}", path.display(), damage.remedy())]
pub struct TableFault {
    path: PathBuf,
    damage: Damage,
}

impl TableFault {
    /// The file.
    pub fn path(&self) -> &std::path::Path {
        &self.path
    }
}

/// Why the tables give no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unknown {
    /// No table holds the position.
    #[error("the tables do not hold this position")]
    Missing,
    /// A file that it needs cannot be used. [`Tables::take_faults`](super::Tables::take_faults)
    /// says which, and why.
    #[error("a table that this position needs is damaged")]
    Damaged,
}

/// What the files say about a position: its value at count 0, or `None` if it is among those that
/// are left to look-ahead.
pub type Lookup = Result<Option<Value>, Unknown>;

/// Where the files of a set are.
pub enum Source {
    Nothing,
    Folder(PathBuf),
    Embedded,
}

pub struct Store {
    rules: Rules,
    source: Source,
    most_stones: OnceLock<u8>,
    hits: AtomicU64,
    open_files: AtomicUsize,
    /// By both hands, then the stones on the board.
    slots: Vec<[Slot; Point::COUNT + 1]>,
    pub cache: Cache,
    faults: Mutex<Vec<TableFault>>,
}

#[derive(Default)]
struct Slot {
    file: OnceLock<Option<Box<TableFile>>>,
    damaged: AtomicBool,
}

impl Store {
    pub fn new(source: Source, rules: Rules, cache_bytes: usize) -> Self {
        Self {
            rules,
            source,
            most_stones: OnceLock::new(),
            hits: AtomicU64::new(0),
            open_files: AtomicUsize::new(0),
            slots: (0..HANDS * HANDS).map(|_| Default::default()).collect(),
            cache: Cache::new(cache_bytes),
            faults: Mutex::default(),
        }
    }

    /// Looks up a live position with no ban that owes nothing.
    pub fn lookup(&self, position: &Position) -> Lookup {
        let Some(file) = self.file_with(position)? else { return Ok(None) };
        let value = with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || file.value(cpu, Place::of(cpu, position), &self.cache)
        ));
        self.hits.fetch_add(value.is_ok().into(), Ordering::Relaxed);
        self.unless_damaged(Sector::of(position).layer, value).ok_or(Unknown::Damaged).map(Some)
    }

    /// The file that [`Self::lookup`] reads, unless the position is left to look-ahead.
    pub fn file_with(&self, position: &Position) -> Result<Option<&TableFile>, Unknown> {
        let sector = Sector::of(position);
        if !sector.covers(self.rules, position.mover(), position.waiter()) {
            return Err(Unknown::Missing);
        } else if !sector.layer.is_stored(self.rules) {
            return Ok(None);
        }
        let is_damaged = || self.slot(sector.layer).damaged.load(Ordering::Relaxed);
        let why = || if is_damaged() { Unknown::Damaged } else { Unknown::Missing };
        let file = self.file(sector.layer).ok_or_else(why)?;
        Ok(Some(file).filter(|_| !Sector::leaves_out(position, self.rules)))
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    /// The most stones of any table of the moving phase, sound or not.
    pub fn most_stones(&self) -> u8 {
        let exists = |&stones: &u8| self.has(Layer::moving(stones));
        *self
            .most_stones
            .get_or_init(|| (0..=2 * self.rules.stones()).rev().find(exists).unwrap_or(0))
    }

    /// Whether `layer` has a file, sound or not.
    pub fn has(&self, layer: Layer) -> bool {
        match &self.source {
            Source::Nothing => false,
            Source::Folder(folder) => self.identity(layer).path(folder).exists(),
            Source::Embedded => embedded::has(self.identity(layer)),
        }
    }

    /// The table of `layer`, unless it is missing or damaged.
    pub fn file(&self, layer: Layer) -> Option<&TableFile> {
        let slot = self.slot(layer);
        let file = slot
            .file
            .get_or_init(|| self.unless_damaged(layer, self.open(layer)).flatten().map(Box::new));
        file.as_deref().filter(|_| !slot.damaged.load(Ordering::Relaxed))
    }

    fn open(&self, layer: Layer) -> Result<Option<TableFile>, Damage> {
        let identity = self.identity(layer);
        let reader = match &self.source {
            Source::Nothing => None,
            Source::Folder(folder) => Reader::open(folder, identity)?.map(|reader| {
                let has_room = self.open_files.fetch_add(1, Ordering::Relaxed) < MOST_OPEN_FILES;
                if has_room { reader } else { reader.by_path(identity.path(folder)) }
            }),
            Source::Embedded => embedded::open(identity)?,
        };
        reader.map(TableFile::new).transpose()
    }

    fn identity(&self, layer: Layer) -> Identity {
        Identity::table(self.rules, layer)
    }

    /// What was read from the table of `layer`. Its first damage is kept as a fault.
    pub fn unless_damaged<T>(&self, layer: Layer, read: Result<T, Damage>) -> Option<T> {
        let report = |damage| {
            if !self.slot(layer).damaged.swap(true, Ordering::Relaxed)
                && let Source::Folder(folder) = &self.source
            {
                let path = self.identity(layer).path(folder);
                self.faults
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(TableFault { path, damage });
            }
        };
        read.map_err(report).ok()
    }

    pub fn take_faults(&self) -> Vec<TableFault> {
        std::mem::take(&mut self.faults.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn slot(&self, layer: Layer) -> &Slot {
        let [own, other] = layer.hands.map(usize::from);
        &self.slots[own * HANDS + other][usize::from(layer.stones)]
    }
}

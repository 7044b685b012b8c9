//! The values that a set on disk and the embedded tables give.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::look_ahead::LookAhead;
use super::stand_in::StandIns;
use super::store::{Lookup, Source, Store, TableFault, Unknown};
use super::{Layer, Value, keeping_moves, set_folder};
use crate::rules::{Move, Position, Rules};

/// Proven values under one set of rules. Clones share their files and their cache.
///
/// ```
/// use muehle::{Position, Rules, Tables, Wdl};
///
/// let tables = Tables::new(None, Rules::HOUSE);
/// let position: Position = "..b/b../w../..w.b./..w/..w/.w. w 0 0".parse()?;
/// let value = tables.probe(&position).expect("small endgames are embedded");
/// assert_eq!((value.wdl(), value.distance()), (Wdl::Win, 3));
/// assert!(tables.value_keeping_moves(&position).is_some_and(|moves| !moves.is_empty()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tables {
    rules: Rules,
    folder: Option<PathBuf>,
    on_disk: Arc<Store>,
    /// Asked about what is not on disk.
    embedded: Option<Arc<StandIns>>,
}

/// How much of the game some tables hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// The set on disk, if there is one.
    pub folder: Option<PathBuf>,
    /// Whether that set has every file.
    pub is_whole: bool,
    /// The moving phase is known up to this many stones.
    pub most_stones: u32,
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Tables {
    /// The memory for what has been read from disk.
    const CACHE_BYTES: usize = 64 << 20;

    /// The tables within the library, and the set for `rules` that `muehle solve` wrote to `folder`.
    /// That set may be partial or absent, and nothing is read until it is needed.
    pub fn new(folder: Option<&Path>, rules: Rules) -> Self {
        let folder = folder.map(|folder| set_folder(folder, rules));
        let embedded = Some(Arc::new(StandIns::new(rules)));
        Self { embedded, ..Self::of_set(folder, rules, Self::CACHE_BYTES) }
    }

    /// [`Self::new`] without the embedded tables.
    pub(crate) fn open(folder: &Path, rules: Rules) -> Self {
        Self::with_cache(folder, rules, Self::CACHE_BYTES)
    }

    /// [`Self::open`] with another cache size.
    pub(crate) fn with_cache(folder: &Path, rules: Rules, cache_bytes: usize) -> Self {
        Self::of_set(Some(set_folder(folder, rules)), rules, cache_bytes)
    }

    fn of_set(folder: Option<PathBuf>, rules: Rules, cache_bytes: usize) -> Self {
        let source = folder.clone().map_or(Source::Nothing, Source::Folder);
        let on_disk = Arc::new(Store::new(source, rules, cache_bytes));
        Self { rules, folder, on_disk, embedded: None }
    }

    /// Tables that know nothing.
    #[cfg(feature = "train")]
    pub(crate) fn none(rules: Rules) -> Self {
        Self::of_set(None, rules, 0)
    }

    /// The same tables, with the folder's files opened anew. What is embedded cannot have changed,
    /// and stays unpacked.
    pub(crate) fn reopened(&self, folder: Option<&Path>) -> Self {
        let folder = folder.map(|folder| set_folder(folder, self.rules));
        Self {
            embedded: self.embedded.clone(),
            ..Self::of_set(folder, self.rules, Self::CACHE_BYTES)
        }
    }

    /// Where `muehle solve` writes and the program looks, unless they are told otherwise:
    /// `$MUEHLE_TABLES`, or a folder among the user's data.
    pub fn default_folder() -> Option<PathBuf> {
        super::default_folder()
    }

    /// The folder of the set on disk, if there is one for these rules.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref().filter(|_| self.on_disk.most_stones() > 0)
    }

    /// How much of the game they hold. It looks for every file.
    pub fn coverage(&self) -> Coverage {
        let folder = self.folder().map(Path::to_owned);
        let is_there = |&layer: &Layer| !layer.is_stored(self.rules) || self.on_disk.has(layer);
        let is_whole = matches!(self.on_disk.lookup(&self.rules.start()), Ok(Some(_)))
            && Layer::all(self.rules, None).iter().all(is_there);
        let embedded = self.embedded.as_ref().map_or(0, |embedded| embedded.most_stones());
        let is_known = |&stones: &u8| stones <= embedded || self.on_disk.has(Layer::moving(stones));
        let known = (Layer::SMALLEST.stones..=2 * self.rules.stones()).take_while(is_known);
        Coverage { folder, is_whole, most_stones: known.last().map_or(0, u32::from) }
    }

    /// The rules under which the values hold.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The files on disk.
    pub(crate) fn store(&self) -> &Store {
        &self.on_disk
    }

    /// The files found damaged since the last call.
    pub fn take_faults(&self) -> Vec<TableFault> {
        self.on_disk.take_faults()
    }

    /// How many values have been found in the files on disk.
    pub(crate) fn hits(&self) -> u64 {
        self.on_disk.hits()
    }

    /// No table of the moving phase has more stones than this.
    pub(crate) fn most_stones(&self) -> u32 {
        let embedded = self.embedded.as_ref().map_or(0, |embedded| embedded.most_stones());
        embedded.max(self.on_disk.most_stones()).into()
    }

    /// The value for the side to move, if the tables know it. It heeds the position's draw count.
    /// [`Engine::prove`](crate::Engine::prove) heeds a game's repetitions too.
    pub fn probe(&self, position: &Position) -> Option<Value> {
        self.try_probe(position).ok()
    }

    /// [`Self::probe`], with the reason where there is no value.
    pub fn try_probe(&self, position: &Position) -> Result<Value, Unknown> {
        self.values().value(position)
    }

    /// Each legal move with the value that it gives its mover, where the tables know that.
    pub fn probe_moves(&self, position: &Position) -> Vec<(Move, Option<Value>)> {
        self.values().move_values(position)
    }

    /// The moves that keep the position's win, draw or loss, if the tables know every move.
    pub fn value_keeping_moves(&self, position: &Position) -> Option<Vec<Move>> {
        keeping_moves(&self.probe_moves(position))
    }

    /// [`Self::probe`] without look-ahead, so it reads one block at most.
    pub(crate) fn probe_stored(&self, position: &Position) -> Option<Value> {
        self.values().at_once(position).ok()?
    }

    pub(crate) fn values(&self) -> LookAhead<impl Fn(&Position) -> Lookup> {
        LookAhead { rules: self.rules, stored: |position: &_| self.stored(position) }
    }

    /// What is stored for a live position with no ban that owes nothing, at count 0.
    pub(crate) fn stored(&self, position: &Position) -> Lookup {
        let embedded = || self.embedded.as_ref()?.lookup(position);
        self.on_disk.lookup(position).or_else(|why| embedded().ok_or(why).map(Some))
    }
}

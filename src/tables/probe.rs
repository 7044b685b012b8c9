//! The value of a position, from the files and the look-ahead that they need.

use std::fmt;
use std::ops::Neg;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stand_in::StandIns;
use super::store::{Lookup, Source, Store, TableFault, Unknown};
use super::value::best_moves;
use super::{Value, set_folder};
use crate::rules::{Move, Position, Rules, Wdl};

/// Says whether the time is over. It is asked before each read, and the value is then unknown.
pub type Deadline<'a> = &'a dyn Fn() -> bool;
pub const NO_DEADLINE: Deadline = &|| false;

/// Proven values for one rule set and draw count. Clones share their files and their cache.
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
    /// Asked before the files.
    prefetched: Option<Arc<Prefetch>>,
}

/// Values at count 0 that were read ahead.
type Prefetch = dyn Fn(&Position) -> Option<Value> + Send + Sync;

/// How much of the game some tables hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// The set on disk, if there is one.
    pub folder: Option<PathBuf>,
    /// Whether that set reaches back to the empty board.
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

    /// The set for `rules` in `folder`, which may be partial or absent. Nothing is read yet.
    pub(crate) fn open(folder: &Path, rules: Rules) -> Self {
        Self::with_cache(folder, rules, Self::CACHE_BYTES)
    }

    /// [`Self::open`] with another cache size.
    pub(crate) fn with_cache(folder: &Path, rules: Rules, cache_bytes: usize) -> Self {
        let folder = set_folder(folder, rules);
        let store = Store::new(Source::Folder(folder.clone()), rules, cache_bytes);
        Self {
            rules,
            folder: Some(folder),
            on_disk: Arc::new(store),
            embedded: None,
            prefetched: None,
        }
    }

    /// The tables within the library, and the set for `rules` that `muehle solve` wrote to `folder`.
    /// That set may be partial or absent, and nothing is read until it is needed.
    pub fn new(folder: Option<&Path>, rules: Rules) -> Self {
        let folder = folder.map(|folder| set_folder(folder, rules));
        let source = folder.clone().map_or(Source::Nothing, Source::Folder);
        Self {
            rules,
            folder,
            on_disk: Arc::new(Store::new(source, rules, Self::CACHE_BYTES)),
            embedded: Some(Arc::new(StandIns::new(rules))),
            prefetched: None,
        }
    }

    /// Tables that know nothing.
    #[cfg(feature = "train")]
    pub(crate) fn none(rules: Rules) -> Self {
        Self { embedded: None, ..Self::new(None, rules) }
    }

    /// The same tables, with the folder's files opened anew. What is embedded cannot have changed,
    /// and stays unpacked.
    pub(crate) fn reopened(&self, folder: Option<&Path>) -> Self {
        Self { embedded: self.embedded.clone(), ..Self::new(folder, self.rules) }
    }

    /// Where `muehle solve` writes and the program looks, unless they are told otherwise:
    /// `$MUEHLE_TABLES`, or a folder among the user's data.
    pub fn default_folder() -> Option<PathBuf> {
        super::default_folder()
    }

    pub(super) fn with_prefetched(&self, prefetched: Arc<Prefetch>) -> Self {
        Self { prefetched: Some(prefetched), ..self.clone() }
    }

    /// How much of the game they hold.
    pub fn coverage(&self) -> Coverage {
        let folder = self.folder.clone().filter(|_| self.on_disk.most_stones() > 0);
        // The start is solved last.
        let is_whole = matches!(self.on_disk.lookup(&self.rules.start()), Lookup::Stored(_));
        Coverage { folder, is_whole, most_stones: self.most_stones() }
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
        self.probe_until(position, NO_DEADLINE)
    }

    /// [`Self::probe`], with the reason where there is no value.
    pub fn try_probe(&self, position: &Position) -> Result<Value, Unknown> {
        let why = || if self.meets_damage(position) { Unknown::Damaged } else { Unknown::Missing };
        self.probe(position).ok_or_else(why)
    }

    fn meets_damage(&self, position: &Position) -> bool {
        match self.lookup(position, NO_DEADLINE) {
            Lookup::Stored(_) => false,
            Lookup::Unknown => self.on_disk.is_damaged(super::Sector::of(position).layer),
            Lookup::LeftOut => self
                .probe_moves(position)
                .iter()
                .any(|it| self.meets_damage(&position.after(it.0, self.rules))),
        }
    }

    /// Each legal move with the value that it gives its mover, where the tables know that.
    pub fn probe_moves(&self, position: &Position) -> Vec<(Move, Option<Value>)> {
        let is_live = position.outcome(self.rules).is_none();
        let moves = position.legal_moves(self.rules).into_iter().filter(|_| is_live);
        moves.map(|mv| (mv, self.move_value(position, mv))).collect()
    }

    /// The moves that keep the position's win, draw or loss, if the tables know every move.
    pub fn value_keeping_moves(&self, position: &Position) -> Option<Vec<Move>> {
        let is_live = position.outcome(self.rules).is_none();
        let moves = position.legal_moves(self.rules).into_iter().filter(|_| is_live);
        best_moves(
            moves.map(|mv| {
                (mv, self.wdl(&position.after(mv, self.rules), NO_DEADLINE).map(Wdl::neg))
            }),
        )
    }

    /// The value that the legal move `mv` gives its mover.
    pub(crate) fn move_value(&self, position: &Position, mv: Move) -> Option<Value> {
        self.move_value_until(position, mv, NO_DEADLINE)
    }

    /// The value of a live position by its successors alone.
    pub(crate) fn best_move_value(&self, position: &Position) -> Option<Value> {
        self.look_ahead(position, NO_DEADLINE)
    }

    /// [`Self::probe`] without look-ahead, so it reads one block at most.
    pub(crate) fn probe_stored(&self, position: &Position) -> Option<Value> {
        match self.lookup(position, NO_DEADLINE) {
            Lookup::Stored(value) => Some(value),
            Lookup::LeftOut | Lookup::Unknown => None,
        }
    }

    pub(crate) fn probe_until(&self, position: &Position, is_late: Deadline) -> Option<Value> {
        match self.lookup(position, is_late) {
            Lookup::Stored(value) => Some(value),
            Lookup::LeftOut => self.look_ahead(position, is_late),
            Lookup::Unknown => None,
        }
    }

    /// The value without its distance, for which a look-ahead can end at the first win.
    pub(crate) fn wdl(&self, position: &Position, is_late: Deadline) -> Option<Wdl> {
        match self.lookup(position, is_late) {
            Lookup::Stored(value) => Some(value.wdl()),
            Lookup::Unknown => None,
            Lookup::LeftOut => {
                let mut best = Wdl::Loss;
                for mv in position.legal_moves(self.rules) {
                    best = best.max(-self.wdl(&position.after(mv, self.rules), is_late)?);
                    if best == Wdl::Win {
                        break;
                    }
                }
                Some(best)
            }
        }
    }

    pub(crate) fn move_value_until(
        &self,
        position: &Position,
        mv: Move,
        is_late: Deadline,
    ) -> Option<Value> {
        let next = position.after(mv, self.rules);
        if position.hands_are_empty() && next.quiet_plies() > 0 {
            let after = self.probe_until(&next, is_late)?;
            return Some(-after.at_distance(after.distance() + 1));
        }
        Some(Value::new(-self.wdl(&next, is_late)?, shortest_distance(position)))
    }

    fn look_ahead(&self, position: &Position, is_late: Deadline) -> Option<Value> {
        let unbeatable = Value::win(shortest_distance(position));
        let mut best = Value::loss(0);
        for mv in position.legal_moves(self.rules) {
            best = best.max(self.move_value_until(position, mv, is_late)?);
            if best == unbeatable {
                break;
            }
        }
        Some(best)
    }

    fn lookup(&self, position: &Position, is_late: Deadline) -> Lookup {
        if let Some(outcome) = position.outcome(self.rules) {
            return Lookup::Stored(Value::new(outcome.wdl(position.side_to_move()), 0));
        }
        if is_late() {
            return Lookup::Unknown;
        }
        if position.owes_capture() {
            return Lookup::LeftOut;
        }
        let count = position.quiet_plies();
        if !position.hands_are_empty() {
            // No game counts plies while it places; only a set-up can.
            let counts = count > 0 && self.rules().draw_plies() > 0;
            return if counts { Lookup::Unknown } else { self.lookup_at_count_zero(position) };
        }
        match self.lookup_at_count_zero(position) {
            Lookup::Stored(value) => Lookup::Stored(value.within(position.plies_left(self.rules))),
            other => other,
        }
    }

    fn lookup_at_count_zero(&self, position: &Position) -> Lookup {
        if let Some(value) = self.prefetched.as_ref().and_then(|get| get(position)) {
            return Lookup::Stored(value);
        }
        match (self.on_disk.lookup(position), &self.embedded) {
            (Lookup::Unknown, Some(embedded)) => embedded.lookup(position),
            (found, _) => found,
        }
    }
}

/// The distance of a mill, and of every placement.
fn shortest_distance(position: &Position) -> u32 {
    u32::from(position.mover_hand() + position.waiter_hand()).max(1)
}

//! The value of a position, from the files and the look-ahead that they need.

use std::cmp::Ordering;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::store::{Lookup, Source, Store, TableFault};
use super::{Value, set_folder};
use crate::rules::{Move, Position, Rules};

/// The tables for one rule set and draw count. Clones share their files and their cache.
#[derive(Clone)]
pub struct Tables {
    rules: Rules,
    on_disk: Arc<Store>,
    /// Asked about what is not on disk.
    embedded: Option<Arc<Store>>,
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Tables {
    /// The memory for what has been read from disk, and for what has been unpacked of the
    /// embedded tables.
    const CACHE_BYTES: usize = 64 << 20;
    const EMBEDDED_CACHE_BYTES: usize = 4 << 20;

    /// The set for `rules` in `folder`, which may be partial or absent. Nothing is read yet.
    pub fn open(folder: &Path, rules: Rules) -> Self {
        Self::with_cache(folder, rules, Self::CACHE_BYTES)
    }

    /// [`Self::open`] with another cache size.
    pub fn with_cache(folder: &Path, rules: Rules, cache_bytes: usize) -> Self {
        let store = Store::new(Source::Folder(set_folder(folder, rules)), rules, cache_bytes);
        Self { rules, on_disk: Arc::new(store), embedded: None }
    }

    /// All that the engine knows: the set in `folder`, and the tables within the program.
    pub fn with_embedded(folder: Option<&Path>, rules: Rules) -> Self {
        let source =
            folder.map_or(Source::Nothing, |folder| Source::Folder(set_folder(folder, rules)));
        let store = |source, cache_bytes| Arc::new(Store::new(source, rules, cache_bytes));
        Self {
            rules,
            on_disk: store(source, Self::CACHE_BYTES),
            embedded: Some(store(Source::Embedded, Self::EMBEDDED_CACHE_BYTES)),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The files on disk.
    pub fn store(&self) -> &Store {
        &self.on_disk
    }

    /// The files found damaged since the last call.
    pub fn take_faults(&self) -> Vec<TableFault> {
        self.on_disk.take_faults()
    }

    /// How many values have been found in the files on disk.
    pub fn hits(&self) -> u64 {
        self.on_disk.hits()
    }

    /// No table of the moving phase has more stones than this.
    pub fn most_stones(&self) -> u32 {
        let stores = self.embedded.iter().chain([&self.on_disk]);
        stores.map(|store| store.most_stones()).fold(0, u8::max).into()
    }

    /// The exact value, which heeds the position's draw count but no repetition.
    pub fn probe(&self, position: &Position) -> Option<Value> {
        match self.lookup(position) {
            Lookup::Stored(value) => Some(value),
            Lookup::LeftOut => self.best_move_value(position),
            Lookup::Unknown => None,
        }
    }

    /// The outcome of [`Self::probe`], for which a look-ahead can end at the first win.
    pub fn outcome(&self, position: &Position) -> Option<Ordering> {
        match self.lookup(position) {
            Lookup::Stored(value) => Some(value.outcome()),
            Lookup::Unknown => None,
            Lookup::LeftOut => {
                let mut best = Ordering::Less;
                for mv in position.legal_moves(self.rules.set()) {
                    best = best.max(self.outcome(&position.after(mv))?.reverse());
                    if best.is_gt() {
                        break;
                    }
                }
                Some(best)
            }
        }
    }

    /// [`Self::probe`] without look-ahead, so it reads one block at most.
    pub fn probe_stored(&self, position: &Position) -> Option<Value> {
        match self.lookup(position) {
            Lookup::Stored(value) => Some(value),
            Lookup::LeftOut | Lookup::Unknown => None,
        }
    }

    /// The value that the legal move `mv` gives its mover.
    pub fn move_value(&self, position: &Position, mv: Move) -> Option<Value> {
        let next = position.after(mv);
        if position.mover_hand() == 0 && next.quiet_plies() > 0 {
            let after = self.probe(&next)?;
            return Some(after.reversed().at_distance(after.distance() + 1));
        }
        let distance = shortest_distance(position);
        Some(match self.outcome(&next)? {
            Ordering::Less => Value::Win(distance),
            Ordering::Equal => Value::Draw,
            Ordering::Greater => Value::Loss(distance),
        })
    }

    /// The value of a live position by its successors alone.
    pub fn best_move_value(&self, position: &Position) -> Option<Value> {
        let unbeatable = Value::Win(shortest_distance(position));
        let mut best = Value::Loss(0);
        for mv in position.legal_moves(self.rules().set()) {
            match self.move_value(position, mv) {
                Some(value) if value == unbeatable => return Some(value),
                Some(value) => best = best.max(value),
                None => return None,
            }
        }
        Some(best)
    }

    fn lookup(&self, position: &Position) -> Lookup {
        if let Some(outcome) = position.outcome(self.rules()) {
            return Lookup::Stored(match outcome.winner {
                None => Value::Draw,
                Some(winner) if winner == position.side_to_move() => Value::Win(0),
                Some(_) => Value::Loss(0),
            });
        }
        if position.owes_capture() {
            return Lookup::LeftOut;
        }
        let count = position.quiet_plies();
        if position.mover_hand() > 0 {
            // No game counts plies while it places; only a set-up can.
            let counts = count > 0 && self.rules().draw_plies() > 0;
            return if counts { Lookup::Unknown } else { self.lookup_at_count_zero(position) };
        }
        match self.lookup_at_count_zero(position) {
            Lookup::Stored(value) => Lookup::Stored(value.at_count(count, self.rules())),
            other => other,
        }
    }

    fn lookup_at_count_zero(&self, position: &Position) -> Lookup {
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

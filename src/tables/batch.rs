//! Many positions at once. One by one, each would unpack dozens of blocks for a single value. So
//! all the values that they need are listed first, and read in the order of the files.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::store::Lookup;
use super::{Address, Tables, Unknown, Value};
use crate::rules::{Move, Position};

/// The values that are read in one pass. Each takes 12 bytes.
const VALUES_PER_PASS: usize = 24 << 20;
/// The positions whose needs are listed before that limit is looked at again.
const POSITIONS_PER_STEP: usize = 4096;

/// Values that were read ahead, by their [`Address`].
struct Prefetched {
    addresses: Vec<Address>,
    codes: Vec<Option<u16>>,
    /// Where each row's addresses are. A search through all would wait for memory at every step.
    rows: foldhash::HashMap<u64, Range<u32>>,
}

impl Prefetched {
    fn read(tables: &Tables, mut addresses: Vec<Address>, stop: &AtomicBool) -> Self {
        addresses.par_sort_unstable();
        addresses.dedup();
        let code = |address: &Address| match tables.store().lookup(&address.position()?) {
            Lookup::Stored(value) => Some(value.code()),
            Lookup::LeftOut | Lookup::Unknown => None,
        };
        let code = |address| if stop.load(Relaxed) { None } else { code(address) };
        let mut end = 0;
        let span = |row: &[Address]| {
            end += row.len() as u32;
            (row[0].row(), end - row.len() as u32..end)
        };
        let rows = addresses.chunk_by(|a, b| a.row() == b.row()).map(span).collect();
        Self { codes: addresses.par_iter().map(code).collect(), addresses, rows }
    }

    /// The value at count 0.
    fn get(&self, position: &Position) -> Option<Value> {
        let address = Address::of(position);
        let span = self.rows.get(&address.row())?;
        let span = span.start as usize..span.end as usize;
        let index = self.addresses[span.clone()].binary_search(&address).ok()?;
        self.codes[span][index].map(Value::from_code)
    }
}

impl Tables {
    /// [`Self::try_probe`] of each position, in order and on every core. Once `stop` is set, it
    /// leaves positions out.
    pub fn probe_values(
        &self,
        positions: &[Position],
        stop: &AtomicBool,
    ) -> Vec<Result<Value, Unknown>> {
        self.in_file_order(positions, stop, false, Self::try_probe)
    }

    /// What `label` makes of each position with its [`Self::try_probe`] and [`Self::probe_moves`],
    /// in order and on every core. Once `stop` is set, it leaves positions out.
    pub fn probe_all<T: Send>(
        &self,
        positions: &[Position],
        stop: &AtomicBool,
        label: impl Fn(&Position, Result<Value, Unknown>, &[(Move, Option<Value>)]) -> T + Sync,
    ) -> Vec<T> {
        self.in_file_order(positions, stop, true, |tables, position| {
            label(position, tables.try_probe(position), &tables.probe_moves(position))
        })
    }

    fn in_file_order<T: Send>(
        &self,
        positions: &[Position],
        stop: &AtomicBool,
        with_moves: bool,
        label: impl Fn(&Self, &Position) -> T + Sync,
    ) -> Vec<T> {
        // Positions of one layer need the same blocks.
        let mut order: Vec<_> = (0..positions.len()).collect();
        order.par_sort_by_cached_key(|&index| Address::of(&positions[index]));
        let (mut labels, mut rest) = (Vec::with_capacity(order.len()), &order[..]);
        while !rest.is_empty() && !stop.load(Relaxed) {
            let (mut addresses, mut taken) = (Vec::new(), 0);
            for step in rest.chunks(POSITIONS_PER_STEP).take_while(|_| !stop.load(Relaxed)) {
                addresses.par_extend(
                    step.par_iter().flat_map_iter(|&i| self.needs(&positions[i], with_moves)),
                );
                taken += step.len();
                if addresses.len() >= VALUES_PER_PASS {
                    break;
                }
            }
            let prefetched = Prefetched::read(self, addresses, stop);
            let tables = self.with_prefetched(Arc::new(move |position| prefetched.get(position)));
            let wanted = rest[..taken].par_iter().filter(|_| !stop.load(Relaxed));
            labels.par_extend(wanted.map(|&index| (index, label(&tables, &positions[index]))));
            rest = &rest[taken..];
        }
        labels.par_sort_unstable_by_key(|&(index, _)| index);
        labels.into_iter().map(|(_, label)| label).collect()
    }

    /// The stored values behind those of `position` and its moves.
    fn needs(&self, position: &Position, with_moves: bool) -> Vec<Address> {
        let mut addresses = Vec::new();
        if self.store().most_stones() > 0 {
            self.list_needs(position, with_moves, &mut addresses);
        }
        addresses
    }

    fn list_needs(&self, position: &Position, with_moves: bool, addresses: &mut Vec<Address>) {
        let set = self.rules();
        if position.outcome(self.rules()).is_some() || set.check(position).is_err() {
            return;
        }
        let is_left_out = position.owes_capture() || self.store().is_left_out(position);
        if !is_left_out {
            addresses.push(Address::of(position));
        }
        if is_left_out || with_moves {
            for mv in position.legal_moves(set) {
                self.list_needs(&position.after(mv, set), false, addresses);
            }
        }
    }
}

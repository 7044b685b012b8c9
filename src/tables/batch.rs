//! Many positions at once. With all their moves, each needs dozens of values. So these are listed
//! first, and read in the order of the files, which unpacks a block once for all that it has.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::look_ahead::LookAhead;
use super::store::Lookup;
use super::{Address, Tables, Unknown, Value};
use crate::rules::{Move, Position};

/// The values that are read in one pass. Each takes 12 bytes.
const VALUES_PER_PASS: usize = 24 << 20;
/// The positions whose needs are listed before that limit is looked at again.
const POSITIONS_PER_STEP: usize = 4096;
/// What a position needs beyond this is read when it is asked for.
const MOST_NEEDS: usize = 512;

type Values<'a> = LookAhead<&'a dyn Fn(&Position) -> Lookup>;

impl Tables {
    /// [`Self::try_probe`] of each position, in order and on every core. Once `stop` is set, it
    /// leaves positions out.
    pub fn probe_values(
        &self,
        positions: &[Position],
        stop: &AtomicBool,
    ) -> Vec<Result<Value, Unknown>> {
        self.in_passes(positions, stop, |values, position| values.value(position), |_, value| value)
    }

    /// What `label` makes of each position with its [`Self::try_probe`] and [`Self::probe_moves`],
    /// in order and on every core. Once `stop` is set, it leaves positions out.
    pub fn probe_all<T: Send>(
        &self,
        positions: &[Position],
        stop: &AtomicBool,
        label: impl Fn(&Position, Result<Value, Unknown>, &[(Move, Option<Value>)]) -> T + Sync,
    ) -> Vec<T> {
        let probe = |values: &Values, at: &_| (values.value(at), values.move_values(at));
        self.in_passes(positions, stop, probe, |at, (value, moves)| label(at, value, &moves))
    }

    fn in_passes<R, T: Send>(
        &self,
        positions: &[Position],
        stop: &AtomicBool,
        probe: impl Fn(&Values, &Position) -> R + Sync,
        label: impl Fn(&Position, R) -> T + Sync,
    ) -> Vec<T> {
        // Positions of one layer need the same blocks.
        let mut order: Vec<_> = (0..positions.len()).collect();
        order.par_sort_by_cached_key(|&index| Address::of(&positions[index]));
        let (mut labels, mut rest) = (Vec::with_capacity(order.len()), &order[..]);
        while !rest.is_empty() && !stop.load(Relaxed) {
            let (mut addresses, mut taken) = (Vec::new(), 0);
            for step in rest.chunks(POSITIONS_PER_STEP).take_while(|_| !stop.load(Relaxed)) {
                let needs = |&index: &usize| self.needs(|it| drop(probe(it, &positions[index])));
                addresses.par_extend(step.par_iter().flat_map_iter(needs));
                taken += step.len();
                if addresses.len() >= VALUES_PER_PASS {
                    break;
                }
            }
            let read = Read::new(self, addresses, stop);
            let stored = |at: &_| read.get(at).map_or_else(|| self.stored(at), |it| Ok(Some(it)));
            let wanted = rest[..taken].par_iter().filter(|_| !stop.load(Relaxed));
            labels.par_extend(wanted.map(|&index| {
                let (values, at) =
                    (Values { rules: self.rules(), stored: &stored }, &positions[index]);
                (index, label(at, probe(&values, at)))
            }));
            rest = &rest[taken..];
        }
        labels.par_sort_unstable_by_key(|&(index, _)| index);
        labels.into_iter().map(|(_, label)| label).collect()
    }

    /// The values on disk that `probe` may ask for. Among draws it leaves no move out.
    fn needs(&self, probe: impl FnOnce(&Values)) -> Vec<Address> {
        let needs = RefCell::new(Vec::new());
        let stored = |position: &Position| match self.store().file_with(position)? {
            Some(_) if needs.borrow().len() >= MOST_NEEDS => Err(Unknown::Missing),
            file => {
                needs.borrow_mut().extend(file.map(|_| Address::of(position)));
                Ok(file.map(|_| Value::DRAW))
            }
        };
        probe(&Values { rules: self.rules(), stored: &stored });
        needs.take()
    }
}

/// The values of one pass, by their [`Address`].
struct Read {
    addresses: Vec<Address>,
    codes: Vec<Option<u16>>,
    /// Where each row's addresses are. A search through all would wait for memory at every step.
    rows: foldhash::HashMap<u64, Range<u32>>,
}

impl Read {
    fn new(tables: &Tables, mut addresses: Vec<Address>, stop: &AtomicBool) -> Self {
        addresses.par_sort_unstable();
        addresses.dedup();
        let code = |address: &Address| {
            let position = address.position().filter(|_| !stop.load(Relaxed))?;
            Some(tables.store().lookup(&position).ok()??.code())
        };
        let mut end = 0;
        let span = |row: &[Address]| {
            end += row.len() as u32;
            (row[0].row(), end - row.len() as u32..end)
        };
        let rows = addresses.chunk_by(|a, b| a.row() == b.row()).map(span).collect();
        Self { codes: addresses.par_iter().map(code).collect(), addresses, rows }
    }

    fn get(&self, position: &Position) -> Option<Value> {
        let address = Address::of(position);
        let span = self.rows.get(&address.row())?;
        let span = span.start as usize..span.end as usize;
        let index = self.addresses[span.clone()].binary_search(&address).ok()?;
        self.codes[span][index].map(Value::from_code)
    }
}

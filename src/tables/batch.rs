//! Many positions at once. With all their moves, each needs dozens of values. So these are listed
//! first, and read in the order of the files, which unpacks a block once for all that it has.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::coded::Spot;
use super::layer::Place;
use super::look_ahead::LookAhead;
use super::store::Lookup;
use super::{Address, Layer, Sector, Tables, Unknown, Value};
use crate::cpu::{Cpu, with_best_cpu};
use crate::rules::{Move, Position};

/// The values that are read in one pass. Each takes about 80 bytes.
const VALUES_PER_PASS: usize = 12 << 20;
/// The positions whose needs are listed before that limit is looked at again.
const POSITIONS_PER_STEP: usize = 4096;
/// What a position needs beyond this is read when it is asked for.
const MOST_NEEDS: usize = 1024;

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
            let (mut lists, mut count) = (Vec::new(), 0);
            for step in rest.chunks(POSITIONS_PER_STEP).take_while(|_| !stop.load(Relaxed)) {
                let needs = |&index: &usize| self.needs(|it| drop(probe(it, &positions[index])));
                lists.par_extend(step.par_iter().map(needs));
                count += lists[lists.len() - step.len()..].iter().map(|it| it.len()).sum::<usize>();
                if count >= VALUES_PER_PASS {
                    break;
                }
            }
            with_best_cpu!(|cpu| self.fill(cpu, &mut lists, stop));
            let wanted = rest.par_iter().zip(&lists).filter(|_| !stop.load(Relaxed));
            labels.par_extend(wanted.map(|(&index, needs)| {
                // They are asked for in the order in which they were listed, if at all.
                let next = Cell::new(0);
                let stored = |at: &Position| {
                    let file = self.store().file_with(at).ok().flatten();
                    let found =
                        file.and_then(|_| (next.get()..needs.len()).find(|&it| needs[it].0 == *at));
                    let code = found.inspect(|it| next.set(it + 1)).and_then(|it| needs[it].1);
                    code.map_or_else(|| self.stored(at), |code| Ok(Some(Value::from_code(code))))
                };
                let (values, at) =
                    (Values { rules: self.rules(), stored: &stored }, &positions[index]);
                (index, label(at, probe(&values, at)))
            }));
            rest = &rest[lists.len()..];
        }
        labels.par_sort_unstable_by_key(|&(index, _)| index);
        labels.into_iter().map(|(_, label)| label).collect()
    }

    /// The values on disk that `probe` may ask for. Among draws it leaves no move out.
    fn needs(&self, probe: impl FnOnce(&Values)) -> Needs {
        let needs = RefCell::new(Vec::new());
        let stored = |position: &Position| match self.store().file_with(position)? {
            Some(_) if needs.borrow().len() >= MOST_NEEDS => Err(Unknown::Missing),
            file => {
                needs.borrow_mut().extend(file.map(|_| (*position, None)));
                Ok(file.map(|_| Value::DRAW))
            }
        };
        probe(&Values { rules: self.rules(), stored: &stored });
        needs.take().into()
    }

    /// Reads the codes of all `lists`, in the order of the files.
    fn fill(&self, cpu: impl Cpu, lists: &mut [Needs], stop: &AtomicBool) {
        let store = self.store();
        let reads = lists.par_iter().enumerate().flat_map_iter(|(list, needs)| {
            needs.iter().zip(0..).filter_map(move |((position, _), entry)| {
                let layer = Sector::of(position).layer;
                let place = cpu.run(
                    #[inline(always)]
                    || Place::of(cpu, position),
                );
                let spot = store.file(layer)?.spot(place).ok()?;
                Some(Read { layer, spot, list: list as u32, entry, code: None })
            })
        });
        let mut reads: Vec<_> = reads.collect();
        reads.par_sort_unstable_by_key(Read::order);
        let chunks =
            reads.par_chunk_by_mut(|a, b| (a.layer, a.spot.chunk) == (b.layer, b.spot.chunk));
        chunks.filter(|_| !stop.load(Relaxed)).for_each(|reads| {
            let (layer, spots) = (reads[0].layer, Vec::from_iter(reads.iter().map(|it| it.spot)));
            let codes = store.file(layer).and_then(|file| file.codes(cpu, &spots, &store.cache));
            let codes = codes.and_then(|codes| store.unless_damaged(layer, codes));
            for (number, read) in reads.iter_mut().enumerate() {
                let alone = || store.lookup(&lists[read.list as usize][usize::from(read.entry)].0);
                read.code =
                    codes.as_ref().map(|it| it[number]).or_else(|| Some(alone().ok()??.code()));
            }
        });
        for Read { list, entry, code, .. } in reads {
            lists[list as usize][usize::from(entry)].1 = code;
        }
    }
}

/// What one position needs, each with its code once that is read.
type Needs = Box<[(Position, Option<u16>)]>;

/// An entry of such a list, and where its value is.
struct Read {
    layer: Layer,
    spot: Spot,
    list: u32,
    entry: u16,
    code: Option<u16>,
}

impl Read {
    fn order(&self) -> (u32, u64) {
        let (Layer { hands: [own, other], stones }, Spot { chunk, block, place }) =
            (self.layer, self.spot);
        let layer = u32::from_le_bytes([stones, other, own, 0]);
        (layer, u64::from(chunk) << 32 | u64::from(block) << 16 | u64::from(place))
    }
}

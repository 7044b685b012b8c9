//! Checking stored values. A sample is held against its successors by the engine's generator, which
//! shares none of the solver's row arithmetic. All values are held against a second solve.

use std::cell::Cell;
use std::path::Path;

use rayon::prelude::*;

use super::run::Run;
use super::solution::Solution;
use super::{Progress, SolveError, plan, resources};
use crate::board::Bitboard;
use crate::cpu::{Cpu, Portable, with_best_cpu};
use crate::rules::Rules;
use crate::tables::cache::Cache;
use crate::tables::index::{Rows, columns};
use crate::tables::layer::Place;
use crate::tables::look_ahead::LookAhead;
use crate::tables::{Layer, Sector, Tables, Unknown, Value, set_folder};

/// How many missing layers are named.
const NAMED: usize = 3;
/// A sample leaves out the positions that take more, as rival double mills can take millions.
const MOST_READS: u32 = 3000;
/// For the blocks of a few rows.
const CACHE_BYTES: usize = 16 << 20;

/// How many values are checked. Checksums are always checked in full.
#[derive(Clone, Copy)]
pub struct Extent {
    /// About so many in all are drawn, evenly from the sectors.
    pub sample: u64,
    pub seed: u64,
    pub is_full: bool,
}

/// Checks the tables for `rules` in `folder`, or those of the moving phase up to `max_stones`.
/// Returns how many positions were checked.
pub fn verify(
    folder: &Path,
    rules: Rules,
    max_stones: Option<u8>,
    extent: Extent,
    progress: &dyn Progress,
) -> Result<u64, SolveError> {
    let (tables, set) = (Tables::open(folder, rules), &set_folder(folder, rules));
    let present = present_layers(&tables, set, max_stones, progress)?;
    let sampled = check_sample(&tables, &present, extent, progress)?;
    if !extent.is_full {
        return Ok(sampled);
    }
    let layers = &Layer::all(rules, max_stones);
    let steps = plan::steps(rules, layers, |layer| present.contains(&layer), |_| false);
    let checkpoints = tempfile::tempdir_in(set).or_else(|_| tempfile::tempdir())?;
    resources::check(checkpoints.path(), rules, &steps, false)?;
    let checked = Cell::new(0);
    Run { rules, set, checkpoints: checkpoints.path(), layers, progress }.take(&steps, &|all| {
        for solution in all.iter().filter(|it| present.contains(&it.layer)) {
            checked.set(checked.get() + with_best_cpu!(|cpu| compare(cpu, &tables, solution))?);
        }
        Ok(())
    })?;
    Ok(checked.get())
}

/// The layers that have a file, once all their checksums hold.
fn present_layers(
    tables: &Tables,
    set: &Path,
    max_stones: Option<u8>,
    progress: &dyn Progress,
) -> Result<Vec<Layer>, SolveError> {
    let (rules, store) = (tables.rules(), tables.store());
    let stored = Layer::all(rules, max_stones).into_iter().filter(|layer| layer.is_stored(rules));
    let is_sound = |&layer: &Layer| {
        store.file(layer).and_then(|file| store.unless_damaged(layer, file.check())).is_some()
    };
    let (layers, missing): (Vec<_>, Vec<_>) = stored.partition(is_sound);
    let mut faults = tables.take_faults();
    if let Some(last) = faults.pop() {
        faults.iter().for_each(|fault| progress.note(&fault.to_string()));
        return Err(last.into());
    } else if layers.is_empty() {
        return Err(SolveError::NoTables(set.to_owned()));
    } else if !missing.is_empty() {
        let mut names: Vec<_> = missing.iter().take(NAMED).map(|it| it.name(rules)).collect();
        names
            .extend((missing.len() > NAMED).then(|| format!("and {} more", missing.len() - NAMED)));
        let lack = format!("{} lacks {}", set.display(), names.join(", "));
        // Endgames alone are a sound set, unless these very layers were asked for or leave a hole.
        let largest = layers.iter().map(|layer| layer.stones + layer.unplaced()).max();
        let is_hole = |layer: &Layer| {
            (layer.is_moving() && Some(layer.stones) <= largest)
                || plan::is_needed(rules, *layer, &layers)
        };
        if max_stones.is_some() || missing.iter().any(is_hole) {
            return Err(SolveError::Missing(lack));
        }
        progress.note(&format!("the set is partial: {lack}"));
    }
    Ok(layers)
}

fn check_sample(
    tables: &Tables,
    layers: &[Layer],
    Extent { sample, seed, .. }: Extent,
    progress: &dyn Progress,
) -> Result<u64, SolveError> {
    let rules = tables.rules();
    let sectors: Vec<_> = layers.iter().flat_map(|layer| layer.sectors(rules)).collect();
    let (share, mut checked) = (sample.div_ceil(sectors.len() as u64), 0);
    for (done, &sector) in (0..).zip(&sectors) {
        progress.advance(&sector.layer.name(rules), done, sectors.len() as u64);
        let (rows, size) = (Rows::with(sector.layer.stones), sector.places(rules));
        let columns = columns(sector.layer.stones, sector.mover);
        let draw = |draw: u64| {
            let mut random = fastrand::Rng::with_seed(seed.wrapping_add(done << 40 | draw));
            let place = if share < size { random.u64(..size) } else { draw } as usize;
            let row = rows.row(place / columns.len());
            let mover = row.stones(Portable, columns[place % columns.len()]);
            check(tables, sector, [mover, row.0 - mover]).map(u64::from)
        };
        checked += (0..share.min(size)).into_par_iter().map(draw).sum::<Result<u64, _>>()?;
    }
    Ok(checked)
}

/// Holds a value against its successors. Returns whether it could.
fn check(
    tables: &Tables,
    sector: Sector,
    [mover, waiter]: [Bitboard; 2],
) -> Result<bool, SolveError> {
    let covered = sector.covers(tables.rules(), mover, waiter);
    // The rules, not the files, answer for a game that is over.
    let is_live =
        |position: &_| covered && crate::Position::outcome(position, tables.rules()).is_none();
    let Some(position) = sector.layer.position(mover, waiter).filter(is_live) else {
        return Ok(false);
    };
    let reads = Cell::new(0);
    let stored = |at: &_| match reads.replace(reads.get() + 1) {
        ..MOST_READS => tables.stored(at),
        _ => Err(Unknown::Missing),
    };
    let values = LookAhead { rules: tables.rules(), stored };
    match (tables.probe_stored(&position), values.best_move_value(&position)) {
        _ if reads.get() > MOST_READS => Ok(false),
        (Some(stored), Ok(derived)) if stored == derived => Ok(true),
        (Some(stored), Ok(derived)) => Err(SolveError::WrongValue { position, stored, derived }),
        _ => Err(SolveError::unknown(tables, position)),
    }
}

/// Reads each value of the table of `solution`, and counts them.
fn compare(cpu: impl Cpu, tables: &Tables, solution: &Solution) -> Result<u64, SolveError> {
    let (rules, layer, store) = (tables.rules(), solution.layer, tables.store());
    let unreadable = || SolveError::unknown(tables, rules.start());
    let (file, rows) = (store.file(layer).ok_or_else(unreadable)?, Rows::with(layer.stones));
    let with_columns = |sector: Sector| (sector, columns(layer.stones, sector.mover));
    let sectors: Vec<_> = layer.sectors(rules).map(with_columns).collect();
    let of_row = |cache: &mut Cache, row: usize| {
        let (solved, points, mut count) = (solution.row(row), rows.all()[row], 0);
        for &(sector, ref columns) in sectors.iter().filter(|it| row < it.0.stored_rows(rules)) {
            for (rank, &column) in columns.iter().enumerate() {
                let mover = points.stones(cpu, column);
                let stones = [mover, points.0 - mover];
                if !sector.covers(rules, stones[0], stones[1]) {
                    continue;
                }
                let stored = file.value(cpu, Place { sector, row, rank, stones }, cache);
                let stored: Value = store.unless_damaged(layer, stored).ok_or_else(unreadable)?;
                let derived = solved.value(column);
                if stored != derived
                    && let Some(position) = layer.position(stones[0], stones[1])
                {
                    return Err(SolveError::WrongValue { position, stored, derived });
                }
                count += 1;
            }
        }
        Ok(count)
    };
    let numbers = (0..rows.all().len()).into_par_iter();
    numbers.map_init(|| Cache::new(CACHE_BYTES), of_row).sum()
}

//! Checking stored values against their successors. It reads the files as the engine does and
//! moves with the engine's generator, so it shares none of the solver's row arithmetic.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{Progress, SolveError};
use crate::cpu::Portable;
use crate::rules::Rules;
use crate::tables::index::{Row, Rows, columns};
use crate::tables::{Layer, Sector, Tables, set_folder};

/// A full check wanders over whole layers, so it gains from a large cache.
const CACHE_BYTES: usize = 1 << 30;

/// How many missing layers are named.
const NAMED: usize = 3;

/// How much of each sector is checked. Checksums are always checked in full.
#[derive(Clone, Copy)]
pub enum Extent {
    Full,
    /// About this many positions in all, drawn evenly from the sectors.
    Sample {
        positions: u64,
        seed: u64,
    },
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
    let tables = Tables::with_cache(folder, rules, CACHE_BYTES);
    let store = tables.store();
    let mut layers = Layer::all(rules, max_stones);
    layers.retain(|layer| layer.is_stored(rules));
    let is_sound = |&layer: &Layer| {
        store.file(layer).and_then(|file| store.unless_damaged(layer, file.check())).is_some()
    };
    let (layers, missing): (Vec<_>, Vec<_>) = layers.into_iter().partition(is_sound);
    let mut faults = tables.take_faults();
    if let Some(last) = faults.pop() {
        faults.iter().for_each(|fault| progress.note(&fault.to_string()));
        return Err(last.into());
    }
    let sectors: Vec<Sector> = layers.iter().flat_map(|layer| layer.sectors(rules)).collect();
    if sectors.is_empty() {
        return Err(SolveError::NoTables(set_folder(folder, rules)));
    }
    if !missing.is_empty() {
        let mut names: Vec<_> = missing.iter().take(NAMED).map(|it| it.name(rules)).collect();
        names
            .extend((missing.len() > NAMED).then(|| format!("and {} more", missing.len() - NAMED)));
        let lack = format!("{} lacks {}", set_folder(folder, rules).display(), names.join(", "));
        // Endgames alone are a sound set, unless these very layers were asked for or leave a hole.
        let largest = layers.iter().map(|layer| layer.stones + layer.unplaced()).max();
        let is_hole = |layer: &Layer| layer.is_moving() && Some(layer.stones) <= largest;
        if max_stones.is_some() || missing.iter().any(is_hole) {
            return Err(SolveError::Missing(lack));
        }
        progress.note(&format!("the set is partial: {lack}"));
    }
    let draws = |&sector: &Sector| match extent {
        Extent::Full => sector.places(),
        Extent::Sample { positions, .. } => {
            positions.div_ceil(sectors.len() as u64).min(sector.places())
        }
    };
    let total = sectors.iter().map(draws).sum();
    let (mut done, checked) = (0, AtomicU64::new(0));
    for &sector in &sectors {
        let rows = Rows::with(sector.layer.stones).all();
        let columns = columns(sector.layer.stones, sector.mover);
        let (draws, size, name) = (draws(&sector), sector.places(), sector.layer.name(rules));
        (0..draws).into_par_iter().try_for_each(|draw| {
            let place = match extent {
                Extent::Sample { seed, .. } if draws < size => {
                    fastrand::Rng::with_seed(seed.wrapping_add(done + draw)).u64(..size)
                }
                _ => draw,
            } as usize;
            check(&tables, sector, rows[place / columns.len()], columns[place % columns.len()]).map(
                |covered| {
                    if covered && checked.fetch_add(1, Ordering::Relaxed).is_multiple_of(1 << 14) {
                        progress.advance(&name, done, total);
                    }
                },
            )
        })?;
        done += draws;
        progress.advance(&name, done, total);
    }
    Ok(checked.into_inner())
}

/// Returns whether the tables hold this position.
fn check(tables: &Tables, sector: Sector, row: Row, column: u32) -> Result<bool, SolveError> {
    let mover = row.stones(Portable, column);
    let covered = sector.covers(tables.rules(), mover, row.0 - mover);
    let Some(position) = sector.layer.position(mover, row.0 - mover).filter(|_| covered) else {
        return Ok(false);
    };
    // The rules, not the files, answer for a game that is over.
    if position.outcome(tables.rules()).is_some() {
        return Ok(false);
    }
    match (tables.probe_stored(&position), tables.best_move_value(&position)) {
        (Some(stored), Some(derived)) if stored == derived => Ok(true),
        (Some(stored), Some(derived)) => Err(SolveError::WrongValue { position, stored, derived }),
        _ => Err(SolveError::unknown(tables, position)),
    }
}

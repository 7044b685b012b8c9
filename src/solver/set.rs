//! Completing the set in a folder: what it lacks, and what it can share with its neighbours.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use super::run::Run;
use super::solution::Solution;
use super::writer::Writer;
use super::{Progress, SolveError, encode, plan, resources};
use crate::cpu::with_best_cpu;
use crate::rules::Rules;
use crate::tables::container::{Damage, FORMAT_VERSION, Identity, Reader};
use crate::tables::{Layer, set_folder};

/// Writes the tables for `rules` that `folder` lacks, on the current rayon pool: all of them, or
/// those of the moving phase up to `max_stones`.
pub fn solve(
    folder: &Path,
    rules: Rules,
    max_stones: Option<u8>,
    progress: &dyn Progress,
) -> Result<(), SolveError> {
    let (set, layers) = (&set_folder(folder, rules), &Layer::all(rules, max_stones));
    let run = Run { rules, set, checkpoints: set, layers, progress };
    let _lock = lock(set)?;
    let steps = missing_steps(&run, folder)?;
    resources::check(set, rules, &steps, true)?;
    let write = |solution: &Solution, all: &[Solution]| {
        let table = Identity::table(rules, solution.layer);
        if !solution.layer.is_stored(rules) || table.path(set).exists() {
            return Ok(());
        }
        let counted =
            solution.layer.counted(rules).flat_map(|at| all.iter().find(|it| it.layer == at));
        let writer = Writer::create(set, table)?;
        with_best_cpu!(|cpu| encode::write_table(cpu, rules, solution, counted, writer))
    };
    run.take(&steps, &|all| {
        all.iter().try_for_each(|it| write(it, all)).map_err(|cause| SolveError::write(set, cause))
    })?;
    // A partial run must leave the checkpoints of a larger, interrupted one alone.
    let finished = if max_stones.is_some() { &steps } else { layers };
    finished.iter().for_each(|&layer| run.remove_checkpoint(layer));
    Ok(())
}

/// Keeps other runs out of the folder for as long as the file is open.
fn lock(set: &Path) -> Result<File, SolveError> {
    let file = fs::create_dir_all(set).and_then(|()| File::create(set.join("lock")));
    let file = file.map_err(|cause| SolveError::write(set, cause))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(SolveError::Busy(set.to_owned())),
        // Some network file systems have no locks; that is no reason not to solve.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

fn missing_steps(run: &Run, all_sets: &Path) -> Result<Vec<Layer>, SolveError> {
    let sets = fs::read_dir(all_sets).into_iter().flatten().flatten().map(|set| set.path());
    let (sets, mut sound) = (sets.filter(|it| it.is_dir()).collect::<Vec<_>>(), Vec::new());
    for &layer in run.layers.iter().filter(|layer| layer.is_stored(run.rules)) {
        let table = Identity::table(run.rules, layer);
        if is_sound(run, table)? || sets.iter().any(|other| share(other, run.set, table)) {
            sound.push(layer);
        }
    }
    let has_checkpoint = |layer| is_sound(run, run.checkpoint(layer)).unwrap_or(false);
    Ok(plan::steps(run.rules, run.layers, |layer| !sound.contains(&layer), has_checkpoint))
}

/// Whether the file is there and whole. A damaged one is removed, to be written anew.
fn is_sound(run: &Run, identity: Identity) -> Result<bool, SolveError> {
    let (path, file) = (identity.path(run.set), Reader::open(run.set, identity));
    match file.and_then(|file| file.map(|file| file.check()).transpose()) {
        Ok(found) => Ok(found.is_some()),
        Err(damage @ Damage::Version(_)) => Err(SolveError::Newer { path, damage }),
        Err(damage) => {
            run.progress.note(&format!("{} is solved anew, as {damage}", path.display()));
            fs::remove_file(path).map_err(|cause| SolveError::write(run.set, cause))?;
            Ok(false)
        }
    }
}

/// Links the table of an `other` set into this one, if it has the same values. The smallest says
/// whose set it is, and so is never shared.
fn share(other: &Path, set: &Path, table: Identity) -> bool {
    let fits = |file: Reader| file.version() == FORMAT_VERSION && file.check().is_ok();
    table.layer != Layer::SMALLEST
        && Reader::open(other, table).ok().flatten().is_some_and(fits)
        && fs::hard_link(table.path(other), table.path(set)).is_ok()
}

//! A run of the solver: one step for each layer, each ending with its files in place.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::plan::{self, effort, is_needed};
use super::plane::{Plane, Role};
use super::solution::Solution;
use super::space::Spaces;
use super::step::Step;
use super::writer::Writer;
use super::{Progress, SolveError, checkpoint, encode, moving, placing, resources};
use crate::cpu::{Cpu, with_best_cpu};
use crate::rules::Rules;
use crate::tables::container::{Content, Damage, FORMAT_VERSION, Identity, Reader};
use crate::tables::{Layer, Tables, set_folder};

/// Writes the tables for `rules` that `folder` lacks, on the current rayon pool: all of them, or
/// those of the moving phase up to `max_stones`.
pub fn solve(
    folder: &Path,
    rules: Rules,
    max_stones: Option<u8>,
    progress: &dyn Progress,
) -> Result<(), SolveError> {
    let run = Run {
        folder: set_folder(folder, rules),
        rules,
        layers: Layer::all(rules, max_stones),
        spaces: Spaces::new(rules.board()),
        progress,
    };
    let _lock = run.lock()?;
    let steps = run.steps(folder)?;
    resources::check(&run.folder, rules, &steps)?;
    with_best_cpu!(|cpu| run.take(cpu, &steps))?;
    // A partial run must leave the checkpoints of a larger, interrupted one alone.
    let finished = if max_stones.is_some() { &steps } else { &run.layers };
    finished.iter().for_each(|&layer| run.remove_checkpoint(layer));
    Ok(())
}

struct Run<'a> {
    folder: PathBuf,
    rules: Rules,
    layers: Vec<Layer>,
    spaces: Spaces,
    progress: &'a dyn Progress,
}

impl Run<'_> {
    /// Keeps other runs out of the folder for as long as the file is open.
    fn lock(&self) -> Result<File, SolveError> {
        let file =
            fs::create_dir_all(&self.folder).and_then(|()| File::create(self.folder.join("lock")));
        let file = file.map_err(|cause| self.write_error(cause))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(SolveError::Busy(self.folder.clone())),
            // Some network file systems have no locks; that is no reason not to solve.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
        }
    }

    fn steps(&self, all_sets: &Path) -> Result<Vec<Layer>, SolveError> {
        let sets = fs::read_dir(all_sets).into_iter().flatten().flatten().map(|set| set.path());
        let (sets, mut sound_tables) =
            (sets.filter(|it| it.is_dir()).collect::<Vec<_>>(), Vec::new());
        for &layer in &self.layers {
            let table = Identity::table(self.rules, layer);
            if self.is_sound(table)? || sets.iter().any(|set| self.share(set, table)) {
                sound_tables.push(layer);
            }
        }
        let has_checkpoint = |layer| self.is_sound(self.checkpoint(layer)).unwrap_or(false);
        Ok(plan::steps(
            self.rules,
            &self.layers,
            |layer| sound_tables.contains(&layer),
            has_checkpoint,
        ))
    }

    /// Whether the file is there and whole. A damaged one is removed, to be written anew.
    fn is_sound(&self, identity: Identity) -> Result<bool, SolveError> {
        let path = identity.path(&self.folder);
        match Reader::open(&self.folder, identity)
            .and_then(|file| file.map(|file| file.check()).transpose())
        {
            Ok(found) => Ok(found.is_some()),
            Err(damage @ Damage::Version(_)) => Err(SolveError::Newer { path, damage }),
            Err(damage) => {
                self.progress.note(&format!("{} is solved anew, as {damage}", path.display()));
                fs::remove_file(path).map_err(|cause| self.write_error(cause))?;
                Ok(false)
            }
        }
    }

    /// Links the table of another `set` into this one, if it has the same values. The smallest
    /// says whose set it is, and so is never shared.
    fn share(&self, set: &Path, table: Identity) -> bool {
        let fits = |file: Reader| file.version() == FORMAT_VERSION && file.check().is_ok();
        table.layer != Layer::SMALLEST
            && Reader::open(set, table).ok().flatten().is_some_and(fits)
            && fs::hard_link(table.path(set), table.path(&self.folder)).is_ok()
    }

    fn take(&self, cpu: impl Cpu, steps: &[Layer]) -> Result<(), SolveError> {
        let rules = self.rules;
        let (mut done, total) = (0, steps.iter().map(|&step| effort(rules, step)).sum());
        for (place, &layer) in steps.iter().enumerate() {
            let (name, effort, later) =
                (layer.name(rules), effort(rules, layer), &steps[place + 1..]);
            let advance =
                |share| self.progress.advance(&name, done + (effort as f64 * share) as u64, total);
            advance(0.0);
            let started = Instant::now();
            let finished = &|layer, mover| self.load(layer, mover);
            let tables = Tables::with_cache(&self.folder, rules, resources::CACHE_BYTES);
            let step = Step { cpu, rules, spaces: &self.spaces, finished, tables };
            let solutions = match layer.has_slides(rules) {
                // Writing the tables takes the last quarter.
                true => moving::solve(&step, layer, &|share| advance(0.75 * share))?,
                false => vec![placing::solve(&step, layer)?],
            };
            let solved = started.elapsed();
            for solution in solutions.iter().filter(|it| self.layers.contains(&it.layer)) {
                self.save(cpu, solution, is_needed(rules, solution.layer, later))
                    .map_err(|cause| self.write_error(cause))?;
            }
            let saved = started.elapsed() - solved;
            log::info!("{name}: solved in {solved:.2?}, saved in {saved:.2?}");
            let spent = plan::inputs(rules, layer).filter(|&input| !is_needed(rules, input, later));
            spent.for_each(|input| self.remove_checkpoint(input));
            advance(1.0);
            done += effort;
        }
        Ok(())
    }

    fn save(&self, cpu: impl Cpu, solution: &Solution, with_checkpoint: bool) -> io::Result<()> {
        let table = Identity::table(self.rules, solution.layer);
        if solution.layer.is_stored(self.rules) && !table.path(&self.folder).exists() {
            encode::write_table(cpu, self.rules, solution, Writer::create(&self.folder, table)?)?;
        }
        if with_checkpoint {
            let writer = Writer::create(&self.folder, self.checkpoint(solution.layer))?;
            checkpoint::save(&solution.results, writer)?;
        }
        Ok(())
    }

    fn load(&self, layer: Layer, mover: Role) -> Result<Option<Plane>, SolveError> {
        let identity = self.checkpoint(layer);
        let load = || {
            let reader = Reader::open(&self.folder, identity)?;
            let reader = reader.ok_or(io::Error::from(io::ErrorKind::NotFound))?;
            checkpoint::load(self.spaces.with(layer.stones), &reader, mover)
        };
        let loaded = self.layers.contains(&layer).then(load).transpose();
        loaded
            .map_err(|damage| SolveError::Checkpoint { path: identity.path(&self.folder), damage })
    }

    fn remove_checkpoint(&self, layer: Layer) {
        // One that stays behind costs space and nothing else.
        let _ = self
            .layers
            .contains(&layer)
            .then(|| fs::remove_file(self.checkpoint(layer).path(&self.folder)));
    }

    fn checkpoint(&self, layer: Layer) -> Identity {
        Identity { content: Content::Checkpoint, rules: self.rules, layer }
    }

    fn write_error(&self, cause: io::Error) -> SolveError {
        SolveError::Write { folder: self.folder.clone(), cause }
    }
}

//! A run of the solver: one step for each layer, each ending with its files in place.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use super::checkpoint::CHECKPOINT;
use super::plan::{self, after_capture, after_placement, effort, is_needed};
use super::plane::Results;
use super::solution::Solution;
use super::space::Space;
use super::writer::Writer;
use super::{Progress, SolveError, checkpoint, encode, moving, placing, resources};
use crate::board::Point;
use crate::cpu::{Cpu, with_best_cpu};
use crate::rules::Rules;
use crate::tables::container::{Damage, Identity, Reader};
use crate::tables::{Layer, set_folder};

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
        layers: plan::layers(rules, max_stones),
        spaces: Default::default(),
        progress,
    };
    let _lock = run.lock()?;
    let steps = run.steps()?;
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
    spaces: [OnceLock<Space>; Point::COUNT + 1],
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

    fn steps(&self) -> Result<Vec<Layer>, SolveError> {
        let mut sound_tables = Vec::new();
        for &layer in &self.layers {
            if self.is_sound(Identity::table(self.rules, layer))? {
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

    fn take(&self, cpu: impl Cpu, steps: &[Layer]) -> Result<(), SolveError> {
        let total = steps.iter().copied().map(effort).sum();
        let (mut done, mut latest) = (0, None);
        for (place, &layer) in steps.iter().enumerate() {
            let name = layer.name(self.rules);
            let advance = |share: f64| {
                self.progress.advance(&name, done + (effort(layer) as f64 * share) as u64, total)
            };
            advance(0.0);
            let started = Instant::now();
            let solution = self.solve_layer(cpu, layer, latest.take(), &advance)?;
            let solved = started.elapsed();
            let later = &steps[place + 1..];
            self.save(cpu, &solution, is_needed(layer, later))
                .map_err(|cause| self.write_error(cause))?;
            log::info!(
                "{name}: solved in {solved:.2?}, saved in {:.2?}",
                started.elapsed() - solved
            );
            let inputs = after_placement(layer).into_iter().chain([after_capture(layer)]);
            inputs
                .filter(|&input| !is_needed(input, later))
                .for_each(|input| self.remove_checkpoint(input));
            advance(1.0);
            done += effort(layer);
            latest =
                is_needed(layer, &later[..later.len().min(1)]).then_some((layer, solution.results));
        }
        Ok(())
    }

    /// `latest` holds the results of the step before, which saves reading them back.
    fn solve_layer(
        &self,
        cpu: impl Cpu,
        layer: Layer,
        mut latest: Option<(Layer, Results)>,
        advance: &dyn Fn(f64),
    ) -> Result<Solution<'_>, SolveError> {
        let mut results_of = |input: Layer| match latest.take_if(|(solved, _)| *solved == input) {
            Some((_, results)) => Ok(Some(results)),
            None => self.layers.contains(&input).then(|| self.load(input)).transpose(),
        };
        let (space, captured) = (self.space(layer.stones), results_of(after_capture(layer))?);
        let Some(next) = after_placement(layer) else {
            // The early rounds decide most, and writing the table takes the last quarter.
            let report_round =
                |round: u32| advance(0.75 * f64::from(round + 2) / f64::from(round + 10));
            return Ok(moving::solve(
                cpu,
                self.rules,
                [self.space(layer.stones - 1), space],
                captured,
                &report_round,
            )?);
        };
        let (spaces, placed) = ([space, self.space(next.stones)], results_of(next)?);
        let results =
            placing::solve(cpu, self.rules, layer, spaces, placed.as_ref(), captured.as_ref())?;
        Ok(Solution { layer, space, results, distances: None })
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

    fn load(&self, layer: Layer) -> Result<Results, SolveError> {
        let identity = self.checkpoint(layer);
        let loaded = Reader::open(&self.folder, identity).and_then(|reader| {
            checkpoint::load(
                self.space(layer.stones),
                &reader.ok_or(io::Error::from(io::ErrorKind::NotFound))?,
            )
        });
        loaded
            .map_err(|damage| SolveError::Checkpoint { path: identity.path(&self.folder), damage })
    }

    fn remove_checkpoint(&self, layer: Layer) {
        // One that stays behind costs space and nothing else.
        let _ = fs::remove_file(self.checkpoint(layer).path(&self.folder));
    }

    fn space(&self, stones: u8) -> &Space {
        self.spaces[usize::from(stones)].get_or_init(|| Space::new(self.rules.board(), stones))
    }

    fn checkpoint(&self, layer: Layer) -> Identity {
        Identity { content: CHECKPOINT, rules: self.rules, layer }
    }

    fn write_error(&self, cause: io::Error) -> SolveError {
        SolveError::Write { folder: self.folder.clone(), cause }
    }
}

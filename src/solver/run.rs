//! A run of the solver: one step for each layer, each ending with its files in place.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::plan::{self, effort, is_needed};
use super::plane::Plane;
use super::solution::Solution;
use super::space::Spaces;
use super::step::Step;
use super::writer::Writer;
use super::{Progress, SolveError, checkpoint, moving, placing, resources};
use crate::cpu::with_best_cpu;
use crate::rules::Rules;
use crate::tables::container::{Content, Identity, Reader};
use crate::tables::{Layer, Tables};

pub struct Run<'a> {
    pub rules: Rules,
    /// The set, which has the tables of the finished layers.
    pub set: &'a Path,
    pub checkpoints: &'a Path,
    /// All that have a position.
    pub layers: &'a [Layer],
    pub progress: &'a dyn Progress,
}

impl Run<'_> {
    /// Takes `steps`, and gives `deliver` the solution of each layer and its twin.
    pub fn take(
        &self,
        steps: &[Layer],
        deliver: &dyn Fn(&[Solution]) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let most_stones =
            steps.iter().map(|step| step.stones + u8::from(!step.is_moving())).max().unwrap_or(0);
        let (rules, spaces) = (self.rules, &Spaces::new(self.rules.board(), most_stones)?);
        let (mut done, total) = (0, steps.iter().map(|&step| effort(rules, step)).sum());
        for (place, &layer) in steps.iter().enumerate() {
            let (name, effort, later) =
                (layer.name(rules), effort(rules, layer), &steps[place + 1..]);
            let advance =
                |share| self.progress.advance(&name, done + (effort as f64 * share) as u64, total);
            advance(0.0);
            let started = Instant::now();
            let load = &|layer, plane| self.load(spaces, layer, plane);
            let tables = Tables::with_cache(self.set, rules, resources::CACHE_BYTES);
            let solutions = with_best_cpu!(|cpu| {
                let step = Step { cpu, rules, spaces, load, tables };
                match layer.has_slides(rules) {
                    // Writing the tables takes the last quarter.
                    true => moving::solve(&step, layer, &|share| advance(0.75 * share))?,
                    false => vec![placing::solve(&step, layer)?],
                }
            });
            let solved = started.elapsed();
            deliver(&solutions)?;
            for solution in solutions.iter().filter(|it| self.layers.contains(&it.layer)) {
                if is_needed(rules, solution.layer, later) {
                    self.save(solution)
                        .map_err(|cause| SolveError::write(self.checkpoints, cause))?;
                }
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

    fn save(&self, solution: &Solution) -> io::Result<()> {
        let writer = Writer::create(self.checkpoints, self.checkpoint(solution.layer))?;
        with_best_cpu!(|cpu| checkpoint::save(cpu, self.rules, solution, writer))
    }

    fn load(
        &self,
        spaces: &Spaces,
        layer: Layer,
        plane: usize,
    ) -> Result<Option<Plane>, SolveError> {
        let load = || {
            let reader = Reader::open(self.checkpoints, self.checkpoint(layer))?;
            let reader = reader.ok_or(io::Error::from(io::ErrorKind::NotFound))?;
            with_best_cpu!(|cpu| checkpoint::load(cpu, spaces.with(layer.stones), &reader, plane))
        };
        let loaded = if self.layers.contains(&layer) { load() } else { Ok(None) };
        loaded.map_err(|damage| SolveError::Checkpoint { path: self.path(layer), damage })
    }

    pub fn remove_checkpoint(&self, layer: Layer) {
        // One that stays behind costs space and nothing else.
        let _ = self.layers.contains(&layer).then(|| fs::remove_file(self.path(layer)));
    }

    pub fn checkpoint(&self, layer: Layer) -> Identity {
        Identity { content: Content::Checkpoint, rules: self.rules, layer }
    }

    fn path(&self, layer: Layer) -> PathBuf {
        self.checkpoint(layer).path(self.checkpoints)
    }
}

//! Placements. They have no cycles, so one step back from the next ply settles them.

use super::SolveError;
use super::capture::Mills;
use super::moves::{Kind, Question, place};
use super::plane::{ByRole, Plane, Role, wordwise};
use super::solution::Solution;
use super::step::Step;
use crate::cpu::Cpu;
use crate::tables::Layer;

/// Solves a layer without slides. Only positions that the tables cover get their true value.
pub fn solve<'a>(step: &Step<'a, impl Cpu>, layer: Layer) -> Result<Solution<'a>, SolveError> {
    let results = ByRole::try_from_fn(|mover| by_placements(step, layer, mover))?;
    Ok(Solution::new(step.rules, layer, step.spaces.with(layer.stones), results)?)
}

/// Where the winner wins in `layer` if `mover` must place.
pub fn by_placements(
    step: &Step<impl Cpu>,
    layer: Layer,
    mover: Role,
) -> Result<Plane, SolveError> {
    let (&Step { cpu, rules, .. }, next) = (step, layer.after_placement());
    let [space, larger] = [layer.stones, next.stones].map(|stones| step.spaces.with(stones));
    let (placed, fewest_mills) = ((step.finished)(next, !mover)?, layer.fewest_mills(rules));
    let (untouched, most_captures) = (placed.as_ref(), rules.most_captures());
    let mills = Mills { mover, next, untouched, most_captures, fewest_mills }.targets(step)?;
    let quiet = untouched.map(|target| (Kind::Quiet, target));
    let targets = quiet.into_iter().chain(mills.iter().map(|(kind, target)| (*kind, target)));
    let questions: Vec<_> =
        targets.map(|(kind, target)| Question { mover, kind, target }).collect();
    let live = space.by_count(mover, |stones| layer.sectors(rules).any(|it| it.mover == stones));
    Ok(space.plane(
        cpu,
        #[inline(always)]
        |number, work, out| {
            let row = space.row(number);
            if space.board.count_mills(row.0) < fewest_mills {
                return;
            }
            for &question in &questions {
                place(cpu, [space, larger], (row, &live), question, work, out);
            }
            wordwise!(out in out, live in live => *out = (*out ^ mover.flip()) & live);
        },
    )?)
}

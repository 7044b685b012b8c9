//! Placements. They have no cycles, so one step back from the next ply settles them.

use super::SolveError;
use super::capture::Mills;
use super::moves::{Kind, Question};
use super::plane::{ByRole, Plane, Role, wordwise};
use super::solution::Solution;
use super::step::Step;
use crate::cpu::Cpu;
use crate::tables::Layer;

/// Solves a layer without slides. Only positions that the tables cover get their true value.
pub fn solve<'a>(step: &Step<'a, impl Cpu>, layer: Layer) -> Result<Solution<'a>, SolveError> {
    let results = ByRole::try_from_fn(|mover| follow(step, layer, mover, mover.flip()))?;
    Ok(Solution::new(step.rules, layer, step.spaces.with(layer.stones), results)?)
}

/// The positions of `layer` in which `mover` has a placement that suits it.
pub fn suitable(step: &Step<impl Cpu>, layer: Layer, mover: Role) -> Result<Plane, SolveError> {
    follow(step, layer, mover, 0)
}

/// [`suitable`], with every live column changed by `flip`.
fn follow(
    step: &Step<impl Cpu>,
    layer: Layer,
    mover: Role,
    flip: u64,
) -> Result<Plane, SolveError> {
    let (&Step { cpu, rules, .. }, next) = (step, layer.after_placement());
    let [space, larger] = [layer.stones, next.stones].map(|stones| step.spaces.with(stones));
    let (placed, fewest_mills) = (step.finished(next, !mover)?, layer.fewest_mills(rules));
    let (untouched, most_captures) = (placed.as_deref(), rules.most_captures());
    let finished = &|layer, mover| step.finished(layer, mover);
    let mills =
        Mills { mover, next, finished, untouched, most_captures, fewest_mills }.targets(step)?;
    let quiet = untouched.map(|target| (Kind::Quiet, target));
    let targets = quiet.into_iter().chain(mills.iter().map(|(kind, target)| (*kind, target)));
    let questions: Vec<_> =
        targets.map(|(kind, target)| Question { mover, kind, origin: Kind::Any, target }).collect();
    let live = space.live(rules, layer, mover);
    Ok(space.plane(
        cpu,
        #[inline(always)]
        |number, work, out| {
            let row = space.row(number);
            if fewest_mills > 0 && space.board.count_mills(row.0) < fewest_mills {
                return;
            }
            let links = larger.links_from(row, !row.0);
            for &question in &questions {
                question.answer(cpu, space, (row, &links), work, out);
            }
            wordwise!(out in out, live in live => *out = (*out ^ flip) & live);
        },
    )?)
}

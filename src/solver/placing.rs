//! A placing layer. Placing has no cycles, so one step back from the next ply settles it.

use std::io;

use super::moves::{Capture, Kind, Question, place};
use super::plane::{ByRole, Results, Role, wordwise};
use super::space::Space;
use crate::cpu::Cpu;
use crate::rules::RuleSet;
use crate::tables::Layer;
use crate::tables::layer::count_mills;

/// Solves `layer` from the next ply's results: `placed` in `larger`, and `captured` in `space`.
/// Only positions that the tables cover get their true value.
pub fn solve(
    cpu: impl Cpu,
    set: RuleSet,
    layer: Layer,
    [space, larger]: [&Space; 2],
    placed: Option<&Results>,
    captured: Option<&Results>,
) -> io::Result<Results> {
    let fewest_mills = layer.fewest_mills(set);
    ByRole::try_from_fn(|mover: Role| {
        let untouched = placed.map(|results| &results[!mover]);
        let smaller = captured.map(|results| (space, &results[!mover]));
        let capture = Capture {
            set,
            mover,
            victim_hand: layer.waiter_hand(),
            fewest_mills,
            smaller,
            untouched,
        };
        let after_mill = capture.plane(cpu, larger)?;
        let questions = [
            untouched.map(|target| Question { mover, kind: Kind::Quiet, target }),
            Some(Question { mover, kind: Kind::Mill, target: &after_mill }),
        ];
        let live =
            space.by_count(mover, |stones| layer.sectors(set).any(|sector| sector.mover == stones));
        space.plane(
            cpu,
            #[inline(always)]
            |number, work, out| {
                let row = space.row(number);
                if count_mills(row.0) < fewest_mills {
                    return;
                }
                for question in questions.into_iter().flatten() {
                    place(cpu, [space, larger], row, question, work, out);
                }
                wordwise!(out in out, live in live => *out = (*out ^ mover.flip()) & live);
            },
        )
    })
}

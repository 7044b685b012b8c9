//! A placing layer. Placing has no cycles, so one step back from the next ply settles it.

use std::io;

use super::capture::Capture;
use super::moves::{Kind, Question, place};
use super::plane::{ByRole, Results, Role, wordwise};
use super::space::Space;
use crate::cpu::Cpu;
use crate::rules::Rules;
use crate::tables::Layer;

/// Solves `layer` from the next ply's results: `placed` in `larger`, and `captured` in `space`.
/// Only positions that the tables cover get their true value.
pub fn solve(
    cpu: impl Cpu,
    rules: Rules,
    layer: Layer,
    [space, larger]: [&Space; 2],
    placed: Option<&Results>,
    captured: Option<&Results>,
) -> io::Result<Results> {
    let fewest_mills = layer.fewest_mills(rules);
    ByRole::try_from_fn(|mover: Role| {
        let untouched = placed.map(|results| &results[!mover]);
        let smaller = captured.map(|results| (space, &results[!mover]));
        let capture = Capture {
            set: rules,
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
        let live = space
            .by_count(mover, |stones| layer.sectors(rules).any(|sector| sector.mover == stones));
        space.plane(
            cpu,
            #[inline(always)]
            |number, work, out| {
                let row = space.row(number);
                if space.board.count_mills(row.0) < fewest_mills {
                    return;
                }
                for question in questions.into_iter().flatten() {
                    place(cpu, [space, larger], (row, &live), question, work, out);
                }
                wordwise!(out in out, live in live => *out = (*out ^ mover.flip()) & live);
            },
        )
    })
}

//! The moves that leave a layer with slides: its mills that take, and its placements.

use super::capture::Mills;
use super::flights::Flights;
use super::moves::{Kind, Link, Question, slide};
use super::plane::{Plane, Role, put_bit, wordwise};
use super::step::Step;
use super::{SolveError, bans, placing};
use crate::cpu::Cpu;
use crate::rules::FLYING_STONES;
use crate::tables::Layer;

/// The positions of `layer` in which `mover` has an exit that suits it.
pub fn suitable(
    step: &Step<impl Cpu>,
    layer: Layer,
    mover: Role,
    links: &[Vec<Link>],
) -> Result<Plane, SolveError> {
    let (&Step { cpu, rules, .. }, space) = (step, step.spaces.with(layer.stones));
    if layer.sectors(rules).next().is_none() {
        return Ok(space.empty_plane()?);
    }
    let placed = (layer.mover_hand() > 0).then(|| placing::by_placements(step, layer, mover));
    let placed = placed.transpose()?;
    let (next, most_captures) = (layer.twin(), rules.most_captures_by_slide());
    let mills = Mills { mover, next, untouched: None, most_captures, fewest_mills: 1 };
    let targets = mills.targets(step)?;
    // Three stones close one mill, and fewer close none.
    let can_close = layer.flying_stones(rules) == Some(FLYING_STONES);
    let flown = targets.first().filter(|_| can_close).map_or_else(Vec::new, |(_, target)| {
        let mut flights = Flights::new(space, mover, Kind::Mill, FLYING_STONES);
        flights.read_mills(cpu, target);
        flights.mark(cpu)
    });
    let live =
        space.once_by_count(mover, |stones| layer.sectors(rules).any(|it| it.mover == stones));
    let mut exits = space.plane(
        cpu,
        #[inline(always)]
        |number, work, out| {
            // A flyer's slides are among its flights.
            for &(kind, ref target) in &targets {
                let question = Question { mover, kind, target };
                slide(cpu, space, space.row(number), &links[number], question, work, out);
            }
            flown.get(number).into_iter().flatten().for_each(|&column| put_bit(out, column, true));
            if let Some(placed) = &placed {
                wordwise!(out in out, placed in placed.row(number) => *out |= placed ^ mover.flip());
            }
            wordwise!(out in out, live in live => *out &= live);
        },
    )?;
    if rules.bans_return() {
        drop((placed, targets));
        bans::heed(step, layer, mover, links, &mut exits)?;
    }
    Ok(exits)
}

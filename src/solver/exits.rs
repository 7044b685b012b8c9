//! The moves that leave a layer with slides: its mills that take, and its placements.

use super::capture::Mills;
use super::flights::Flights;
use super::moves::{Kind, Question};
use super::plane::{Plane, Role, wordwise};
use super::step::{Finished, Step};
use super::{SolveError, placing};
use crate::cpu::Cpu;
use crate::rules::FLYING_STONES;
use crate::tables::Layer;

/// The positions of `layer` in which `mover` has an exit that suits it, as if no return were banned.
pub fn suitable(step: &Step<impl Cpu>, layer: Layer, mover: Role) -> Result<Plane, SolveError> {
    let space = step.spaces.with(layer.stones);
    if layer.sectors(step.rules).next().is_none() {
        return Ok(space.empty_plane()?);
    }
    let mut exits = match layer.mover_hand() {
        0 => space.empty_plane()?,
        _ => placing::suitable(step, layer, mover)?,
    };
    let (origin, finished) = (Kind::Any, &|it, mover| step.finished(it, mover));
    add_mills(step, MillMoves { layer, mover, origin, finished, untouched: None }, &mut exits)?;
    Ok(exits)
}

/// Slides and flights that close a mill.
pub struct MillMoves<'a> {
    pub layer: Layer,
    pub mover: Role,
    pub origin: Kind,
    /// What they lead to if they take stones, and if they take none.
    pub finished: &'a Finished<'a>,
    pub untouched: Option<&'a Plane>,
}

/// Adds to `out` where one of them suits the mover.
pub fn add_mills(
    step: &Step<impl Cpu>,
    MillMoves { layer, mover, origin, finished, untouched }: MillMoves,
    out: &mut Plane,
) -> Result<(), SolveError> {
    let (&Step { cpu, rules, spaces, .. }, space) = (step, step.spaces.with(layer.stones));
    let (next, most_captures) = (layer.twin(), rules.most_captures_by_slide());
    let mills = Mills { mover, next, finished, untouched, most_captures, fewest_mills: 1 };
    let targets = mills.targets(step)?;
    // Three stones close one mill, and fewer close none.
    let can_close = layer.flying_stones(rules) == Some(FLYING_STONES) && origin != Kind::Mill;
    if let Some((_, target)) = targets.first().filter(|_| can_close) {
        let mut flights = Flights::new(spaces, space, mover, Kind::Mill, FLYING_STONES);
        flights.read_mills(cpu, target);
        flights.mark(cpu, out);
    }
    let (live, slides) = (space.live(rules, layer, mover), space.slides());
    space.update(
        cpu,
        out,
        #[inline(always)]
        |number, work, out| {
            // A flyer's slides are among its flights.
            for &(kind, ref target) in &targets {
                let moves = (space.row(number), slides.of(number));
                Question { mover, kind, origin, target }.answer(cpu, space, moves, work, out);
            }
            wordwise!(out in out, live in live => *out &= live);
        },
    );
    Ok(())
}

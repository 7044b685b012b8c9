//! Slides from mill to mill, where the rules ban the return.
//!
//! A ban lasts for one move of each side, so the tables hold only positions without one. Rows
//! cannot say which slide is banned. But they can ban all from mill to mill, which is at least as
//! harsh, and just as harsh for a side that has only one. That bounds the exits from both sides,
//! and between the bounds [`Ahead`] looks forward.

use std::sync::Arc;

use rayon::prelude::*;

use super::SolveError;
use super::ahead::{Ahead, Outcomes};
use super::exits::{MillMoves, add_mills};
use super::flights::Flights;
use super::moves::{Kind, Question};
use super::plane::{ByRole, Plane, Role, for_each_bit, put_bit, wordwise};
use super::space::{Space, Workspace};
use super::step::Step;
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::tables::Layer;
use crate::tables::index::Row;

/// Two mills take five stones, and the other side has three.
const FEWEST_STONES: u8 = 8;
/// From here on one ban so often follows another that a bound for the second pays.
const FEWEST_FOR_CHAINS: u8 = 15;

/// Which way a bound errs, for the side that is under the ban.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Harsh,
    Mild,
}

/// Takes from each role's `exits` the positions whose suitable exits the ban spoils.
pub fn heed(
    step: &Step<impl Cpu>,
    layers: ByRole<Layer>,
    exits: &mut ByRole<Plane>,
) -> Result<(), SolveError> {
    let (layer, cpu) = (layers[Role::Winner], step.cpu);
    let space = step.spaces.with(layer.stones);
    if space.stones + layer.unplaced() < FEWEST_STONES {
        return Ok(());
    }
    let mut ahead = Ahead::load(step, layer)?;
    // The bounds do not see a count that runs out under a ban.
    let has_bounds = layer.is_moving() && step.rules.count_limit(true) > 2;
    for (mover, bound) in
        Role::BOTH.into_iter().flat_map(|it| [(it, Bound::Mild), (it, Bound::Harsh)])
    {
        if has_bounds {
            add_bounds(&mut ahead, layer, mover, bound)?;
        }
    }
    for mover in Role::BOTH {
        let (layer, mut bounds) = (layers[mover], [space.empty_plane()?, space.empty_plane()?]);
        let moves =
            |origin, finished| MillMoves { layer, mover, origin, finished, untouched: None };
        let [harsh, mild] = &mut bounds;
        let finished = &|it, mover| step.finished(it, mover);
        let after = [Bound::Harsh, Bound::Mild].map(|bound| {
            let ahead = &ahead;
            move |it, mover| {
                Ok(ahead.at(it).and_then(|it| it[mover].facing_ban[bound as usize].clone()))
            }
        });
        if has_bounds {
            add_mills(step, moves(Kind::Quiet, finished), harsh)?;
            mild.words_mut().copy_from_slice(harsh.words());
            add_mills(step, moves(Kind::Mill, &after[0]), harsh)?;
            add_mills(step, moves(Kind::Mill, &after[1]), mild)?;
        }
        let check = |work: &mut Workspace, (number, exits): (usize, &mut [u64])| {
            let (row, mut columns) = (space.row(number), Vec::new());
            let [doubtful, _] = double_mills(cpu, space, row, mover, work);
            if has_bounds {
                wordwise!(exit in exits, any in doubtful, mild in mild.row(number) => *exit &= mild | !any);
            }
            wordwise!(out in doubtful, exit in exits, safe in harsh.row(number) => *out &= exit & !safe);
            for_each_bit(doubtful, |column| columns.push(column));
            for column in columns {
                let winner = row.stones(cpu, column);
                let own = if mover == Role::Winner { winner } else { row.0 - winner };
                let Some(position) = layer.position(own, row.0 - own) else { continue };
                put_bit(exits, column, ahead.has_suitable_move(&position, mover, true)?);
            }
            Ok::<_, SolveError>(())
        };
        exits[mover].rows_mut().enumerate().try_for_each_init(|| space.workspace(), check)?;
    }
    Ok(())
}

/// Gives the layers that the captures of `layer` lead to a `bound` for a ban on `banned`.
fn add_bounds(
    ahead: &mut Ahead<impl Cpu>,
    layer: Layer,
    banned: Role,
    bound: Bound,
) -> Result<(), SolveError> {
    let taken = ahead.step.rules.most_captures_by_slide();
    let goes_on = bound == Bound::Harsh && layer.stones >= FEWEST_FOR_CHAINS;
    let reach = taken + u8::from(goes_on);
    for stones in
        layer.stones.saturating_sub(reach + taken).max(Layer::SMALLEST.stones)..layer.stones
    {
        let (at, place) = (Layer::moving(stones), usize::from(stones - Layer::SMALLEST.stones));
        // The two bounds differ only by the count.
        let outcomes = &ahead.layers[place];
        if outcomes[banned].under_ban.is_none() || outcomes.0.iter().any(Outcomes::has_late) {
            ahead.layers[place][banned].under_ban = None;
            let plane = under_ban(ahead.step, at, &ahead.layers[place], banned, bound)?;
            ahead.layers[place][banned].under_ban = Some(Arc::new(plane));
        }
        if stones + reach >= layer.stones {
            let plane = facing_ban(ahead, at, &ahead.layers[place][!banned], !banned, bound)?;
            ahead.layers[place][!banned].facing_ban[bound as usize] = Some(Arc::new(plane));
        }
    }
    Ok(())
}

/// Where the winner wins if `mover` may not slide from mill to mill, at count 0 or 1.
fn under_ban(
    step: &Step<impl Cpu>,
    layer: Layer,
    outcomes: &ByRole<Outcomes>,
    mover: Role,
    bound: Bound,
) -> Result<Plane, SolveError> {
    let (cpu, space, flip) = (step.cpu, step.spaces.with(layer.stones), mover.flip());
    let count = u32::from((mover == Role::Winner) == (bound == Bound::Harsh));
    let (finished, mut plane) = (&|it, mover| step.finished(it, mover), space.empty_plane()?);
    let spared =
        step.rules.spares_mills().then(|| outcomes[!mover].at_count(cpu, 0)).transpose()?;
    let untouched = spared.as_ref();
    add_mills(
        step,
        MillMoves { layer, mover, origin: Kind::Quiet, finished, untouched },
        &mut plane,
    )?;
    add_quiet_slides(cpu, space, mover, &outcomes[!mover].at_count(cpu, count + 1)?, &mut plane);
    let unbanned = outcomes[mover].at_count(cpu, count)?;
    space.update(cpu, &mut plane, |number, work, out| {
        let [any, _] = double_mills(cpu, space, space.row(number), mover, work);
        wordwise!(out in out, any in any, unbanned in unbanned.row(number)
            => *out = (*out | !any) & (unbanned ^ flip) ^ flip);
    });
    Ok(plane)
}

/// Where the winner wins if `mover` faces a side that is [`under_ban`]. The mild bound leaves out
/// what would take a second ban, or the knowledge which of several slides is banned.
fn facing_ban(
    ahead: &Ahead<impl Cpu>,
    layer: Layer,
    outcomes: &Outcomes,
    mover: Role,
    bound: Bound,
) -> Result<Plane, SolveError> {
    let (step @ &Step { cpu, rules, spaces, .. }, flip) = (ahead.step, mover.flip());
    let finished = &|it, mover| Ok(ahead.at(it).and_then(|it| it[mover].under_ban.clone()));
    let (space, target) = (spaces.with(layer.stones), finished(layer, !mover)?);
    let (mut plane, untouched) = (space.empty_plane()?, target.as_deref());
    let Some(target) = untouched else { return Ok(plane) };
    if let Some(stones) = layer.flying_stones(rules) {
        let mut flights = Flights::new(spaces, space, mover, Kind::Quiet, stones);
        flights.read_plane(cpu, target);
        flights.mark(cpu, &mut plane);
        let flying = space.by_count(mover, |it| it == stones);
        space.update(
            cpu,
            &mut plane,
            |_, _, out| wordwise!(out in out, it in flying => *out ^= it & flip),
        );
    }
    let origin = if bound == Bound::Harsh { Kind::Any } else { Kind::Quiet };
    add_mills(step, MillMoves { layer, mover, origin, finished, untouched }, &mut plane)?;
    add_quiet_slides(cpu, space, mover, target, &mut plane);
    let unbanned = outcomes.at_count(cpu, 0)?;
    space.update(cpu, &mut plane, |number, work, out| {
        if bound == Bound::Mild {
            let [_, several] = double_mills(cpu, space, space.row(number), !mover, work);
            wordwise!(out in out, several in several => *out &= !several);
        }
        wordwise!(out in out, unbanned in unbanned.row(number) => *out = (*out | unbanned ^ flip) ^ flip);
    });
    Ok(plane)
}

fn add_quiet_slides(cpu: impl Cpu, space: &Space, mover: Role, target: &Plane, out: &mut Plane) {
    let question = Question { mover, kind: Kind::Quiet, origin: Kind::Any, target };
    let slides = space.slides();
    space.update(
        cpu,
        out,
        #[inline(always)]
        |number, work, out| {
            question.answer(cpu, space, (space.row(number), slides.of(number)), work, out)
        },
    );
}

/// The columns of `row` in which `side` has a way from mill to mill, and those with several. It
/// counts also where the other side stands in it, since that may move off.
fn double_mills<'a>(
    cpu: impl Cpu,
    space: &Space,
    row: Row,
    side: Role,
    Workspace { closing, opening, spare: [any, several], .. }: &'a mut Workspace,
) -> [&'a mut [u64]; 2] {
    cpu.run(
        #[inline(always)]
        || {
            any.fill(0);
            several.fill(0);
            for from in row.0.in_mills(space.board) {
                for to in Bitboard::from(from).neighbours(space.board) {
                    if !space.closing(row, to, from.into(), side, closing)
                        || !space.closing(row, from, to.into(), side, opening)
                    {
                        continue;
                    }
                    let (own, passable) = (space.able(row, from, side), space.able(row, to, !side));
                    wordwise!(way in closing, own in own, passable in passable, opening in opening
                        => *way &= own & passable & opening);
                    wordwise!(several in several, any in any, way in closing => *several |= any & way);
                    wordwise!(any in any, way in closing => *any |= way);
                }
            }
        },
    );
    [any, several]
}

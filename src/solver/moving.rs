//! A layer with slides: its exits settle distance 1, and round d settles distance d.
//!
//! A slide leads to the layer in which the hands have changed places, so the two are solved together.

use std::io;

use super::flights::Flights;
use super::frontier::Frontier;
use super::moves::Kind;
use super::plane::{ByRole, Plane, Role, Words};
use super::round::Round;
use super::solution::Solution;
use super::step::Step;
use super::unmove::Unmoves;
use super::{SolveError, bans, exits, spared_mills};
use crate::board::Point;
use crate::cpu::Cpu;
use crate::tables::{Layer, Sector};

/// Solves `layer`, and its twin if that is another. Reports the share that is done.
pub fn solve<'a>(
    step: &Step<'a, impl Cpu>,
    layer: Layer,
    report: &dyn Fn(f64),
) -> Result<Vec<Solution<'a>>, SolveError> {
    let (rules, space) = (step.rules, step.spaces.with(layer.stones));
    let unsolved =
        |it| Solution::new(rules, it, space, ByRole::try_from_fn(|_| space.empty_plane())?);
    let mut solutions: Vec<_> = layer.with_twin(rules).map(unsolved).collect::<io::Result<_>>()?;
    if usize::from(space.stones) == Point::COUNT && rules.draws_full_board() {
        return Ok(solutions);
    }
    // Whether the side with one hand wins does not rest on whether the other does.
    let count = solutions.len();
    for first in 0..count {
        let places = ByRole([first, count - 1 - first]);
        let layers = ByRole(places.0.map(|place| solutions[place].layer));
        let mut exits = ByRole::try_from_fn(|it| exits::suitable(step, layers[it], it))?;
        if rules.bans_return() {
            bans::heed(step, layers, &mut exits)?;
        }
        // The early rounds decide most.
        let share = |round| f64::from(round + 2) / f64::from(round + 10);
        let report = &|round| report((first as f64 + share(round)) / count as f64);
        play_rounds(step, exits, &mut solutions, places, report)?;
    }
    spared_mills::settle(step, &mut solutions)?;
    let planes = solutions.iter_mut().flat_map(|solution| &mut solution.results.0);
    planes.for_each(|plane| space.repeat_short_rows(plane));
    Ok(solutions)
}

/// `exits` are those that suit the mover, and `places` say which solution has each role to move.
fn play_rounds(
    &Step { cpu, rules, spaces, .. }: &Step<impl Cpu>,
    exits: ByRole<Plane>,
    solutions: &mut [Solution],
    places: ByRole<usize>,
    report_round: &dyn Fn(u32),
) -> io::Result<()> {
    let (layers, space) = (ByRole(places.0.map(|it| solutions[it].layer)), solutions[0].space);
    let frontier = |_| io::Result::Ok(Frontier::new(space.scratch_plane()?, space.rows.len()));
    let mut latest = ByRole::try_from_fn(frontier)?;
    let mut flights = ByRole::try_from_fn(|mover| {
        let flights = |stones| Flights::new(spaces, space, mover, Kind::Quiet, stones);
        let flights = layers[mover].flying_stones(rules).map(flights);
        flights.map(|it| io::Result::Ok((it, space.empty_plane()?))).transpose()
    })?;
    for distance in 0.. {
        let (mut found, mut is_open) = (ByRole::<Vec<_>>::default(), false);
        for mover in Role::BOTH {
            // Keep to the sectors in which the draw count allows this distance.
            let allows = |sector: &Sector| distance <= rules.count_limit(sector.is_endgame());
            let open =
                Vec::from_iter(layers[mover].sectors(rules).filter(allows).map(|it| it.mover));
            let flying = layers[mover].flying_stones(rules).filter(|it| open.contains(it));
            flights[mover].take_if(|_| flying.is_none());
            is_open |= !open.is_empty();
            let can_block = mover == Role::Loser && layers[mover].mover_hand() == 0;
            if distance == 0 && !can_block {
                continue;
            }
            let sliding: Words =
                space.once_by_count(mover, |it| open.contains(&it) && flying != Some(it));
            let flown = flights[mover].as_mut().filter(|_| distance > 0).map(|(flights, plane)| {
                let is_new = flights.mark(cpu, plane);
                (&*plane, is_new)
            });
            let [known, target] = [mover, !mover].map(|it| &solutions[places[it]].results[it]);
            // The winner's exits are known from round 1 on, and a loss has no new successor.
            let barred = if mover == Role::Winner { known } else { &exits[mover] };
            let (next, latest) = latest.split(mover);
            let (slides, sliding) = (space.slides(), &sliding[..]);
            let unmoves = Unmoves { cpu, space, slides, mover, latest, target, sliding, barred };
            found[mover] =
                Round { unmoves, known, exits: &exits[mover], flown, distance }.play(next);
        }
        for mover in Role::BOTH {
            latest[mover].replace(&found[mover]);
            if let Some((flights, _)) = &flights[!mover] {
                flights.read_fresh(cpu, &latest[mover]);
            }
            solutions[places[mover]].enter(cpu, mover, &latest[mover], distance)?;
        }
        report_round(distance);
        if !is_open || (distance > 0 && latest.0.iter().all(|it| it.rows.is_empty())) {
            break;
        }
    }
    Ok(())
}

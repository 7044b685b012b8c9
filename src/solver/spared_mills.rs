//! Mills that take nothing, which stay within their layer.
//!
//! Such a mill needs every waiting stone in a mill, so the waiter's last move closed one: no
//! quiet move leads to these positions, and no other value of the layer rests on them. The rounds
//! treat those mills as absent, and they are added here.

use rayon::prelude::*;

use super::SolveError;
use super::solution::Solution;
use super::step::Step;
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{Position, Rules};
use crate::tables::index::{Row, columns};
use crate::tables::look_ahead::LookAhead;
use crate::tables::{Sector, Value};

pub fn settle(step: &Step<impl Cpu>, solutions: &mut [Solution]) -> Result<(), SolveError> {
    let &Step { cpu, rules, .. } = step;
    let sectors = solutions.iter().flat_map(|solution| solution.layer.sectors(rules));
    let offers = sectors.flat_map(|sector| offers(cpu, rules, sector));
    // Each with the value of its other moves.
    let mut open: Vec<_> =
        offers.filter_map(|it| Some((it, value(cpu, solutions, &it)?))).collect();
    // A loss only stands once every such mill is known to lose too.
    for (position, _) in open.iter().filter(|(_, by_others)| *by_others < Value::DRAW) {
        set(cpu, solutions, position, Value::DRAW);
    }
    loop {
        // A ban makes it look further, also into finished layers.
        let stored = |position: &Position| match value(cpu, solutions, position) {
            // The distances of rows that are left out are not kept.
            Some(_) if position.quiet_plies() > 0 && Sector::leaves_out(position, rules) => {
                Ok(None)
            }
            Some(value) => Ok(Some(value)),
            None => step.tables.stored(position),
        };
        let values = LookAhead { rules, stored };
        let best = |&(position, by_others): &(Position, Value)| {
            let mut best = by_others;
            for next in spared_mills(&position, rules) {
                let wdl = values.wdl(&next).map_err(|_| SolveError::unknown(&step.tables, next))?;
                best = best.max(Value::new(-wdl, 1));
            }
            Ok((position, best))
        };
        let bests = open.par_iter().map(best).collect::<Result<Vec<_>, SolveError>>()?;
        let is_new = |(at, best): &(Position, Value)| value(cpu, solutions, at) != Some(*best);
        let new: Vec<_> = bests.into_iter().filter(is_new).collect();
        if new.is_empty() {
            return Ok(());
        }
        new.iter().for_each(|(position, best)| set(cpu, solutions, position, *best));
        open.retain(|(position, _)| value(cpu, solutions, position) != Some(Value::win(1)));
    }
}

/// Where the slides and flights lead that close a mill.
fn spared_mills(position: &Position, rules: Rules) -> Vec<Position> {
    let mut all = Vec::new();
    position
        .for_each_mill_move(rules, |mv| all.extend(mv.from().map(|_| position.after(mv, rules))));
    all
}

/// The positions of `sector` that offer such a mill, each symmetry class at least once.
fn offers(cpu: impl Cpu, rules: Rules, sector: Sector) -> Vec<Position> {
    let mut waiters = Vec::new();
    rules.board().unions_of_mills(Bitboard::FULL, sector.waiter(), &mut waiters);
    waiters.sort_unstable();
    waiters.dedup();
    waiters.retain(|&it| it.len() == u32::from(sector.waiter()) && Row::canonical(it).0.0 == it);
    waiters.retain(|&waiter| rules.takeable(waiter, sector.layer.waiter_hand()).is_empty());
    let of_waiter = |waiter: Bitboard| {
        let choices = columns(24 - sector.waiter(), sector.mover).into_iter();
        let movers = choices.map(move |choice| Row(!waiter).stones(cpu, choice));
        let positions = movers.filter_map(move |mover| sector.layer.position(mover, waiter));
        positions.filter(move |position| !spared_mills(position, rules).is_empty())
    };
    waiters.into_par_iter().flat_map_iter(of_waiter).collect()
}

/// The value so far, if `position` is in one of `solutions`.
fn value(cpu: impl Cpu, solutions: &[Solution], position: &Position) -> Option<Value> {
    let solution = solutions.iter().find(|it| it.layer == Sector::of(position).layer)?;
    let address = solution.space.address(!position.free());
    Some(solution.row(address.row()).value(address.column(cpu, !position.free(), position.mover())))
}

fn set(cpu: impl Cpu, solutions: &mut [Solution], position: &Position, value: Value) {
    for solution in solutions.iter_mut().filter(|it| it.layer == Sector::of(position).layer) {
        let address = solution.space.address(!position.free());
        let (row, mover) =
            (solution.space.row(address.row()), address.symmetry().of_points(position.mover()));
        for symmetry in solution.space.own_symmetries(address.row()) {
            solution.set(address.row(), row.column(cpu, symmetry.of_points(mover)), value);
        }
    }
}

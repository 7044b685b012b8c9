//! Mills that take nothing, which stay within their layer.
//!
//! Such a mill needs every waiting stone in a mill, so the waiter's last move closed one: no
//! quiet move leads to these positions, and no other value of the layer rests on them. The rounds
//! treat those mills as absent, and they are added here.

use rayon::prelude::*;

use super::solution::Solution;
use crate::board::{Bitboard, Board};
use crate::cpu::Cpu;
use crate::rules::{FEWEST_STONES, Position, Rules};
use crate::tables::index::{Row, columns};
use crate::tables::{Sector, Value};

/// A position that offers such a mill, with the value of its quiet moves.
struct Offer {
    position: Position,
    by_quiet_moves: Value,
}

pub fn settle(cpu: impl Cpu, rules: Rules, solution: &mut Solution) {
    let sectors = solution.layer.sectors(rules).filter(|sector| sector.waiter() > FEWEST_STONES);
    let mut open: Vec<Offer> = sectors.flat_map(|sector| offers(cpu, solution, sector)).collect();
    // A quiet loss only stands once every mill is known to lose too.
    for offer in open.iter().filter(|offer| offer.by_quiet_moves < Value::DRAW) {
        set(cpu, solution, &offer.position, Value::DRAW);
    }
    loop {
        let better = |offer: &Offer| {
            let mut by_mills = Value::loss(1);
            offer.position.for_each_mill_move(rules, |mv| {
                by_mills = by_mills
                    .max(-value(cpu, solution, &offer.position.after(mv, rules)).at_distance(1));
            });
            Some(by_mills.max(offer.by_quiet_moves))
                .filter(|&best| by_mills != Value::DRAW && best != Value::DRAW)
        };
        let values: Vec<_> = open.par_iter().map(better).collect();
        if values.iter().all(Option::is_none) {
            return;
        }
        let mut values = values.into_iter();
        open.retain(|offer| {
            values
                .next()
                .flatten()
                .map(|value| set(cpu, solution, &offer.position, value))
                .is_none()
        });
    }
}

/// The offers of `sector`, each symmetry class at least once.
fn offers(cpu: impl Cpu, solution: &Solution, sector: Sector) -> Vec<Offer> {
    let board = solution.space.board;
    let choices = columns(24 - sector.waiter(), sector.mover);
    let of_waiter = |waiter: Bitboard| {
        let positions = choices
            .iter()
            .filter_map(move |&choice| sector.position(Row(!waiter).stones(cpu, choice), waiter));
        let offering = positions.filter(|position| !position.mill_targets(Rules::HOUSE).is_empty());
        offering.map(|position| Offer { position, by_quiet_moves: value(cpu, solution, &position) })
    };
    unions_of_mills(board, sector.waiter()).into_par_iter().flat_map_iter(of_waiter).collect()
}

/// The sets of so many stones that all stand in mills, up to symmetry.
fn unions_of_mills(board: Board, stones: u8) -> Vec<Bitboard> {
    let mut unions = vec![Bitboard::EMPTY];
    for &mill in board.mills() {
        let grown: Vec<_> = unions
            .iter()
            .map(|&union| union | mill)
            .filter(|union| union.len() <= stones.into())
            .collect();
        unions.extend(grown);
    }
    unions.retain(|&union| union.len() == u32::from(stones) && Row::canonical(union).0.0 == union);
    unions.sort_unstable();
    unions.dedup();
    unions
}

fn value(cpu: impl Cpu, solution: &Solution, position: &Position) -> Value {
    let address = solution.space.address(!position.free());
    solution.row(address.row()).value(solution.space.column(cpu, address, position.mover()))
}

fn set(cpu: impl Cpu, solution: &mut Solution, position: &Position, value: Value) {
    let address = solution.space.address(!position.free());
    let (row, mover) =
        (solution.space.row(address.row()), address.symmetry().of_points(position.mover()));
    for symmetry in solution.space.own_symmetries(address.row()) {
        solution.set(address.row(), row.column(cpu, symmetry.of_points(mover)), value);
    }
}

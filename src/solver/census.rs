//! Counting a layer's wins, draws and losses up to symmetry, as published solutions do.

use rayon::prelude::*;

use super::plane::{ByRole, Role};
use super::solution::Solution;
use crate::board::Point;
use crate::cpu::Cpu;
use crate::rules::Rules;
use crate::tables::file::Census;
use crate::tables::index::{BINOMIALS, Row};

/// The census of each sector. By Burnside's lemma a row has as many positions as its own
/// symmetries leave alone on average.
pub fn count(cpu: impl Cpu, rules: Rules, solution: &Solution) -> Vec<Census> {
    let space = solution.space;
    let in_sector = |stones| ByRole(Role::BOTH.map(|it| space.once_by_count(it, |n| n == stones)));
    let sectors: Vec<_> = solution.layer.sectors(rules).map(|it| it.mover).collect();
    let masks: Vec<_> = sectors.iter().copied().map(in_sector).collect();
    let add_row = |mut sums: Vec<Census>, (number, &row): (usize, &Row)| {
        // By the mover's stones.
        let mut fixed = [Census::default(); Point::COUNT + 1];
        for (&stones, masks) in sectors.iter().zip(&masks) {
            let [wins, losses] =
                Role::BOTH.map(|it| common_bits(cpu, &masks[it], solution.results[it].row(number)));
            let all = u64::from(BINOMIALS[usize::from(space.stones)][usize::from(stones)]);
            fixed[usize::from(stones)] = [wins, all - wins - losses, losses];
        }
        for symmetry in space.own_symmetries(number).skip(1) {
            let (mut columns, mut left) = (vec![0], row.0);
            while let Some(point) = left.first() {
                let cycle = symmetry.cycle(point);
                let stones = row.column(cpu, cycle);
                (0..columns.len()).for_each(|known| columns.push(columns[known] | stones));
                left = left - cycle;
            }
            for column in columns {
                let [won, lost] = solution.row(number).outcome(column).map(usize::from);
                fixed[column.count_ones() as usize][1 + lost - won] += 1;
            }
        }
        let symmetries = space.own_symmetries(number).count() as u64;
        for (sum, &stones) in sums.iter_mut().zip(&sectors) {
            (0..3).for_each(|it| sum[it] += fixed[usize::from(stones)][it] / symmetries);
        }
        sums
    };
    let none = || vec![Census::default(); sectors.len()];
    space.rows.par_iter().enumerate().fold(none, add_row).reduce(none, |mut sums, more| {
        sums.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|it| *it.0 += it.1);
        sums
    })
}

fn common_bits(cpu: impl Cpu, one: &[u64], other: &[u64]) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut count = 0;
            for (one, other) in one.iter().zip(other) {
                count += u64::from((one & other).count_ones());
            }
            count
        },
    )
}

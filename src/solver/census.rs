//! Counting a sector's wins, draws and losses up to symmetry, as published solutions do.

use rayon::prelude::*;

use super::plane::{ByRole, Role, for_each_bit};
use super::solution::Solution;
use crate::board::Symmetry;
use crate::cpu::Cpu;
use crate::tables::Sector;
use crate::tables::file::Census;
use crate::tables::index::Row;

pub fn count(cpu: impl Cpu, solution: &Solution, sector: Sector) -> Census {
    let space = solution.space;
    let in_sector =
        ByRole(Role::BOTH.map(|mover| space.once_by_count(mover, |it| it == sector.mover)));
    let of_row = |(number, &row): (usize, &Row)| {
        cpu.run(
            #[inline(always)]
            || {
                let own_symmetries: Vec<_> = space.own_symmetries(number).skip(1).collect();
                let among =
                    |mask: &[u64], chosen: &[u64]| classes(cpu, row, &own_symmetries, mask, chosen);
                let [wins, losses] = Role::BOTH
                    .map(|mover| among(&in_sector[mover], solution.results[mover].row(number)));
                let all = among(&in_sector[Role::Winner], &in_sector[Role::Winner]);
                [wins, all - wins - losses, losses]
            },
        )
    };
    let sum = |a: Census, b: Census| std::array::from_fn(|outcome| a[outcome] + b[outcome]);
    space.rows.par_iter().enumerate().map(of_row).reduce(Census::default, sum)
}

/// How many of the columns in both `mask` and `chosen` differ under the row's own symmetries.
/// By Burnside's lemma that is the mean number which a symmetry leaves as they are.
#[inline(always)]
fn classes(
    cpu: impl Cpu,
    row: Row,
    own_symmetries: &[Symmetry],
    mask: &[u64],
    chosen: &[u64],
) -> u64 {
    let mut fixed: u64 =
        mask.iter().zip(chosen).map(|(mask, chosen)| u64::from((mask & chosen).count_ones())).sum();
    if !own_symmetries.is_empty() {
        let both: Vec<u64> = mask.iter().zip(chosen).map(|(mask, chosen)| mask & chosen).collect();
        for_each_bit(
            &both,
            #[inline(always)]
            |column| {
                let stones = row.stones(cpu, column);
                for symmetry in own_symmetries {
                    fixed += u64::from(symmetry.of_points(stones) == stones);
                }
            },
        );
    }
    fixed / (own_symmetries.len() as u64 + 1)
}

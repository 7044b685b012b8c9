//! Reading the row that a move leads to as if it were the row that the move is made in.
//!
//! A short table counts as filled up with variables that it ignores, which follow its own.

use super::permute::{Permuter, WORD_VARIABLES, after_narrowing, narrow, widen};
use super::plane::Role;
use crate::board::{Point, Symmetry};
use crate::cpu::Cpu;
use crate::tables::index::Row;

/// A row of a plane, as a move finds it.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub row: Row,
    pub words: &'a [u64],
    /// What leads there from the points that the move leaves occupied.
    pub symmetry: Symmetry,
}

impl Destination<'_> {
    /// The row's variables, each with its point as the mover's row has it.
    #[inline(always)]
    fn variables(self) -> impl Iterator<Item = (usize, Point)> {
        let back = self.symmetry.inverse();
        self.row.points().map(move |point| back.of_point(point)).enumerate()
    }
}

/// Each method gives, for every column of `row`, the destination's bit after that move.
#[derive(Default)]
pub struct Viewer {
    permuter: Permuter,
    resized: Vec<u64>,
}

impl Viewer {
    #[inline(always)]
    pub fn after_slide<'a>(
        &'a mut self,
        cpu: impl Cpu,
        row: Row,
        [from, to]: [Point; 2],
        destination: Destination<'a>,
    ) -> &'a [u64] {
        let mut names: [u8; Point::COUNT] = std::array::from_fn(|variable| variable as u8);
        for (variable, point) in destination.variables() {
            names[variable] = row.bit_of(if point == to { from } else { point }) as u8;
        }
        let variables = WORD_VARIABLES.max(row.0.len() as usize);
        self.permuter.permute(cpu, destination.words, &names[..variables])
    }

    #[inline(always)]
    pub fn after_placement<'a>(
        &'a mut self,
        cpu: impl Cpu,
        row: Row,
        (point, owner): (Point, Role),
        destination: Destination,
    ) -> &'a [u64] {
        let placed = destination.row.bit_of(destination.symmetry.of_point(point));
        narrow(cpu, destination.words, placed, owner == Role::Winner, &mut self.resized);
        let (stones, mut names) = (row.0.len() as usize, [0; Point::COUNT]);
        let top = WORD_VARIABLES.max(stones);
        // What the placed stone writes, a later variable overwrites.
        for (variable, point) in destination.variables() {
            names[after_narrowing(variable, placed, top)] = row.bit_of(point) as u8;
        }
        for ignored in stones..top {
            names[after_narrowing(ignored + 1, placed, top)] = ignored as u8;
        }
        self.permuter.permute(cpu, &self.resized, &names[..top])
    }

    #[inline(always)]
    pub fn after_removal<'a>(
        &'a mut self,
        cpu: impl Cpu,
        row: Row,
        point: Point,
        destination: Destination,
    ) -> &'a [u64] {
        let (stones, mut names) = (row.0.len() as usize - 1, [0; Point::COUNT]);
        let (removed, top) = (row.bit_of(point), WORD_VARIABLES.max(stones));
        for (variable, point) in destination.variables() {
            names[variable] = after_narrowing(row.bit_of(point), removed, top) as u8;
        }
        for (ignored, name) in names[..top].iter_mut().enumerate().skip(stones) {
            *name = after_narrowing(ignored + 1, removed, top) as u8;
        }
        let without = self.permuter.permute(cpu, destination.words, &names[..top]);
        widen(cpu, without, removed, &mut self.resized);
        &self.resized
    }
}

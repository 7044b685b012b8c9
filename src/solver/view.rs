//! Reading the row that a move leads to as if it were the row that the move is made in.

use arrayvec::ArrayVec;

use super::permute::{Permuter, WORD_VARIABLES, narrow, widen};
use super::plane::{Plane, Role};
use super::space::{Address, Space};
use crate::board::Point;
use crate::cpu::Cpu;
use crate::tables::index::Row;

/// A row of a plane, as a move finds it.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub space: &'a Space,
    pub plane: &'a Plane,
    pub address: Address,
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
        let moved = row.points().map(|point| if point == from { to } else { point });
        let names = destination
            .variables(WORD_VARIABLES)
            .in_order_of(&Variables::new(moved, WORD_VARIABLES));
        self.permuter.permute(cpu, destination.words(), &names)
    }

    #[inline(always)]
    pub fn after_placement<'a>(
        &'a mut self,
        cpu: impl Cpu,
        row: Row,
        (point, owner): (Point, Role),
        destination: Destination,
    ) -> &'a [u64] {
        let mut variables = destination.variables(WORD_VARIABLES + 1);
        let placed = variables.remove(point);
        narrow(cpu, destination.words(), placed, owner == Role::Winner, &mut self.resized);
        let names = variables.in_order_of(&Variables::new(row.points(), WORD_VARIABLES));
        self.permuter.permute(cpu, &self.resized, &names)
    }

    #[inline(always)]
    pub fn after_removal<'a>(
        &'a mut self,
        cpu: impl Cpu,
        row: Row,
        point: Point,
        destination: Destination,
    ) -> &'a [u64] {
        let mut variables = Variables::new(row.points(), WORD_VARIABLES + 1);
        let removed = variables.remove(point);
        let names = destination.variables(WORD_VARIABLES).in_order_of(&variables);
        let without = self.permuter.permute(cpu, destination.words(), &names);
        widen(cpu, without, removed, &mut self.resized);
        &self.resized
    }
}

impl<'a> Destination<'a> {
    #[inline(always)]
    fn words(self) -> &'a [u64] {
        self.plane.row(self.address.row())
    }

    /// The row's variables, by the points that they have before the symmetry is applied.
    #[inline(always)]
    fn variables(self, fewest: usize) -> Variables {
        let back = self.address.symmetry().inverse();
        let points = self.space.row(self.address.row()).points();
        Variables::new(points.map(|point| back.of_point(point)), fewest)
    }
}

/// The point that each variable of a truth table stands for. A short table is filled up with
/// variables that it ignores, whose numbers follow those of the points.
struct Variables(ArrayVec<u8, { Point::COUNT }>);

impl Variables {
    #[inline(always)]
    fn new(points: impl Iterator<Item = Point>, fewest: usize) -> Self {
        let mut variables = ArrayVec::new();
        points.for_each(|point| variables.push(point.index() as u8));
        let missing = fewest.saturating_sub(variables.len());
        variables.extend((Point::COUNT as u8..).take(missing));
        Self(variables)
    }

    /// Closes the gap as [`narrow`] does, and returns the variable of `point`.
    #[inline(always)]
    fn remove(&mut self, point: Point) -> usize {
        let variable = self.0.iter().take_while(|&&it| usize::from(it) != point.index()).count();
        if variable < WORD_VARIABLES {
            self.0.swap_remove(variable);
        } else {
            self.0.remove(variable);
        }
        variable
    }

    /// The place of each of these variables among `others`, which stand for the same points.
    #[inline(always)]
    fn in_order_of(mut self, others: &Self) -> ArrayVec<u8, { Point::COUNT }> {
        let mut places = [0; Point::COUNT + WORD_VARIABLES + 1];
        for (place, &point) in (0..).zip(&others.0) {
            places[usize::from(point)] = place;
        }
        self.0.iter_mut().for_each(|point| *point = places[usize::from(*point)]);
        self.0
    }
}

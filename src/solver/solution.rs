//! A solved layer in memory.

use memmap2::MmapMut;

use super::plane::{Results, Role, has_bit, put_bit};
use super::space::Space;
use crate::tables::{Layer, Value};

pub struct Solution<'a> {
    pub layer: Layer,
    pub space: &'a Space,
    pub results: Results,
    /// A byte for each column of each stored row, by the mover's stones; none while placing.
    pub distances: Option<MmapMut>,
}

/// One row of a [`Solution`].
#[derive(Clone, Copy)]
pub struct SolvedRow<'a> {
    wins: &'a [u64],
    losses: &'a [u64],
    /// Empty where no distances are kept.
    distances: &'a [u8],
    unplaced: u8,
    all_stones: u32,
}

impl Solution<'_> {
    #[inline(always)]
    pub fn row(&self, row: usize) -> SolvedRow<'_> {
        let columns = 1 << self.space.stones;
        let distances =
            self.distances.as_ref().and_then(|all| all.get(row * columns..(row + 1) * columns));
        SolvedRow {
            wins: self.results[Role::Winner].row(row),
            losses: self.results[Role::Loser].row(row),
            distances: distances.unwrap_or_default(),
            unplaced: self.layer.unplaced,
            all_stones: self.space.opposite(0),
        }
    }

    /// Sets the value of the position in which `column` chooses the mover's stones.
    pub fn set(&mut self, row: usize, column: u32, value: Value) {
        put_bit(self.results[Role::Winner].row_mut(row), column, value > Value::DRAW);
        put_bit(
            self.results[Role::Loser].row_mut(row),
            self.space.opposite(column),
            value < Value::DRAW,
        );
        let place = (row << self.space.stones) + column as usize;
        if let Some(distance) = self.distances.as_mut().and_then(|all| all.get_mut(place)) {
            *distance = value.distance() as u8;
        }
    }
}

impl SolvedRow<'_> {
    /// The code of the value of the position in which `column` chooses the mover's stones. Its
    /// distance is only right in stored rows.
    #[inline(always)]
    pub fn code(&self, column: u32) -> u16 {
        let won = u16::from(has_bit(self.wins, column));
        let lost = u16::from(has_bit(self.losses, column ^ self.all_stones));
        let distance = self.distances.get(column as usize).copied().unwrap_or(self.unplaced.max(1));
        (won | lost) * Value::win(distance.into()).code() + lost
    }

    pub fn value(&self, column: u32) -> Value {
        Value::from_code(self.code(column))
    }
}

//! A solved layer in memory.

use std::io;

use foldhash::HashMap;
use memmap2::MmapMut;
use rayon::prelude::*;

use super::frontier::Fresh;
use super::plane::{Results, Role, has_bit, put_bit, zeroed};
use super::space::Space;
use crate::rules::Rules;
use crate::tables::index::Rows;
use crate::tables::{Layer, Value};

/// This distance and all longer ones are rare enough to be listed.
const LONG: u8 = u8::MAX;

pub struct Solution<'a> {
    pub layer: Layer,
    pub space: &'a Space,
    pub results: Results,
    /// A byte for each column of each stored row, by the mover's stones; none without slides.
    distances: Option<MmapMut>,
    /// By row and column.
    long_distances: HashMap<(usize, u32), u32>,
}

/// One row of a [`Solution`].
#[derive(Clone, Copy)]
pub struct SolvedRow<'a> {
    number: usize,
    wins: &'a [u64],
    losses: &'a [u64],
    /// Empty where no distances are kept.
    distances: &'a [u8],
    long_distances: &'a HashMap<(usize, u32), u32>,
    unplaced: u8,
    all_stones: u32,
}

impl<'a> Solution<'a> {
    pub fn new(rules: Rules, layer: Layer, space: &'a Space, results: Results) -> io::Result<Self> {
        let rows = layer.sectors(rules).map(|sector| Rows::with(space.stones).stored(sector)).max();
        let rows = rows.filter(|_| layer.has_slides(rules));
        let distances = rows.map(|rows| zeroed(rows << space.stones)).transpose()?;
        Ok(Self { layer, space, results, distances, long_distances: HashMap::default() })
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> SolvedRow<'_> {
        let columns = 1 << self.space.stones;
        let distances =
            self.distances.as_ref().and_then(|all| all.get(row * columns..(row + 1) * columns));
        SolvedRow {
            number: row,
            wins: self.results[Role::Winner].row(row),
            losses: self.results[Role::Loser].row(row),
            distances: distances.unwrap_or_default(),
            long_distances: &self.long_distances,
            unplaced: self.layer.unplaced(),
            all_stones: self.space.opposite(0),
        }
    }

    /// Adds the positions of each row that `mover` has found to be decided at `distance`.
    pub fn enter(&mut self, mover: Role, rows: &mut [Fresh], distance: u32) -> io::Result<()> {
        if distance > Value::LONGEST {
            let longest = Value::LONGEST;
            return Err(io::Error::other(format!("a win is too long; set draw={longest} or less")));
        }
        let to_movers = if mover == Role::Loser { self.space.opposite(0) } else { 0 };
        let byte = distance.min(LONG.into()) as u8;
        if let Some(distances) = &mut self.distances {
            distances.par_chunks_mut(1 << self.space.stones).zip(&*rows).for_each(
                |(row, fresh)| {
                    fresh.for_each(|column| row[(column ^ to_movers) as usize] = byte);
                },
            );
        }
        for (row, fresh) in rows.iter().enumerate().take_while(|_| byte == LONG) {
            fresh.for_each(|it| self.long_distances.extend([((row, it ^ to_movers), distance)]));
        }
        self.results[mover].rows_mut().zip(rows).for_each(|(row, fresh)| fresh.enter(row));
        Ok(())
    }

    /// Sets the value of the position in which `column` chooses the mover's stones.
    pub fn set(&mut self, row: usize, column: u32, value: Value) {
        let opposite = self.space.opposite(column);
        put_bit(self.results[Role::Winner].row_mut(row), column, value > Value::DRAW);
        put_bit(self.results[Role::Loser].row_mut(row), opposite, value < Value::DRAW);
        let place = (row << self.space.stones) + column as usize;
        if let Some(distance) = self.distances.as_mut().and_then(|all| all.get_mut(place)) {
            *distance = value.distance().min(LONG.into()) as u8;
            self.long_distances
                .extend((*distance == LONG).then(|| ((row, column), value.distance())));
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
        let distance = match self.distances.get(column as usize) {
            Some(&LONG) => self.long_distances[&(self.number, column)],
            Some(&short) => short.into(),
            None => self.unplaced.max(1).into(),
        };
        (won | lost) * Value::win(distance).code() + lost
    }

    pub fn value(&self, column: u32) -> Value {
        Value::from_code(self.code(column))
    }
}

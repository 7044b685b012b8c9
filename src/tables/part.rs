//! The order in which formats 2 and 3 list positions.
//!
//! A position and its **twin**, the same stones with the other side to move, tell much about each
//! other. So where a layer stores both, they share a place, and each is in one **series** of values.

use std::ops::Range;

use super::index::{BINOMIALS, Row, Rows, extend_with_columns};
use super::layer::{MOST_MILLS, Place};
use super::{Layer, Sector};
use crate::board::{Bitboard, Board};
use crate::cpu::Cpu;
use crate::rules::Rules;

pub const MOST_BLOCK_PLACES: usize = 1 << 14;
const MILL_COUNTS: usize = MOST_MILLS as usize + 1;

/// A sector, with its twins if they are stored alike. Its places run through the stored rows, and
/// in each through the columns in ascending order.
pub struct Part {
    board: Board,
    sector: Sector,
    has_twins: bool,
    rows: usize,
    /// How many places a row has. Of a sector that holds its own twins, only the first half count.
    columns: usize,
    /// Which numbers of the mover's and the waiter's mills are covered, unless all are.
    admitted: Option<[bool; MILL_COUNTS * MILL_COUNTS]>,
    fewest_mills: u8,
}

/// The covered positions at a run of places, as lists that loops can be vectorised over.
#[derive(Default)]
pub struct Stretch {
    /// How far each is from the first place.
    pub offsets: Vec<u16>,
    pub columns: Vec<u32>,
    pub movers: Vec<Bitboard>,
    pub waiters: Vec<Bitboard>,
    /// The number of each row, and which entries of the lists are in it.
    pub rows: Vec<(usize, Range<usize>)>,
    mills: Vec<u32>,
}

impl Part {
    pub fn all(rules: Rules, layer: Layer) -> impl Iterator<Item = Self> {
        let parts = layer.sectors(rules).map(move |sector| Self::new(rules, sector));
        parts.filter(|part| !part.has_twins || part.sector.mover >= part.sector.waiter())
    }

    fn new(rules: Rules, sector: Sector) -> Self {
        let (layer, twin) = (sector.layer, sector.twin());
        let has_twins = layer.stones > 0
            && layer.mover_hand() == layer.waiter_hand()
            && layer.sectors(rules).any(|listed| listed == twin)
            && sector.stores_even_rows_only(rules) == twin.stores_even_rows_only(rules);
        let columns = BINOMIALS[usize::from(layer.stones)][usize::from(sector.mover)] as usize;
        let admits =
            |mills| sector.admits(rules, (mills / MILL_COUNTS) as u8, (mills % MILL_COUNTS) as u8);
        Self {
            board: rules.board(),
            sector,
            has_twins,
            rows: sector.stored_rows(rules),
            columns: if has_twins && twin == sector { columns / 2 } else { columns },
            admitted: (!layer.has_slides(rules)).then(|| std::array::from_fn(admits)),
            fewest_mills: sector.fewest_mills(rules).unwrap_or(0),
        }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn series(&self) -> usize {
        1 + usize::from(self.has_twins)
    }

    pub fn places(&self) -> usize {
        self.rows * self.columns
    }

    /// The series and the place of a position, if it is in this part.
    #[inline(always)]
    pub fn find(&self, Place { sector, row, rank, .. }: Place) -> Option<(usize, usize)> {
        if sector == self.sector && rank < self.columns {
            return Some((0, row * self.columns + rank));
        }
        // Choosing the other side's stones turns the order of the columns round.
        let last = BINOMIALS[usize::from(sector.layer.stones)][usize::from(sector.mover)] - 1;
        let is_twin = self.has_twins && sector.twin() == self.sector;
        is_twin.then(|| (1, row * self.columns + last as usize - rank))
    }

    /// Lists the first series at `length` places from `first` on, or at those that there are.
    pub fn list(&self, cpu: impl Cpu, first: usize, length: usize, stretch: &mut Stretch) {
        stretch.clear();
        let rows = Rows::with(self.sector.layer.stones);
        let (mut place, end) = (first, self.places().min(first + length));
        while place < end {
            let (number, rank) = (place / self.columns, place % self.columns);
            let (row, count) = (rows.row(number), (self.columns - rank).min(end - place));
            let start = stretch.columns.len();
            cpu.run(
                #[inline(always)]
                || self.list_row(cpu, row, rank..rank + count, (place - first) as u16, stretch),
            );
            stretch.rows.push((number, start..stretch.columns.len()));
            place += count;
        }
    }

    #[inline(always)]
    fn list_row(
        &self,
        cpu: impl Cpu,
        row: Row,
        ranks: Range<usize>,
        offset: u16,
        to: &mut Stretch,
    ) {
        if self.fewest_mills > 0 && self.board.count_mills(row.0) < self.fewest_mills {
            return;
        }
        let start = to.columns.len();
        to.offsets.extend(offset..offset + ranks.len() as u16);
        extend_with_columns(&mut to.columns, self.sector.mover, ranks);
        if let Some(admitted) = &self.admitted {
            self.count_mills(cpu, row, &to.columns[start..], &mut to.mills);
            to.keep_admitted(start, admitted);
        }
        to.movers.resize(to.columns.len(), Bitboard::EMPTY);
        for (mover, &column) in to.movers[start..].iter_mut().zip(&to.columns[start..]) {
            *mover = row.stones(cpu, column);
        }
        to.waiters.extend(to.movers[start..].iter().map(|&mover| row.0 - mover));
    }

    /// Writes both sides' mills in each of `columns`, as an index of `admitted`.
    #[inline(always)]
    fn count_mills(&self, cpu: impl Cpu, row: Row, columns: &[u32], mills: &mut Vec<u32>) {
        mills.clear();
        mills.resize(columns.len(), 0);
        for &line in self.board.mills().iter().filter(|&&line| (line - row.0).is_empty()) {
            let line = row.column(cpu, line);
            for (mills, column) in mills.iter_mut().zip(columns) {
                *mills += u32::from(column & line == line) * MILL_COUNTS as u32
                    + u32::from(column & line == 0);
            }
        }
    }
}

impl Stretch {
    fn clear(&mut self) {
        self.offsets.clear();
        self.columns.clear();
        self.movers.clear();
        self.waiters.clear();
        self.rows.clear();
    }

    /// Drops those columns from `start` on whose mills are not admitted, without a branch.
    #[inline(always)]
    fn keep_admitted(&mut self, start: usize, admitted: &[bool; MILL_COUNTS * MILL_COUNTS]) {
        let mills = &self.mills[..];
        let columns = &mut self.columns[start..][..mills.len()];
        let offsets = &mut self.offsets[start..][..mills.len()];
        let mut kept = 0;
        for (index, &mills) in mills.iter().enumerate() {
            (columns[kept], offsets[kept]) = (columns[index], offsets[index]);
            kept += usize::from(admitted[mills as usize % admitted.len()]);
        }
        self.columns.truncate(start + kept);
        self.offsets.truncate(start + kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::rules::testing::{many_rules, random_setup_under};

    #[test]
    fn a_position_is_listed_at_its_place_if_it_is_covered() {
        let (mut random, mut stretch) = (fastrand::Rng::with_seed(3), Stretch::default());
        for rules in many_rules(8000) {
            let position = random_setup_under(rules, &mut random);
            let (sector, place) = (Sector::of(&position), Place::of(Portable, &position));
            let is_stored = sector.layer.sectors(rules).any(|listed| listed == sector)
                && place.row < sector.stored_rows(rules);
            if !is_stored {
                continue;
            }
            let found: Vec<_> = Part::all(rules, sector.layer)
                .filter_map(|part| Some((part.find(place)?, part)))
                .collect();
            let [((series, index), part)] = &found[..] else { panic!("{position}") };
            part.list(Portable, *index, 1, &mut stretch);
            let symmetry = Row::canonical(!position.free()).1;
            let covered = sector.covers(rules, position.mover(), position.waiter());
            let expected = covered.then(|| symmetry.of_points(position.mover()));
            assert_eq!([&stretch.movers, &stretch.waiters][*series].first(), expected.as_ref());
        }
    }
}

//! The positions that one round of the moving phase decides.

use super::plane::{for_each_bit, has_bit, put_bit, wordwise};

/// One role's newly decided positions.
pub struct Frontier {
    pub rows: Vec<Fresh>,
    /// How many each row lists, packed so as to stay in the cache; [`UNLISTED`] if too many.
    pub lengths: Vec<u32>,
}

/// More than any row can un-move at a gain.
pub const UNLISTED: u32 = u32::MAX;

impl Frontier {
    pub fn new(rows: Vec<Fresh>) -> Self {
        let length =
            |row: &Fresh| if row.bits.is_empty() { row.columns.len() as u32 } else { UNLISTED };
        Self { lengths: rows.iter().map(length).collect(), rows }
    }

    pub fn is_empty(&self) -> bool {
        self.lengths.iter().all(|&length| length == 0)
    }
}

/// One row's newly decided positions.
#[derive(Default)]
pub struct Fresh {
    /// As a list where they are few enough to be un-moved one by one.
    pub columns: Box<[u32]>,
    /// As a whole row otherwise, until they have been entered.
    bits: Box<[u64]>,
}

impl Fresh {
    #[inline(always)]
    pub fn from_columns(columns: &[u32]) -> Self {
        Self { columns: columns.into(), ..Self::default() }
    }

    #[inline(always)]
    pub fn from_bits(bits: &[u64]) -> Self {
        let mut count = 0;
        for word in bits {
            count += word.count_ones() as usize;
        }
        if count > bits.len() / 2 + 64 {
            return Self { bits: bits.into(), ..Self::default() };
        }
        let mut columns = Vec::with_capacity(count);
        for_each_bit(bits, |column| columns.push(column));
        Self { columns: columns.into(), ..Self::default() }
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u32)) {
        for_each_bit(&self.bits, &mut visit);
        self.columns.iter().copied().for_each(visit);
    }

    /// Visits those whose bits are set in `mask`.
    #[inline(always)]
    pub fn for_each_among(&self, mask: &[u64], mut visit: impl FnMut(u32)) {
        for ((first, bits), mask) in (0..).step_by(64).zip(&self.bits).zip(mask) {
            for_each_bit(
                &[bits & mask],
                #[inline(always)]
                |bit| visit(first + bit),
            );
        }
        for &column in &self.columns {
            if has_bit(mask, column) {
                visit(column);
            }
        }
    }

    /// Adds the positions to `row`, and gives up the memory of a whole row's worth.
    pub fn enter(&mut self, row: &mut [u64]) {
        let bits = std::mem::take(&mut self.bits);
        wordwise!(row in row[..bits.len()], bits in bits => *row |= bits);
        self.columns.iter().for_each(|&column| put_bit(row, column, true));
    }
}

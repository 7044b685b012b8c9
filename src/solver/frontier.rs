//! The positions that one round of the moving phase decides.

use super::plane::{for_each_bit, has_bit, put_bit, wordwise};

/// One row's newly decided positions.
#[derive(Default)]
pub struct Fresh {
    count: usize,
    /// As a list where they are few enough to be un-moved one by one.
    columns: Vec<u32>,
    /// As a whole row otherwise, until they have been entered.
    bits: Vec<u64>,
    /// Whether a flight can lead to any of them.
    pub after_flight: bool,
}

impl Fresh {
    /// Takes the positions from `bits`. In the columns `flown`, the last move was a flight.
    #[inline(always)]
    pub fn new(bits: &[u64], flown: &[u64]) -> Self {
        let count = bits.iter().map(|word| word.count_ones() as usize).sum();
        let after_flight =
            bits.iter().zip(flown).fold(0, |any, (word, flown)| any | word & flown) != 0;
        let mut fresh = Self { count, after_flight, ..Self::default() };
        if count > bits.len() / 2 + 64 {
            fresh.bits = bits.to_vec();
        } else if count > 0 {
            fresh.columns.reserve_exact(count);
            for_each_bit(bits, |column| fresh.columns.push(column));
        }
        fresh
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The positions, if they are few.
    #[inline(always)]
    pub fn listed(&self) -> Option<&[u32]> {
        (self.columns.len() == self.count).then_some(&self.columns)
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

//! The positions that one round of the moving phase decides.

use super::plane::{Plane, for_each_bit, has_bit, put_bit, wordwise};

/// Marks a row that has too many positions to un-move them one by one at a gain.
const UNLISTED: u32 = 1 << 31;

/// One role's newly decided positions.
pub struct Frontier {
    /// The rows that have any, in order.
    pub rows: Vec<usize>,
    /// Where each row's list starts, and after the last where it ends.
    starts: Vec<u32>,
    columns: Vec<u32>,
    /// The rows that are [`UNLISTED`], until they have been entered. The others have any content.
    pub bits: Plane,
}

/// What some rows add to a [`Frontier`].
#[derive(Default)]
pub struct Found {
    /// Each row, and the length of its list or [`UNLISTED`].
    rows: Vec<(usize, u32)>,
    columns: Vec<u32>,
}

/// One row's newly decided positions, as a list or else as bits.
#[derive(Clone, Copy)]
pub struct Fresh<'a> {
    pub columns: &'a [u32],
    pub bits: &'a [u64],
}

impl Found {
    #[inline(always)]
    pub fn add_columns(&mut self, row: usize, columns: &[u32]) {
        self.rows.extend((!columns.is_empty()).then_some((row, columns.len() as u32)));
        self.columns.extend(columns);
    }

    /// `bits` are those of `row` in the frontier's plane.
    #[inline(always)]
    pub fn add_bits(&mut self, row: usize, bits: &[u64]) {
        let mut count = 0;
        for word in bits {
            count += word.count_ones();
        }
        if count as usize > bits.len() / 4 + 8 {
            self.rows.push((row, UNLISTED));
        } else if count > 0 {
            self.rows.push((row, count));
            for_each_bit(bits, |column| self.columns.push(column));
        }
    }
}

impl Frontier {
    pub fn new(bits: Plane, all_rows: usize) -> Self {
        Self { rows: Vec::new(), starts: vec![0; all_rows + 1], columns: Vec::new(), bits }
    }

    /// Takes the place of what it had.
    pub fn replace(&mut self, found: &[Found]) {
        self.rows.clear();
        self.columns.clear();
        let (mut next, mut start) = (0, 0);
        for &(row, length) in found.iter().flat_map(|it| &it.rows) {
            self.starts[next..row].fill(start);
            self.starts[row] = start | length & UNLISTED;
            (next, start) = (row + 1, start + (length & !UNLISTED));
            self.rows.push(row);
        }
        self.starts[next..].fill(start);
        found.iter().for_each(|it| self.columns.extend(&it.columns));
    }

    /// How many positions `row` lists; more than any list has if it is unlisted.
    #[inline(always)]
    pub fn length(&self, row: usize) -> u32 {
        (self.starts[row + 1] & !UNLISTED).wrapping_sub(self.starts[row])
    }

    /// The list of a row that has one.
    #[inline(always)]
    pub fn columns(&self, row: usize) -> &[u32] {
        &self.columns[self.starts[row] as usize..][..self.length(row) as usize]
    }

    #[inline(always)]
    pub fn fresh(&self, row: usize) -> Fresh<'_> {
        match self.length(row) {
            UNLISTED => Fresh { columns: &[], bits: self.bits.row(row) },
            _ => Fresh { columns: self.columns(row), bits: &[] },
        }
    }
}

impl Fresh<'_> {
    /// Visits those whose bits are set in `mask`.
    #[inline(always)]
    pub fn for_each_among(self, mask: &[u64], mut visit: impl FnMut(u32)) {
        for ((first, bits), mask) in (0..).step_by(64).zip(self.bits).zip(mask) {
            for_each_bit(
                &[bits & mask],
                #[inline(always)]
                |bit| visit(first + bit),
            );
        }
        for &column in self.columns {
            if has_bit(mask, column) {
                visit(column);
            }
        }
    }

    /// Writes `byte` for each position to `bytes`, which has a 0 for it. The columns run
    /// backwards if `is_reversed`.
    #[inline(always)]
    pub fn mark(self, bytes: &mut [u8], byte: u8, is_reversed: bool) {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        const OWN_BITS: u64 = 0x8040_2010_0804_0201;
        let flip = if is_reversed { bytes.len() - 1 } else { 0 };
        let mut put = |column: u32| bytes[column as usize ^ flip] = byte;
        self.columns.iter().copied().for_each(&mut put);
        if self.bits.len() <= 1 {
            return for_each_bit(self.bits, put);
        }
        let own_bits = if is_reversed { OWN_BITS.swap_bytes() } else { OWN_BITS };
        let (runs, _) = bytes.as_chunks_mut::<8>().0.as_chunks_mut::<8>();
        for (number, &word) in self.bits.iter().enumerate() {
            let word = if is_reversed { word.swap_bytes() } else { word };
            for (place, eight) in runs[number ^ (flip / 64)].iter_mut().enumerate() {
                let spread = ((word >> (8 * place) & 0xff) * ONES) & own_bits;
                let marks = ((spread + 0x7f * ONES) >> 7 & ONES) * u64::from(byte);
                *eight = (u64::from_le_bytes(*eight) | marks).to_le_bytes();
            }
        }
    }

    /// Adds the positions to `row`.
    #[inline(always)]
    pub fn enter(self, row: &mut [u64]) {
        wordwise!(row in row[..self.bits.len()], bits in self.bits => *row |= bits);
        self.columns.iter().for_each(|&column| put_bit(row, column, true));
    }
}

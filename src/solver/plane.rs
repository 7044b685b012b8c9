//! The bit planes that hold a layer's results.

use std::ops::{Deref, DerefMut, Index, IndexMut, Not};

use rayon::prelude::*;

use super::memory::Array;
use crate::cpu::prefetch;

/// The words of a cache line.
pub const LINE_WORDS: usize = 8;
pub type Line = [u64; LINE_WORDS];

/// A row that starts at a cache line, so that no vector straddles two.
pub struct Words {
    padded: Vec<u64>,
    start: usize,
}

impl Words {
    pub fn zeroed(words: usize) -> Self {
        let mut padded = vec![0; words + LINE_WORDS];
        let start = padded.as_ptr().align_offset(size_of::<Line>()).min(LINE_WORDS);
        padded.truncate(start + words);
        Self { padded, start }
    }

    pub fn from_fn(words: usize, word: impl Fn(usize) -> u64) -> Self {
        let mut row = Self::zeroed(words);
        row.iter_mut().enumerate().for_each(|(number, slot)| *slot = word(number));
        row
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.padded[self.start..]
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.padded[self.start..]
    }
}

/// The part that the side to move plays in the question "does the winner win?".
///
/// A column always chooses the would-be winner's stones, so no move has to exchange the sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Winner,
    Loser,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Winner, Self::Loser];

    /// XOR with this turns "the winner's" into "this role's", for stones and for outcomes.
    #[inline(always)]
    pub fn flip(self) -> u64 {
        if self == Self::Winner { 0 } else { u64::MAX }
    }
}

impl Not for Role {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        if self == Self::Winner { Self::Loser } else { Self::Winner }
    }
}

/// One value for each role of the side to move.
#[derive(Clone, Copy, Default)]
pub struct ByRole<T>(pub [T; 2]);

impl<T> ByRole<T> {
    /// That of `role`, to change, and the other.
    pub fn split(&mut self, role: Role) -> (&mut T, &T) {
        let [winner, loser] = &mut self.0;
        if role == Role::Winner { (winner, loser) } else { (loser, winner) }
    }

    pub fn try_from_fn<E>(mut value_of: impl FnMut(Role) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self([value_of(Role::Winner)?, value_of(Role::Loser)?]))
    }
}

impl<T> Index<Role> for ByRole<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, role: Role) -> &T {
        &self.0[role as usize]
    }
}

impl<T> IndexMut<Role> for ByRole<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self.0[role as usize]
    }
}

/// A layer's won positions under [`Role::Winner`] and its lost ones under [`Role::Loser`].
pub type Results = ByRole<Plane>;

/// One bit for each column of each row. Rows of fewer than 64 columns repeat to fill a word.
pub struct Plane {
    memory: Array,
    row_words: usize,
}

impl Plane {
    pub fn new(memory: Array, row_words: usize) -> Self {
        Self { memory, row_words }
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.memory)
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words()[row * self.row_words..][..self.row_words]
    }

    /// Starts to fetch a row, or as much as the nearest cache has room for.
    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        let row = self.row(row);
        let (lines, rest) = row[..row.len().min(1024)].as_chunks::<LINE_WORDS>();
        lines.iter().for_each(prefetch);
        rest.first().into_iter().for_each(prefetch);
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let words = self.row_words;
        &mut self.words_mut()[row * words..][..words]
    }

    pub fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [u64]> {
        bytemuck::cast_slice_mut(&mut self.memory).par_chunks_mut(self.row_words)
    }
}

#[inline(always)]
pub fn has_bit(row: &[u64], column: u32) -> bool {
    row[column as usize / 64] >> (column % 64) & 1 != 0
}

#[inline(always)]
pub fn put_bit(row: &mut [u64], column: u32, set: bool) {
    let word = &mut row[column as usize / 64];
    *word = *word & !(1 << (column % 64)) | u64::from(set) << (column % 64);
}

/// Visits the columns whose bits are set.
#[inline(always)]
pub fn for_each_bit(row: &[u64], mut visit: impl FnMut(u32)) {
    for (first, &word) in (0..).step_by(64).zip(row) {
        let mut left = word;
        while left != 0 {
            visit(first + left.trailing_zeros());
            left &= left - 1;
        }
    }
}

/// Runs `$update` on every word of the row `$out`, with each `$name` bound to the word at the
/// same place of its row. The rows are cut to one length first, so the loop is vectorised.
macro_rules! wordwise {
    ($word:ident in $out:expr $(, $name:ident in $row:expr)* => $update:expr) => {{
        let out: &mut [u64] = &mut $out[..];
        $(let $name: &[u64] = &$row[..out.len()];)*
        for place in 0..out.len() {
            $(let $name = $name[place];)*
            let $word = &mut out[place];
            $update;
        }
    }};
}
pub(super) use wordwise;

//! Large zeroed arrays, and the bit planes that hold a layer's results.

use std::io;
use std::ops::{Index, IndexMut, Not};

use memmap2::MmapMut;
use rayon::prelude::*;

/// Zeroed memory that is only backed once it is touched, and whose lack is an error, not an abort.
pub fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes.max(size_of::<u64>()))?;
    // Only a hint: large pages save most page faults and TLB misses.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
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
#[derive(Default)]
pub struct ByRole<T>(pub [T; 2]);

impl<T> ByRole<T> {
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
    memory: MmapMut,
    row_words: usize,
}

impl Plane {
    pub fn new(rows: usize, row_words: usize) -> io::Result<Self> {
        Ok(Self { memory: zeroed(rows * row_words * size_of::<u64>())?, row_words })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.memory
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.memory
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &bytemuck::cast_slice(&self.memory)[row * self.row_words..][..self.row_words]
    }

    /// Starts to fetch the beginning of a row. The processor follows a longer one by itself.
    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        self.row(row).iter().step_by(8).take(16).for_each(crate::cpu::prefetch);
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[row * self.row_words..][..self.row_words]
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

//! The transposition table. An entry is one atomic word, so threads share it without locks and
//! never see half of one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::pages::Pages;
use super::score::{Score, Window};
use super::{Depth, Warning};
use crate::rules::Move;

const MIB: usize = 1 << 20;
const BUCKET_ENTRIES: usize = 4;
/// The size that stands in for one that cannot be had.
const FALLBACK_MIB: usize = 16;

/// Wiping more than this would take longer than a few milliseconds.
const MOST_WIPED_MIB: usize = 64;

const SCORE_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 32;
const DEPTH_MASK: u64 = 0x7f;
const BOUND_SHIFT: u32 = 39;
const GENERATION_SHIFT: u32 = 41;
const GENERATION_MASK: u64 = 0x7;
const CHECK_SHIFT: u32 = 44;
/// The hashes of one position at different draw counts differ in so many of their lowest bits.
pub const COUNT_BITS: u32 = 5;
/// Each search since an entry was written counts as this much less depth.
const DEPTH_PER_GENERATION: i32 = 4;
/// An inexact result replaces one for the same position that is at most this much deeper.
const REPLACEMENT_SLACK: Depth = 3;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// What a search within `window` has shown by returning `score`.
    #[inline(always)]
    pub fn of(score: Score, window: Window) -> Self {
        if score >= window.beta {
            Self::Lower
        } else if score > window.alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

/// What is remembered of a position. Distances in `score` count from that position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HashEntry {
    /// Rarely that of another position, so it must be checked before it is played.
    pub best: Option<Move>,
    pub score: Score,
    pub depth: Depth,
    pub bound: Bound,
}

impl HashEntry {
    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.best.map_or(0, Move::to_bits))
            | u64::from(self.score.to_bits()) << SCORE_SHIFT
            | (self.depth as u64).min(DEPTH_MASK) << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
    }

    #[inline(always)]
    fn unpack(word: u64) -> Option<Self> {
        let bound = match word >> BOUND_SHIFT & 0b11 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        Some(Self {
            best: Move::from_bits(word as u16),
            score: Score::from_bits((word >> SCORE_SHIFT) as u16),
            depth: (word >> DEPTH_SHIFT & DEPTH_MASK) as Depth,
            bound,
        })
    }
}

type Bucket = [AtomicU64; BUCKET_ENTRIES];

/// The memory of a [`TranspositionTable`], which outlasts a search.
#[derive(Default)]
pub struct HashMemory {
    pages: Option<Pages>,
    mib: usize,
    /// Serves when the system has no memory to give.
    last_resort: [Bucket; 1],
    generation: u64,
}

impl HashMemory {
    /// Has the system hand out the pages of a small memory now, instead of during a search.
    pub fn touch(&self) {
        if let Some(pages) = self.pages.as_ref().filter(|_| self.mib <= MOST_WIPED_MIB) {
            pages.touch();
        }
    }

    /// Makes the memory `mib` large, and empties it if that is a change.
    pub fn resize(&mut self, mib: usize) -> Result<(), Warning> {
        for size in [mib, FALLBACK_MIB.min(mib), 1] {
            if self.try_resize(size) {
                break;
            }
        }
        if self.mib == mib { Ok(()) } else { Err(Warning::Hash { wanted: mib, used: self.mib }) }
    }

    fn try_resize(&mut self, mib: usize) -> bool {
        if mib != self.mib {
            // The old pages go first, so that the two never take memory together.
            *self = Self::default();
            self.pages = Pages::zeroed(mib.saturating_mul(MIB)).ok();
            self.mib = if self.pages.is_some() { mib } else { 0 };
        }
        mib == self.mib
    }

    /// Empties the memory. A small one is wiped, since new pages would keep the next search waiting.
    pub fn clear(&mut self) {
        match &mut self.pages {
            Some(pages) if self.mib <= MOST_WIPED_MIB => pages.wipe(),
            _ => *self = Self::default(),
        }
        self.generation = 0;
    }

    /// The table for a new search, in which all entries count as older.
    pub fn next_table(&mut self) -> TranspositionTable<'_> {
        self.generation = (self.generation + 1) & GENERATION_MASK;
        let buckets = self.pages.as_ref().map(|pages| pages.words().as_chunks().0);
        TranspositionTable {
            buckets: buckets.unwrap_or(&self.last_resort),
            generation: self.generation,
        }
    }
}

#[derive(Clone, Copy)]
pub struct TranspositionTable<'a> {
    buckets: &'a [Bucket],
    generation: u64,
}

impl TranspositionTable<'_> {
    #[inline(always)]
    pub fn probe(&self, hash: u64) -> Option<HashEntry> {
        let mut found = 0;
        for slot in self.bucket(hash) {
            let word = slot.load(Relaxed);
            found = std::hint::select_unpredictable(belongs_to(word, hash), word, found);
        }
        HashEntry::unpack(found)
    }

    /// The move of an entry for the same position at any draw count. Its score would not hold.
    #[inline(always)]
    pub fn move_at_any_count(&self, hash: u64) -> Option<Move> {
        let mut found = 0;
        for slot in self.bucket(hash) {
            let word = slot.load(Relaxed);
            let is_alike = (word ^ hash << CHECK_SHIFT) >> (CHECK_SHIFT + COUNT_BITS) == 0;
            found = std::hint::select_unpredictable(is_alike & (word as u16 != 0), word, found);
        }
        Move::from_bits(found as u16)
    }

    #[inline(always)]
    pub fn store(&self, hash: u64, mut entry: HashEntry) {
        let bucket = self.bucket(hash);
        let mut least = i32::MAX;
        for (index, slot) in bucket.iter().enumerate() {
            let word = slot.load(Relaxed);
            let worth = if belongs_to(word, hash) { i16::MIN.into() } else { self.worth(word) };
            least = least.min(worth * BUCKET_ENTRIES as i32 + index as i32);
        }
        let slot = &bucket[least as usize % BUCKET_ENTRIES];
        let word = slot.load(Relaxed);
        if belongs_to(word, hash) {
            if entry.bound != Bound::Exact && self.worth(word) > entry.depth + REPLACEMENT_SLACK {
                return;
            }
            entry.best = entry.best.or(Move::from_bits(word as u16));
        }
        slot.store(
            entry.pack() | self.generation << GENERATION_SHIFT | hash << CHECK_SHIFT,
            Relaxed,
        );
    }

    /// Starts to fetch the bucket of `hash` into the cache.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        crate::cpu::prefetch(self.bucket(hash));
    }

    /// How many in a thousand entries the current search has written.
    pub fn permille_full(&self) -> u32 {
        let sample = self.buckets.iter().flatten().take(1000).map(|slot| slot.load(Relaxed));
        sample.filter(|&word| word != 0 && self.age_of(word) == 0).count() as u32
    }

    /// The high bits of `hash` choose the bucket, and the low ones are the entry's check.
    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> u64::BITS) as usize]
    }

    #[inline(always)]
    fn age_of(&self, word: u64) -> i32 {
        (self.generation.wrapping_sub(word >> GENERATION_SHIFT) & GENERATION_MASK) as i32
    }

    #[inline(always)]
    fn worth(&self, word: u64) -> i32 {
        let depth = (word >> DEPTH_SHIFT & DEPTH_MASK) as i32;
        if word == 0 { i8::MIN.into() } else { depth - DEPTH_PER_GENERATION * self.age_of(word) }
    }
}

#[inline(always)]
fn belongs_to(word: u64, hash: u64) -> bool {
    word >> CHECK_SHIFT == hash << CHECK_SHIFT >> CHECK_SHIFT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Point;

    fn entry(depth: Depth) -> HashEntry {
        let best = Some(Move::place(Point::from_index(5)));
        HashEntry { best, score: -Score::mate_in(4), depth, bound: Bound::Upper }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let mut memory = HashMemory::default();
        memory.resize(1).unwrap();
        let table = memory.next_table();
        for (hash, depth) in [(1, 9), (2, 3), (3, 7), (4, 8), (5, 1)] {
            table.store(hash, entry(depth));
        }
        let found = [1, 2, 3, 4, 5].map(|hash| table.probe(hash));
        assert_eq!(found, [Some(9), None, Some(7), Some(8), Some(1)].map(|depth| depth.map(entry)));
    }

    #[test]
    fn another_draw_count_shares_the_move_and_not_the_score() {
        let mut memory = HashMemory::default();
        memory.resize(1).unwrap();
        let table = memory.next_table();
        table.store(0x100, entry(2));
        assert_eq!((table.probe(0x107), table.move_at_any_count(0x107)), (None, entry(2).best));
        assert_eq!(table.move_at_any_count(0x120), None);
    }

    #[test]
    fn a_size_that_cannot_be_had_leaves_a_working_table() {
        let mut memory = HashMemory::default();
        assert!(matches!(memory.resize(usize::MAX), Err(Warning::Hash { used: FALLBACK_MIB, .. })));
        let table = memory.next_table();
        table.store(7, entry(2));
        assert_eq!(table.probe(7), Some(entry(2)));
    }
}

//! What a file holds for a run of places, unpacked so that any of them can be read at once.

use std::sync::Arc;

/// Places that share a word of the bitmap.
const GROUP: usize = u16::BITS as usize;

/// A symbol for each place. Many are 0, and take only a bit.
///
/// It is one allocation, to spare cache misses: the number of places that were unpacked; for each
/// group of them a bitmap of those that are not 0, and how many came before; and their symbols.
#[derive(Clone)]
pub struct Block(Arc<[u16]>);

impl Block {
    /// Takes at most `most` symbols with their places, which ascend and stay below `end`.
    #[inline(always)]
    pub fn new(symbols: impl Iterator<Item = (usize, u16)>, most: usize, end: usize) -> Self {
        let mut words = vec![0; 2 + 2 * end.div_ceil(GROUP) + most];
        let (head, listed) = words.split_at_mut(1 + 2 * end.div_ceil(GROUP));
        let (groups, _) = head[1..].as_chunks_mut::<2>();
        // Nothing here branches or waits for memory.
        let (mut kept, mut group, mut bits) = (0, 0, 0);
        symbols.for_each(|(place, symbol)| {
            bits *= u16::from(group == place / GROUP);
            bits |= u16::from(symbol != 0) << (place % GROUP);
            group = place / GROUP;
            (groups[group][0], listed[kept]) = (bits, symbol);
            kept += usize::from(symbol != 0);
        });
        groups.iter_mut().fold(0, |before, group| {
            group[1] = before;
            before + group[0].count_ones() as u16
        });
        head[0] = end as u16;
        Self(words[..1 + 2 * end.div_ceil(GROUP) + kept].into())
    }

    /// The symbol at `place`, if the block was unpacked so far.
    #[inline(always)]
    pub fn symbol(&self, place: usize) -> Option<u16> {
        let end = Some(usize::from(self.0[0])).filter(|&end| place < end)?;
        let (bits, bit) = (self.0[1 + place / GROUP * 2], 1 << (place % GROUP));
        let before = self.0[2 + place / GROUP * 2] + (bits & (bit - 1)).count_ones() as u16;
        let listed = &self.0[1 + 2 * end.div_ceil(GROUP)..];
        Some(if bits & bit == 0 { 0 } else { listed[usize::from(before)] })
    }

    /// The memory that it takes, with what the allocator and the cache spend on it.
    pub fn bytes(&self) -> usize {
        96 + size_of_val(&*self.0)
    }
}

//! Large arrays that are used again and again, as fresh pages take longer than the work on them.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, PoisonError};

use memmap2::MmapMut;
use rayon::prelude::*;

/// The arrays that are free, each with how much of it has been used.
#[derive(Clone)]
pub struct Pool {
    free: Arc<Mutex<Vec<(usize, MmapMut)>>>,
    /// Each has room for so many bytes. They take memory only once they are used.
    room: usize,
}

/// It starts at a page, and goes back to its pool when it is dropped.
pub struct Array {
    memory: Option<MmapMut>,
    length: usize,
    used: usize,
    pool: Pool,
}

impl Pool {
    pub fn new(room: usize) -> Self {
        Self { free: Arc::default(), room }
    }

    /// An array with any content. A lack of memory is an error, not an abort.
    pub fn take(&self, length: usize) -> io::Result<Array> {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let fit = |&place: &usize| (free[place].0 < length, free[place].0.abs_diff(length));
        let best = (0..free.len()).min_by_key(fit).map(|place| free.swap_remove(place));
        let (used, memory) = match best.filter(|(_, memory)| memory.len() >= length) {
            Some(found) => found,
            None => (0, MmapMut::map_anon(self.room.max(length).max(1))?),
        };
        // Only a hint: large pages save most page faults and TLB misses.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Array { memory: Some(memory), length, used, pool: self.clone() })
    }

    pub fn zeroed(&self, length: usize) -> io::Result<Array> {
        let mut array = self.take(length)?;
        let used = array.used.min(length);
        array[..used].par_chunks_mut(1 << 20).for_each(|part| part.fill(0));
        Ok(array)
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        let mut free = self.pool.free.lock().unwrap_or_else(PoisonError::into_inner);
        free.extend(self.memory.take().map(|memory| (self.used.max(self.length), memory)));
    }
}

impl Deref for Array {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.memory.as_ref().map_or(&[], |memory| &memory[..self.length])
    }
}

impl DerefMut for Array {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        self.memory.as_mut().map_or(&mut [], |memory| &mut memory[..self.length])
    }
}

//! Zeroed memory straight from the system. Unlike a `Vec` it may be refused without ending the
//! process, starts on a cache line, and can ask for large pages.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::{MmapMut, MmapRaw};

const PAGE_WORDS: usize = 4096 / size_of::<AtomicU64>();

/// Words that threads share. The system hands out the pages as they are touched, so even a
/// large block is there at once.
pub struct Pages(MmapRaw);

impl Pages {
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(bytes)?;
        // Only a hint, and one that the other systems have no word for.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    pub fn wipe(&mut self) {
        // SAFETY: this is the whole map, and `&mut self` shuts out every borrower of `words`.
        unsafe { self.0.as_mut_ptr().write_bytes(0, self.0.len()) }
    }

    /// Writes to each page without changing it.
    pub fn touch(&self) {
        for word in self.words().iter().step_by(PAGE_WORDS) {
            word.store(word.load(Relaxed), Relaxed);
        }
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        let length = self.0.len() / size_of::<AtomicU64>();
        // SAFETY: the map is writable, aligned to a page, zeroed and as long-lived as `self`.
        // It is anonymous, so nothing reaches it but through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), length) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_behave_like_a_zeroed_vector() {
        let (mut pages, mut plain) = (Pages::zeroed(8 * 1000).unwrap(), vec![0; 1000]);
        for index in [0, 511, 512, 999] {
            pages.words()[index].store(!(index as u64), Relaxed);
            plain[index] = !(index as u64);
        }
        pages.touch();
        assert!(pages.words().iter().map(|word| word.load(Relaxed)).eq(plain));
        pages.wipe();
        assert!(pages.words().iter().all(|word| word.load(Relaxed) == 0));
    }
}

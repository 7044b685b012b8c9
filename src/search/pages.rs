//! Zeroed memory straight from the system. Unlike a `Vec` it may be refused without ending the
//! process, starts on a cache line, and can ask for large pages.

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// Words that threads share. The system hands out the pages as they are touched, so even a
/// large block is there at once.
pub struct Pages(MmapRaw);

impl Pages {
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(bytes)?;
        // Only a hint, and one that the other systems have no word for.
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no large pages: {error}");
        }
        Ok(Self(map.into()))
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
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn pages_behave_like_a_zeroed_vector() {
        let (pages, mut plain) = (Pages::zeroed(8 * 1000).unwrap(), vec![0; 1000]);
        for index in [0, 511, 512, 999] {
            pages.words()[index].store(!(index as u64), Relaxed);
            plain[index] = !(index as u64);
        }
        assert!(pages.words().iter().map(|word| word.load(Relaxed)).eq(plain));
    }
}

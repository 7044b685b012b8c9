//! What stands in for `pages.rs` on WebAssembly, which has no system to map memory from.

use std::io;
use std::sync::atomic::AtomicU64;

pub struct Pages(Vec<AtomicU64>);

impl Pages {
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let (mut words, length) = (Vec::new(), bytes / size_of::<AtomicU64>());
        words.try_reserve_exact(length)?;
        words.resize_with(length, AtomicU64::default);
        Ok(Self(words))
    }

    pub fn wipe(&mut self) {
        self.0.fill_with(AtomicU64::default);
    }

    pub fn touch(&self) {}

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        &self.0
    }
}

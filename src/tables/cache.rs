//! The blocks last read, within a fixed amount of memory.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};

use super::Layer;
use super::block::Block;

/// Enough that search threads seldom wait for each other.
const SHARDS: usize = 32;

/// A layer and the number of a chunk in its file.
type Key = (Layer, u32);

pub struct Cache {
    shards: [Mutex<Shard>; SHARDS],
    bytes_per_shard: usize,
}

#[derive(Default)]
struct Shard {
    blocks: HashMap<Key, Box<Block>, foldhash::fast::FixedState>,
    oldest_first: VecDeque<Key>,
    bytes: usize,
}

impl Cache {
    pub fn new(bytes: usize) -> Self {
        Self { shards: Default::default(), bytes_per_shard: bytes / SHARDS }
    }

    /// The symbol at `place` of a block, which `load` supplies if it is not here.
    #[inline(always)]
    pub fn symbol<E>(
        &self,
        key: Key,
        place: usize,
        load: impl FnOnce() -> Result<Block, E>,
    ) -> Result<u16, E> {
        let shard = &self.shards[key.1 as usize % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(block) = shard.blocks.get(&key) {
            return Ok(block.symbol(place));
        }
        let block = Box::new(load()?);
        let symbol = block.symbol(place);
        shard.insert(key, block, self.bytes_per_shard);
        Ok(symbol)
    }
}

impl Shard {
    fn insert(&mut self, key: Key, block: Box<Block>, most_bytes: usize) {
        self.bytes += block.bytes();
        self.blocks.insert(key, block);
        self.oldest_first.push_back(key);
        while self.bytes > most_bytes
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.bytes -= self.blocks.remove(&oldest).map_or(0, |block| block.bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::block::compress;

    #[test]
    fn old_blocks_make_room() {
        let chunk = compress(&[9], &mut zstd::bulk::Compressor::new(1).unwrap()).unwrap();
        let cache = Cache::new(2 * SHARDS * Block::decompress(&chunk).unwrap().bytes());
        let loads = [0, 1, 0, 2, 1, 0].map(|block: u32| {
            let mut loaded = false;
            let load = || {
                loaded = true;
                Block::decompress(&chunk)
            };
            assert_eq!(
                cache.symbol((Layer::moving(6), block * SHARDS as u32), 0, load).unwrap(),
                9
            );
            loaded
        });
        assert_eq!(loads, [true, true, false, true, false, true]);
    }
}

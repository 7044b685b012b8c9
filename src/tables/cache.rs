//! What has been unpacked of a set's files, within a fixed amount of memory.

use std::sync::Arc;

use quick_cache::{Weighter, sync};

use super::Layer;
use super::block::Block;
use super::container::Damage;
use super::model::Model;

/// A layer, and a number that tells a block or a part from the others in its file.
type Key = (Layer, usize);

pub struct Cache {
    blocks: sync::Cache<Key, Block, ByMemory>,
    models: sync::Cache<Key, Arc<[Model]>>,
}

impl Cache {
    const USUAL_BLOCK_BYTES: usize = 1 << 10;
    /// It keeps the models of one part for so many bytes of blocks.
    const BYTES_PER_PART: usize = 128 << 10;

    pub fn new(bytes: usize) -> Self {
        let blocks = bytes / Self::USUAL_BLOCK_BYTES;
        Self {
            blocks: sync::Cache::with_weighter(blocks, bytes as u64, ByMemory),
            models: sync::Cache::new(bytes / Self::BYTES_PER_PART),
        }
    }

    /// The symbol at `place` of a block. `load` must unpack as far as that, and is told to unpack
    /// all of a block that has been read before. No thread waits for another's `load`.
    #[inline(always)]
    pub fn symbol(
        &self,
        key: Key,
        place: usize,
        load: impl FnOnce(bool) -> Result<Block, Damage>,
    ) -> Result<u16, Damage> {
        let block = match self.blocks.get(&key).map(|kept| kept.symbol(place)) {
            Some(Some(symbol)) => return Ok(symbol),
            kept => load(kept.is_some())?,
        };
        let symbol = block.symbol(place).ok_or(Damage::Malformed)?;
        self.blocks.insert(key, block);
        Ok(symbol)
    }

    /// Forgets the blocks.
    pub fn clear(&self) {
        self.blocks.clear();
    }

    /// The model of each series of a part.
    pub fn models(
        &self,
        key: Key,
        load: impl FnOnce() -> Result<Arc<[Model]>, Damage>,
    ) -> Result<Arc<[Model]>, Damage> {
        self.models.get_or_insert_with(&key, load)
    }
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<Key, Block> for ByMemory {
    fn weight(&self, _: &Key, block: &Block) -> u64 {
        block.bytes() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn models_are_kept_until_too_many_others_have_come() {
        const PARTS: usize = 16;
        let cache = Cache::new(PARTS * Cache::BYTES_PER_PART);
        let load = |part| cache.models((Layer::moving(9), part), || Ok(Arc::from([]))).unwrap();
        assert!(Arc::ptr_eq(&load(0), &load(0)));
        let loaded: Vec<_> = (0..10 * PARTS).map(load).collect();
        assert!(loaded.iter().filter(|models| Arc::strong_count(models) > 1).count() <= PARTS);
    }
}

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
    blocks: sync::Cache<Key, Arc<Block>, ByMemory>,
    models: sync::Cache<Key, Arc<[Model]>>,
}

impl Cache {
    const USUAL_BLOCK_BYTES: usize = 4 << 10;
    /// It keeps the models of one part for so many bytes of blocks.
    const BYTES_PER_PART: usize = 128 << 10;

    pub fn new(bytes: usize) -> Self {
        let blocks = bytes / Self::USUAL_BLOCK_BYTES;
        Self {
            blocks: sync::Cache::with_weighter(blocks, bytes as u64, ByMemory),
            models: sync::Cache::new(bytes / Self::BYTES_PER_PART),
        }
    }

    #[inline(always)]
    pub fn block(
        &self,
        key: Key,
        load: impl FnOnce() -> Result<Block, Damage>,
    ) -> Result<Arc<Block>, Damage> {
        get_or_load(&self.blocks, key, || load().map(Arc::new))
    }

    /// The model of each series of a part.
    pub fn models(
        &self,
        key: Key,
        load: impl FnOnce() -> Result<Arc<[Model]>, Damage>,
    ) -> Result<Arc<[Model]>, Damage> {
        get_or_load(&self.models, key, load)
    }
}

/// Unlike the cache's own method, this lets no thread wait for another's `load`.
#[inline(always)]
fn get_or_load<T: Clone>(
    cache: &sync::Cache<Key, T, impl Weighter<Key, T> + Clone>,
    key: Key,
    load: impl FnOnce() -> Result<T, Damage>,
) -> Result<T, Damage> {
    match cache.get(&key) {
        Some(kept) => Ok(kept),
        None => load().inspect(|loaded| cache.insert(key, loaded.clone())),
    }
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<Key, Arc<Block>> for ByMemory {
    fn weight(&self, _: &Key, block: &Arc<Block>) -> u64 {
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

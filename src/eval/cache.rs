//! The latest evaluations. A search meets most positions again, by another order of moves or in
//! its next iteration.

const INDEX_BITS: u32 = 16;
const SCORE_BITS: u32 = i16::BITS;
const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
const _: () = assert!(INDEX_BITS >= SCORE_BITS);

/// Multiplying by an odd number loses nothing of a key. Its high bits then choose the slot, and
/// the others stand there beside the score, so no position is taken for another. An empty slot
/// answers only to keys whose low 48 bits are clear, and those of live positions are not.
pub struct EvalCache {
    slots: Box<[u64; 1 << INDEX_BITS]>,
}

impl Default for EvalCache {
    fn default() -> Self {
        Self { slots: bytemuck::zeroed_box() }
    }
}

impl EvalCache {
    #[inline(always)]
    fn place(key: u64) -> (usize, u64) {
        let spread = key.wrapping_mul(ODD);
        ((spread >> (u64::BITS - INDEX_BITS)) as usize, spread << SCORE_BITS)
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<i32> {
        let (index, check) = Self::place(key);
        let slot = self.slots[index];
        ((slot ^ check) >> SCORE_BITS == 0).then_some((slot as i16).into())
    }

    /// Returns the score as it will be recalled.
    #[inline(always)]
    pub fn put(&mut self, key: u64, score: i32) -> i32 {
        let ((index, check), score) =
            (Self::place(key), score.clamp(i16::MIN.into(), i16::MAX.into()));
        self.slots[index] = check | u64::from(score as u16);
        score
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(&self.slots[Self::place(key).0]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_comes_back_for_its_own_key_alone() {
        let mut cache = EvalCache::default();
        assert_eq!([cache.put(7, -300), cache.put(8, 1 << 20)], [-300, i16::MAX.into()]);
        assert_eq!(cache.get(7), Some(-300));
        assert!((9..1 << 20).all(|key| cache.get(key).is_none()));
    }
}

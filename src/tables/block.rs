//! A run of symbols, most of them 0: a bitmap of the others, and those in order. The two parts
//! are compressed apart, as their statistics differ, and are read without being expanded.

use std::cell::RefCell;
use std::io;

use zstd::bulk::{Compressor, Decompressor};

use super::container::Damage;

/// The positions in a block. A sector's last block is filled up with zeros.
pub const BLOCK_POSITIONS: usize = 1 << 15;
const WORDS: usize = BLOCK_POSITIONS / 64;

/// The compressed form of up to [`BLOCK_POSITIONS`] symbols.
#[inline(always)]
pub fn compress(symbols: &[u16], compressor: &mut Compressor) -> io::Result<Vec<u8>> {
    let mut bitmap = [0_u8; WORDS * 8];
    let mut others = Vec::with_capacity(symbols.len());
    for (group, bytes) in symbols.chunks(64).zip(bitmap.as_chunks_mut().0) {
        let mut word = 0_u64;
        for (bit, &symbol) in group.iter().enumerate() {
            word |= u64::from(symbol != 0) << bit;
        }
        *bytes = word.to_le_bytes();
        while word != 0 {
            others.push(group[word.trailing_zeros() as usize]);
            word &= word - 1;
        }
    }
    let mut bytes: Vec<u8> = others.iter().map(|&symbol| symbol as u8).collect();
    if others.iter().fold(0, |all, symbol| all | symbol) > u8::MAX.into() {
        bytes.extend(others.iter().map(|&symbol| (symbol >> 8) as u8));
    }
    let bitmap = compressor.compress(&bitmap)?;
    let length = (bitmap.len() as u16).to_le_bytes().to_vec();
    Ok([length, bitmap, compressor.compress(&bytes)?].concat())
}

/// A block that can be read at any place.
pub struct Block {
    bitmap: [[u8; 8]; WORDS],
    /// How many bits are set before each word of the bitmap.
    set_before: [u16; WORDS],
    set_in_all: usize,
    /// The low bytes of the symbols that are not 0, then their high bytes if any is needed.
    others: Box<[u8]>,
}

thread_local! {
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

impl Block {
    pub fn decompress(chunk: &[u8]) -> Result<Self, Damage> {
        let (length, frames) = chunk.split_first_chunk().ok_or(Damage::Malformed)?;
        let (bitmap_frame, others_frame) =
            frames.split_at_checked(u16::from_le_bytes(*length).into()).ok_or(Damage::Malformed)?;
        DECOMPRESSOR.with_borrow_mut(|decompressor| {
            let mut bitmap = [[0; 8]; WORDS];
            let filled = decompressor.decompress_to_buffer(bitmap_frame, bitmap.as_flattened_mut());
            let mut set_in_all = 0;
            let set_before = bitmap.map(|word| {
                let before = set_in_all as u16;
                set_in_all += u64::from_le_bytes(word).count_ones() as usize;
                before
            });
            match (filled, decompressor.decompress(others_frame, 2 * set_in_all)) {
                (Ok(filled), Ok(others))
                    if filled == WORDS * 8
                        && [set_in_all, 2 * set_in_all].contains(&others.len()) =>
                {
                    Ok(Self { bitmap, set_before, set_in_all, others: others.into() })
                }
                _ => Err(Damage::Malformed),
            }
        })
    }

    /// The symbol at `place`, which is below [`BLOCK_POSITIONS`].
    #[inline(always)]
    pub fn symbol(&self, place: usize) -> u16 {
        let (word, bit) = (u64::from_le_bytes(self.bitmap[place / 64]), 1 << (place % 64));
        if word & bit == 0 {
            return 0;
        }
        let number =
            usize::from(self.set_before[place / 64]) + (word & (bit - 1)).count_ones() as usize;
        let high = self.others.get(self.set_in_all + number).copied().unwrap_or(0);
        u16::from_le_bytes([self.others[number], high])
    }

    /// The memory that the block takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.others.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_come_back_from_full_short_and_wide_blocks() {
        let mut random = fastrand::Rng::with_seed(8);
        for (length, symbols) in
            [(BLOCK_POSITIONS, 1..200), (1000, 0..3), (5000, 0..500), (70, 0..1)]
        {
            let symbols: Vec<u16> = (0..length).map(|_| random.u16(symbols.clone())).collect();
            let chunk = compress(&symbols, &mut Compressor::new(1).unwrap()).unwrap();
            let block = Block::decompress(&chunk).unwrap();
            assert!((0..length).map(|place| block.symbol(place)).eq(symbols));
            assert!(Block::decompress(&chunk[..chunk.len() - 1]).is_err());
        }
    }
}

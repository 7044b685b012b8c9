//! A range coder with a window of 64 bits that moves on by 32. Its output is a fraction, so the
//! zeros at its end are left out, and a block wastes less than a byte.

use super::context::{CODES, Symbol};
use super::model::{Odds, PRECISION, Share};

/// The last code with odds of its own. From format 3 on, the true code follows it.
pub const ESCAPE: u16 = CODES as u16 - 1;
const WORD: u32 = u32::BITS;
/// All codes have such a share after [`ESCAPE`].
const ESCAPED_WIDTH: u32 = 1 << (PRECISION - u16::BITS);

#[derive(Clone, Copy)]
pub struct Decoder<'a> {
    words: &'a [u32],
    /// How far the fraction lies above the start of the range.
    offset: u64,
    range: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(words: &'a [u32]) -> Self {
        let mut decoder = Self { words, offset: 0, range: u64::MAX };
        decoder.read_word();
        decoder.read_word();
        decoder
    }

    #[inline(always)]
    pub fn decode(&mut self, odds: &Odds) -> Symbol {
        let (symbol, share) = odds.find(self.offset, self.range >> PRECISION);
        self.narrow(share);
        symbol
    }

    /// The code that follows an [`ESCAPE`].
    #[inline(always)]
    pub fn decode_escaped(&mut self) -> u16 {
        let code = (self.offset / (self.range >> PRECISION) / u64::from(ESCAPED_WIDTH)) as u16;
        self.narrow(escaped(code));
        code
    }

    #[inline(always)]
    fn narrow(&mut self, Share { start, width }: Share) {
        let unit = self.range >> PRECISION;
        self.offset = self.offset.wrapping_sub(unit * u64::from(start));
        self.range = unit * u64::from(width);
        if self.range >> WORD == 0 {
            self.range <<= WORD;
            self.read_word();
        }
    }

    #[inline(always)]
    fn read_word(&mut self) {
        let word = self.words.split_off_first().map_or(0, |&word| word);
        self.offset = self.offset << WORD | u64::from(word);
    }
}

/// The share of `code` after an [`ESCAPE`].
pub fn escaped(code: u16) -> Share {
    Share { start: u32::from(code) * ESCAPED_WIDTH, width: ESCAPED_WIDTH }
}

pub struct Encoder<'a> {
    bytes: &'a mut Vec<u8>,
    start: u64,
    range: u64,
}

impl<'a> Encoder<'a> {
    /// Writes anew to `bytes`, the most significant first.
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        bytes.clear();
        Self { bytes, start: 0, range: u64::MAX }
    }

    #[inline(always)]
    pub fn encode(&mut self, Share { start, width }: Share) {
        let unit = self.range >> PRECISION;
        self.raise(unit * u64::from(start));
        self.range = unit * u64::from(width);
        if self.range >> WORD == 0 {
            self.bytes.extend(((self.start >> WORD) as u32).to_be_bytes());
            (self.start, self.range) = (self.start << WORD, self.range << WORD);
        }
    }

    /// Ends with a short fraction within the range.
    #[inline(always)]
    pub fn finish(mut self) {
        let spare = (1 << self.range.ilog2()) - 1;
        self.raise(spare);
        self.bytes.extend((self.start & !spare).to_be_bytes());
        while self.bytes.pop_if(|byte| *byte == 0).is_some() {}
    }

    #[inline(always)]
    fn raise(&mut self, by: u64) {
        let carries;
        (self.start, carries) = self.start.overflowing_add(by);
        if carries {
            carry(self.bytes);
        }
    }
}

#[cold]
fn carry(bytes: &mut [u8]) {
    for byte in bytes.iter_mut().rev() {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
}

/// The words of what an [`Encoder`] wrote.
pub fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let word = |four: &[u8]| std::array::from_fn(|place| four.get(place).copied().unwrap_or(0));
    bytes.chunks(size_of::<u32>()).map(word).map(u32::from_be_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_comes_back_however_the_weights_lie() {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(4), Vec::new());
        for known in [0, 1, 3, 20, CODES].repeat(200) {
            let weights: Vec<_> =
                (0..CODES).map(|code| if code < known { random.u8(..) } else { 0 }).collect();
            let (odds, end) = (Odds::new(&weights), 1 << random.u32(..12));
            let codes: Vec<_> = (0..random.usize(..300)).map(|_| random.u16(..end)).collect();
            let (shares, mut encoder) = (odds.shares(), Encoder::new(&mut bytes));
            for &code in &codes {
                encoder.encode(shares[usize::from(code.min(ESCAPE))]);
                encoder.encode(escaped(code));
            }
            encoder.finish();
            let words: Vec<_> = words(&bytes).collect();
            let mut decoder = Decoder::new(&words);
            for code in codes {
                assert_eq!(decoder.decode(&odds), Symbol::of(code.min(ESCAPE)));
                assert_eq!(decoder.decode_escaped(), code);
            }
        }
    }
}

//! Guessing a value from the look of a position, so that files need only say where that fails.
//!
//! Positions with the same threats and mobility share a context, and each sector lists the most
//! common values of each context. A position's symbol is its value's place in that list.

use super::Value;
use super::container::Damage;
use crate::board::{Bitboard, Direction};

/// How many values a context lists.
const GUESSES: usize = 4;
/// How many ways one side's stones can look, and both sides'.
const LOOKS: usize = 1 << 8;
const CONTEXTS: usize = LOOKS * LOOKS;

/// The context of a position. It has no branch, so that the solver's loop over it is vectorised.
#[inline(always)]
pub fn context(placing: bool, mover: Bitboard, waiter: Bitboard) -> u16 {
    let free = !(mover | waiter);
    (look(placing, mover, waiter, free) << 8 | look(placing, waiter, mover, free)) as u16
}

/// Eight bits on one side's stones.
#[inline(always)]
fn look(placing: bool, own: Bitboard, other: Bitboard, free: Bitboard) -> u32 {
    let open = own.completing_mills(crate::board::Board::Plain) & free;
    let closable = |direction| {
        own.slid(direction, crate::board::Board::Plain)
            & own.completing_by_slide(direction, crate::board::Board::Plain)
            & free
    };
    let by_slide = closable(Direction::Clockwise)
        | closable(Direction::Anticlockwise)
        | closable(Direction::Outward)
        | closable(Direction::Inward);
    let threats = if placing { open } else { by_slide };
    let has_mill = u32::from(!own.in_mills(crate::board::Board::Plain).is_empty());
    let unguarded = u32::from(!(open - other.neighbours(crate::board::Board::Plain)).is_empty());
    let waiting = u32::from(!(if placing { by_slide } else { open - by_slide }).is_empty());
    let reach = (own.neighbours(crate::board::Board::Plain) & free).len().min(7);
    threats.len().min(3) << 6 | has_mill << 5 | unguarded << 4 | waiting << 3 | reach
}

/// For each context the codes of its most common values, the most common first.
pub struct Predictor {
    /// By the mover's look. Most looks never occur, and share a page of zeros.
    page_numbers: [u16; LOOKS],
    pages: Vec<[[u8; GUESSES]; LOOKS]>,
}

impl Predictor {
    fn new(guesses: &[[u8; GUESSES]]) -> Self {
        let (mut page_numbers, mut pages) = ([0; LOOKS], vec![[[0; GUESSES]; LOOKS]]);
        for (number, page) in page_numbers.iter_mut().zip(guesses.as_chunks().0) {
            if *page != pages[0] {
                *number = pages.len() as u16;
                pages.push(*page);
            }
        }
        pages.shrink_to_fit();
        Self { page_numbers, pages }
    }

    #[inline(always)]
    fn guesses(&self, context: u16) -> [u8; GUESSES] {
        let [waiter, mover] = context.to_le_bytes().map(usize::from);
        self.pages[usize::from(self.page_numbers[mover])][waiter]
    }

    /// Learns from samples, each a context and a value's code.
    pub fn learn(mut samples: Vec<(u16, u8)>) -> Self {
        samples.sort_unstable();
        let mut guesses = vec![[0; GUESSES]; CONTEXTS];
        for in_context in samples.chunk_by(|a, b| a.0 == b.0) {
            let mut runs: Vec<_> = in_context.chunk_by(|a, b| a == b).collect();
            runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
            for (guess, run) in guesses[usize::from(in_context[0].0)].iter_mut().zip(runs) {
                *guess = run[0].1;
            }
        }
        Self::new(&guesses)
    }

    /// What a file holds for a value with this `code`: 0 if it is the first guess.
    #[inline(always)]
    pub fn symbol(&self, context: u16, code: u16) -> u16 {
        const BYTES: u32 = 0x0101_0101;
        // The lowest byte that is zero, and no lower one, gets its top bit set.
        let differences =
            u32::from_le_bytes(self.guesses(context)) ^ (BYTES * u32::from(code as u8));
        let hits = differences.wrapping_sub(BYTES) & !differences & BYTES << 7;
        let is_guessed = (hits != 0) & (code <= u8::MAX.into());
        std::hint::select_unpredictable(
            is_guessed,
            hits.trailing_zeros() as u16 / 8,
            code + GUESSES as u16,
        )
    }

    /// The value that [`Self::symbol`] gave `symbol` for.
    #[inline(always)]
    pub(super) fn value(&self, context: u16, symbol: u16) -> Value {
        let guess = self.guesses(context).get(usize::from(symbol)).copied();
        Value::from_code(guess.map_or_else(|| symbol - GUESSES as u16, u16::from))
    }

    pub fn to_chunk(&self) -> std::io::Result<Vec<u8>> {
        let guesses: Vec<u8> = (0..=u16::MAX).flat_map(|context| self.guesses(context)).collect();
        zstd::bulk::compress(&guesses, 9)
    }

    pub(super) fn from_chunk(chunk: &[u8]) -> Result<Self, Damage> {
        let mut guesses = vec![[0; GUESSES]; CONTEXTS];
        match zstd::bulk::decompress_to_buffer(chunk, guesses.as_flattened_mut()) {
            Ok(length) if length == GUESSES * CONTEXTS => Ok(Self::new(&guesses)),
            _ => Err(Damage::Malformed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_survives_and_the_commonest_is_zero() {
        let learnt = Predictor::learn(vec![(7, 2), (7, 5), (7, 5), (9, 2)]);
        let predictor = Predictor::from_chunk(&learnt.to_chunk().unwrap()).unwrap();
        assert_eq!(
            [predictor.symbol(7, 5), predictor.symbol(7, 2), predictor.symbol(9, 2)],
            [0, 1, 0]
        );
        for code in 0..512 {
            assert_eq!(predictor.value(7, predictor.symbol(7, code)).code(), code);
        }
    }
}

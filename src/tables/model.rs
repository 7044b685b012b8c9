//! The odds of each value, given its context.
//!
//! There are far too many contexts to list. So a cascade of tables sorts positions into a few
//! classes: the first by both sides' tactics, and each next by the class so far and one more byte
//! of context. Only the classes of the last table have odds.

use std::borrow::Borrow;
use std::num::NonZeroU32;

use constriction::stream::model::{DecoderModel, EncoderModel, EntropyModel};

use super::container::Damage;
use super::context::{CLASSES, CODES, COUNTS, Features, Symbol};

/// Odds are counted in units of 2⁻²⁴.
const PRECISION: usize = 24;
/// The rows of all tables: that for the tactics, one for each count, and that for the history.
const ROWS: usize = 256 + (COUNTS + 1) * CLASSES;
const BYTES: usize = ROWS * 256 + CLASSES * CODES;

pub struct Model {
    tables: Box<[[u8; 256]; ROWS]>,
    odds: [Odds; CLASSES],
}

impl Model {
    /// Reads a deflated model: its tables, then for each class and code a [`weight`].
    pub fn unpack(chunk: &[u8]) -> Result<Self, Damage> {
        let mut bytes = vec![0; BYTES];
        let input = std::iter::once(chunk);
        let length =
            miniz_oxide::inflate::decompress_slice_iter_to_slice(&mut bytes, input, false, true);
        let (tables, weights) = bytes.split_at(ROWS * 256);
        let tables = Box::<[_]>::from(tables.as_chunks().0).try_into();
        let odds = std::array::from_fn(|class| Odds::new(&weights[class * CODES..][..CODES]));
        match (length, tables) {
            (Ok(BYTES), Ok(tables)) => Ok(Self { tables, odds }),
            _ => Err(Damage::Malformed),
        }
    }

    /// Writes the class of each position by its look.
    pub fn classify(&self, features: &Features, classes: &mut Vec<u8>) {
        let class = |(&tactics, &counts): (&u32, &u32)| {
            let first = self.tables[(tactics >> 8) as usize % 256][tactics as usize % 256];
            let steps = counts.to_le_bytes().into_iter().enumerate();
            steps.fold(first, |class, (table, count)| self.step(table, class, count))
        };
        classes.clear();
        classes.extend(features.tactics.iter().zip(&features.counts).map(class));
    }

    /// The last class of a position, from that by its look and from its history.
    #[inline(always)]
    pub fn refine(&self, class: u8, history: u8) -> usize {
        usize::from(self.step(COUNTS, class, history)) % CLASSES
    }

    #[inline(always)]
    pub fn odds(&self, class: usize) -> &Odds {
        &self.odds[class]
    }

    #[inline(always)]
    fn step(&self, table: usize, class: u8, byte: u8) -> u8 {
        self.tables[256 + table * CLASSES + usize::from(class) % CLASSES][usize::from(byte)]
    }
}

/// How often a code occurs in a class, as a float with three bits of fraction. 0 is never.
pub fn weight(byte: u8) -> u64 {
    u64::from(8 + byte % 8) << (byte / 8)
}

/// A code's share of the range.
#[derive(Clone, Copy)]
pub struct Share {
    start: u32,
    width: NonZeroU32,
}

impl Share {
    /// The start of the range has the least share for each code, so any can be written.
    fn least(code: u16) -> (Symbol, Self) {
        (Symbol::of(code), Self { start: code.into(), width: NonZeroU32::MIN })
    }
}

/// The shares of the codes that are known to occur in a class, the likeliest first.
pub struct Odds {
    /// Most values are this one, so it is kept at hand.
    likeliest: (Symbol, Share),
    known: Box<[(Symbol, Share)]>,
}

impl Odds {
    fn new(weights: &[u8]) -> Self {
        let mut known: Vec<_> = (0..).zip(weights).filter(|(_, byte)| **byte != 0).collect();
        known.sort_by_key(|&(_, byte)| std::cmp::Reverse(byte));
        let total: u64 = known.iter().map(|(_, byte)| weight(**byte)).sum();
        let (mut start, room) = (CODES as u32, ((1 << PRECISION) - CODES - known.len()) as u64);
        let share = |(code, &byte)| {
            let width = NonZeroU32::MIN.saturating_add((weight(byte) * room / total) as u32);
            start += width.get();
            (Symbol::of(code), Share { start: start - width.get(), width })
        };
        let known: Box<[_]> = known.into_iter().map(share).collect();
        Self { likeliest: known.first().copied().unwrap_or_else(|| Share::least(0)), known }
    }

    /// The share of every code.
    pub fn shares(&self) -> [Share; CODES] {
        let mut shares = std::array::from_fn(|code| Share::least(code as u16).1);
        self.known.iter().for_each(|&(symbol, share)| shares[usize::from(symbol.code)] = share);
        shares
    }
}

impl EntropyModel<PRECISION> for Odds {
    type Symbol = Symbol;
    type Probability = u32;
}

impl DecoderModel<PRECISION> for Odds {
    #[inline(always)]
    fn quantile_function(&self, quantile: u32) -> (Symbol, u32, NonZeroU32) {
        let holds = |share: Share| quantile.wrapping_sub(share.start) < share.width.get();
        let (symbol, share) = if holds(self.likeliest.1) {
            self.likeliest
        } else {
            let known = self.known.iter().copied().find(|it| holds(it.1));
            known.unwrap_or_else(|| Share::least((quantile % CODES as u32) as u16))
        };
        (symbol, share.start, share.width)
    }
}

/// A share is the model of the one symbol that it was looked up for.
impl EntropyModel<PRECISION> for Share {
    type Symbol = ();
    type Probability = u32;
}

impl EncoderModel<PRECISION> for Share {
    #[inline(always)]
    fn left_cumulative_and_probability(&self, _: impl Borrow<()>) -> Option<(u32, NonZeroU32)> {
        Some((self.start, self.width))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_a_share_of_its_own_however_the_weights_lie() {
        let mut random = fastrand::Rng::with_seed(4);
        for known in [0, 1, 20, CODES] {
            let weights: Vec<_> =
                (0..CODES).map(|code| if code < known { random.u8(..) } else { 0 }).collect();
            let odds = Odds::new(&weights);
            for (code, Share { start, width }) in (0..).zip(odds.shares()) {
                assert!(start + width.get() <= 1 << PRECISION);
                for quantile in [start, start + width.get() - 1] {
                    assert_eq!(odds.quantile_function(quantile), (Symbol::of(code), start, width));
                }
            }
        }
    }
}

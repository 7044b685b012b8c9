//! The odds of each value, given its context.
//!
//! There are far too many contexts to list. So a cascade of tables sorts positions into a few
//! classes: the first by both sides' tactics, and each next by the class so far and one more byte
//! of context. Only the classes of the last table have odds.

use super::container::Damage;
use super::context::{CLASSES, CODES, COUNTS, Features, Symbol};

/// Odds are counted in units of 2⁻²⁴.
pub const PRECISION: u32 = 24;
/// The rows of all tables: that for the tactics, one for each count, and two for the history.
const ROWS: usize = 256 + (COUNTS + 2) * CLASSES;
const WEIGHTS: usize = CLASSES * CODES;

pub struct Model {
    tables: Box<[[u8; 256]; ROWS]>,
    odds: [Odds; CLASSES],
}

impl Model {
    /// Reads a deflated model: its tables, then for each class and code a [`weight`].
    pub fn unpack(chunk: &[u8]) -> Result<Self, Damage> {
        let mut bytes = vec![0; ROWS * 256 + WEIGHTS];
        let input = std::iter::once(chunk);
        let length =
            miniz_oxide::inflate::decompress_slice_iter_to_slice(&mut bytes, input, false, true);
        let length = length.ok().and_then(|length| length.checked_sub(WEIGHTS));
        let (tables, weights) = bytes.split_at(length.ok_or(Damage::Malformed)?);
        let mut rows = Vec::with_capacity(ROWS);
        rows.extend(tables.as_chunks().0);
        // Format 2 lacks the last table, so there it keeps each class.
        rows.extend((0..CLASSES as u8).map(|class| [class; 256]).take(ROWS - rows.len()));
        Ok(Self {
            tables: rows.into_boxed_slice().try_into().map_err(|_| Damage::Malformed)?,
            odds: std::array::from_fn(|class| Odds::new(&weights[class * CODES..][..CODES])),
        })
    }

    /// Writes the class of the first `count` positions by their looks.
    pub fn classify(&self, features: &Features, count: usize, classes: &mut Vec<u8>) {
        let class = |(&tactics, &counts): (&u32, &u32)| {
            let first = self.tables[(tactics >> 8) as usize % 256][tactics as usize % 256];
            let steps = counts.to_le_bytes().into_iter().enumerate();
            steps.fold(first, |class, (table, count)| self.step(table, class, count))
        };
        classes.clear();
        classes.extend(features.tactics[..count].iter().zip(&features.counts).map(class));
    }

    /// The last class of a position, from that by its look and from its history.
    #[inline(always)]
    pub fn refine(&self, class: u8, [near, far]: [u8; 2]) -> usize {
        usize::from(self.step(COUNTS + 1, self.step(COUNTS, class, near), far)) % CLASSES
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
    pub start: u32,
    pub width: u32,
}

impl Share {
    /// The start of the range has the least share for each code, so any can be written.
    fn least(code: u16) -> (Symbol, Self) {
        (Symbol::of(code), Self { start: code.into(), width: 1 })
    }
}

/// The shares of the codes that are known to occur in a class, the likeliest first.
pub struct Odds {
    /// Most values are this one, so it is kept at hand.
    likeliest: (Symbol, Share),
    known: Box<[(Symbol, Share)]>,
}

impl Odds {
    pub fn new(weights: &[u8]) -> Self {
        let mut known: Vec<_> = (0..).zip(weights).filter(|(_, byte)| **byte != 0).collect();
        known.sort_by_key(|&(_, byte)| std::cmp::Reverse(byte));
        let total: u64 = known.iter().map(|(_, byte)| weight(**byte)).sum();
        let (mut start, room) = (CODES as u32, ((1 << PRECISION) - CODES - known.len()) as u64);
        let share = |(code, &byte)| {
            let width = 1 + (weight(byte) * room / total) as u32;
            start += width;
            (Symbol::of(code), Share { start: start - width, width })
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

    /// The code whose share holds `offset`, in a range of 2²⁴ `unit`s.
    #[inline(always)]
    pub fn find(&self, offset: u64, unit: u64) -> (Symbol, Share) {
        let holds = |Share { start, width }| {
            offset.wrapping_sub(unit * u64::from(start)) < unit * u64::from(width)
        };
        if holds(self.likeliest.1) {
            return self.likeliest;
        }
        let known = self.known.iter().skip(1).copied().find(|it| holds(it.1));
        known.unwrap_or_else(|| Share::least((offset / unit % CODES as u64) as u16))
    }
}

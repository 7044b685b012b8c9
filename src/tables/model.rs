//! The odds of each value, given its context.
//!
//! There are far too many contexts to list. So a cascade of tables sorts positions into a few
//! classes: the first by both sides' tactics, and each next by the class so far and one more byte
//! of context. Only the classes of the last table have odds.

use super::container::Damage;
use super::context::{CLASSES, CODES, COUNTS, Features, Symbol};
use crate::cpu::prefetch;

/// Odds are counted in units of 2⁻²⁴.
pub const PRECISION: u32 = 24;
/// The rows of all tables: that for the tactics, one for each count, and two for the history.
const ROWS: usize = 256 + (COUNTS + 2) * CLASSES;
const WEIGHTS: usize = CLASSES * CODES;

/// The tables that tell looks apart; two for the history follow.
pub const LOOK_TABLES: usize = 1 + COUNTS;
/// Any two bytes are a cell, so no read needs a check.
type Table = [u8; 1 << 16];

pub struct Model {
    /// The last is filled up.
    tables: Box<[u8; (ROWS - CLASSES) * 256 + size_of::<Table>()]>,
    odds: [Odds; CLASSES],
}

impl Model {
    /// Reads a deflated model: its tables, then for each class and code a [`weight`].
    pub fn unpack(chunk: &[u8]) -> Result<Self, Damage> {
        let (mut tables, input): (Box<[u8; _]>, _) =
            (bytemuck::zeroed_box(), std::iter::once(chunk));
        let bytes = &mut tables[..ROWS * 256 + WEIGHTS];
        let length =
            miniz_oxide::inflate::decompress_slice_iter_to_slice(bytes, input, false, true);
        let end = length
            .ok()
            .and_then(|it| it.checked_sub(WEIGHTS))
            .filter(|&it| it >= (ROWS - CLASSES) * 256)
            .ok_or(Damage::Malformed)?;
        let odds = std::array::from_fn(|class| Odds::new(&bytes[end + class * CODES..][..CODES]));
        // Format 2 lacks the last table, so there it keeps each class.
        for (class, row) in (0..).zip(bytes[end..ROWS * 256].chunks_mut(256)) {
            row.fill(class);
        }
        Ok(Self { tables, odds })
    }

    /// The table with this number, by the class so far in the high byte and its own in the low.
    #[inline(always)]
    pub fn table(&self, number: usize) -> &Table {
        let first_row = if number == 0 { 0 } else { 256 + (number - 1) * CLASSES };
        &self.tables[first_row * 256..].as_chunks().0[0]
    }

    /// Writes the class that the table `number` gives each of `cells` to the high byte of `next`.
    #[inline(always)]
    pub fn step(&self, number: usize, cells: &[u16], next: &mut [u16]) {
        let (table, high) = (self.table(number), usize::from(cfg!(target_endian = "little")));
        for (next, &cell) in bytemuck::cast_slice_mut::<_, [u8; 2]>(next).iter_mut().zip(cells) {
            next[high] = table[usize::from(cell)];
        }
    }

    /// Gives as many positions as `classes` has their class by their looks, in the high byte. Table
    /// by table, many cache misses overlap.
    #[inline(always)]
    pub fn classify(&self, Features { cells, .. }: &mut Features, classes: &mut [u16]) {
        for number in 0..LOOK_TABLES {
            let (known, later) = cells.split_at_mut(number + 1);
            let known = &known[number][..classes.len()];
            self.step(number, known, later.first_mut().map_or(&mut *classes, |next| next));
        }
    }

    /// Starts to fetch what the values of these classes are decoded with, one after another.
    pub fn prefetch(&self, classes: &[u16]) {
        let mut present = classes.iter().fold(0_u64, |all, class| all | 1 << (class / 256 % 64));
        let fetch = |rows: &[u8]| rows.iter().step_by(64).for_each(prefetch);
        while present != 0 {
            fetch(&self.table(LOOK_TABLES)[256 * present.trailing_zeros() as usize..][..256]);
            present &= present - 1;
        }
        fetch(&self.table(LOOK_TABLES + 1)[..256 * CLASSES]);
        self.odds.iter().flat_map(|odds| odds.known.first()).for_each(prefetch);
    }

    #[inline(always)]
    pub fn odds(&self, class: u8) -> &Odds {
        &self.odds[usize::from(class) % CLASSES]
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

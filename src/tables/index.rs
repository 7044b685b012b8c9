//! Where a position stands in its layer.
//!
//! A row is a set of occupied points up to symmetry. A column says which of those points are one
//! side's, with a bit for each. A move thus leads from one whole row to another, which lets the
//! solver treat a row as a truth table.

use std::sync::OnceLock;

use crate::board::{Bitboard, Point, Symmetry};
use crate::cpu::Cpu;

/// The corners of the inner and the outer ring. They come first in a column and decide a row's
/// orientation, so half of all slides leave a column's low bits where they are.
const LEADING: Bitboard = Bitboard::from_bits(0xaa_00aa);
/// One colour of the board's chequering: every edge joins such a point to one of the others.
const DARK: Bitboard = Bitboard::from_bits(0xaa_55aa);

/// A set of occupied points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(pub Bitboard);

impl Row {
    /// The row that stands for `occupied`, and a symmetry that leads there.
    #[inline(always)]
    pub fn canonical(occupied: Bitboard) -> (Self, Symmetry) {
        let tagged = |symmetry: Symmetry| {
            Self(symmetry.of_points(occupied)).key() << 4 | symmetry.index() as u64
        };
        let least = Symmetry::all().map(tagged).fold(u64::MAX, u64::min);
        (Self(Bitboard::from_bits((least >> 4) as u32)), Symmetry::from_index(least as usize))
    }

    /// Whether an even number of dark points is occupied. Each slide changes that.
    #[inline(always)]
    pub fn is_even(self) -> bool {
        (self.0 & DARK).len().is_multiple_of(2)
    }

    /// The column in which `stones` are the chosen side's.
    #[inline(always)]
    pub fn column(self, cpu: impl Cpu, stones: Bitboard) -> u32 {
        cpu.extract_bits(doubled(stones), self.bit_order()) as u32
    }

    /// The stones that `column` chooses.
    #[inline(always)]
    pub fn stones(self, cpu: impl Cpu, column: u32) -> Bitboard {
        let spread = cpu.deposit_bits(column.into(), self.bit_order());
        Bitboard::from_bits((spread | spread >> 32) as u32)
    }

    /// Which bit of a column stands for the occupied `point`.
    #[inline(always)]
    pub fn bit_of(self, point: Point) -> usize {
        (self.bit_order() & (Self(point.into()).bit_order() - 1)).count_ones() as usize
    }

    /// The occupied points in the order of a column's bits.
    #[inline(always)]
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.0 & LEADING).into_iter().chain(self.0 - LEADING)
    }

    /// The points within [`doubled`], the leading ones in the low half.
    #[inline(always)]
    fn bit_order(self) -> u64 {
        u64::from((self.0 & LEADING).bits()) | u64::from((self.0 - LEADING).bits()) << 32
    }

    #[inline(always)]
    fn key(self) -> u64 {
        u64::from((self.0 & LEADING).bits()) << 24 | u64::from(self.0.bits())
    }
}

#[inline(always)]
fn doubled(stones: Bitboard) -> u64 {
    u64::from(stones.bits()) * (1 << 32 | 1)
}

/// The rows with a given number of stones: the even ones, then the odd ones, each by key.
pub struct Rows {
    rows: Vec<Row>,
    even: usize,
}

impl Rows {
    /// The rows with so many stones, which are listed when they are first needed.
    #[inline(always)]
    pub fn with(stones: u8) -> &'static Self {
        static LISTS: [OnceLock<Rows>; Point::COUNT + 1] = [const { OnceLock::new() }; _];
        LISTS[usize::from(stones)].get_or_init(|| Self::list(stones))
    }

    fn list(stones: u8) -> Self {
        let mut rests = vec![Vec::new(); Point::COUNT + 1];
        subsets(!LEADING).for_each(|rest| rests[rest.len() as usize].push(rest));
        let (mut rows, mut odd_rows) = (Vec::new(), Vec::new());
        for leading in subsets(LEADING).filter(|&leading| Row::canonical(leading).0.0 == leading) {
            let keeping: Vec<_> =
                Symmetry::all().skip(1).filter(|s| s.of_points(leading) == leading).collect();
            let Some(missing) = u32::from(stones).checked_sub(leading.len()) else { continue };
            for occupied in rests[missing as usize].iter().map(|&rest| leading | rest) {
                if keeping.iter().all(|symmetry| symmetry.of_points(occupied) >= occupied) {
                    let row = Row(occupied);
                    if row.is_even() { &mut rows } else { &mut odd_rows }.push(row);
                }
            }
        }
        let even = rows.len();
        rows.append(&mut odd_rows);
        rows.shrink_to_fit();
        Self { rows, even }
    }

    pub fn all(&self) -> &[Row] {
        &self.rows
    }

    /// The rows that are stored of `sector`. They come first, so their numbers stay.
    pub fn stored(&self, sector: super::Sector) -> &[Row] {
        if sector.stores_even_rows_only() { &self.rows[..self.even] } else { &self.rows }
    }

    /// The number of a canonical row.
    #[inline(always)]
    pub fn number(&self, row: Row) -> usize {
        let range = if row.is_even() { 0..self.even } else { self.even..self.rows.len() };
        range.start + self.rows[range].partition_point(|other| other.key() < row.key())
    }
}

/// The subsets of `points` in ascending order.
pub fn subsets(points: Bitboard) -> impl Iterator<Item = Bitboard> {
    std::iter::successors(Some(Bitboard::EMPTY), move |subset| {
        let next = Bitboard::from_bits(subset.bits().wrapping_sub(points.bits())) & points;
        (!next.is_empty()).then_some(next)
    })
}

/// The columns of `width` bits with `chosen` of them set, in ascending order.
pub fn columns(width: u8, chosen: u8) -> Vec<u32> {
    (0..1_u32 << width).filter(|column| column.count_ones() == u32::from(chosen)).collect()
}

/// Pascal's triangle: the ways to choose the second index from the first.
pub static BINOMIALS: [[u32; 25]; 25] = {
    let mut binomials = [[0; 25]; 25];
    let mut entry = 0;
    while entry < 25 * 25 {
        let (from, chosen) = (entry / 25, entry % 25);
        binomials[from][chosen] = match (from, chosen) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => binomials[from - 1][chosen - 1] + binomials[from - 1][chosen],
        };
        entry += 1;
    }
    binomials
};

/// How many smaller numbers have as many bits set as `bits`, which is below 2²⁴.
#[inline(always)]
pub fn rank(bits: u32) -> usize {
    let [low, middle, high, _] = bits.to_le_bytes().map(usize::from);
    let below_high = (bits & 0xffff).count_ones() as usize;
    let parts = [
        BYTE_RANKS[0][0][low],
        BYTE_RANKS[1][low.count_ones() as usize][middle],
        BYTE_RANKS[2][below_high][high],
    ];
    (parts[0] + parts[1] + parts[2]) as usize
}

/// What a byte adds to a [`rank`], by its place, the bits set below it, and its value.
static BYTE_RANKS: [[[u32; 256]; 17]; 3] = {
    let mut ranks = [[[0; 256]; 17]; 3];
    let mut entry: usize = 0;
    while entry < 3 * 17 * 256 {
        let (place, below, byte) = (entry / (17 * 256), entry / 256 % 17, entry % 256);
        if byte != 0 {
            let (top, set) = (byte.ilog2() as usize, below + byte.count_ones() as usize);
            ranks[place][below][byte] =
                ranks[place][below][byte ^ 1 << top] + BINOMIALS[8 * place + top][set];
        }
        entry += 1;
    }
    ranks
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;

    #[test]
    fn every_slide_changes_the_parity_and_no_symmetry_does() {
        assert_eq!(DARK.neighbours(crate::board::Board::Plain), !DARK);
        assert_eq!((!DARK).neighbours(crate::board::Board::Plain), DARK);
        assert!(
            Symmetry::all().all(|s| s.of_points(DARK) == DARK && s.of_points(LEADING) == LEADING)
        );
    }

    #[test]
    fn every_set_of_points_finds_its_row() {
        let rows = Rows::with(4);
        let mut seen = vec![false; rows.all().len()];
        for occupied in subsets(Bitboard::FULL).filter(|points| points.len() == 4) {
            let (row, symmetry) = Row::canonical(occupied);
            assert_eq!(symmetry.of_points(occupied), row.0);
            assert_eq!(rows.all()[rows.number(row)], row);
            seen[rows.number(row)] = true;
        }
        assert!(seen.iter().all(|&seen| seen));
    }

    #[test]
    fn columns_bits_and_ranks_agree() {
        let row = Row(Bitboard::from_bits(0x93_5ac6));
        for (bit, point) in row.points().enumerate() {
            assert_eq!(row.bit_of(point), bit);
            assert_eq!(row.stones(Portable, 1 << bit), point.into());
            assert_eq!(row.column(Portable, point.into()), 1 << bit);
        }
        assert!(columns(12, 5).into_iter().map(rank).eq(0..BINOMIALS[12][5] as usize));
    }
}

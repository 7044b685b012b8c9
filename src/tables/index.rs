//! Where a position stands in its layer.
//!
//! A row is a set of occupied points up to symmetry. A column says which of those points are one
//! side's, with a bit for each. A move thus leads from one whole row to another, which lets the
//! solver treat a row as a truth table.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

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
        let mut left = self.bit_order();
        (0..self.0.len()).map(move |_| {
            let point = Point::from_index(left.trailing_zeros() as usize % 32);
            left &= left - 1;
            point
        })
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
///
/// Listing them all takes milliseconds. So they are counted in groups, and a probe lists only one.
pub struct Rows {
    stones: u8,
    groups: Vec<Group>,
    even: usize,
    count: usize,
    all: OnceLock<Vec<Row>>,
}

/// The rows with the same parity and the same leading points.
struct Group {
    is_odd: bool,
    leading: Bitboard,
    first: usize,
    /// A `Vec` would keep the room of all the sets that its rows were chosen from.
    rows: OnceLock<Box<[Row]>>,
    /// For each 32 sets of the other points: a bit for each that is a row, and the rows before.
    members: OnceLock<Box<[[u32; 2]]>>,
}

impl Rows {
    #[inline(always)]
    pub fn with(stones: u8) -> &'static Self {
        static LISTS: [OnceLock<Rows>; Point::COUNT + 1] = [const { OnceLock::new() }; _];
        LISTS[usize::from(stones)].get_or_init(|| Self::new(stones))
    }

    fn new(stones: u8) -> Self {
        let leadings = subsets(LEADING).filter(|&leading| Row::canonical(leading).0.0 == leading);
        let sizes: Vec<_> = leadings.map(|it| (it, group_sizes(it, stones))).collect();
        let (mut groups, mut count) = (Vec::new(), 0);
        for is_odd in [false, true] {
            for &(leading, sizes) in sizes.iter().filter(|it| it.1[usize::from(is_odd)] > 0) {
                groups.push(Group {
                    is_odd,
                    leading,
                    first: count,
                    rows: OnceLock::new(),
                    members: OnceLock::new(),
                });
                count += sizes[usize::from(is_odd)];
            }
        }
        let even = sizes.iter().map(|(_, [even, _])| even).sum();
        Self { stones, groups, even, count, all: OnceLock::new() }
    }

    pub fn all(&self) -> &[Row] {
        let groups = self.groups.iter().map(|group| group.rows(self.stones));
        self.all.get_or_init(|| groups.flatten().copied().collect())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many rows are even. They come first.
    pub fn even(&self) -> usize {
        self.even
    }

    pub fn row(&self, number: usize) -> Row {
        let group = &self.groups[self.groups.partition_point(|it| it.first <= number) - 1];
        group.rows(self.stones)[number - group.first]
    }

    /// The number of a canonical row.
    #[inline(always)]
    pub fn number(&self, cpu: impl Cpu, row: Row) -> usize {
        let key = (!row.is_even(), row.0 & LEADING);
        let group = &self.groups[self.groups.partition_point(|it| (it.is_odd, it.leading) < key)];
        let rest =
            |row: Row| cpu.extract_bits(row.0.bits().into(), (!LEADING).bits().into()) as usize;
        let members = group.members.get_or_init(|| {
            let mut members = vec![[0; 2]; 1 << 11];
            for (before, &row) in group.rows(self.stones).iter().enumerate().rev() {
                let [bits, first] = &mut members[rest(row) / 32];
                (*bits, *first) = (*bits | 1 << (rest(row) % 32), before as u32);
            }
            members.into()
        });
        let [bits, before] = members[rest(row) / 32];
        group.first + (before + (bits & ((1 << (rest(row) % 32)) - 1)).count_ones()) as usize
    }
}

impl Group {
    #[inline(always)]
    fn rows(&self, stones: u8) -> &[Row] {
        self.rows.get_or_init(|| self.list(stones))
    }

    fn list(&self, stones: u8) -> Box<[Row]> {
        let others: Vec<_> = keeping(self.leading).skip(1).collect();
        let is_least = |row: &Row| others.iter().all(|other| other.of_points(row.0) >= row.0);
        let halves =
            [!LEADING & Bitboard::from_bits(0x0fff), !LEADING - Bitboard::from_bits(0x0fff)];
        let [low, high]: [Vec<_>; 2] = halves.map(|half| subsets(half).collect());
        let rests = columns((!LEADING).len() as u8, stones - self.leading.len() as u8);
        let row =
            |rest: u32| Row(self.leading | low[rest as usize % 256] | high[rest as usize / 256]);
        let rows = rests.into_iter().map(row).filter(|row| row.is_even() != self.is_odd);
        rows.filter(is_least).collect()
    }
}

/// The symmetries that leave `points` as they are, the identity first.
fn keeping(points: Bitboard) -> impl Iterator<Item = Symmetry> + Clone {
    Symmetry::all().filter(move |symmetry| symmetry.of_points(points) == points)
}

/// How many even and odd rows of so many `stones` have these `leading` points. By Burnside's lemma
/// that is the mean number of sets which a symmetry leaves alone: the unions of its cycles.
fn group_sizes(leading: Bitboard, stones: u8) -> [usize; 2] {
    let parity = |points| usize::from(!Row(points).is_even());
    let mut fixed = [0; 2];
    for symmetry in keeping(leading) {
        // By their size and their parity.
        let mut unions = [[0; 2]; Point::COUNT + 1];
        unions[leading.len() as usize][parity(leading)] = 1;
        let mut left = !LEADING;
        while let Some(point) = left.first() {
            let cycle = symmetry.cycle(point);
            for size in (cycle.len() as usize..=stones.into()).rev() {
                let without = unions[size - cycle.len() as usize];
                unions[size][parity(cycle)] += without[0];
                unions[size][1 - parity(cycle)] += without[1];
            }
            left = left - cycle;
        }
        fixed = [0, 1].map(|parity| fixed[parity] + unions[usize::from(stones)][parity]);
    }
    fixed.map(|sets| sets / keeping(leading).count())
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
    let mut columns = Vec::new();
    let count = BINOMIALS[usize::from(width)][usize::from(chosen)];
    extend_with_columns(&mut columns, chosen, 0..count as usize);
    columns
}

/// Appends the columns with `chosen` bits set that have these `ranks`.
#[inline(always)]
pub fn extend_with_columns(columns: &mut Vec<u32>, chosen: u8, ranks: Range<usize>) {
    const LOW_BITS: u32 = 12;
    /// By the number of bits that are set.
    static LOWS: LazyLock<[Vec<u32>; Point::COUNT + 1]> = LazyLock::new(|| {
        let mut lows = [const { Vec::new() }; _];
        (0..1_u32 << LOW_BITS).for_each(|low| lows[low.count_ones() as usize].push(low));
        lows
    });
    let (first, end) = (column_at(chosen, ranks.start), columns.len() + ranks.len());
    let (mut high, mut skipped) = (first >> LOW_BITS, rank(first % (1 << LOW_BITS)));
    while columns.len() < end {
        if let Some(missing) = u32::from(chosen).checked_sub(high.count_ones()) {
            let lows = &LOWS[missing as usize][std::mem::take(&mut skipped)..];
            let wanted = &lows[..lows.len().min(end - columns.len())];
            columns.extend(wanted.iter().map(|low| high << LOW_BITS | low));
        }
        high += 1;
    }
}

/// The column with `chosen` bits set that has this [`rank`].
fn column_at(mut chosen: u8, mut rank: usize) -> u32 {
    let mut column = 0;
    for bit in (0..Point::COUNT).rev() {
        let without = BINOMIALS[bit][usize::from(chosen)] as usize;
        if rank >= without {
            (column, rank, chosen) = (column | 1 << bit, rank - without, chosen - 1);
        }
    }
    column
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
    use crate::board::Board;
    use crate::cpu::Portable;

    #[test]
    fn every_slide_changes_the_parity_and_no_symmetry_does() {
        for board in [Board::Plain, Board::Diagonal] {
            assert_eq!([DARK.neighbours(board), (!DARK).neighbours(board)], [!DARK, DARK]);
        }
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
            assert_eq!(rows.all()[rows.number(Portable, row)], row);
            seen[rows.number(Portable, row)] = true;
        }
        assert!(seen.iter().all(|&seen| seen));
    }

    #[test]
    fn each_group_lists_as_many_rows_as_were_counted() {
        for rows in (0..=24).map(Rows::with) {
            assert_eq!(rows.all().len(), rows.count);
            assert!(rows.all().is_sorted_by_key(|row| (!row.is_even(), row.key())));
            for (number, &row) in rows.all().iter().enumerate().step_by(7) {
                assert_eq!((rows.number(Portable, row), rows.row(number)), (number, row));
            }
        }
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
        for (chosen, ranks) in [(0, 0..1), (3, 100..2024), (12, 1_000_000..1_020_000), (24, 0..1)] {
            let mut listed = Vec::new();
            extend_with_columns(&mut listed, chosen, ranks.clone());
            assert!(listed.iter().all(|column| column.count_ones() == u32::from(chosen)));
            assert!(listed.into_iter().map(rank).eq(ranks));
        }
    }
}

//! The rows with one number of stones, and the masks that select columns within them.

use std::io;
use std::sync::OnceLock;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::permute::{WORD_PATTERNS, WORD_VARIABLES};
use super::plane::{ByRole, Plane, Role, wordwise};
use super::view::{Destination, Viewer};
use crate::board::{Bitboard, Board, Point, Symmetry};
use crate::cpu::Cpu;
use crate::tables::index::{BINOMIALS, Row, Rows, rank};

/// Words that a thread takes at once, so that setting up its [`Workspace`] does not show.
const WORDS_PER_TASK: usize = 1 << 17;

/// The most mills that a point lies on.
pub const MOST_LINES: usize = 3;

/// Where a set of occupied points is found: a row's number, and the symmetry that leads there.
#[derive(Clone, Copy)]
pub struct Address(u32);

impl Address {
    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize / 16
    }

    #[inline(always)]
    pub fn symmetry(self) -> Symmetry {
        Symmetry::from_index(self.0 as usize)
    }
}

/// One thread's buffers.
pub struct Workspace {
    pub viewer: Viewer,
    pub closing: Vec<u64>,
    pub spare: [Vec<u64>; 2],
    pub columns: Vec<u32>,
}

/// The spaces of a board, each made when it is first needed.
pub struct Spaces(Board, [OnceLock<Space>; Point::COUNT + 1]);

impl Spaces {
    pub fn new(board: Board) -> Self {
        Self(board, Default::default())
    }

    pub fn with(&self, stones: u8) -> &Space {
        self.1[usize::from(stones)].get_or_init(|| Space::new(self.0, stones))
    }
}

pub struct Space {
    pub board: Board,
    pub stones: u8,
    pub rows: &'static [Row],
    /// The length of a row.
    pub words: usize,
    /// By the rank of a set of occupied points.
    addresses: Vec<Address>,
    /// For each row, a bit for each symmetry that leaves it as it is.
    own_symmetries: Vec<u16>,
    /// For each bit of a column, the columns in which that stone is the role's.
    owned: ByRole<Vec<Vec<u64>>>,
    /// For each point, the two other points of each of its mills.
    mates: [[Bitboard; MOST_LINES]; Point::COUNT],
}

impl Space {
    pub fn new(board: Board, stones: u8) -> Self {
        let rows = Rows::with(stones).all();
        let words = 1 << usize::from(stones).saturating_sub(WORD_VARIABLES);
        let mut addresses = vec![Address(0); BINOMIALS[Point::COUNT][usize::from(stones)] as usize];
        for (number, row) in (0..).zip(rows) {
            // The identity comes last, so that it wins where a row has symmetries of its own.
            for symmetry in (0..16).rev().map(Symmetry::from_index) {
                let image = symmetry.inverse().of_points(row.0);
                addresses[rank(image.bits())] = Address(number * 16 + symmetry.index() as u32);
            }
        }
        let keeping = |row: &Row| {
            Symmetry::all()
                .map(|s| u16::from(s.of_points(row.0) == row.0) << s.index())
                .sum::<u16>()
        };
        let own_symmetries = rows.iter().map(keeping).collect();
        let variable_word = |bit: usize, word: usize| match bit.checked_sub(WORD_VARIABLES) {
            None => WORD_PATTERNS[bit],
            Some(high) => (word as u64 >> high & 1).wrapping_neg(),
        };
        let owned = ByRole(Role::BOTH.map(|role| {
            let mask =
                |bit| (0..words).map(|word| variable_word(bit, word) ^ role.flip()).collect();
            (0..stones.into()).map(mask).collect()
        }));
        let mates = std::array::from_fn(|index| {
            let point = Point::from_index(index);
            let mut mills = board.mills().iter().filter(|mill| mill.contains(point));
            std::array::from_fn(|_| {
                mills.next().map_or(Bitboard::FULL, |&mill| mill - point.into())
            })
        });
        Self { board, stones, rows, words, addresses, own_symmetries, owned, mates }
    }

    pub fn rows_per_task(&self) -> usize {
        (WORDS_PER_TASK / self.words).clamp(1, 256)
    }

    /// The two other points of each mill through `point`. A line that it lacks takes all points,
    /// which no side ever has.
    #[inline(always)]
    pub fn mates(&self, point: Point) -> [Bitboard; MOST_LINES] {
        self.mates[point.index()]
    }

    pub fn empty_plane(&self) -> io::Result<Plane> {
        Plane::new(self.rows.len(), self.words)
    }

    pub fn workspace(&self) -> Workspace {
        let [closing, spare @ ..] = [(); 3].map(|()| vec![0; self.words]);
        Workspace { viewer: Viewer::default(), closing, spare, columns: Vec::new() }
    }

    /// A plane whose zeroed rows `fill` has written, on all threads.
    pub fn plane(
        &self,
        cpu: impl Cpu,
        fill: impl Fn(usize, &mut Workspace, &mut [u64]) + Sync,
    ) -> io::Result<Plane> {
        let mut plane = self.empty_plane()?;
        plane.rows_mut().enumerate().with_min_len(self.rows_per_task()).for_each_init(
            || self.workspace(),
            |workspace, (number, out)| {
                cpu.run(
                    #[inline(always)]
                    || fill(number, workspace, out),
                );
            },
        );
        Ok(plane)
    }

    #[inline(always)]
    pub fn row(&self, number: usize) -> Row {
        self.rows[number]
    }

    #[inline(always)]
    pub fn address(&self, occupied: Bitboard) -> Address {
        self.addresses[rank(occupied.bits())]
    }

    #[inline(always)]
    pub fn destination<'a>(&self, plane: &'a Plane, address: Address) -> Destination<'a> {
        let (row, words) = (self.row(address.row()), plane.row(address.row()));
        Destination { row, words, symmetry: address.symmetry() }
    }

    /// Where `row` is found with each of `points` filled or emptied. Starts to fetch those rows
    /// of `plane`.
    #[inline(always)]
    pub fn neighbours(
        &self,
        row: Row,
        points: Bitboard,
        plane: &Plane,
    ) -> ArrayVec<Address, { Point::COUNT }> {
        let mut addresses = ArrayVec::new();
        for point in points {
            addresses.push(self.address(row.0 ^ point.into()));
        }
        addresses.iter().for_each(|address| plane.prefetch(address.row()));
        addresses
    }

    /// The symmetries that leave a row as it is, the identity first. A row that has others holds
    /// most positions more than once.
    #[inline(always)]
    pub fn own_symmetries(&self, row: usize) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        let indices = Bitboard::from_bits(self.own_symmetries[row].into()).into_iter();
        indices.map(|index| Symmetry::from_index(index.index()))
    }

    /// The column at `address` that chooses `stones`.
    #[inline(always)]
    pub fn column(&self, cpu: impl Cpu, address: Address, stones: Bitboard) -> u32 {
        self.row(address.row()).column(cpu, address.symmetry().of_points(stones))
    }

    /// The column that chooses the other side's stones.
    #[inline(always)]
    pub fn opposite(&self, column: u32) -> u32 {
        column ^ ((1 << self.stones) - 1)
    }

    /// The columns of `row` in which the stone on `point` is `role`'s.
    #[inline(always)]
    pub fn owned(&self, row: Row, point: Point, role: Role) -> &[u64] {
        &self.owned[role][row.bit_of(point)]
    }

    /// The columns in which `role` has a number of stones that is `wanted`.
    pub fn by_count(&self, role: Role, wanted: impl Fn(u8) -> bool) -> Vec<u64> {
        let is_wanted = |winners: u32| {
            let winners = winners as u8;
            wanted(if role == Role::Winner { winners } else { self.stones - winners })
        };
        let low_variables = (1 << usize::from(self.stones).min(WORD_VARIABLES)) - 1;
        let word = |high: u32| {
            let bit =
                |low: u64| u64::from(is_wanted(high + (low & low_variables).count_ones())) << low;
            (0..64).map(bit).sum()
        };
        let by_high_count: Vec<u64> = (0..=self.words.ilog2()).map(word).collect();
        (0..self.words).map(|word| by_high_count[word.count_ones() as usize]).collect()
    }

    /// [`Self::by_count`] without the repeats that fill the word of a short row.
    pub fn once_by_count(&self, role: Role, wanted: impl Fn(u8) -> bool) -> Vec<u64> {
        let mut columns = self.by_count(role, wanted);
        columns[0] &= u64::MAX >> 64_u32.saturating_sub(1 << self.stones);
        columns
    }

    /// Adds the repeats that fill the words of short rows.
    pub fn repeat_short_rows(&self, plane: &mut Plane) {
        for variable in usize::from(self.stones)..WORD_VARIABLES {
            plane.rows_mut().for_each(|row| row[0] |= row[0] << (1 << variable));
        }
    }

    /// Writes the columns of `row` in which two of `role`'s stones, not counting the one on
    /// `leaving`, form a mill with `point`. Writes nothing and returns false if there are none.
    #[inline(always)]
    pub fn closing(
        &self,
        row: Row,
        point: Point,
        leaving: Bitboard,
        role: Role,
        out: &mut [u64],
    ) -> bool {
        match self.pairs(row, point, leaving, role)[..] {
            [] => return false,
            [[a, b], ref others @ ..] => {
                wordwise!(out in out, a in a, b in b => *out = a & b);
                for [a, b] in others {
                    wordwise!(out in out, a in a, b in b => *out |= a & b);
                }
            }
        }
        true
    }

    /// [`Self::closing`] for just so many `mills`.
    #[inline(always)]
    pub fn closing_just(
        &self,
        mills: u8,
        row: Row,
        point: Point,
        leaving: Bitboard,
        role: Role,
        out: &mut [u64],
    ) -> bool {
        let pairs = self.pairs(row, point, leaving, role);
        if pairs.len() < mills.into() {
            return false;
        }
        // No column has one stone as both sides'.
        let never = [&self.owned[role][0][..], &self.owned[!role][0]];
        let [[a, b], [c, d], [e, f]] = [0, 1, 2].map(|it| *pairs.get(it).unwrap_or(&never));
        let [ones, twos] = [1, 2].map(|bit| if mills & bit == 0 { u64::MAX } else { 0 });
        wordwise!(out in out, a in a, b in b, c in c, d in d, e in e, f in f => {
            let (x, y, z) = (a & b, c & d, e & f);
            *out = (x ^ y ^ z ^ ones) & ((x & y | z & (x | y)) ^ twos);
        });
        true
    }

    /// For each mill through `point` whose other points are occupied, where they are `role`'s.
    #[inline(always)]
    fn pairs(
        &self,
        row: Row,
        point: Point,
        leaving: Bitboard,
        role: Role,
    ) -> ArrayVec<[&[u64]; 2], MOST_LINES> {
        let mut pairs = ArrayVec::new();
        for mates in self.mates(point) {
            if mates.len() == 2 && (mates - (row.0 - leaving)).is_empty() {
                let owned = |bit: u32| self.owned(row, Point::from_index(bit as usize), role);
                pairs.push([owned(mates.bits().trailing_zeros()), owned(mates.bits().ilog2())]);
            }
        }
        pairs
    }
}

//! The rows with one number of stones, and the masks that select columns within them.

use std::io;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::permute::{MOST_VARIABLES, Permuter, WORD_PATTERNS, WORD_VARIABLES};
use super::plane::{ByRole, Plane, Role, put_bit, wordwise};
use crate::board::{Bitboard, Board, Point, Symmetry};
use crate::cpu::Cpu;
use crate::tables::index::{BINOMIALS, Row, Rows, rank};

/// Rows that a thread takes at once, so that setting up its [`Workspace`] does not show.
pub const ROWS_PER_TASK: usize = 256;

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
    pub permuter: Box<Permuter>,
    pub closing: Vec<u64>,
    pub stones: Vec<Bitboard>,
}

pub struct Space {
    pub stones: u8,
    pub rows: &'static Rows,
    /// The length of a row.
    pub words: usize,
    /// By the rank of a set of occupied points.
    addresses: Vec<Address>,
    /// For each row, a bit for each symmetry that leaves it as it is.
    own_symmetries: Vec<u16>,
    /// For each bit of a column, the columns in which that stone is the role's.
    owned: ByRole<Vec<Vec<u64>>>,
}

impl Space {
    pub fn new(stones: u8) -> Self {
        let rows = Rows::with(stones);
        let words = 1 << usize::from(stones).saturating_sub(WORD_VARIABLES);
        let mut addresses = vec![Address(0); BINOMIALS[Point::COUNT][usize::from(stones)] as usize];
        for (number, row) in (0..).zip(rows.all()) {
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
        let own_symmetries = rows.all().iter().map(keeping).collect();
        let variable_word = |bit: usize, word: usize| match bit.checked_sub(WORD_VARIABLES) {
            None => WORD_PATTERNS[bit],
            Some(high) => (word as u64 >> high & 1).wrapping_neg(),
        };
        let owned = ByRole(Role::BOTH.map(|role| {
            let mask =
                |bit| (0..words).map(|word| variable_word(bit, word) ^ role.flip()).collect();
            (0..stones.into()).map(mask).collect()
        }));
        Self { stones, rows, words, addresses, own_symmetries, owned }
    }

    pub fn empty_plane(&self) -> io::Result<Plane> {
        Plane::new(self.rows.all().len(), self.words)
    }

    pub fn workspace(&self) -> Workspace {
        Workspace { permuter: Permuter::new(), closing: vec![0; self.words], stones: Vec::new() }
    }

    /// A plane whose zeroed rows `fill` has written, on all threads.
    pub fn plane(
        &self,
        cpu: impl Cpu,
        fill: impl Fn(usize, &mut Workspace, &mut [u64]) + Sync,
    ) -> io::Result<Plane> {
        let mut plane = self.empty_plane()?;
        plane.rows_mut().enumerate().with_min_len(ROWS_PER_TASK).for_each_init(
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
        self.rows.all()[number]
    }

    #[inline(always)]
    pub fn address(&self, occupied: Bitboard) -> Address {
        self.addresses[rank(occupied.bits())]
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
        let counts: Vec<bool> = (0..=self.stones).map(wanted).collect();
        let mut mask = vec![0; self.words];
        for column in 0..self.words as u32 * 64 {
            let stones = (column ^ role.flip() as u32) & ((1 << self.stones) - 1);
            put_bit(&mut mask, column, counts[stones.count_ones() as usize]);
        }
        mask
    }

    /// Writes the columns of `row` in which two of `role`'s stones, not counting the one on
    /// `leaving`, form a mill with `point`. Returns whether there can be any.
    #[inline(always)]
    pub fn closing(
        &self,
        row: Row,
        point: Point,
        leaving: Bitboard,
        role: Role,
        out: &mut [u64],
    ) -> bool {
        let mut any = false;
        for mates in LINE_MATES[point.index()] {
            if mates.iter().all(|&mate| (row.0 - leaving).contains(mate)) {
                let (first, second) =
                    (self.owned(row, mates[0], role), self.owned(row, mates[1], role));
                let kept = if any { u64::MAX } else { 0 };
                wordwise!(out in out, first in first, second in second => *out = *out & kept | first & second);
                any = true;
            }
        }
        if !any {
            out.fill(0);
        }
        any
    }

    /// A row of `plane`, a plane of this space, as it looks from `viewer` after `change`.
    #[inline(always)]
    pub fn view<'a>(
        &self,
        cpu: impl Cpu,
        plane: &Plane,
        address: Address,
        viewer: Row,
        change: Change,
        permuter: &'a mut Permuter,
    ) -> &'a [u64] {
        const UNNAMED: u8 = u8::MAX;
        let (source, symmetry) = (self.row(address.row()), address.symmetry());
        let viewer_stones = viewer.0.len() as usize;
        // One variable beyond the word, so that a placed stone's can always pick whole words.
        let variables = viewer_stones.max(self.stones.into()).max(WORD_VARIABLES + 1);
        let mut renamed = [UNNAMED; MOST_VARIABLES];
        let mut unused = (1_u32 << variables) - 1;
        let mut rename = |point: Point, name: usize| {
            renamed[source.bit_of(symmetry.of_point(point))] = name as u8;
            unused ^= 1 << name;
        };
        for (name, point) in viewer.points().enumerate() {
            match change {
                Change::Slide { from, to } if point == from => rename(to, name),
                Change::Removal(removed) if point == removed => {}
                _ => rename(point, name),
            }
        }
        if let Change::Placement(to, _) = change {
            rename(to, variables - 1);
        }
        for name in &mut renamed[self.stones.into()..variables] {
            *name = unused.trailing_zeros() as u8;
            unused &= unused - 1;
        }
        let words = permuter.permute(cpu, plane.row(address.row()), &renamed[..variables]);
        if matches!(change, Change::Placement(_, Role::Winner)) {
            &words[words.len() / 2..]
        } else {
            words
        }
    }
}

/// How the occupied points of one row become those of another.
#[derive(Clone, Copy)]
pub enum Change {
    Slide {
        from: Point,
        to: Point,
    },
    /// A stone of this role is added.
    Placement(Point, Role),
    Removal(Point),
}

/// For each point, the two other points of each of its mills.
pub static LINE_MATES: [[[Point; 2]; 2]; Point::COUNT] = {
    let mut mates = [[[Point::from_index(0); 2]; 2]; Point::COUNT];
    let (mut entry, mut found) = (0, [0; Point::COUNT]);
    while entry < Board::Plain.mills().len() * Point::COUNT {
        let (mill, point) =
            (Board::Plain.mills()[entry / Point::COUNT].bits(), entry % Point::COUNT);
        if mill >> point & 1 != 0 {
            let others = mill ^ 1 << point;
            let (first, last) = (others.trailing_zeros() as usize, others.ilog2() as usize);
            mates[point][found[point]] = [Point::from_index(first), Point::from_index(last)];
            found[point] += 1;
        }
        entry += 1;
    }
    mates
};

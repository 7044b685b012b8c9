//! The rows with one number of stones, and the masks that select columns within them.

use std::hint::select_unpredictable;
use std::io;
use std::sync::OnceLock;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::memory::{Array, Pool};
use super::permute::{Names, Permuter, WORD_PATTERNS, WORD_VARIABLES};
use super::plane::{ByRole, LINE_WORDS, Line, Plane, Role, Words, wordwise};
use crate::board::{Bitboard, Board, Point, Symmetry};
use crate::cpu::{Cpu, prefetch};
use crate::rules::Rules;
use crate::tables::Layer;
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

    /// The column that chooses `stones` of the points `occupied`, whose address this is.
    #[inline(always)]
    pub fn column(self, cpu: impl Cpu, occupied: Bitboard, stones: Bitboard) -> u32 {
        Row(self.symmetry().of_points(occupied)).column(cpu, self.symmetry().of_points(stones))
    }
}

/// A move from one row to another. A placement and a capture have one point for both ends.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: Point,
    pub to: Point,
    pub address: Address,
}

impl Link {
    #[inline(always)]
    pub fn ends(self) -> Bitboard {
        Bitboard::from(self.from) | self.to.into()
    }
}

/// Moves of one row. No board has more edges.
pub type Links = ArrayVec<Link, 40>;

/// For each line through a point whose other two are occupied: where each of them is one side's.
pub type Pairs<'a> = ArrayVec<[&'a [Line]; 2], MOST_LINES>;

/// The slides of every row.
pub struct Slides {
    links: Vec<Link>,
    starts: Vec<u32>,
}

impl Slides {
    #[inline(always)]
    pub fn of(&self, row: usize) -> &[Link] {
        &self.links[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}

/// One thread's buffers.
pub struct Workspace {
    pub permuter: Permuter,
    pub masks: Words,
    pub closing: Words,
    pub opening: Words,
    pub spare: [Words; 2],
    pub sets: Vec<Bitboard>,
}

/// The spaces of a board, by their stones.
pub struct Spaces(Vec<Space>);

impl Spaces {
    pub fn new(board: Board, most_stones: u8) -> io::Result<Self> {
        let largest = (0..=most_stones).map(super::plan::plane_bytes).max().unwrap_or(0) as usize;
        let pools = [largest, 8 * largest].map(Pool::new);
        let spaces =
            (0..=most_stones).into_par_iter().map(|it| Space::new(board, it, pools.clone()));
        spaces.collect::<io::Result<_>>().map(Self)
    }

    pub fn with(&self, stones: u8) -> &Space {
        &self.0[usize::from(stones)]
    }
}

pub struct Space {
    pub board: Board,
    pub stones: u8,
    pub rows: &'static [Row],
    /// The length of a row.
    pub words: usize,
    /// For a bit of each column, and for a byte.
    pools: [Pool; 2],
    /// By the rank of a set of occupied points.
    addresses: Array,
    /// For each row, a bit for each symmetry that leaves it as it is.
    own_symmetries: Vec<u16>,
    /// For each bit of a column, the columns in which that stone is the role's.
    owned: ByRole<Vec<Words>>,
    all_columns: Words,
    slides: OnceLock<Slides>,
    /// For each symmetry and point, the points whose images have a lower bit in a column.
    earlier: [[Bitboard; 32]; 16],
    /// For each point, the two other points of each of its mills.
    mates: [[Bitboard; MOST_LINES]; Point::COUNT],
}

impl Space {
    fn new(board: Board, stones: u8, pools: [Pool; 2]) -> io::Result<Self> {
        let rows = Rows::with(stones).all();
        let words = 1 << usize::from(stones).saturating_sub(WORD_VARIABLES);
        let sets = BINOMIALS[Point::COUNT][usize::from(stones)] as usize;
        let mut addresses = Pool::new(0).take(sets * size_of::<Address>())?;
        let slots: &mut [u32] = bytemuck::cast_slice_mut(&mut addresses);
        for (number, row) in (0..).zip(rows) {
            // The identity comes last, so that it wins where a row has symmetries of its own.
            for symmetry in (0..16).rev().map(Symmetry::from_index) {
                let image = symmetry.inverse().of_points(row.0);
                slots[rank(image.bits())] = number * 16 + symmetry.index() as u32;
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
            let mask = |bit| {
                Words::from_fn(words.max(LINE_WORDS), |word| variable_word(bit, word) ^ role.flip())
            };
            (0..stones.into()).map(mask).collect()
        }));
        let mates = std::array::from_fn(|index| {
            let point = Point::from_index(index);
            let mut mills = board.mills().iter().filter(|mill| mill.contains(point));
            std::array::from_fn(|_| {
                mills.next().map_or(Bitboard::FULL, |&mill| mill - point.into())
            })
        });
        let earlier = std::array::from_fn(|symmetry| {
            let bit =
                |point| Row(Bitboard::FULL).bit_of(Symmetry::from_index(symmetry).of_point(point));
            std::array::from_fn(|point| {
                let own = bit(Point::from_index(point % Point::COUNT));
                Bitboard::FULL.into_iter().filter(|&other| bit(other) < own).collect()
            })
        });
        Ok(Self {
            board,
            stones,
            rows,
            words,
            pools,
            addresses,
            own_symmetries,
            owned,
            all_columns: Words::from_fn(words.max(LINE_WORDS), |_| u64::MAX),
            slides: OnceLock::new(),
            earlier,
            mates,
        })
    }

    pub fn slides(&self) -> &Slides {
        self.slides.get_or_init(|| {
            let mut slides = Slides { links: Vec::new(), starts: vec![0] };
            for &Row(occupied) in self.rows {
                for from in occupied {
                    let targets = Bitboard::from(from).neighbours(self.board) - occupied;
                    slides.links.extend(targets.into_iter().map(|to| Link {
                        from,
                        to,
                        address: self.address(occupied ^ from.into() ^ to.into()),
                    }));
                }
                slides.starts.push(slides.links.len() as u32);
            }
            slides.links.shrink_to_fit();
            slides
        })
    }

    /// Gives each variable of `row` the one that it is after `link`.
    #[inline(always)]
    pub fn name(&self, row: Row, link: Link, names: &mut Names) {
        let (after, earlier) =
            (row.0 ^ link.ends(), &self.earlier[link.address.symmetry().index() % 16]);
        let name = |point: Point| (after & earlier[point.index() % 32]).len() as usize;
        // The variable of a stone that is taken is the first that the target lacks.
        let moved = if after.contains(link.to) { name(link.to) } else { after.len() as usize };
        for (variable, point) in row.points().enumerate() {
            names.set(variable, select_unpredictable(point == link.from, moved, name(point)));
        }
        if !row.0.contains(link.from) {
            names.set(Names::FIXED, moved);
        }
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
        Ok(Plane::new(self.pools[0].zeroed(8 * self.rows.len() * self.words)?, self.words))
    }

    /// A plane with any content.
    pub fn scratch_plane(&self) -> io::Result<Plane> {
        Ok(Plane::new(self.pools[0].take(8 * self.rows.len() * self.words)?, self.words))
    }

    /// A zero for each column of so many rows.
    pub fn bytes(&self, rows: usize) -> io::Result<Array> {
        self.pools[1].zeroed(rows << self.stones)
    }

    pub fn workspace(&self) -> Workspace {
        let [closing, opening, spare @ ..] = [(); 4].map(|()| Words::zeroed(self.words));
        let masks = Words::zeroed(self.words.max(LINE_WORDS));
        Workspace {
            permuter: Permuter::new(self.words),
            masks,
            closing,
            opening,
            spare,
            sets: Vec::new(),
        }
    }

    /// A plane whose zeroed rows `fill` has written.
    pub fn plane(
        &self,
        cpu: impl Cpu,
        fill: impl Fn(usize, &mut Workspace, &mut [u64]) + Sync,
    ) -> io::Result<Plane> {
        let mut plane = self.scratch_plane()?;
        self.update(
            cpu,
            &mut plane,
            #[inline(always)]
            |number, work, out| {
                out.fill(0);
                fill(number, work, out);
            },
        );
        Ok(plane)
    }

    /// Lets `change` have each row of `plane`, on all threads.
    pub fn update(
        &self,
        cpu: impl Cpu,
        plane: &mut Plane,
        change: impl Fn(usize, &mut Workspace, &mut [u64]) + Sync,
    ) {
        plane.rows_mut().enumerate().with_min_len(self.rows_per_task()).for_each_init(
            || self.workspace(),
            |workspace, (number, out)| {
                cpu.run(
                    #[inline(always)]
                    || change(number, workspace, out),
                );
            },
        );
    }

    #[inline(always)]
    pub fn row(&self, number: usize) -> Row {
        self.rows[number]
    }

    #[inline(always)]
    pub fn address(&self, occupied: Bitboard) -> Address {
        Address(*self.address_slot(occupied))
    }

    #[inline(always)]
    pub fn prefetch_address(&self, occupied: Bitboard) {
        prefetch(self.address_slot(occupied));
    }

    #[inline(always)]
    fn address_slot(&self, occupied: Bitboard) -> &u32 {
        &bytemuck::cast_slice(&self.addresses)[rank(occupied.bits())]
    }

    /// The ways here from `row`, with each of `points` filled or emptied.
    #[inline(always)]
    pub fn links_from(&self, row: Row, points: Bitboard) -> Links {
        let mut links = Links::new();
        for to in points {
            links.push(Link { from: to, to, address: self.address(row.0 ^ to.into()) });
        }
        links
    }

    /// The symmetries that leave a row as it is, the identity first. A row that has others holds
    /// most positions more than once.
    #[inline(always)]
    pub fn own_symmetries(&self, row: usize) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        let indices = Bitboard::from_bits(self.own_symmetries[row].into()).into_iter();
        indices.map(|index| Symmetry::from_index(index.index()))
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

    /// The columns of `row` in which `role` can make a move that starts at `point`.
    #[inline(always)]
    pub fn able(&self, row: Row, point: Point, role: Role) -> &[u64] {
        if row.0.contains(point) { self.owned(row, point, role) } else { &self.all_columns }
    }

    /// How many lines through `point` are full but for the ends of `link`.
    #[inline(always)]
    pub fn full_lines(&self, row: Row, point: Point, link: Link) -> usize {
        let is_full = |mates: Bitboard| usize::from((mates - (row.0 - link.ends())).is_empty());
        let [a, b, c] = self.mates(point);
        is_full(a) + is_full(b) + is_full(c)
    }

    /// The columns in which `role` has a number of stones that is `wanted`.
    pub fn by_count(&self, role: Role, wanted: impl Fn(u8) -> bool) -> Words {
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
        Words::from_fn(self.words, |word| by_high_count[word.count_ones() as usize])
    }

    /// [`Self::by_count`] without the repeats that fill the word of a short row.
    pub fn once_by_count(&self, role: Role, wanted: impl Fn(u8) -> bool) -> Words {
        let mut columns = self.by_count(role, wanted);
        columns[0] &= u64::MAX >> 64_u32.saturating_sub(1 << self.stones);
        columns
    }

    /// The columns of the sectors of `layer`, with `mover` to move and without repeats.
    pub fn live(&self, rules: Rules, layer: Layer, mover: Role) -> Words {
        let sectors = Vec::from_iter(layer.sectors(rules).map(|sector| sector.mover));
        self.once_by_count(mover, |stones| sectors.contains(&stones))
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
        let mut pairs = Pairs::new();
        self.pairs(row, point, leaving, role, &mut pairs);
        for (number, [a, b]) in pairs.iter().enumerate() {
            let earlier = if number == 0 { 0 } else { u64::MAX };
            wordwise!(out in out, a in a.as_flattened(), b in b.as_flattened() => *out = *out & earlier | a & b);
        }
        !pairs.is_empty()
    }

    /// Lists the [`Pairs`] of `point` that `role` may have without `leaving`. Returns their points.
    #[inline(always)]
    pub fn pairs<'a>(
        &'a self,
        row: Row,
        point: Point,
        leaving: Bitboard,
        role: Role,
        pairs: &mut Pairs<'a>,
    ) -> Bitboard {
        let mut points = Bitboard::EMPTY;
        for mates in self.mates(point) {
            if (mates - (row.0 - leaving - point.into())).is_empty() {
                let owned =
                    |bit: u32| self.owned(row, Point::from_index(bit as usize), role).as_chunks().0;
                pairs.push([owned(mates.bits().trailing_zeros()), owned(mates.bits().ilog2())]);
                points |= mates;
            }
        }
        points
    }
}

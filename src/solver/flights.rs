//! Flights. A side with three stones fills few columns of many rows, so these positions are taken
//! one by one, grouped by the waiter's stones, which a flight leaves alone.

use std::io;

use rayon::prelude::*;

use super::moves::{Kind, Question};
use super::plane::{Plane, Role, has_bit, put_bit};
use super::space::{ROWS_PER_TASK, Space};
use crate::board::{Bitboard, Point};
use crate::cpu::Cpu;
use crate::tables::index::{BINOMIALS, Row, Rows};

/// What is known about three stones against one set of the waiter's.
#[derive(Clone, Copy, Default)]
struct Trio {
    /// With the other side to move, the position is in the target.
    in_target: bool,
    marked: bool,
}

/// Follows one [`Question`] while its target grows.
pub struct Flights {
    waiters: &'static Rows,
    /// For each set of the waiter's stones, each choice of three free points.
    trios: Vec<Trio>,
    /// Where the mover has a suitable flight; for the loser's quiet flights, where it has none.
    pub marked: Plane,
}

impl Flights {
    pub fn new(space: &Space) -> io::Result<Self> {
        let waiters = Rows::with(space.stones - 3);
        let trios = BINOMIALS[Point::COUNT + 3 - usize::from(space.stones)][3] as usize;
        Ok(Self {
            trios: vec![Trio::default(); waiters.all().len() * trios],
            waiters,
            marked: space.empty_plane()?,
        })
    }

    pub fn update(&mut self, cpu: impl Cpu, space: &Space, question: Question) {
        let trios_per_group = self.trios.len() / self.waiters.all().len();
        let groups = self.trios.par_chunks_mut(trios_per_group).zip(self.waiters.all());
        let found: Vec<Vec<_>> = groups
            .with_min_len(ROWS_PER_TASK)
            .map(|(trios, &Row(waiter))| {
                let group = Group { cpu, space, question, waiter };
                cpu.run(
                    #[inline(always)]
                    || if group.look_up(trios) { group.mark(trios) } else { Vec::new() },
                )
            })
            .collect();
        for (row, column) in found.into_iter().flatten() {
            put_bit(self.marked.row_mut(row as usize), column, true);
        }
    }
}

/// The positions with one set of the waiter's stones.
struct Group<'a, C> {
    cpu: C,
    space: &'a Space,
    question: Question<'a>,
    waiter: Bitboard,
}

impl<C: Cpu> Group<'_, C> {
    /// Reads the target. Returns whether there can be anything new to mark.
    #[inline(always)]
    fn look_up(&self, trios: &mut [Trio]) -> bool {
        let mills_only = self.question.kind == Kind::Mill;
        let mut grown = mills_only;
        self.for_each(
            trios,
            #[inline(always)]
            |trio, points| {
                let stones = Bitboard::from_iter(points);
                if !trio.in_target && (!mills_only || !stones.in_mills().is_empty()) {
                    let address = self.space.address(stones | self.waiter);
                    let column = self.space.column(self.cpu, address, self.winner(stones));
                    trio.in_target = has_bit(self.question.target.row(address.row()), column);
                    grown |= trio.in_target;
                }
            },
        );
        grown
    }

    /// The rows and columns of the newly marked positions.
    #[inline(always)]
    fn mark(&self, trios: &mut [Trio]) -> Vec<(u32, u32)> {
        let Question { mover, kind, .. } = self.question;
        // For two stones that stay, how many points suit the third.
        let mut landings = [[0_u8; Point::COUNT]; Point::COUNT];
        let suits = |trio: &Trio, points| {
            let closes_mill = !Bitboard::from_iter(points).in_mills().is_empty();
            u8::from(
                (trio.in_target == (mover == Role::Winner)) & (closes_mill == (kind == Kind::Mill)),
            )
        };
        let pairs =
            |[a, b, c]: [Point; 3]| [(a, b), (a, c), (b, c)].map(|(x, y)| (x.index(), y.index()));
        self.for_each(
            trios,
            #[inline(always)]
            |trio, points| {
                let suits = suits(trio, points);
                pairs(points).into_iter().for_each(|(x, y)| landings[x][y] += suits);
            },
        );
        let mut found = Vec::new();
        self.for_each(
            trios,
            #[inline(always)]
            |trio, points| {
                // Putting a stone back where it stood is no move.
                let flights = pairs(points).map(|(x, y)| landings[x][y]).iter().sum::<u8>()
                    - 3 * suits(trio, points);
                if !trio.marked && (flights == 0) == (mover == Role::Loser && kind == Kind::Quiet) {
                    trio.marked = true;
                    self.places(Bitboard::from_iter(points), &mut found);
                }
            },
        );
        found
    }

    #[inline(always)]
    fn places(&self, stones: Bitboard, found: &mut Vec<(u32, u32)>) {
        let address = self.space.address(stones | self.waiter);
        let (row, winner) =
            (self.space.row(address.row()), address.symmetry().of_points(self.winner(stones)));
        for symmetry in self.space.own_symmetries(address.row()) {
            found.push((address.row() as u32, row.column(self.cpu, symmetry.of_points(winner))));
        }
    }

    #[inline(always)]
    fn winner(&self, flyer: Bitboard) -> Bitboard {
        if self.question.mover == Role::Winner { flyer } else { self.waiter }
    }

    #[inline(always)]
    fn for_each(&self, trios: &mut [Trio], mut visit: impl FnMut(&mut Trio, [Point; 3])) {
        let mut trios = trios.iter_mut();
        let mut firsts = (!self.waiter).into_iter();
        while let Some(first) = firsts.next() {
            let mut seconds = firsts.clone();
            while let Some(second) = seconds.next() {
                for (third, trio) in seconds.clone().zip(&mut trios) {
                    visit(trio, [first, second, third]);
                }
            }
        }
    }
}

//! Flights. A side with three stones fills few columns of many rows, so these positions are taken
//! one by one, grouped by the waiter's stones, which a flight leaves alone.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::frontier::Fresh;
use super::moves::Kind;
use super::plane::{Plane, Role, has_bit};
use super::space::Space;
use crate::board::{Bitboard, Point};
use crate::cpu::Cpu;
use crate::rules::FLYING_STONES;
use crate::tables::index::{Row, columns, rank};

/// The free points beside the fewest stones that a waiter can have.
const MOST_FREE: usize = Point::COUNT - 3;

/// Follows the flights of one role and kind, while the positions in their target grow.
pub struct Flights<'a> {
    space: &'a Space,
    mover: Role,
    kind: Kind,
    /// A row for each group.
    waiters: Space,
    /// The choices of three among a group's free points, in the order of their ranks.
    trios: Vec<[u8; 3]>,
    /// For each group and trio: with the other side to move, the position is in the target.
    in_target: Vec<AtomicBool>,
    /// For each group, whether that has changed since the last [`Self::mark`].
    grown: Vec<AtomicBool>,
    /// For each group and trio, whether [`Self::mark`] has given it.
    is_marked: Vec<bool>,
}

impl<'a> Flights<'a> {
    pub fn new(space: &'a Space, mover: Role, kind: Kind) -> Self {
        let waiters = Space::new(space.board, space.stones - FLYING_STONES);
        let places = |column| {
            let mut places = Bitboard::from_bits(column).into_iter().map(|bit| bit.index() as u8);
            [(); 3].map(|()| places.next().unwrap_or_default())
        };
        let trios: Vec<_> =
            columns(Point::COUNT as u8 - waiters.stones, 3).into_iter().map(places).collect();
        let groups = waiters.rows.len();
        let flags = |count| std::iter::repeat_with(AtomicBool::default).take(count).collect();
        Self {
            space,
            mover,
            kind,
            waiters,
            in_target: flags(groups * trios.len()),
            grown: flags(groups),
            is_marked: vec![false; groups * trios.len()],
            trios,
        }
    }

    /// Takes the flyer's mills from `target`.
    pub fn read_mills(&self, cpu: impl Cpu, target: &Plane) {
        self.waiters.rows.par_iter().enumerate().for_each(|(group, &Row(waiter))| {
            self.grown[group].store(true, Relaxed);
            for mill in self.free_mills(waiter) {
                let address = self.space.address(mill | waiter);
                let winner = if self.mover == Role::Winner { mill } else { waiter };
                if has_bit(target.row(address.row()), self.space.column(cpu, address, winner)) {
                    self.add(cpu, group, mill);
                }
            }
        });
    }

    /// Adds to the target those of `latest` that a flight can lead to.
    pub fn read_fresh(&self, cpu: impl Cpu, latest: &[Fresh], flying: &[u64]) {
        let rows =
            latest.par_iter().zip(self.space.rows).with_min_len(self.waiters.rows_per_task());
        rows.for_each(|(fresh, row)| {
            cpu.run(
                #[inline(always)]
                || {
                    fresh.for_each_among(
                        flying,
                        #[inline(always)]
                        |column| {
                            let winner = row.stones(cpu, column);
                            let flyer =
                                if self.mover == Role::Winner { winner } else { row.0 - winner };
                            let address = self.waiters.address(row.0 - flyer);
                            let flyer = address.symmetry().of_points(flyer);
                            for symmetry in self.waiters.own_symmetries(address.row()) {
                                self.add(cpu, address.row(), symmetry.of_points(flyer));
                            }
                        },
                    );
                },
            );
        });
    }

    #[inline(always)]
    fn free_mills(&self, waiter: Bitboard) -> impl Iterator<Item = Bitboard> {
        self.space.board.mills().iter().copied().filter(move |&mill| (mill & waiter).is_empty())
    }

    #[inline(always)]
    fn add(&self, cpu: impl Cpu, group: usize, flyer: Bitboard) {
        self.in_target[group * self.trios.len() + self.trio(cpu, group, flyer)]
            .store(true, Relaxed);
        if !self.grown[group].load(Relaxed) {
            self.grown[group].store(true, Relaxed);
        }
    }

    #[inline(always)]
    fn trio(&self, cpu: impl Cpu, group: usize, flyer: Bitboard) -> usize {
        let free = !self.waiters.row(group).0;
        rank(cpu.extract_bits(flyer.bits().into(), free.bits().into()) as u32)
    }

    /// For each row, the columns in which the mover has a suitable flight, or for the loser's quiet
    /// flights has none, and that no earlier call gave. It is empty if there are none at all.
    pub fn mark(&mut self, cpu: impl Cpu) -> Vec<Vec<u32>> {
        let mut is_marked = std::mem::take(&mut self.is_marked);
        let groups = is_marked.par_chunks_mut(self.trios.len()).enumerate();
        let found: Vec<Vec<_>> = groups
            .with_min_len(self.waiters.rows_per_task())
            .filter(|&(group, _)| self.grown[group].swap(false, Relaxed))
            .map(|(group, is_marked)| {
                cpu.run(
                    #[inline(always)]
                    || self.mark_group(cpu, group, is_marked),
                )
            })
            .collect();
        self.is_marked = is_marked;
        let mut rows = Vec::new();
        for (row, column) in found.into_iter().flatten() {
            rows.resize_with(self.space.rows.len(), Vec::new);
            rows[row as usize].push(column);
        }
        rows
    }

    /// The rows and columns of the group's newly marked positions.
    #[inline(always)]
    fn mark_group(&self, cpu: impl Cpu, group: usize, is_marked: &mut [bool]) -> Vec<(u32, u32)> {
        let Row(waiter) = self.waiters.row(group);
        let in_target = &self.in_target[group * self.trios.len()..][..self.trios.len()];
        let (wins, mills_count) = (self.mover == Role::Winner, self.kind == Kind::Mill);
        let suits = |trio: usize| in_target[trio].load(Relaxed) == wins;
        let mut suitable: Vec<u8> =
            (0..in_target.len()).map(|trio| u8::from(!mills_count & suits(trio))).collect();
        for mill in self.free_mills(waiter) {
            let trio = self.trio(cpu, group, mill);
            suitable[trio] = u8::from(mills_count & suits(trio));
        }
        // For two stones that stay, how many points suit the third.
        let mut landings = [0_u8; MOST_FREE * MOST_FREE];
        let pairs = |[a, b, c]: [u8; 3]| {
            [(a, b), (a, c), (b, c)].map(|(x, y)| usize::from(x) * MOST_FREE + usize::from(y))
        };
        for (&trio, &suitable) in
            self.trios.iter().zip(&suitable).filter(|(_, suitable)| **suitable != 0)
        {
            pairs(trio).into_iter().for_each(|pair| landings[pair] += suitable);
        }
        let mut flyers = Vec::new();
        for ((&trio, &suitable), is_marked) in self.trios.iter().zip(&suitable).zip(is_marked) {
            let [first, second, third] = pairs(trio).map(|pair| landings[pair]);
            // Putting a stone back where it stood is no move.
            let has_flight = first + second + third > 3 * suitable;
            if !*is_marked & (has_flight == (wins | mills_count)) {
                *is_marked = true;
                let chosen = trio.into_iter().fold(0, |chosen, place| chosen | 1 << place);
                let flyer = cpu.deposit_bits(chosen, (!waiter).bits().into());
                flyers.push(Bitboard::from_bits(flyer as u32));
            }
        }
        self.places(cpu, &flyers, waiter)
    }

    #[inline(always)]
    fn places(&self, cpu: impl Cpu, flyers: &[Bitboard], waiter: Bitboard) -> Vec<(u32, u32)> {
        let mut places = Vec::with_capacity(flyers.len());
        // In a loop of their own, the cache misses overlap.
        let mut addresses = Vec::with_capacity(flyers.len());
        for &flyer in flyers {
            addresses.push(self.space.address(flyer | waiter));
        }
        for (&flyer, address) in flyers.iter().zip(addresses) {
            let winner = if self.mover == Role::Winner { flyer } else { waiter };
            let (row, winner) =
                (self.space.row(address.row()), address.symmetry().of_points(winner));
            for symmetry in self.space.own_symmetries(address.row()) {
                places.push((address.row() as u32, row.column(cpu, symmetry.of_points(winner))));
            }
        }
        places
    }
}

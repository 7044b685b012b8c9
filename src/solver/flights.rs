//! Flights. A side with up to three stones fills few columns of many rows, so these positions are taken
//! one by one, grouped by the waiter's stones, which a flight leaves alone.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::frontier::{Fresh, Frontier};
use super::moves::Kind;
use super::plane::{Plane, Role, Words, has_bit, put_bit};
use super::space::{Space, Spaces};
use crate::board::{Bitboard, Point};
use crate::cpu::Cpu;
use crate::rules::FLYING_STONES;
use crate::tables::index::{Row, columns, rank};

/// The pairs of free points, and one more that stands for none.
const STAYS: usize = Point::COUNT * (Point::COUNT - 1) / 2 + 1;

/// Follows the flights of one role and kind, while the positions in their target grow.
pub struct Flights<'a> {
    space: &'a Space,
    mover: Role,
    kind: Kind,
    /// How many stones the flyer has on the board.
    stones: u8,
    /// The columns in which it has so many.
    flying: Words,
    /// A row for each group.
    waiters: &'a Space,
    /// The choices of the flyer's among a group's free points, in the order of their ranks.
    choices: Vec<u32>,
    /// For each choice and each stone that may fly, the rank of those that stay.
    stays: Vec<[u16; FLYING_STONES as usize]>,
    /// For each group and choice: with the other side to move, the position is in the target.
    in_target: Vec<AtomicBool>,
    /// For each group, whether that has changed since the last [`Self::mark`].
    grown: Vec<AtomicBool>,
    /// For each group and choice, whether [`Self::mark`] has given it.
    is_marked: Vec<bool>,
}

impl<'a> Flights<'a> {
    pub fn new(spaces: &'a Spaces, space: &'a Space, mover: Role, kind: Kind, stones: u8) -> Self {
        let waiters = spaces.with(space.stones - stones);
        let choices = columns(Point::COUNT as u8 - waiters.stones, stones);
        let stays = |&choice: &u32| {
            let leaving = Bitboard::from_bits(choice).into_iter();
            let mut stays = leaving.map(|it| rank(choice ^ 1 << it.index()));
            std::array::from_fn(|_| stays.next().unwrap_or(STAYS - 1) as u16)
        };
        let groups = waiters.rows.len();
        let flags = |count| std::iter::repeat_with(AtomicBool::default).take(count).collect();
        Self {
            space,
            mover,
            kind,
            stones,
            flying: space.once_by_count(mover, |count| count == stones),
            waiters,
            stays: choices.iter().map(stays).collect(),
            in_target: flags(groups * choices.len()),
            grown: flags(groups),
            is_marked: vec![false; groups * choices.len()],
            choices,
        }
    }

    /// Takes the flyer's mills from `target`.
    pub fn read_mills(&self, cpu: impl Cpu, target: &Plane) {
        self.waiters.rows.par_iter().enumerate().for_each(|(group, &Row(waiter))| {
            self.grown[group].store(true, Relaxed);
            for mill in self.free_mills(waiter) {
                let address = self.space.address(mill | waiter);
                let winner = if self.mover == Role::Winner { mill } else { waiter };
                if has_bit(target.row(address.row()), address.column(cpu, mill | waiter, winner)) {
                    self.add(cpu, group, mill);
                }
            }
        });
    }

    /// Adds to the target those of `latest` that a flight can lead to.
    pub fn read_fresh(&self, cpu: impl Cpu, latest: &Frontier) {
        self.read(cpu, latest.rows.par_iter().map(|&row| (row, latest.fresh(row))));
    }

    /// The same for a whole plane.
    pub fn read_plane(&self, cpu: impl Cpu, plane: &Plane) {
        let rows = (0..self.space.rows.len()).into_par_iter();
        self.read(cpu, rows.map(|row| (row, Fresh { columns: &[], bits: plane.row(row) })));
    }

    fn read<'b>(
        &self,
        cpu: impl Cpu,
        rows: impl IndexedParallelIterator<Item = (usize, Fresh<'b>)>,
    ) {
        rows.with_min_len(self.waiters.rows_per_task()).for_each(|(number, fresh)| {
            let row = self.space.row(number);
            cpu.run(
                #[inline(always)]
                || {
                    fresh.for_each_among(
                        &self.flying,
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
        let mills = if self.stones == FLYING_STONES { self.space.board.mills() } else { &[] };
        mills.iter().copied().filter(move |&mill| (mill & waiter).is_empty())
    }

    #[inline(always)]
    fn add(&self, cpu: impl Cpu, group: usize, flyer: Bitboard) {
        self.in_target[group * self.choices.len() + self.choice(cpu, group, flyer)]
            .store(true, Relaxed);
        if !self.grown[group].load(Relaxed) {
            self.grown[group].store(true, Relaxed);
        }
    }

    #[inline(always)]
    fn choice(&self, cpu: impl Cpu, group: usize, flyer: Bitboard) -> usize {
        let free = !self.waiters.row(group).0;
        rank(cpu.extract_bits(flyer.bits().into(), free.bits().into()) as u32)
    }

    /// Adds to `plane` the positions in which the mover has a suitable flight, or for the loser's
    /// quiet flights has none. Says for each row whether it has any that no earlier call gave.
    pub fn mark(&mut self, cpu: impl Cpu, plane: &mut Plane) -> Vec<bool> {
        let mut is_marked = std::mem::take(&mut self.is_marked);
        let groups = is_marked.par_chunks_mut(self.choices.len()).enumerate();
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
        let mut rows = vec![false; self.space.rows.len()];
        for (row, column) in found.into_iter().flatten() {
            put_bit(plane.row_mut(row as usize), column, true);
            rows[row as usize] = true;
        }
        rows
    }

    /// The rows and columns of the group's newly marked positions.
    #[inline(always)]
    fn mark_group(&self, cpu: impl Cpu, group: usize, is_marked: &mut [bool]) -> Vec<(u32, u32)> {
        let Row(waiter) = self.waiters.row(group);
        let in_target = &self.in_target[group * self.choices.len()..][..self.choices.len()];
        let (wins, mills_count) = (self.mover == Role::Winner, self.kind != Kind::Quiet);
        let suits = |choice: usize| in_target[choice].load(Relaxed) == wins;
        let mut suitable: Vec<u8> =
            (0..in_target.len()).map(|choice| u8::from(!mills_count & suits(choice))).collect();
        for mill in self.free_mills(waiter) {
            let choice = self.choice(cpu, group, mill);
            suitable[choice] = u8::from(mills_count & suits(choice));
        }
        // For the stones that stay, how many points suit the one that flies.
        let mut landings = [0_u8; STAYS];
        for (stays, _) in self.stays.iter().zip(&suitable).filter(|it| *it.1 != 0) {
            let stays = &stays[..self.stones.into()];
            stays.iter().for_each(|&stay| landings[usize::from(stay)] += 1);
        }
        let (choices, mut flyers) = (self.choices.iter().zip(&self.stays), Vec::new());
        for (((&choice, stays), &suitable), is_marked) in choices.zip(&suitable).zip(is_marked) {
            let landings = |stone: usize| landings[usize::from(stays[stone])];
            // Putting a stone back where it stood is no move.
            let has_flight = landings(0) + landings(1) + landings(2) > self.stones * suitable;
            if !*is_marked & (has_flight == (wins | mills_count)) {
                *is_marked = true;
                let flyer = cpu.deposit_bits(choice.into(), (!waiter).bits().into());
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

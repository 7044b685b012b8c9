//! Each kind of move, made in all columns of a row at once.
//!
//! Every function here answers one question: in which columns has the mover a move that suits
//! it? A move suits the winner if it leads into the target plane, and the loser if it does not.

use std::io;

use rayon::prelude::*;

use super::plane::{Plane, Role, wordwise};
use super::space::{Address, Change, Space, Workspace};
use crate::board::{Bitboard, Point};
use crate::cpu::Cpu;
use crate::rules::RuleSet;
use crate::tables::index::Row;
use crate::tables::layer::count_mills;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Quiet,
    Mill,
}

/// Who moves, which moves count, and where the winner wins after them.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub mover: Role,
    pub kind: Kind,
    pub target: &'a Plane,
}

impl Question<'_> {
    /// The columns in which a move both is of the wanted kind and suits the mover.
    #[inline(always)]
    fn suits(&self, in_target: u64, closing: u64) -> u64 {
        let unwanted = if self.kind == Kind::Mill { 0 } else { u64::MAX };
        (in_target ^ self.mover.flip()) & (closing ^ unwanted)
    }
}

/// A slide from one row to another.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: Point,
    pub to: Point,
    pub address: Address,
}

/// The slides of every row.
pub fn links(space: &Space) -> Vec<Vec<Link>> {
    let of_row = |&Row(occupied): &Row| {
        let targets = |from: Point| {
            (Bitboard::from(from).neighbours(crate::board::Board::Plain) - occupied)
                .into_iter()
                .map(move |to| (from, to))
        };
        let link = |(from, to): (Point, Point)| Link {
            from,
            to,
            address: space.address(occupied ^ from.into() ^ to.into()),
        };
        occupied.into_iter().flat_map(targets).map(link).collect()
    };
    space.rows.all().par_iter().map(of_row).collect()
}

/// Adds the columns with a suitable slide to `out`.
#[inline(always)]
pub fn slide(
    cpu: impl Cpu,
    space: &Space,
    row: Row,
    links: &[Link],
    question: Question,
    work: &mut Workspace,
    out: &mut [u64],
) {
    for (number, &Link { from, to, address }) in links.iter().enumerate() {
        if let Some(next) = links.get(number + 1) {
            question.target.prefetch(next.address.row());
        }
        if space.closing(row, to, from.into(), question.mover, &mut work.closing)
            || question.kind == Kind::Quiet
        {
            let after = space.view(
                cpu,
                question.target,
                address,
                row,
                Change::Slide { from, to },
                &mut work.permuter,
            );
            let own = space.owned(row, from, question.mover);
            wordwise!(out in out, after in after, closing in work.closing, own in own => *out |= question.suits(after, closing) & own);
        }
    }
}

/// Adds the columns with a suitable placement to `out`. The target belongs to `larger`.
#[inline(always)]
pub fn place(
    cpu: impl Cpu,
    [space, larger]: [&Space; 2],
    row: Row,
    question: Question,
    work: &mut Workspace,
    out: &mut [u64],
) {
    let points = if question.kind == Kind::Quiet {
        !row.0
    } else {
        row.0.completing_mills(crate::board::Board::Plain) - row.0
    };
    let targets = larger.neighbours(row, points, question.target);
    for (to, address) in points.into_iter().zip(targets) {
        space.closing(row, to, Bitboard::EMPTY, question.mover, &mut work.closing);
        let change = Change::Placement(to, question.mover);
        let after = larger.view(cpu, question.target, address, row, change, &mut work.permuter);
        wordwise!(out in out, after in after, closing in work.closing => *out |= question.suits(after, closing));
    }
}

/// The capture that follows a mill.
pub struct Capture<'a> {
    pub set: RuleSet,
    pub mover: Role,
    pub victim_hand: u8,
    /// Rows whose points hold fewer mills are of no interest.
    pub fewest_mills: u8,
    /// Where the winner wins with one stone fewer; `None` if no such position is live.
    pub smaller: Option<(&'a Space, &'a Plane)>,
    /// Where the winner wins if nothing is taken; with `None`, such a mill suits nobody.
    pub untouched: Option<&'a Plane>,
}

impl Capture<'_> {
    /// The plane of `space` in which the winner wins once the mover has closed a mill.
    pub fn plane(&self, cpu: impl Cpu, space: &Space) -> io::Result<Plane> {
        let (victim, flip) = (!self.mover, self.mover.flip());
        let last_three = space.by_count(victim, |stones| stones + self.victim_hand == 3);
        let always_falls = if self.set == RuleSet::Standard { u64::MAX } else { 0 };
        space.plane(cpu, #[inline(always)] |number, work, out| {
            let row = space.row(number);
            if count_mills(row.0) < self.fewest_mills.max(1) {
                return;
            }
            let addresses = self.smaller.map(|(smaller, plane)| smaller.neighbours(row, row.0, plane));

            // The columns with a stone to take, then those where taking it suits: among the
            // unprotected stones, and among all.
            let mut buffers = vec![0; 3 * space.words];
            let (unprotected, buffers) = buffers.split_at_mut(space.words);
            let (any_stone, any_suits) = buffers.split_at_mut(space.words);
            for (index, point) in row.0.into_iter().enumerate() {
                let own = space.owned(row, point, victim);
                space.closing(row, point, Bitboard::EMPTY, victim, &mut work.closing);
                wordwise!(free in unprotected, own in own, in_mill in work.closing => *free |= own & !in_mill);
                wordwise!(any in any_stone, own in own => *any |= own);
                if let (Some((smaller, plane)), Some(addresses)) = (self.smaller, &addresses) {
                    let after = smaller.view(cpu, plane, addresses[index], row, Change::Removal(point), &mut work.permuter);
                    wordwise!(out in out, after in after, own in own, in_mill in work.closing => *out |= (after ^ flip) & own & !in_mill);
                    wordwise!(suits in any_suits, after in after, own in own => *suits |= (after ^ flip) & own);
                }
            }
            wordwise!(out in out, suits in any_suits, free in unprotected => *out |= suits & !free & always_falls);
            wordwise!(out in out, any in any_stone, last in last_three => *out |= any & last);
            if let Some(untouched) = self.untouched {
                wordwise!(out in out, after in untouched.row(number), free in unprotected, any in any_stone, last in last_three
                    => *out |= (after ^ flip) & !(free | any & (always_falls | last)));
            }
            wordwise!(out in out => *out ^= flip);
        })
    }
}

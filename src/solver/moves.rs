//! Each kind of move, made in all columns of a row at once.
//!
//! Every function here answers one question: in which columns has the mover a move that suits
//! it? A move suits the winner if it leads into the target plane, and the loser if it does not.

use rayon::prelude::*;

use super::plane::{Plane, Role, wordwise};
use super::space::{Address, Space, Workspace};
use crate::board::{Bitboard, Point};
use crate::cpu::Cpu;
use crate::tables::index::Row;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Quiet,
    /// It closes any number of mills.
    Mill,
    /// It closes just so many.
    Mills(u8),
}

/// Who moves, which moves count, and where the winner wins after them.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub mover: Role,
    pub kind: Kind,
    pub target: &'a Plane,
}

impl Question<'_> {
    /// Writes the columns in which a move to `to` closes the mills that matter here, if it can.
    #[inline(always)]
    fn closing(&self, space: &Space, row: Row, to: Point, from: Bitboard, out: &mut [u64]) -> bool {
        match self.kind {
            Kind::Mills(mills) => space.closing_just(mills, row, to, from, self.mover, out),
            Kind::Quiet | Kind::Mill => space.closing(row, to, from, self.mover, out),
        }
    }

    /// Adds those of the columns `able` in which a move is of the wanted kind and suits the mover.
    /// It leads to `after`, and closes a mill in the columns `closing`, if in any.
    #[inline(always)]
    fn add_suitable(&self, able: &[u64], after: &[u64], closing: Option<&[u64]>, out: &mut [u64]) {
        let flip = self.mover.flip();
        match (self.kind, closing) {
            (Kind::Quiet, None) => {
                wordwise!(out in out, able in able, after in after => *out |= able & (after ^ flip));
            }
            (Kind::Quiet, Some(closing)) => {
                wordwise!(out in out, able in able, after in after, mill in closing
                    => *out |= able & (after ^ flip) & !mill);
            }
            (_, Some(closing)) => {
                wordwise!(out in out, able in able, after in after, mill in closing
                    => *out |= able & (after ^ flip) & mill);
            }
            (_, None) => {}
        }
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
            (Bitboard::from(from).neighbours(space.board) - occupied)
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
    space.rows.par_iter().map(of_row).collect()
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
        let Workspace { viewer, closing, .. } = work;
        let can_close = question.closing(space, row, to, from.into(), closing);
        if can_close || question.kind == Kind::Quiet {
            let destination = space.destination(question.target, address);
            let after = viewer.after_slide(cpu, row, [from, to], destination);
            let own = space.owned(row, from, question.mover);
            question.add_suitable(own, after, can_close.then_some(closing), out);
        }
    }
}

/// Adds those of the columns `live` that have a suitable placement to `out`. The target belongs to
/// `larger`.
#[inline(always)]
pub fn place(
    cpu: impl Cpu,
    [space, larger]: [&Space; 2],
    (row, live): (Row, &[u64]),
    question: Question,
    work: &mut Workspace,
    out: &mut [u64],
) {
    let points = match question.kind {
        Kind::Quiet => !row.0,
        Kind::Mill | Kind::Mills(_) => row.0.completing_mills(space.board) - row.0,
    };
    for (to, address) in points.into_iter().zip(larger.neighbours(row, points, question.target)) {
        let Workspace { viewer, closing, .. } = work;
        let can_close = question.closing(space, row, to, Bitboard::EMPTY, closing);
        if can_close || question.kind == Kind::Quiet {
            let destination = larger.destination(question.target, address);
            let after = viewer.after_placement(cpu, row, (to, question.mover), destination);
            question.add_suitable(live, after, can_close.then_some(closing), out);
        }
    }
}

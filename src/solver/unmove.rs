//! A round's work on one row, position by position. Late rounds decide so few positions that
//! this beats moving whole rows.

use super::frontier::Fresh;
use super::moves::{Link, Question};
use super::plane::{Role, has_bit, put_bit};
use super::space::Space;
use crate::board::{Bitboard, Point};
use crate::cpu::Cpu;
use crate::tables::index::Row;

/// What moving a whole row costs beyond its words, in words.
const ROW_OVERHEAD: usize = 128;

/// What un-moving one position costs, in words. A loss must also look at every other move.
const fn position_cost(mover: Role) -> usize {
    match mover {
        Role::Winner => 4,
        Role::Loser => 16,
    }
}

/// Whether [`decide`] is possible for this row, and quicker than moving it whole.
#[inline(always)]
pub fn is_cheaper(space: &Space, links: &[Link], mover: Role, latest: &[Fresh]) -> bool {
    let positions: Option<usize> =
        links.iter().map(|link| latest[link.address.row()].listed().map(<[u32]>::len)).sum();
    positions.is_some_and(|positions| {
        positions * position_cost(mover) < links.len() * (space.words + ROW_OVERHEAD)
    })
}

/// Marks the columns of `row` that a quiet slide into `latest` decides, passing over those
/// that are set in either row of `settled`.
#[inline(always)]
#[expect(clippy::too_many_arguments)]
pub fn decide(
    cpu: impl Cpu,
    space: &Space,
    row: Row,
    links: &[Link],
    question: Question,
    latest: &[Fresh],
    settled: [&[u64]; 2],
    out: &mut [u64],
) {
    for link in links {
        let (target, back) = (space.row(link.address.row()), link.address.symmetry().inverse());
        let moved = Bitboard::from(link.from) | link.to.into();
        for &column in latest[link.address.row()].listed().unwrap_or_default() {
            let winner = back.of_points(target.stones(cpu, column));
            let mover =
                if question.mover == Role::Winner { winner } else { (row.0 ^ moved) - winner };
            if !(mover - mover.completing_mills()).contains(link.to) {
                continue;
            }
            let winner = if question.mover == Role::Winner { winner ^ moved } else { winner };
            let column = row.column(cpu, winner);
            if !has_bit(settled[0], column)
                && !has_bit(settled[1], column)
                && (question.mover == Role::Winner
                    || every_quiet_slide_loses(cpu, space, row, links, question, winner))
            {
                put_bit(out, column, true);
            }
        }
    }
}

#[inline(always)]
fn every_quiet_slide_loses(
    cpu: impl Cpu,
    space: &Space,
    row: Row,
    links: &[Link],
    question: Question,
    winner: Bitboard,
) -> bool {
    let loser = row.0 - winner;
    let is_quiet = |from: Point, to| {
        loser.contains(from) && !(loser - from.into()).completing_mills().contains(to)
    };
    for link in links {
        if is_quiet(link.from, link.to)
            && !has_bit(
                question.target.row(link.address.row()),
                space.column(cpu, link.address, winner),
            )
        {
            return false;
        }
    }
    true
}

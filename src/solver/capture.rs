//! The captures that follow a mill, made in all columns of a row at once.

use std::io;

use super::SolveError;
use super::moves::Kind;
use super::plane::{Plane, Role, wordwise};
use super::space::{Space, Workspace};
use super::step::Step;
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{FEWEST_STONES, Protection};
use crate::tables::Layer;
use crate::tables::index::Row;

/// The moves that close mills, before their captures.
pub struct Mills<'a> {
    pub mover: Role,
    /// The layer that they lead to if nothing is taken.
    pub next: Layer,
    /// Where the winner wins in that layer; with `None`, a mill that takes nothing suits nobody.
    pub untouched: Option<&'a Plane>,
    pub most_captures: u8,
    /// Rows whose points hold fewer mills are of no interest.
    pub fewest_mills: u8,
}

impl Mills<'_> {
    /// For each number of captures, the plane in which the winner wins while the mover owes them.
    pub fn targets(&self, step: &Step<impl Cpu>) -> Result<Vec<(Kind, Plane)>, SolveError> {
        let &Self { mover, next, .. } = self;
        let space = |taken| step.spaces.with(next.stones - taken);
        let (mut targets, mut finished) = (Vec::new(), Vec::new());
        // Each further mill needs two more stones.
        for owed in 1..=self.most_captures.min(next.stones.saturating_sub(1) / 2) {
            finished.push((step.finished)(Layer { stones: next.stones - owed, ..next }, !mover)?);
            let after = |taken: u8| match taken.checked_sub(1) {
                Some(place) => finished[usize::from(place)].as_ref(),
                None => self.untouched,
            };
            // From the last capture back to the first.
            let mut owing = None;
            for taken in (0..owed).rev() {
                let capture = Capture {
                    protection: step.rules.protection(),
                    mover,
                    victim_hand: next.mover_hand(),
                    fewest_mills: if taken == 0 { owed.max(self.fewest_mills) } else { owed },
                    smaller: owing.as_ref().or(after(owed)).map(|it| (space(taken + 1), it)),
                    untouched: after(taken),
                };
                owing = Some(capture.plane(step.cpu, space(taken))?);
            }
            let kind = if self.most_captures == 1 { Kind::Mill } else { Kind::Mills(owed) };
            targets.extend(owing.map(|plane| (kind, plane)));
        }
        Ok(targets)
    }
}

struct Capture<'a> {
    protection: Protection,
    mover: Role,
    victim_hand: u8,
    fewest_mills: u8,
    /// Where the winner wins with one stone fewer; `None` if no such position is live.
    smaller: Option<(&'a Space, &'a Plane)>,
    untouched: Option<&'a Plane>,
}

impl Capture<'_> {
    /// The plane of `space` in which the winner wins while the mover owes this capture.
    fn plane(&self, cpu: impl Cpu, space: &Space) -> io::Result<Plane> {
        let is_last = |stones| stones + self.victim_hand == FEWEST_STONES;
        // The columns in which a capture ends the game, and those in which mills protect nothing
        // once the victim has no other stones.
        let ends_game = space.by_count(!self.mover, is_last);
        let mills_fall = space.by_count(!self.mover, |stones| match self.protection {
            Protection::UnlessAll | Protection::Never => stones > 0,
            Protection::UnlessLast => stones > 0 && is_last(stones),
            Protection::Always => false,
        });
        let flip = self.mover.flip();
        space.plane(
            cpu,
            #[inline(always)]
            |number, work, suits| {
                let row = space.row(number);
                if space.board.count_mills(row.0) < self.fewest_mills {
                    return;
                }
                self.try_each_stone(cpu, space, row, work, suits);
                let [has_loose, suits_in_mill] = &work.spare;
                wordwise!(suits in suits, in_mill in suits_in_mill, loose in has_loose, falls in mills_fall, ends in ends_game
                    => *suits = (*suits | in_mill & falls & !loose | ends & (loose | falls)) ^ flip);
                if let Some(untouched) = self.untouched {
                    wordwise!(suits in suits, after in untouched.row(number), loose in has_loose, falls in mills_fall
                        => *suits ^= (after ^ flip) & !(loose | falls));
                }
            },
        )
    }

    /// Adds to `suits` the columns in which it suits the mover to take a stone that is in no mill.
    /// The spare rows get those with any such stone, and those where taking one from a mill suits.
    #[inline(always)]
    fn try_each_stone(
        &self,
        cpu: impl Cpu,
        space: &Space,
        row: Row,
        work: &mut Workspace,
        suits: &mut [u64],
    ) {
        let (victim, flip) = (!self.mover, self.mover.flip());
        let Workspace { viewer, closing: in_mill, spare: [has_loose, suits_in_mill], .. } = work;
        has_loose.fill(0);
        suits_in_mill.fill(0);
        let smaller =
            self.smaller.map(|(space, plane)| (space, plane, space.neighbours(row, row.0, plane)));
        for (index, point) in row.0.into_iter().enumerate() {
            let own = space.owned(row, point, victim);
            let after = smaller.as_ref().map(|&(space, plane, ref addresses)| {
                viewer.after_removal(cpu, row, point, space.destination(plane, addresses[index]))
            });
            let may_be_safe = self.protection != Protection::Never
                && space.closing(row, point, Bitboard::EMPTY, victim, in_mill);
            let loose = if may_be_safe {
                if let Some(after) = after.filter(|_| self.protection == Protection::UnlessAll) {
                    wordwise!(suits in suits_in_mill, after in after, own in own => *suits |= (after ^ flip) & own);
                }
                wordwise!(mask in in_mill, own in own => *mask = own & !*mask);
                &in_mill[..]
            } else {
                own
            };
            wordwise!(any in has_loose, loose in loose => *any |= loose);
            if let Some(after) = after {
                wordwise!(suits in suits, after in after, loose in loose => *suits |= (after ^ flip) & loose);
            }
        }
    }
}

//! The capture that follows a mill, made in all columns of a row at once.

use std::io;

use super::plane::{Plane, Role, wordwise};
use super::space::{Space, Workspace};
use super::view::Destination;
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{FEWEST_STONES, Rules};
use crate::tables::index::Row;

pub struct Capture<'a> {
    pub set: Rules,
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
        let is_last = |stones| stones + self.victim_hand == FEWEST_STONES;
        // The columns in which a capture ends the game, and those in which mills protect nothing
        // once the victim has no other stones.
        let ends_game = space.by_count(!self.mover, |stones| stones > 0 && is_last(stones));
        let mills_fall = space.by_count(!self.mover, |stones| {
            stones > 0 && (is_last(stones) || !self.set.spares_mills())
        });
        let flip = self.mover.flip();
        space.plane(
            cpu,
            #[inline(always)]
            |number, work, suits| {
                let row = space.row(number);
                if space.board.count_mills(row.0) < self.fewest_mills.max(1) {
                    return;
                }
                self.try_each_stone(cpu, space, row, work, suits);
                let [has_loose, suits_in_mill] = &work.spare;
                wordwise!(suits in suits, in_mill in suits_in_mill, loose in has_loose, falls in mills_fall
                    => *suits |= in_mill & falls & !loose);
                if let Some(untouched) = self.untouched {
                    wordwise!(suits in suits, after in untouched.row(number), loose in has_loose, falls in mills_fall
                        => *suits |= (after ^ flip) & !(loose | falls));
                }
                wordwise!(suits in suits, ends in ends_game => *suits = (*suits | ends) ^ flip);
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
                let destination = Destination { space, plane, address: addresses[index] };
                viewer.after_removal(cpu, row, point, destination)
            });
            let loose = if space.closing(row, point, Bitboard::EMPTY, victim, in_mill) {
                if let Some(after) = after.filter(|_| !self.set.spares_mills()) {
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

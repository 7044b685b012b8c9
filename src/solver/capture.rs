//! The captures that follow a mill, made in all columns of a row at once.

use std::io;

use super::SolveError;
use super::moves::{Kind, Question};
use super::plane::{Plane, Role, has_bit, put_bit, wordwise};
use super::space::{Link, Space};
use super::step::{Finished, Step};
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{FEWEST_STONES, Protection, Rules};
use crate::tables::Layer;
use crate::tables::index::Row;

/// The moves that close mills, before their captures.
pub struct Mills<'a> {
    pub mover: Role,
    /// The layer that they lead to if nothing is taken.
    pub next: Layer,
    pub finished: &'a Finished<'a>,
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
            finished.push((self.finished)(Layer { stones: next.stones - owed, ..next }, !mover)?);
            let after = |taken: u8| match taken.checked_sub(1) {
                Some(place) => finished[usize::from(place)].as_deref(),
                None => self.untouched,
            };
            // From the last capture back to the first.
            let mut owing = None;
            for taken in (0..owed).rev() {
                let capture = Capture {
                    rules: step.rules,
                    mover,
                    hands: next.hands,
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
    rules: Rules,
    mover: Role,
    /// The victim's and the mover's.
    hands: [u8; 2],
    fewest_mills: u8,
    /// Where the winner wins with one stone fewer; `None` if no such position is live.
    smaller: Option<(&'a Space, &'a Plane)>,
    untouched: Option<&'a Plane>,
}

impl Capture<'_> {
    /// The plane of `space` in which the winner wins while the mover owes this capture.
    fn plane(&self, cpu: impl Cpu, space: &Space) -> io::Result<Plane> {
        let (&Self { rules, mover, hands, .. }, flip) = (self, self.mover.flip());
        let ends_game = space.by_count(!mover, |stones| stones + hands[0] == FEWEST_STONES);
        let protects = rules.protection() != Protection::Never;
        let kind = if protects { Kind::Quiet } else { Kind::Any };
        let [most, most_own] = hands.map(|hand| rules.stones().saturating_sub(hand));
        space.plane(
            cpu,
            #[inline(always)]
            |number, work, suits| {
                let row = space.row(number);
                if space.board.count_mills(row.0) < self.fewest_mills {
                    return;
                }
                let links =
                    self.smaller.map(|(it, _)| it.links_from(row, row.0)).unwrap_or_default();
                if let Some((_, target)) = self.smaller {
                    let question = Question { mover, kind, origin: Kind::Any, target };
                    question.answer(cpu, space, (row, &links), work, suits);
                }
                wordwise!(suits in suits, ends in ends_game => *suits = (*suits | ends) ^ flip);
                // The few columns in which no stone is loose are taken one by one.
                space.board.unions_of_mills(
                    if protects { row.0 } else { Bitboard::EMPTY },
                    most,
                    &mut work.sets,
                );
                for &victim in work.sets.iter().filter(|it| (row.0 - **it).len() <= most_own.into())
                {
                    let winner = if mover == Role::Winner { row.0 - victim } else { victim };
                    let column = row.column(cpu, winner);
                    let is_won =
                        self.wins_among_mills(cpu, (row, &links), [victim, winner])
                            .unwrap_or(self.untouched.map_or(mover == Role::Loser, |it| {
                                has_bit(it.row(number), column)
                            }));
                    let repeats = (column..column.max(63) + 1).step_by(1 << space.stones);
                    repeats.for_each(|column| put_bit(suits, column, is_won));
                }
            },
        )
    }

    /// Whether the winner wins where all the victim's stones stand in mills, if one can be taken.
    #[inline(always)]
    fn wins_among_mills(
        &self,
        cpu: impl Cpu,
        (row, links): (Row, &[Link]),
        [victim, winner]: [Bitboard; 2],
    ) -> Option<bool> {
        let wants_win = self.mover == Role::Winner;
        if self.rules.takeable(victim, self.hands[0]).is_empty() {
            return None;
        } else if victim.len() as u8 + self.hands[0] == FEWEST_STONES {
            return Some(wants_win);
        }
        for link in links.iter().filter(|link| victim.contains(link.from)) {
            let column = link.address.column(cpu, row.0 - link.ends(), winner - link.ends());
            if has_bit(self.smaller?.1.row(link.address.row()), column) == wants_win {
                return Some(wants_win);
            }
        }
        Some(!wants_win)
    }
}

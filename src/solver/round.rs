//! One role's half of a round: the positions that the other's latest ones decide.

use rayon::prelude::*;

use super::frontier::{Found, Frontier};
use super::moves::{Kind, Question};
use super::plane::{Plane, Role, put_bit, wordwise};
use super::space::{Links, Workspace};
use super::unmove::{Candidates, Unmoves};
use crate::cpu::Cpu;

/// The rows that are taken together have about so many words, and are at most so many.
const GROUP_WORDS: usize = 1 << 13;
const GROUP_ROWS: usize = 48;

pub struct Round<'a, C> {
    pub unmoves: Unmoves<'a, C>,
    /// What is decided so far with the mover to move.
    pub known: &'a Plane,
    /// Where it has an exit that suits it.
    pub exits: &'a Plane,
    /// What its quiet flights have decided, and for each row whether any of that is new.
    pub flown: Option<(&'a Plane, Vec<bool>)>,
    /// Round 0 finds the blocked, and round 1 also what the exits alone decide.
    pub distance: u32,
}

/// How a row is decided.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Unchanged,
    Singly,
    Whole,
}

impl<C: Cpu> Round<'_, C> {
    /// Finds what it decides, with the rows of `next` to write to.
    pub fn play(&self, next: &mut Frontier) -> Vec<Found> {
        let Unmoves { cpu, space, slides, latest, .. } = self.unmoves;
        let is_everywhere = self.distance <= 1 || latest.rows.len() > space.rows.len() / 8;
        let mut reached = match &self.flown {
            Some((_, is_new)) if !is_everywhere => is_new.clone(),
            _ => vec![is_everywhere; space.rows.len()],
        };
        for &row in latest.rows.iter().take_while(|_| !is_everywhere) {
            slides.of(row).iter().for_each(|link| reached[link.address.row()] = true);
        }
        let size = (GROUP_WORDS / space.words).clamp(1, GROUP_ROWS);
        let groups = next.bits.words_mut().par_chunks_mut(size * space.words);
        let groups = groups.zip(reached.par_chunks(size)).enumerate().with_min_len(16);
        let start = || {
            let candidates = Vec::from_iter((0..size).map(|_| Candidates::default()));
            (Found::default(), space.workspace(), candidates)
        };
        let found =
            groups.fold(start, |(mut found, mut work, mut all), (group, (out, reached))| {
                cpu.run(
                    #[inline(always)]
                    || self.decide(group * size, reached, (&mut work, &mut all), out, &mut found),
                );
                (found, work, all)
            });
        found.map(|(found, ..)| found).collect()
    }

    /// Decides the rows from `first` on that are `reached`, each by whichever way is cheaper.
    #[inline(always)]
    fn decide(
        &self,
        first: usize,
        reached: &[bool],
        (work, all): (&mut Workspace, &mut [Candidates]),
        out: &mut [u64],
        found: &mut Found,
    ) {
        let (unmoves, mut ways, mut singly) = (&self.unmoves, [Way::Unchanged; GROUP_ROWS], 0);
        let is_stuck = self.distance <= 1 && unmoves.mover == Role::Loser;
        for ((row, way), _) in (first..).zip(&mut ways).zip(reached).filter(|it| *it.1) {
            let is_cheap = !is_stuck && unmoves.begin(row, &mut all[singly]);
            *way = if is_cheap { Way::Singly } else { Way::Whole };
            singly += usize::from(is_cheap);
        }
        unmoves.settle(&mut all[..singly], &mut work.spare[0]);
        let mut settled = 0;
        for ((row, way), out) in (first..).zip(ways).zip(out.chunks_mut(unmoves.space.words)) {
            let flown = self.flown.as_ref().filter(|(_, is_new)| is_new[row]);
            match way {
                Way::Unchanged => continue,
                Way::Singly => {
                    let columns = &all[settled].columns;
                    settled += 1;
                    if self.distance > 1 && flown.is_none() {
                        found.add_columns(row, columns);
                        continue;
                    }
                    out.fill(0);
                    columns.iter().for_each(|&column| put_bit(out, column, true));
                }
                Way::Whole if is_stuck => self.find_stuck(row, work, out),
                Way::Whole => self.slide(row, work, out),
            }
            wordwise!(out in out, sliding in unmoves.sliding => *out &= sliding);
            if let Some((flown, _)) = flown {
                wordwise!(out in out, flown in flown.row(row) => *out |= flown);
            }
            let (known, exits) = (self.known.row(row), self.exits.row(row));
            if unmoves.mover == Role::Winner {
                wordwise!(won in out, exit in exits, known in known => *won = (*won | exit) & !known);
            } else {
                wordwise!(lost in out, exit in exits, known in known => *lost &= !(exit | known));
            }
            found.add_bits(row, out);
        }
    }

    /// Writes the columns that the quiet slides decide.
    #[inline(always)]
    fn slide(&self, row: usize, work: &mut Workspace, out: &mut [u64]) {
        let Unmoves { cpu, space, slides, mover, latest, target, .. } = self.unmoves;
        // A win needs one move into the latest positions, and a loss a look at all.
        let mut links = Links::new();
        for &link in slides.of(row) {
            if mover == Role::Loser || latest.length(link.address.row()) > 0 {
                links.push(link);
            }
        }
        out.fill(0);
        let question = Question { mover, kind: Kind::Quiet, origin: Kind::Any, target };
        question.answer(cpu, space, (space.row(row), &links), work, out);
        wordwise!(out in out => *out ^= mover.flip());
    }

    /// Writes the columns in which the loser has no slide in round 0, and none but mills in round 1.
    #[inline(always)]
    fn find_stuck(&self, number: usize, work: &mut Workspace, out: &mut [u64]) {
        let (Unmoves { space, slides, .. }, closing) = (&self.unmoves, &mut work.closing);
        let row = space.row(number);
        out.fill(u64::MAX);
        for link in slides.of(number) {
            let own = space.owned(row, link.from, Role::Loser);
            if self.distance > 0
                && space.closing(row, link.to, link.from.into(), Role::Loser, closing)
            {
                wordwise!(out in out, own in own, closing in closing => *out &= !own | closing);
            } else {
                wordwise!(out in out, own in own => *out &= !own);
            }
        }
    }
}

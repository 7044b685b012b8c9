//! Each kind of move, made in all columns of a row at once.
//!
//! Every function here answers one question: in which columns has the mover a move that suits
//! it? A move suits the winner if it leads into the target plane, and the loser if it does not.

use super::permute::{LINE_VARIABLES, Lines, Names};
use super::plane::{LINE_WORDS, Line, Plane, Role, wordwise};
use super::space::{Link, Links, Pairs, Space, Workspace};
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::tables::index::Row;

/// The rows that are on their way from memory have about so many words together.
const WORDS_AHEAD: usize = 1024;

/// How many mills a stone must stand in: after a move, and before a capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Any,
    Quiet,
    /// At least one.
    Mill,
    Mills(u8),
}

/// Who moves, which moves count, and where the winner wins after them.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub mover: Role,
    pub kind: Kind,
    /// The same for a sliding stone before its move.
    pub origin: Kind,
    pub target: &'a Plane,
}

impl Kind {
    #[inline(always)]
    fn fewest_mills(self) -> usize {
        match self {
            Self::Any | Self::Quiet => 0,
            Self::Mill => 1,
            Self::Mills(mills) => mills.into(),
        }
    }

    /// Keeps in `mask` those columns of the line `number` in which `pairs` make such mills.
    #[inline(always)]
    fn keep(self, pairs: &Pairs, number: usize, mask: &mut Line) {
        let (mut ones, mut twos) = ([0; LINE_WORDS], [0; LINE_WORDS]);
        for [a, b] in pairs {
            let (a, b) = (a[number], b[number]);
            wordwise!(two in twos, one in ones, a in a, b in b => *two |= one & a & b);
            wordwise!(one in ones, a in a, b in b => *one ^= a & b);
        }
        let mills = if let Self::Mills(mills) = self { u64::from(mills) } else { 0 };
        let [one_flip, two_flip] = [(mills & 1).wrapping_sub(1), (mills >> 1).wrapping_sub(1)];
        let flip = if self == Self::Mill { u64::MAX } else { 0 };
        wordwise!(mask in mask, one in ones, two in twos => *mask &= (one ^ one_flip) & (two ^ two_flip) ^ flip);
    }
}

impl Question<'_> {
    /// Adds to `out` the columns of `row` in which one of `links` is a suitable move.
    #[inline(always)]
    pub fn answer(
        self,
        cpu: impl Cpu,
        space: &Space,
        (row, links): (Row, &[Link]),
        work: &mut Workspace,
        out: &mut [u64],
    ) {
        let mut wanted = Links::new();
        for &link in links {
            let can = |kind: Kind, point| {
                kind.fewest_mills() == 0
                    || space.full_lines(row, point, link) >= kind.fewest_mills()
            };
            if can(self.kind, link.to) && can(self.origin, link.from) {
                wanted.push(link);
            }
        }
        let (ahead, mut short) = ((WORDS_AHEAD / space.words).max(1), [[0; LINE_WORDS]]);
        for link in &wanted[..ahead.min(wanted.len())] {
            self.target.prefetch(link.address.row());
        }
        let (lines, rest) = out.as_chunks_mut();
        let lines = if lines.is_empty() { &mut short } else { lines };
        for (number, &link) in wanted.iter().enumerate() {
            if let Some(later) = wanted.get(number + ahead) {
                self.target.prefetch(later.address.row());
            }
            self.follow(cpu, space, (row, link), work, lines);
        }
        wordwise!(out in rest, short in short[0] => *out |= short);
    }

    /// The columns in which the move is of the wanted kind depend on few stones. So only the lines
    /// that differ in those are worked out, and stay in the nearest cache.
    #[inline(always)]
    fn follow(
        self,
        cpu: impl Cpu,
        space: &Space,
        (row, link): (Row, Link),
        Workspace { permuter, masks, .. }: &mut Workspace,
        out: &mut [Line],
    ) {
        let is_placement = !row.0.contains(link.from);
        let side = if link.from == link.to && !is_placement { !self.mover } else { self.mover };
        let (mut pairs, mut mates) = ([Pairs::new(), Pairs::new()], [Bitboard::EMPTY; 2]);
        for (end, kind, point) in [(0, self.kind, link.to), (1, self.origin, link.from)] {
            if kind != Kind::Any {
                mates[end] = space.pairs(row, point, link.ends(), side, &mut pairs[end]);
            }
        }
        let high = |points: Bitboard| row.column(cpu, points) as usize >> LINE_VARIABLES;
        let (stone, own) =
            (row.0 & link.from.into(), space.able(row, link.from, side).as_chunks().0);
        let (deciding, masks) = (high(stone | mates[0] | mates[1]), masks.as_chunks_mut().0);
        let every_way = Lines { count: out.len(), fixed: !deciding, value: 0 };
        for (mask, number) in masks.iter_mut().zip(every_way.numbers()) {
            let mut columns = own[number];
            if self.kind != Kind::Any {
                self.kind.keep(&pairs[0], number, &mut columns);
            }
            if self.origin != Kind::Any {
                self.origin.keep(&pairs[1], number, &mut columns);
            }
            *mask = columns;
        }
        let needs_all = pairs[0].len() == self.kind.fewest_mills();
        let fixed = high(if needs_all { stone | mates[0] } else { stone });
        let lines = Lines { count: out.len(), fixed, value: fixed & !side.flip() as usize };
        let (source, is_set) =
            (self.target.row(link.address.row()), is_placement && side == Role::Winner);
        let names = &mut Names::shifted(is_placement.into());
        space.name(row, link, names);
        let after = permuter.permute(cpu, source, names, is_set, lines);
        for number in lines.numbers() {
            let mask = masks[cpu.extract_bits(number as u64, deciding as u64) as usize];
            let (mut line, after) = (out[number], after[number]);
            wordwise!(out in line, mask in mask, after in after => *out |= mask & (after ^ self.mover.flip()));
            out[number] = line;
        }
    }
}

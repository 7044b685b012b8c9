//! A round's work on one row, position by position. Late rounds decide so few positions that
//! this beats moving whole rows. The loops do not branch, so their cache misses overlap.

use super::frontier::Fresh;
use super::moves::{Link, Question};
use super::plane::{Role, for_each_bit, has_bit, put_bit};
use super::space::{MOST_LINES, Space};
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::tables::index::Row;

/// What moving a whole row costs beyond its words, in words.
const ROW_OVERHEAD: usize = 96;

/// What un-moving one position costs, in words. A loss must also look at every other move.
const fn position_cost(mover: Role) -> usize {
    match mover {
        Role::Winner => 3,
        Role::Loser => 5,
    }
}

/// The slides of one row.
pub struct Unmoves<'a, C> {
    pub cpu: C,
    pub space: &'a Space,
    pub row: Row,
    pub links: &'a [Link],
    pub question: Question<'a>,
}

impl<C: Cpu> Unmoves<'_, C> {
    /// Whether `latest` can be un-moved, and more quickly than the row is moved whole.
    #[inline(always)]
    pub fn are_cheaper(&self, latest: &[Fresh]) -> bool {
        let listed = |link: &Link| latest[link.address.row()].listed().map(<[u32]>::len);
        self.links.iter().map(listed).sum::<Option<usize>>().is_some_and(|positions| {
            positions * position_cost(self.question.mover)
                < self.links.len() * (self.space.words + ROW_OVERHEAD)
        })
    }

    /// Marks the columns with a quiet slide into `latest`.
    #[inline(always)]
    pub fn mark_sources(&self, latest: &[Fresh], out: &mut [u64]) {
        for link in self.links {
            let target = self.space.row(link.address.row());
            let (back, slide) = (link.address.symmetry().inverse(), Slide::new(self.space, link));
            let (to_mover, to_source) = match self.question.mover {
                Role::Winner => (Bitboard::EMPTY, slide.ends),
                Role::Loser => (self.row.0 ^ slide.ends, Bitboard::EMPTY),
            };
            for &column in latest[link.address.row()].listed().unwrap_or_default() {
                let winner = back.of_points(target.stones(self.cpu, column));
                let column = self.row.column(self.cpu, winner ^ to_source);
                out[column as usize / 64] |=
                    u64::from(slide.was_quiet(winner ^ to_mover)) << (column % 64);
            }
        }
    }

    /// Clears those of `columns` in which the loser has a quiet slide that misses the target.
    #[inline(always)]
    pub fn clear_escapes(&self, columns: &mut [u64], trapped: &mut Vec<Bitboard>) {
        trapped.clear();
        for_each_bit(
            columns,
            #[inline(always)]
            |column| trapped.push(self.row.stones(self.cpu, column)),
        );
        columns.fill(0);
        for link in self.links {
            let (slide, won) =
                (Slide::new(self.space, link), self.question.target.row(link.address.row()));
            let (target, symmetry) = (self.space.row(link.address.row()), link.address.symmetry());
            let mut kept = 0;
            for index in 0..trapped.len() {
                let winner = trapped[index];
                let is_quiet =
                    slide.was_quiet(self.row.0 ^ winner ^ slide.ends) & !winner.contains(link.from);
                let column = target.column(self.cpu, symmetry.of_points(winner));
                // Reading column 0 for a slide that the loser lacks spares a cache miss.
                let escapes = is_quiet & !has_bit(won, column * u32::from(is_quiet));
                trapped[kept] = winner;
                kept += usize::from(!escapes);
            }
            trapped.truncate(kept);
        }
        for &winner in &*trapped {
            put_bit(columns, self.row.column(self.cpu, winner), true);
        }
    }
}

struct Slide {
    ends: Bitboard,
    to: Bitboard,
    /// The other points of the mills through `to`. Where it has fewer, one is repeated.
    mates: [Bitboard; MOST_LINES],
}

impl Slide {
    #[inline(always)]
    fn new(space: &Space, link: &Link) -> Self {
        let mates = space.mates(link.to);
        let mates =
            std::array::from_fn(|line| Bitboard::from_iter(mates[line.min(mates.len() - 1)]));
        Self { ends: Bitboard::from(link.from) | link.to.into(), to: link.to.into(), mates }
    }

    /// Whether the side that now has `stones` can have made this slide, without a mill.
    #[inline(always)]
    fn was_quiet(&self, stones: Bitboard) -> bool {
        let [first, second, third] = self.mates;
        let is_in_mill =
            (stones & first == first) | (stones & second == second) | (stones & third == third);
        !(stones & self.to).is_empty() & !is_in_mill
    }
}

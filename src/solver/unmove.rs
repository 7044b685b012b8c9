//! A round's work on one row, position by position. Late rounds decide so few positions that
//! this beats moving whole rows. The loops do not branch, so their cache misses overlap.

use super::frontier::Frontier;
use super::moves::{Link, Question};
use super::plane::{Role, has_bit};
use super::space::{MOST_LINES, Space};
use crate::board::Bitboard;
use crate::cpu::{Cpu, prefetch};
use crate::tables::index::Row;

/// What moving a whole row costs beyond its words, in words.
const ROW_OVERHEAD: usize = 96;

/// What un-moving one position costs, in words. A loss must also look at every other move.
const fn position_cost(mover: Role) -> u64 {
    match mover {
        Role::Winner => 3,
        Role::Loser => 5,
    }
}

/// The slides of one row, which may lead to the positions that were decided last.
pub struct Unmoves<'a, C> {
    pub cpu: C,
    pub space: &'a Space,
    pub row: Row,
    pub links: &'a [Link],
    pub question: Question<'a>,
    pub latest: &'a Frontier,
}

impl<C: Cpu> Unmoves<'_, C> {
    /// How many un-moves there are to try.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.links.iter().map(|link| u64::from(self.latest.lengths[link.address.row()])).sum()
    }

    /// Whether so many un-moves are quicker than moving the row whole.
    #[inline(always)]
    pub fn are_cheaper(&self, count: u64) -> bool {
        let whole = self.links.len() * (self.space.words + ROW_OVERHEAD);
        count * position_cost(self.question.mover) <= whole as u64
    }

    /// Lists the columns with a quiet slide into the latest positions, once for each slide.
    #[inline(always)]
    pub fn list_sources(&self, sources: &mut Vec<u32>) {
        let latest = |link: &Link| &self.latest.rows[link.address.row()].columns;
        let changed = self.links.iter().filter(|link| self.latest.lengths[link.address.row()] > 0);
        let mut count = 0;
        for link in changed.clone() {
            latest(link).iter().step_by(16).take(4).for_each(prefetch);
            count += latest(link).len();
        }
        sources.resize(count, 0);
        let (slots, mut kept) = (&mut sources[..], 0);
        for link in changed {
            let target = self.space.row(link.address.row());
            let (back, slide) = (link.address.symmetry().inverse(), Slide::new(self.space, link));
            let (to_mover, to_source) = match self.question.mover {
                Role::Winner => (Bitboard::EMPTY, slide.ends),
                Role::Loser => (self.row.0 ^ slide.ends, Bitboard::EMPTY),
            };
            for &column in latest(link) {
                let winner = back.of_points(target.stones(self.cpu, column));
                slots[kept] = self.row.column(self.cpu, winner ^ to_source);
                kept += usize::from(slide.was_quiet(winner ^ to_mover));
            }
        }
        sources.truncate(kept);
    }

    /// Drops those of `columns` in which the loser has a quiet slide that misses the target.
    #[inline(always)]
    pub fn drop_escapes(&self, columns: &mut Vec<u32>) {
        for link in self.links {
            if columns.is_empty() {
                return;
            }
            let (slide, won) =
                (Slide::new(self.space, link), self.question.target.row(link.address.row()));
            let (target, symmetry) = (self.space.row(link.address.row()), link.address.symmetry());
            keep(
                columns,
                #[inline(always)]
                |column| {
                    let winner = self.row.stones(self.cpu, column);
                    let is_quiet = slide.was_quiet(self.row.0 ^ winner ^ slide.ends)
                        & !winner.contains(link.from);
                    let after = target.column(self.cpu, symmetry.of_points(winner));
                    // Reading column 0 for a slide that the loser lacks spares a cache miss.
                    !is_quiet | has_bit(won, after * u32::from(is_quiet))
                },
            );
        }
    }
}

/// [`Vec::retain`] without a branch.
#[inline(always)]
pub fn keep(columns: &mut Vec<u32>, mut is_kept: impl FnMut(u32) -> bool) {
    let (slots, mut kept) = (&mut columns[..], 0);
    for index in 0..slots.len() {
        let column = slots[index];
        slots[kept] = column;
        kept += usize::from(is_kept(column));
    }
    columns.truncate(kept);
}

struct Slide {
    ends: Bitboard,
    to: Bitboard,
    mates: [Bitboard; MOST_LINES],
}

impl Slide {
    #[inline(always)]
    fn new(space: &Space, &Link { from, to, .. }: &Link) -> Self {
        Self { ends: Bitboard::from(from) | to.into(), to: to.into(), mates: space.mates(to) }
    }

    /// Whether the side that now has `stones` can have made this slide, without a mill.
    #[inline(always)]
    fn was_quiet(&self, stones: Bitboard) -> bool {
        let [first, second, third] = self.mates;
        let fills = |mates| stones & mates == mates;
        !(stones & self.to).is_empty() & !(fills(first) | fills(second) | fills(third))
    }
}

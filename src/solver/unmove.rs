//! A round's work on some rows, position by position. Late rounds decide so few positions that
//! this beats moving whole rows. Each stage fetches for all the rows what the next one reads.

use super::frontier::Frontier;
use super::plane::{Plane, Role, has_bit, put_bit};
use super::space::{Link, Links, MOST_LINES, Slides, Space};
use crate::board::Bitboard;
use crate::cpu::{Cpu, prefetch};
use crate::tables::index::Row;

/// What moving a whole row costs beyond its words, in words.
const ROW_OVERHEAD: usize = 64;

/// What un-moving one position costs, in words. A loss must also look at every other move.
const fn position_cost(mover: Role) -> u64 {
    match mover {
        Role::Winner => 10,
        Role::Loser => 16,
    }
}

/// The slides of `mover` that lead to the positions which were decided last.
pub struct Unmoves<'a, C> {
    pub cpu: C,
    pub space: &'a Space,
    pub slides: &'a Slides,
    pub mover: Role,
    pub latest: &'a Frontier,
    /// All that is decided with the other role to move.
    pub target: &'a Plane,
    /// The columns in which the mover slides.
    pub sliding: &'a [u64],
    /// The positions that they cannot decide.
    pub barred: &'a Plane,
}

/// The columns of a row that may be decided.
#[derive(Default)]
pub struct Candidates {
    pub row: usize,
    pub columns: Vec<u32>,
    /// The slides into rows that have any of the latest positions.
    pub changed: Links,
    /// Where the slide in hand takes each; [`Self::STAYS`] if the mover lacks it.
    after: Vec<u32>,
}

impl Candidates {
    const STAYS: u32 = 1 << 31;
}

impl<C: Cpu> Unmoves<'_, C> {
    /// Begins `candidates` for `row`, and says whether un-moves are quicker than moving it whole.
    #[inline(always)]
    pub fn begin(&self, row: usize, candidates: &mut Candidates) -> bool {
        let (links, changed, mut count) = (self.slides.of(row), &mut candidates.changed, 0);
        changed.clear();
        for &link in links {
            let (length, before) = (self.latest.length(link.address.row()), changed.len());
            count += u64::from(length);
            changed.push(link);
            changed.truncate(before + usize::from(length > 0));
        }
        candidates.row = row;
        let moved = if self.mover == Role::Winner { changed.len() } else { links.len() };
        let whole = moved * (self.space.words + ROW_OVERHEAD);
        let are_cheaper = count * position_cost(self.mover) <= whole as u64;
        for link in changed.iter().take_while(|_| are_cheaper) {
            self.latest.columns(link.address.row()).iter().step_by(16).take(4).for_each(prefetch);
        }
        are_cheaper
    }

    /// Leaves in each of `all` the columns that are decided. `seen` is an empty row.
    #[inline(always)]
    pub fn settle(&self, all: &mut [Candidates], seen: &mut [u64]) {
        for candidates in all.iter_mut() {
            self.list_sources(candidates);
            let (columns, barred) = (&mut candidates.columns, self.barred.row(candidates.row));
            keep(columns, |_, column| has_bit(self.sliding, column));
            columns.iter().for_each(|&column| prefetch(&barred[column as usize / 64]));
        }
        for Candidates { row, columns, .. } in all.iter_mut() {
            let barred = self.barred.row(*row);
            keep(columns, |_, column| !has_bit(barred, column));
            drop_repeats(columns, seen);
        }
        let mut open = Vec::from_iter(all.iter_mut().take_while(|_| self.mover == Role::Loser));
        for slide in 0.. {
            open.retain(|it| !it.columns.is_empty() && slide < self.slides.of(it.row).len());
            if open.is_empty() {
                break;
            }
            for candidates in &mut open {
                self.make(self.slides.of(candidates.row)[slide], candidates);
            }
            for Candidates { row, columns, after, .. } in &mut open {
                let won = self.target.row(self.slides.of(*row)[slide].address.row());
                keep(columns, |place, _| {
                    (after[place] == Candidates::STAYS)
                        | has_bit(won, after[place] % Candidates::STAYS)
                });
            }
        }
    }

    /// Lists the columns with a quiet slide into the latest positions, once for each slide.
    #[inline(always)]
    fn list_sources(&self, Candidates { row, columns, changed, .. }: &mut Candidates) {
        let (row, mut count) = (self.space.row(*row), 0);
        for link in changed.iter() {
            count += self.latest.length(link.address.row()) as usize;
        }
        columns.resize(count, 0);
        let (slots, mut kept) = (&mut columns[..], 0);
        for &link in changed.iter() {
            let (back, slide) =
                (link.address.symmetry().inverse(), Slide::new(self.space, row, link));
            let (to_mover, to_source) = match self.mover {
                Role::Winner => (Bitboard::EMPTY, link.ends()),
                Role::Loser => (row.0 ^ link.ends(), Bitboard::EMPTY),
            };
            for &column in self.latest.columns(link.address.row()) {
                let winner = back.of_points(slide.target.stones(self.cpu, column));
                slots[kept] = row.column(self.cpu, winner ^ to_source);
                kept += usize::from(slide.was_quiet(winner ^ to_mover));
            }
        }
        columns.truncate(kept);
    }

    /// Makes the loser's slide `link` in each column.
    #[inline(always)]
    fn make(&self, link: Link, Candidates { row, columns, after, .. }: &mut Candidates) {
        let (row, won) = (self.space.row(*row), self.target.row(link.address.row()));
        let (slide, symmetry) = (Slide::new(self.space, row, link), link.address.symmetry());
        after.resize(after.len().max(columns.len()), 0);
        for (after, &column) in after.iter_mut().zip(&*columns) {
            let winner = row.stones(self.cpu, column);
            let is_quiet =
                slide.was_quiet(row.0 ^ winner ^ link.ends()) & !winner.contains(link.from);
            let moved = slide.target.column(self.cpu, symmetry.of_points(winner));
            *after = std::hint::select_unpredictable(is_quiet, moved, Candidates::STAYS);
            prefetch(&won[(*after % Candidates::STAYS) as usize / 64]);
        }
    }
}

/// [`Vec::retain`] without a branch, and with each column's place.
#[inline(always)]
fn keep(columns: &mut Vec<u32>, mut is_kept: impl FnMut(usize, u32) -> bool) {
    let (slots, mut kept) = (&mut columns[..], 0);
    for place in 0..slots.len() {
        let column = slots[place];
        slots[kept] = column;
        kept += usize::from(is_kept(place, column));
    }
    columns.truncate(kept);
}

/// Keeps each of `columns` once. `seen` is an empty row, before and after.
#[inline(always)]
fn drop_repeats(columns: &mut Vec<u32>, seen: &mut [u64]) {
    keep(columns, |_, column| {
        let is_new = !has_bit(seen, column);
        put_bit(seen, column, true);
        is_new
    });
    columns.iter().for_each(|&column| seen[column as usize / 64] = 0);
}

struct Slide {
    target: Row,
    to: Bitboard,
    mates: [Bitboard; MOST_LINES],
}

impl Slide {
    #[inline(always)]
    fn new(space: &Space, row: Row, link: Link) -> Self {
        let target = Row(link.address.symmetry().of_points(row.0 ^ link.ends()));
        Self { target, to: link.to.into(), mates: space.mates(link.to) }
    }

    /// Whether the side that now has `stones` can have made this slide, without a mill.
    #[inline(always)]
    fn was_quiet(&self, stones: Bitboard) -> bool {
        let [first, second, third] = self.mates;
        let fills = |mates| stones & mates == mates;
        !(stones & self.to).is_empty() & !(fills(first) | fills(second) | fills(third))
    }
}

//! Looking forward through positions with a ban, into finished layers that are held in memory.

use std::io;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::SolveError;
use super::bans::Bound;
use super::plane::{ByRole, Plane, Role, has_bit, wordwise};
use super::space::Space;
use super::step::Step;
use crate::cpu::{Cpu, prefetch};
use crate::rules::{Position, Wdl};
use crate::tables::Layer;

/// So many moves are looked up together, so that their cache misses overlap.
const BATCH: usize = 24;

pub struct Ahead<'a, C> {
    pub step: &'a Step<'a, C>,
    /// The moving phase from its smallest layer on. The tables answer for all else.
    pub layers: Vec<ByRole<Outcomes<'a>>>,
}

/// Where the winner wins in a layer, with one role to move.
pub struct Outcomes<'a> {
    space: &'a Space,
    /// At count 1.
    won: Plane,
    /// At count 0 and not at count 2, which is as far as it gets while a ban lasts.
    late: Option<Plane>,
    /// A [`Bound`] for a ban on the mover; in the end the harsh one.
    pub under_ban: Option<Arc<Plane>>,
    /// Each for a ban on the waiter.
    pub facing_ban: [Option<Arc<Plane>>; 2],
}

impl<'a> Outcomes<'a> {
    fn load(step: &Step<'a, impl Cpu>, layer: Layer, mover: Role) -> Result<Self, SolveError> {
        let space = step.spaces.with(layer.stones);
        let load = |count: usize| (step.load)(layer, 2 * count + mover as usize);
        let (mut won, late) = (load(0)?.map_or_else(|| space.empty_plane(), Ok)?, load(2)?);
        if let Some(last) = load(1)? {
            space.update(step.cpu, &mut won, |number, _, out| {
                wordwise!(out in out, last in last.row(number) => *out &= !last);
            });
        }
        Ok(Self { space, won, late, under_ban: None, facing_ban: [None, None] })
    }

    pub fn has_late(&self) -> bool {
        self.late.is_some()
    }

    pub fn at_count(&self, cpu: impl Cpu, count: u32) -> io::Result<Plane> {
        self.space.plane(cpu, |number, _, out| {
            out.copy_from_slice(self.won.row(number));
            if let Some(late) = &self.late {
                wordwise!(won in out, late in late.row(number) => *won = at_count(count, *won, late));
            }
        })
    }
}

#[inline(always)]
fn at_count(count: u32, won: u64, late: u64) -> u64 {
    match count {
        0 => won | late,
        1 => won,
        _ => won & !late,
    }
}

/// A position in the planes.
#[derive(Clone, Copy)]
struct Spot<'a> {
    outcomes: &'a Outcomes<'a>,
    row: usize,
    column: u32,
    /// A bound that tells if the bans change nothing, for a mover who is not content without them
    /// and for one who is. It is not needed without a ban on the side that would lose by it.
    bounds: [Option<Option<&'a Plane>>; 2],
}

impl<'a, C: Cpu> Ahead<'a, C> {
    /// All that slides lead to from `layer`, if that is of the moving phase.
    pub fn load(step: &'a Step<C>, layer: Layer) -> Result<Self, SolveError> {
        let smaller = (Layer::SMALLEST.stones..layer.stones).filter(|_| layer.is_moving());
        let load =
            |stones| ByRole::try_from_fn(|it| Outcomes::load(step, Layer::moving(stones), it));
        Ok(Self { step, layers: smaller.map(load).collect::<Result<_, _>>()? })
    }

    #[inline(always)]
    pub fn at(&self, layer: Layer) -> Option<&ByRole<Outcomes<'_>>> {
        let place = layer.stones.checked_sub(Layer::SMALLEST.stones).filter(|_| layer.is_moving());
        self.layers.get(usize::from(place?))
    }

    /// Whether `mover` has a move that suits it; with `exits_only`, one that leaves the layer.
    pub fn has_suitable_move(
        &self,
        position: &Position,
        mover: Role,
        exits_only: bool,
    ) -> Result<bool, SolveError> {
        let (rules, mut nexts) = (self.step.rules, Vec::with_capacity(BATCH));
        let is_settled = self.step.cpu.run(
            #[inline(always)]
            || {
                position.for_each_move(
                    rules,
                    #[inline(always)]
                    |mv| {
                        if !exits_only || mv.from().is_none() || mv.capture().is_some() {
                            nexts.push(position.after(mv, rules));
                        }
                    },
                );
                self.sift(&mut nexts, !mover)
            },
        );
        for next in nexts.iter().take_while(|_| !is_settled) {
            // Mills that take nothing can go round, which the tables' look-ahead knows.
            let is_spared = next.quiet_plies() == 0 && next.material() == position.material();
            let is_content = if is_spared || self.layers.is_empty() {
                let wdl = self.step.tables.values().wdl(next);
                let enough = if mover == Role::Winner { Wdl::Draw } else { Wdl::Win };
                wdl.map_err(|_| SolveError::unknown(&self.step.tables, *next))? >= enough
            } else {
                self.has_suitable_move(next, !mover, false)?
            };
            if !is_content {
                return Ok(true);
            }
        }
        Ok(is_settled)
    }

    /// Whether the planes show `mover` not to get what its role wants in one of `positions`. If
    /// not, it keeps those that they leave open.
    #[inline(always)]
    fn sift(&self, positions: &mut Vec<Position>, mover: Role) -> bool {
        let mut kept = 0;
        for first in (0..positions.len()).step_by(BATCH) {
            let (batch, mut spots) =
                (first..positions.len().min(first + BATCH), ArrayVec::<_, BATCH>::new());
            for position in &positions[batch.clone()] {
                if position.mover_is_beaten() {
                    return true;
                } else if let Some(outcomes) = self.outcomes(position, mover) {
                    outcomes.space.prefetch_address(!position.free());
                }
            }
            for position in &positions[batch.clone()] {
                spots.push(self.spot(position, mover));
            }
            for (place, spot) in batch.zip(&spots) {
                let position = positions[place];
                match if let Some(spot) = spot {
                    self.is_content(&position, mover, spot)
                } else {
                    None
                } {
                    Some(false) => return true,
                    Some(true) => {}
                    None => (positions[kept], kept) = (position, kept + 1),
                }
            }
        }
        positions.truncate(kept);
        false
    }

    #[inline(always)]
    fn outcomes(&self, position: &Position, mover: Role) -> Option<&Outcomes<'_>> {
        let stones = position.both_sides().count_ones() as usize;
        Some(&self.layers.get(stones.wrapping_sub(Layer::SMALLEST.stones.into()))?[mover])
    }

    /// Starts to fetch the bits of `position`.
    #[inline(always)]
    fn spot(&self, position: &Position, mover: Role) -> Option<Spot<'_>> {
        let (outcomes, occupied) = (self.outcomes(position, mover)?, !position.free());
        let winner = if mover == Role::Winner { position.mover() } else { position.waiter() };
        let address = outcomes.space.address(occupied);
        let (row, column) = (address.row(), address.column(self.step.cpu, occupied, winner));
        let [own, other] = position.bans();
        let facing = outcomes.facing_ban[Bound::Harsh as usize].as_deref();
        let bounds = [other.map(|_| facing), own.map(|_| outcomes.under_ban.as_deref())];
        let planes =
            [Some(&outcomes.won), outcomes.late.as_ref(), bounds[0].flatten(), bounds[1].flatten()];
        for plane in planes.into_iter().flatten() {
            prefetch(&plane.row(row)[column as usize / 64]);
        }
        Some(Spot { outcomes, row, column, bounds })
    }

    /// Whether `mover` gets what its role wants, if the planes tell.
    #[inline(always)]
    fn is_content(&self, position: &Position, mover: Role, spot: &Spot) -> Option<bool> {
        let &Spot { outcomes, row, column, bounds } = spot;
        let word = |plane: &Plane| plane.row(row)[column as usize / 64];
        let contents = |word: u64| has_bit(&[word ^ mover.flip()], column % 64);
        let late = if let Some(late) = &outcomes.late { word(late) } else { 0 };
        let unbanned = contents(at_count(position.quiet_plies(), word(&outcomes.won), late));
        match bounds[usize::from(unbanned)] {
            Some(Some(bound)) if contents(word(bound)) == unbanned => Some(unbanned),
            Some(_) if position.plies_left(self.step.rules) > 0 => None,
            _ => Some(unbanned),
        }
    }
}

//! The order of the moves that close no mill. They are weighed and compared a fan at a time, in
//! loops that compile to a few vector instructions.

use arrayvec::ArrayVec;

use super::history::{self, History};
use crate::board::Bitboard;
use crate::rules::fan::{self, LANES};
use crate::rules::{Move, Position};

const MOST_FANS: usize = 3;
/// A rank's low bits say where its move is: in which of the fans, and in which lane.
const PLACES: u16 = (MOST_FANS * LANES).next_power_of_two() as u16;
/// For standing in the way of a mill.
const BLOCKS_MILL: i16 = 8192;
/// Lifts the least promise above 0, which is the rank of an empty lane.
const LIFT: i16 = 2 * history::LIMIT as i16 + PLACES as i16;

const HALF: usize = u16::BITS as usize;
type Ranks = [[u16; HALF]; LANES / HALF];

#[derive(Default)]
pub struct Quiets {
    ranks: ArrayVec<Ranks, MOST_FANS>,
    fans: [u8; MOST_FANS + 1],
    left: u32,
    /// The rank of the move handed out last.
    last: u16,
}

impl Quiets {
    /// Ranks the replies to a move to the point `last_to`, by `history` and by the `threats` that
    /// they block.
    #[inline(always)]
    pub fn list(
        &mut self,
        position: &Position,
        threats: Bitboard,
        last_to: usize,
        history: &History,
    ) {
        position.for_each_fan(
            threats,
            #[inline(always)]
            |fan| {
                let promises = history.of_fan(position, last_to, fan.number);
                let (index, mut ranks) = (self.ranks.len(), Ranks::default());
                for (half, ranks) in ranks.iter_mut().enumerate() {
                    let [held, blocks] =
                        [fan.lanes, fan.marked].map(|bits| (bits >> (half * HALF)) as u16);
                    for (bit, rank) in ranks.iter_mut().enumerate() {
                        let lane = half * HALF + bit;
                        let bonus = if blocks & 1 << bit != 0 { LIFT + BLOCKS_MILL } else { LIFT };
                        let promise = 2 * (promises[lane] + bonus) as u16 / PLACES * PLACES;
                        let place = (index * LANES) as u16 | lane as u16;
                        *rank = if held & 1 << bit != 0 { promise | place } else { 0 };
                    }
                }
                self.ranks.push(ranks);
                self.fans[index] = fan.number as u8;
                self.left += fan.lanes.count_ones();
            },
        );
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        // Counted down from the last rank, those that are spent wrap round to the far end.
        let mut gaps = [u16::MAX; HALF];
        for ranks in &self.ranks {
            for (lane, gap) in gaps.iter_mut().enumerate() {
                let below = |half: usize| self.last.wrapping_sub(1).wrapping_sub(ranks[half][lane]);
                *gap = (*gap).min(below(0)).min(below(1));
            }
        }
        self.last =
            self.last.wrapping_sub(1).wrapping_sub(gaps.into_iter().fold(u16::MAX, u16::min));
        let place = usize::from(self.last % PLACES);
        fan::move_in(self.fans[place / LANES].into(), place % LANES)
    }
}

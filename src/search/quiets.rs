//! The order of the moves that close no mill. They are weighed and compared a fan at a time, in
//! loops that compile to a few vector instructions.

use super::fan::{self, LANES};
use super::history::{self, History};
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{Move, Position, Rules};

/// The last is filled only where sliding is early.
const MOST_FANS: usize = 4;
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
    ranks: [Ranks; MOST_FANS],
    fans: [u8; MOST_FANS],
    /// The rank of `upcoming`.
    rank: u16,
    /// It is found a turn ahead, so that the search need not wait for it.
    upcoming: Option<Move>,
}

impl Quiets {
    /// Ranks the replies to a move to the point `last_to`, by `history` and by the `threats` that
    /// they block.
    #[inline(always)]
    pub fn list(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        rules: Rules,
        threats: Bitboard,
        last_to: usize,
        history: &History,
    ) {
        let mut index = 0;
        fan::for_each_fan(
            position,
            rules,
            threats,
            #[inline(always)]
            |fan| {
                let promises = history.of_fan(position, last_to, fan.number);
                for (half, ranks) in self.ranks[index].iter_mut().enumerate() {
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
                self.fans[index] = fan.number as u8;
                index += 1;
            },
        );
        self.advance(cpu, rules);
    }

    #[inline(always)]
    pub fn take_best(&mut self, cpu: impl Cpu, rules: Rules) -> Option<Move> {
        let best = self.upcoming?;
        self.advance(cpu, rules);
        Some(best)
    }

    #[inline(always)]
    fn advance(&mut self, cpu: impl Cpu, rules: Rules) {
        // Counted down from here, the ranks that are spent wrap round to the far end.
        let ceiling = self.rank.wrapping_sub(1);
        let fans = &self.ranks[..MOST_FANS - usize::from(!rules.slides_early())];
        self.rank = ceiling.wrapping_sub(cpu.least_gap(fans.as_flattened(), ceiling));
        let place = usize::from(self.rank % PLACES);
        let mv = fan::move_in(self.fans[place / LANES].into(), place % LANES);
        self.upcoming = mv.filter(|_| self.rank != 0);
    }
}

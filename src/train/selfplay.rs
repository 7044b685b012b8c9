//! Positions like those that a search meets: of noisy games, and a move aside from them.

use std::collections::HashSet;

use crate::board::Symmetry;
use crate::cpu::{Cpu, with_best_cpu};
use crate::eval::shape::Weights;
use crate::eval::{EVEN_CHANCE, Evaluator, buckets};
use crate::rules::{Phase, Position, Rules};

/// A game passes each placing ply once but lingers after them, so most games are cut short.
const MOST_SLIDES: usize = 52;
const FEWEST_SLIDES: usize = 3;
const WHOLE_GAME_ODDS: usize = 4;
/// About how many new positions a game yields for a placing bucket.
const POSITIONS_PER_GAME: usize = 5;
/// Each game's players misjudge moves by up to this, in hundredths of a stone.
const MOST_NOISE: i32 = 200;
/// One move in this many is played at random.
const BLUNDER_ODDS: u32 = 14;
/// What a mill adds to a move, so that an untrained network also reaches the endgames.
const MILL_APPEAL: i32 = 40;
/// Each position of a game yields about this many successors.
const SUCCESSORS: usize = 8;
/// Beyond this evaluation there is little to learn, and one position in `PLAIN_ODDS` is enough.
const PLAIN: i32 = 2 * EVEN_CHANCE;
const PLAIN_ODDS: usize = 4;
/// Endgames with flights or with so few stones are learned from a part of the usual positions.
const MOST_EASY_STONES: u32 = 10;
const EASY_ODDS: usize = 4;

/// Plays under one set of rules, and never yields a position twice, in any symmetry.
pub struct SelfPlay {
    rules: Rules,
    random: fastrand::Rng,
    seen: HashSet<u64, foldhash::fast::FixedState>,
}

impl SelfPlay {
    pub fn new(rules: Rules, random: fastrand::Rng) -> Self {
        Self { rules, random, seen: HashSet::default() }
    }

    /// Up to `quota` live positions at count 0 for each bucket, from games of `network`.
    pub fn positions(&mut self, network: &[Weights], quota: usize) -> Vec<Vec<Position>> {
        let mut evaluator = Evaluator::new(|_| network);
        let mut buckets = vec![Vec::new(); network.len()];
        let mut successors = Vec::new();
        for game in 0..quota / POSITIONS_PER_GAME {
            let noise = self.random.i32(1..=MOST_NOISE);
            let slides = if game % WHOLE_GAME_ODDS == 0 { MOST_SLIDES } else { FEWEST_SLIDES };
            let mut position = self.rules.set().start();
            for _ in 0..2 * usize::from(self.rules.set().stones()) + slides {
                self.judge_successors(&mut evaluator, &position, &mut successors);
                self.collect(&successors, &mut buckets, quota);
                let Some(next) = self.choose(&position, &successors, noise) else { break };
                position = next;
            }
        }
        buckets
    }

    /// Lists the live successors, each with its worth for the side that moves there.
    fn judge_successors(
        &self,
        evaluator: &mut Evaluator,
        position: &Position,
        successors: &mut Vec<(Position, i32)>,
    ) {
        let moves = position.legal_moves(self.rules.set());
        let all = moves.iter().map(|&mv| position.after(mv));
        let live = all.filter(|next| next.outcome(self.rules).is_none());
        successors.clear();
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || for next in live {
                successors.push((next, -evaluator.evaluate(cpu, &next, self.rules)));
            }
        ));
    }

    fn collect(
        &mut self,
        successors: &[(Position, i32)],
        buckets: &mut [Vec<Position>],
        quota: usize,
    ) {
        for (next, worth) in successors {
            let odds = successors.len() * if worth.abs() > PLAIN { PLAIN_ODDS } else { 1 };
            let bucket = &mut buckets[buckets::of(next, self.rules.board())];
            if bucket.len() < quota / if is_easy(next) { EASY_ODDS } else { 1 }
                && self.random.usize(..odds) < SUCCESSORS
                && self.seen.insert(identity(next))
            {
                bucket.push(next.with_quiet_plies(0));
            }
        }
    }

    /// The next position, unless the game is as good as over.
    fn choose(
        &mut self,
        position: &Position,
        successors: &[(Position, i32)],
        noise: i32,
    ) -> Option<Position> {
        if position.next_capture_wins() && !position.mill_targets(self.rules.board()).is_empty() {
            return None;
        }
        if self.random.u32(..BLUNDER_ODDS) == 0 {
            return self.random.choice(successors).map(|&(next, _)| next);
        }
        let appeal = |(next, worth): &&(Position, i32)| {
            let takes = next.mover_total() < position.waiter_total();
            worth + MILL_APPEAL * i32::from(takes) + self.random.i32(0..noise)
        };
        successors.iter().max_by_key(appeal).map(|&(next, _)| next)
    }
}

fn is_easy(position: &Position) -> bool {
    position.phase() == Phase::ThreeStones || position.material() <= MOST_EASY_STONES
}

/// Equal for positions that differ only by a symmetry, the colours or the draw count. Those with
/// the same points occupied, which the tables keep together, are neighbours in its order.
pub fn identity(position: &Position) -> u64 {
    let unplaced = u64::from(position.mover_hand() + position.waiter_hand());
    let image = |symmetry: Symmetry| {
        let [occupied, mover] =
            [!position.free(), position.mover()].map(|points| symmetry.of_points(points));
        u64::from(occupied.bits()) << 24 | u64::from(mover.bits())
    };
    unplaced << 48 | Symmetry::all().map(image).fold(u64::MAX, u64::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::network::embedded;

    #[test]
    fn no_position_comes_twice_in_any_symmetry() {
        let mut play = SelfPlay::new(Rules::HOUSE, fastrand::Rng::with_seed(1));
        let positions =
            [(); 2].map(|()| play.positions(embedded(Rules::HOUSE.board()), 300).concat()).concat();
        let distinct: HashSet<_> = positions.iter().map(Position::canonical).collect();
        assert!(positions.len() > 1500);
        assert_eq!(distinct.len(), positions.len());
    }
}

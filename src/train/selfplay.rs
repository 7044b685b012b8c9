//! Positions like those that a search meets: of noisy games, and a move aside from them.

use crate::board::Symmetry;
use crate::cpu::{Cpu, with_best_cpu};
use crate::eval::shape::Weights;
use crate::eval::{EVEN_CHANCE, Evaluator, buckets};
use crate::rules::{Phase, Position, Rules};
use crate::tables::index::Row;

/// A game passes each placing ply once but lingers after them, so most games are cut short.
const MOST_SLIDES: usize = 52;
const FEWEST_SLIDES: usize = 8;
const WHOLE_GAME_ODDS: usize = 10;
/// Each game begins as the last one did, for all but this many placements or more.
const FEWEST_NEW_PLACEMENTS: usize = 8;
/// About how many positions a game yields for a placing bucket.
const POSITIONS_PER_GAME: usize = 3;
/// Each game's players misjudge moves by up to this, in hundredths of a stone.
const MOST_NOISE: i32 = 200;
/// One move in this many is played at random.
const BLUNDER_ODDS: u32 = 20;
/// What a mill adds to a move, so that an untrained network also reaches the endgames.
const MILL_APPEAL: i32 = 40;
/// Each position of a game yields about this many successors.
const SUCCESSORS: usize = 8;
/// Beyond this evaluation there is little to learn, and one position in `PLAIN_ODDS` is enough.
const PLAIN: i32 = 2 * EVEN_CHANCE;
const PLAIN_ODDS: usize = 4;
/// Endgames with flights or with so few stones are learned from a part of the usual positions.
const MOST_EASY_STONES: u32 = 10;
const EASY_ODDS: usize = 6;

/// Plays under one set of rules.
pub struct SelfPlay {
    pub rules: Rules,
    pub random: fastrand::Rng,
}

impl SelfPlay {
    /// Up to `quota` live positions at count 0 for each bucket, from games of `network`. Some may
    /// come twice.
    pub fn positions(&mut self, network: &[Weights], quota: usize) -> Vec<Position> {
        let mut evaluator = Evaluator::new(|_| network);
        let mut buckets = vec![Vec::new(); network.len()];
        let placements = 2 * usize::from(self.rules.set().stones());
        let (mut game, mut successors) = (vec![self.rules.set().start()], Vec::new());
        for number in 0..quota / POSITIONS_PER_GAME {
            let (noise, is_whole) =
                (self.random.i32(1..=MOST_NOISE), number % WHOLE_GAME_ODDS == 0);
            game.truncate(1 + self.random.usize(..=placements - FEWEST_NEW_PLACEMENTS));
            while let Some(position) = game.last()
                && game.len() <= placements + if is_whole { MOST_SLIDES } else { FEWEST_SLIDES }
            {
                self.judge_successors(&mut evaluator, position, &mut successors);
                self.collect(&successors, &mut buckets, quota);
                match self.choose(position, &successors, noise) {
                    Some((next, worth)) if is_whole || worth.abs() <= PLAIN => game.push(next),
                    _ => break,
                }
            }
        }
        buckets.concat()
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
                // The odd rows are left to look-ahead, and the network cannot tell them apart.
                && (next.is_placing() || Row(!next.free()).is_even())
            {
                bucket.push(next.with_quiet_plies(0));
            }
        }
    }

    /// The next position with its worth, unless the game is as good as over.
    fn choose(
        &mut self,
        position: &Position,
        successors: &[(Position, i32)],
        noise: i32,
    ) -> Option<(Position, i32)> {
        if position.next_capture_wins() && !position.mill_targets(self.rules.board()).is_empty() {
            return None;
        }
        if self.random.u32(..BLUNDER_ODDS) == 0 {
            return self.random.choice(successors).copied();
        }
        let appeal = |(next, worth): &&(Position, i32)| {
            let takes = next.mover_total() < position.waiter_total();
            worth + MILL_APPEAL * i32::from(takes) + self.random.i32(0..noise)
        };
        successors.iter().max_by_key(appeal).copied()
    }
}

fn is_easy(position: &Position) -> bool {
    position.phase() == Phase::ThreeStones || position.material() <= MOST_EASY_STONES
}

/// Equal for positions that differ only by a symmetry, the colours or the draw count.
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
    use std::collections::HashSet;

    use super::*;
    use crate::eval::network::embedded;

    #[test]
    fn games_reach_every_bucket_and_identities_tell_their_positions_apart() {
        let (board, random) = (Rules::HOUSE.board(), fastrand::Rng::with_seed(1));
        let positions = SelfPlay { rules: Rules::HOUSE, random }.positions(embedded(board), 1500);
        let reached: HashSet<_> = positions.iter().map(|it| buckets::of(it, board)).collect();
        assert_eq!(reached.len(), buckets::count(board));
        let images = positions.iter().map(|it| it.transformed(Symmetry::from_index(11)));
        assert!(images.map(|it| identity(&it)).eq(positions.iter().map(identity)));
        let identities: HashSet<_> = positions.iter().map(identity).collect();
        assert!(identities.len() > positions.len() / 2);
    }
}

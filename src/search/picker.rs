//! Move ordering. Moves are listed only when those before them have failed to end the node.

use arrayvec::ArrayVec;

use super::Depth;
use super::history::History;
use super::quiets::Quiets;
use crate::board::Bitboard;
use crate::rules::{Move, Position, RuleSet, Sets};

/// As in the move generator.
const MAX_MOVES: usize = 192;
const MIN_CAREFUL_PICKS: u32 = 2;
/// For standing in the way of a mill, or taking a stone that it needs.
const PREVENTS_MILL: i32 = 8192;
/// For taking a stone next to one's own, which makes room.
const MAKES_ROOM: i32 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hashed,
    Mills,
    Quiets,
    Done,
}

/// Hands out the table's move, then the mills, then the quiet moves, each by promise.
pub struct Picker {
    /// The stage to enter when `moves` runs out.
    next_stage: Stage,
    last_stage: Stage,
    hashed: Option<Move>,
    mill_targets: Sets,
    last_to: usize,
    /// How many more moves are worth a pass over the list. The rest come in any order.
    careful_picks: u32,
    /// Each move below its promise, so that the best is the greatest.
    moves: ArrayVec<i32, MAX_MOVES>,
    quiets: Quiets,
}

impl Picker {
    /// All moves in reply to one to the point `last_to`. `hashed` need not be legal.
    #[inline(always)]
    pub fn all(hashed: Option<Move>, mill_targets: Sets, last_to: usize, depth: Depth) -> Self {
        let moves = ArrayVec::new();
        Self {
            next_stage: Stage::Hashed,
            last_stage: Stage::Done,
            hashed,
            mill_targets,
            last_to,
            careful_picks: MIN_CAREFUL_PICKS + depth as u32,
            moves,
            quiets: Quiets::default(),
        }
    }

    #[inline(always)]
    pub fn mills(mill_targets: Sets) -> Self {
        Self {
            next_stage: Stage::Mills,
            last_stage: Stage::Quiets,
            ..Self::all(None, mill_targets, 0, 0)
        }
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, set: RuleSet, history: &History) -> Option<Move> {
        loop {
            if let Some(mv) =
                if self.is_at_quiets() { self.quiets.take_best() } else { self.take_best() }
            {
                if Some(mv) != self.hashed {
                    return Some(mv);
                }
                continue;
            }
            match self.next_stage {
                stage if stage == self.last_stage => return None,
                Stage::Hashed => {
                    self.next_stage = Stage::Mills;
                    if self.hashed.is_some_and(|mv| is_legal(position, set, mv)) {
                        return self.hashed;
                    }
                }
                Stage::Mills => {
                    self.next_stage = Stage::Quiets;
                    if !self.mill_targets.mover().is_empty() {
                        self.list_mills(position, set, history);
                    }
                }
                Stage::Quiets | Stage::Done => {
                    self.next_stage = Stage::Done;
                    let threats = self.mill_targets.waiter();
                    self.quiets.list(position, threats, self.last_to, history);
                }
            }
        }
    }

    /// Whether the move last handed out is known to close no mill.
    #[inline(always)]
    pub fn is_at_quiets(&self) -> bool {
        self.next_stage == Stage::Done
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = self.moves.pop()?;
        if self.careful_picks == 0 {
            return Move::from_bits(best as u16);
        }
        self.careful_picks -= 1;
        // One pass of exchanges carries the greatest out, with no branch to mispredict.
        for other in &mut self.moves {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Move::from_bits(best as u16)
    }

    #[inline(always)]
    fn push(&mut self, mv: Move, promise: i32) {
        self.moves.push(promise << u16::BITS | i32::from(mv.to_bits()));
    }

    #[inline(always)]
    fn list_mills(&mut self, position: &Position, set: RuleSet, history: &History) {
        position.for_each_mill_move(
            set,
            #[inline(always)]
            |mv| {
                let [_, _, capture] = mv.point_sets();
                let is_safe = position.after_known(mv, true).mill_targets().is_empty();
                let promise = history.of_mill(position, mv)
                    + PREVENTS_MILL * i32::from(is_safe)
                    + MAKES_ROOM * (capture.neighbours() & position.mover()).len() as i32;
                self.push(mv, promise);
            },
        );
    }
}

/// Whether `mv` is one of the whole moves of `position`, which owes no capture.
#[inline(always)]
fn is_legal(position: &Position, set: RuleSet, mv: Move) -> bool {
    let [from, to, capture] = mv.point_sets();
    let reach = match (position.mover_hand() > 0, (from & position.mover()).is_empty()) {
        (true, _) if from.is_empty() => Bitboard::FULL,
        (false, false) if position.mover_flies() => Bitboard::FULL,
        (false, false) => from.neighbours(),
        _ => Bitboard::EMPTY,
    };
    let takeable = if position.closes_mill(mv) { position.takeable(set) } else { Bitboard::EMPTY };
    let capture_fits =
        if capture.is_empty() { takeable.is_empty() } else { !(capture & takeable).is_empty() };
    capture_fits && !(to & reach & position.free()).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_setup;

    #[test]
    fn each_legal_move_comes_once_whatever_the_table_suggests() {
        let mut random = fastrand::Rng::with_seed(1);
        let history = History::default();
        let mut foreign = Vec::new();
        for _ in 0..20_000 {
            let (position, set) = (random_setup(&mut random), RuleSet::ALL[random.usize(..2)]);
            if position.lacks_stones() {
                continue;
            }
            let mut legal = position.legal_moves(set).to_vec();
            foreign.extend(&legal);
            let mut picker = Picker::all(
                random.choice(&foreign).copied(),
                position.outlook().mill_targets,
                0,
                1,
            );
            let mut picked: Vec<_> =
                std::iter::from_fn(|| picker.next(&position, set, &history)).collect();
            picked.sort();
            legal.sort();
            assert_eq!(picked, legal, "{position}");
            foreign = legal;
        }
    }
}

//! Move ordering. Moves are listed only when those before them have failed to end the node.

use super::history::History;
use super::quiets::Quiets;
use super::ranked::Ranked;
use super::{Depth, mills};
use crate::board::Bitboard;
use crate::rules::{Move, Position, RuleSet, Sets};

/// So many mills are picked in order, and one more for each ply of depth.
pub const MIN_CAREFUL_PICKS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    Hashed,
    Mills,
    Quiets,
}

/// Hands out the table's move, then the mills and then the quiet moves, each by promise.
pub struct Picker {
    stage: Stage,
    hashed: Option<Move>,
    mill_targets: Sets,
    last_to: usize,
    mills: Ranked,
    quiets: Quiets,
}

impl Picker {
    /// All moves in reply to one to the point `last_to`. `hashed` need not be legal.
    #[inline(always)]
    pub fn new(hashed: Option<Move>, mill_targets: Sets, last_to: usize, depth: Depth) -> Self {
        Self {
            stage: Stage::Start,
            hashed,
            mill_targets,
            last_to,
            mills: Ranked::new(MIN_CAREFUL_PICKS + depth as u32),
            quiets: Quiets::default(),
        }
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, set: RuleSet, history: &History) -> Option<Move> {
        if self.stage == Stage::Start {
            self.stage = Stage::Hashed;
            if self.hashed.is_some_and(|mv| is_legal(position, set, mv)) {
                return self.hashed;
            }
        }
        if self.stage == Stage::Hashed {
            self.stage = Stage::Mills;
            if !self.mill_targets.mover().is_empty() {
                mills::rank(&mut self.mills, position, set, history);
            }
        }
        if self.stage == Stage::Mills {
            while let Some(mv) = self.mills.take_best() {
                if Some(mv) != self.hashed {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiets;
            let threats = self.mill_targets.waiter();
            self.quiets.list(position, set.board(), threats, self.last_to, history);
        }
        loop {
            let mv = self.quiets.take_best()?;
            if Some(mv) != self.hashed {
                return Some(mv);
            }
        }
    }

    /// Whether the move last handed out is known to close no mill.
    #[inline(always)]
    pub fn is_at_quiets(&self) -> bool {
        self.stage == Stage::Quiets
    }

    /// Whether `mv` blocks a mill where the mover has none of its own to close.
    #[inline(always)]
    pub fn is_forced(&self, mv: Move) -> bool {
        let [_, to, _] = mv.point_sets();
        self.mill_targets.mover().is_empty() & !(to & self.mill_targets.waiter()).is_empty()
    }

    /// Whether the opponent could close a mill next.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        !self.mill_targets.waiter().is_empty()
    }
}

/// Whether `mv` is one of the whole moves of `position`, which owes no capture.
#[inline(always)]
fn is_legal(position: &Position, set: RuleSet, mv: Move) -> bool {
    let [from, to, capture] = mv.point_sets();
    let reach = match (position.is_placing(), (from & position.mover()).is_empty()) {
        (true, _) if from.is_empty() => Bitboard::FULL,
        (false, false) if position.mover_flies() => Bitboard::FULL,
        (false, false) => from.neighbours(set.board()),
        _ => Bitboard::EMPTY,
    };
    let takeable = if position.closes_mill(mv, set.board()) {
        position.takeable(set)
    } else {
        Bitboard::EMPTY
    };
    let capture_fits =
        if capture.is_empty() { takeable.is_empty() } else { !(capture & takeable).is_empty() };
    capture_fits && !(to & reach & position.free()).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_setup_under;

    #[test]
    fn each_legal_move_comes_once_whatever_the_table_suggests() {
        let mut random = fastrand::Rng::with_seed(1);
        let history = History::default();
        let mut foreign = Vec::new();
        for set in RuleSet::ALL.repeat(8_000) {
            let position = random_setup_under(set, &mut random);
            if position.lacks_stones() {
                continue;
            }
            let mut legal = position.legal_moves(set).to_vec();
            foreign.extend(&legal);
            let mut picker = Picker::new(
                random.choice(&foreign).copied(),
                position.outlook(set.board()).mill_targets,
                0,
                random.i32(1..10),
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

//! Move ordering. Moves are listed only when those before them have failed to end the node.

use super::history::History;
use super::quiets::Quiets;
use super::ranked::Ranked;
use super::{Depth, mills};
use crate::board::Bitboard;
use crate::rules::{Move, Position, RuleSet, Sets};

/// So many mills are picked in order, and one more for each ply of depth.
pub const MIN_CAREFUL_PICKS: u32 = 2;
/// From this depth on it pays to evaluate the position after each move.
const MIN_EVALUATED_DEPTH: Depth = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    Hashed,
    Ranked,
    Quiets,
}

/// Hands out the table's move, then the others by their evaluation. Near the leaves that is too
/// dear, so there the mills come next and then the quiet moves, each by promise.
pub struct Picker {
    stage: Stage,
    hashed: Option<Move>,
    mill_targets: Sets,
    last_to: usize,
    evaluates: bool,
    ranked: Ranked,
    quiets: Quiets,
}

impl Picker {
    /// All moves in reply to one to the point `last_to`. `hashed` need not be legal.
    #[inline(always)]
    pub fn new(hashed: Option<Move>, mill_targets: Sets, last_to: usize, depth: Depth) -> Self {
        let evaluates = depth >= MIN_EVALUATED_DEPTH;
        Self {
            stage: Stage::Start,
            hashed,
            mill_targets,
            last_to,
            evaluates,
            ranked: Ranked::new(if evaluates {
                u32::MAX
            } else {
                MIN_CAREFUL_PICKS + depth as u32
            }),
            quiets: Quiets::default(),
        }
    }

    /// `rank_all` lists every move by its evaluation, if that is wanted.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        set: RuleSet,
        history: &History,
        rank_all: impl FnOnce(&mut Ranked),
    ) -> Option<Move> {
        if self.stage == Stage::Start {
            self.stage = Stage::Hashed;
            if self.hashed.is_some_and(|mv| is_legal(position, set, mv)) {
                return self.hashed;
            }
        }
        if self.stage == Stage::Hashed {
            self.stage = Stage::Ranked;
            if self.evaluates {
                rank_all(&mut self.ranked);
            } else if !self.mill_targets.mover().is_empty() {
                mills::rank(&mut self.ranked, position, set, history);
            }
        }
        if self.stage == Stage::Ranked {
            while let Some(mv) = self.ranked.take_best() {
                if Some(mv) != self.hashed {
                    return Some(mv);
                }
            }
            if self.evaluates {
                return None;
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
                random.i32(1..2 * MIN_EVALUATED_DEPTH),
            );
            let rank_all = |list: &mut Ranked| legal.iter().for_each(|&mv| list.push(mv, 0));
            let mut picked: Vec<_> =
                std::iter::from_fn(|| picker.next(&position, set, &history, rank_all)).collect();
            picked.sort();
            legal.sort();
            assert_eq!(picked, legal, "{position}");
            foreign = legal;
        }
    }
}

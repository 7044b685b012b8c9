//! Move ordering. Moves are listed only when those before them have failed to end the node.

use super::completions::Completions;
use super::history::History;
use super::quiets::Quiets;
use super::ranked::Ranked;
use super::{Depth, mills};
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{Move, Position, Rules, Sets};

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
    short: ShortPicker,
    completions: Completions,
}

/// The same for moves up to their first capture.
struct ShortPicker {
    stage: Stage,
    /// Its bits; 0 for none.
    hashed: u16,
    mill_targets: Sets,
    last_to: usize,
    mills: Ranked,
    quiets: Quiets,
}

impl Picker {
    /// All moves in reply to one to the point `last_to`. `hashed` need not be legal.
    #[inline(always)]
    pub fn new(hashed: Option<Move>, mill_targets: Sets, last_to: usize, depth: Depth) -> Self {
        let short = ShortPicker {
            stage: Stage::Start,
            hashed: hashed.map_or(0, Move::to_bits),
            mill_targets,
            last_to,
            mills: Ranked::new(MIN_CAREFUL_PICKS + depth as u32),
            quiets: Quiets::default(),
        };
        Self { short, completions: Completions::default() }
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        rules: Rules,
        history: &History,
    ) -> Option<Move> {
        self.completions.next(
            position,
            rules,
            #[inline(always)]
            || self.short.next(cpu, position, rules, history),
        )
    }

    /// Whether the move last handed out is known to close no mill.
    #[inline(always)]
    pub fn is_at_quiets(&self) -> bool {
        self.short.stage == Stage::Quiets
    }

    /// Whether `mv` blocks a mill where the mover has none of its own to close.
    #[inline(always)]
    pub fn is_forced(&self, mv: Move) -> bool {
        let [_, to, _] = mv.point_sets();
        let targets = self.short.mill_targets;
        targets.mover().is_empty() & !(to & targets.waiter()).is_empty()
    }

    /// Whether the opponent could close a mill next.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        !self.short.mill_targets.waiter().is_empty()
    }
}

impl ShortPicker {
    #[inline(always)]
    fn next(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        rules: Rules,
        history: &History,
    ) -> Option<Move> {
        if self.stage == Stage::Start {
            self.stage = Stage::Hashed;
            let hashed = Move::from_bits(self.hashed);
            if hashed.is_some_and(|mv| is_legal(position, rules, mv)) {
                return hashed;
            }
        }
        if self.stage == Stage::Hashed {
            self.stage = Stage::Mills;
            if !self.mill_targets.mover().is_empty() {
                mills::rank(&mut self.mills, position, rules, history);
            }
        }
        if self.stage == Stage::Mills {
            while let Some(mv) = self.mills.take_best() {
                if mv.to_bits() != self.hashed {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiets;
            let threats = self.mill_targets.waiter();
            self.quiets.list(cpu, position, rules, threats, self.last_to, history);
        }
        loop {
            let mv = self.quiets.take_best(cpu, rules)?;
            if mv.to_bits() != self.hashed {
                return Some(mv);
            }
        }
    }
}

/// Whether `mv` is legal up to its first capture in `position`, which owes none.
#[inline(always)]
fn is_legal(position: &Position, rules: Rules, mv: Move) -> bool {
    let [from, to, capture] = mv.point_sets();
    let is_banned = rules.bans_return() && position.bans()[0] == mv.without_capture();
    let reach = if from.is_empty() {
        if position.may_place() { Bitboard::FULL } else { Bitboard::EMPTY }
    } else if position.must_place(rules) || (from & position.mover()).is_empty() || is_banned {
        Bitboard::EMPTY
    } else if position.mover_flies(rules) {
        Bitboard::FULL
    } else {
        from.neighbours(rules.board())
    };
    let takeable = if position.closes_mill(mv, rules.board()) {
        position.takeable(rules)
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
    use crate::rules::testing::{many_rules, random_setup_under};

    #[test]
    fn each_legal_move_comes_once_whatever_the_table_suggests() {
        let mut random = fastrand::Rng::with_seed(1);
        let history = History::default();
        let mut foreign = Vec::new();
        for rules in many_rules(40_000) {
            let position = random_setup_under(rules, &mut random);
            if position.lacks_stones() {
                continue;
            }
            let mut legal = position.legal_moves(rules);
            foreign.extend(position.without_bans().legal_moves(rules));
            let mut picker = Picker::new(
                random.choice(&foreign).copied(),
                position.outlook(rules).mill_targets,
                0,
                random.i32(1..10),
            );
            let mut picked: Vec<_> = std::iter::from_fn(|| {
                picker.next(crate::cpu::Portable, &position, rules, &history)
            })
            .collect();
            picked.sort();
            legal.sort();
            assert_eq!(picked, legal, "{position}");
            foreign = legal;
        }
    }
}

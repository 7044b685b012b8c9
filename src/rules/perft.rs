//! Counting move sequences, to test and time the move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Move, Position, Rules};
use crate::cpu::{Cpu, with_best_cpu};

impl Position {
    /// The number of sequences of `depth` whole moves, ignoring draws; `None` once `stop` is set.
    /// `report` hears how many begin with each move.
    pub fn perft(
        &self,
        rules: Rules,
        depth: u8,
        stop: &AtomicBool,
        mut report: impl FnMut(Move, u64),
    ) -> Option<u64> {
        let Some(below) = depth.checked_sub(1) else { return Some(1) };
        self.legal_moves(rules).into_iter().try_fold(0, |total, mv| {
            let count = perft(&self.after(mv, rules), rules, below.into(), stop)?;
            report(mv, count);
            Some(total + count)
        })
    }
}

fn perft(position: &Position, rules: Rules, depth: u32, stop: &AtomicBool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.legal_moves(rules).len() as u64),
        _ => with_best_cpu!(|cpu| count(cpu, position, rules, depth, stop)),
    }
}

fn count(
    cpu: impl Cpu,
    position: &Position,
    rules: Rules,
    depth: u32,
    stop: &AtomicBool,
) -> Option<u64> {
    cpu.run(
        #[inline(always)]
        || {
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            let mut leaves = Some(0);
            position.for_each_move(
                rules,
                #[inline(always)]
                |mv| {
                    let next = position.after(mv, rules);
                    let below = match depth {
                        2 => Some(u64::from(next.count_moves(rules))),
                        _ => count(cpu, &next, rules, depth - 1, stop),
                    };
                    leaves = leaves.zip(below).map(|(leaves, below)| leaves + below);
                },
            );
            leaves
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;

    #[test]
    fn the_first_mills_add_their_captures() {
        let running = AtomicBool::new(false);
        let placements = 24 * 23 * 22 * 21 * 20;
        // 16 mills in 6 orders against 21 × 20 replies, each with a second capture to choose.
        let expected = Some(placements + 16 * 6 * 21 * 20);
        assert_eq!(perft(&Position::START, Rules::HOUSE, 5, &running), expected);
        assert_eq!(count(Portable, &Position::START, Rules::HOUSE, 5, &running), expected);
    }

    #[test]
    fn a_stopped_count_gives_no_number() {
        assert_eq!(perft(&Position::START, Rules::HOUSE, 30, &AtomicBool::new(true)), None);
    }
}

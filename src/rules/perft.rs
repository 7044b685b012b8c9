//! Counting move sequences, to test and time the move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Position, RuleSet};
use crate::cpu::{Cpu, with_best_cpu};

/// The number of sequences of `depth` whole moves, ignoring draws; `None` once `stop` is set.
/// It recurses `depth` deep, so callers bound that.
pub fn perft(position: &Position, set: RuleSet, depth: u32, stop: &AtomicBool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.legal_moves(set).len() as u64),
        _ => with_best_cpu!(|cpu| count(cpu, position, set, depth, stop)),
    }
}

fn count(
    cpu: impl Cpu,
    position: &Position,
    set: RuleSet,
    depth: u32,
    stop: &AtomicBool,
) -> Option<u64> {
    cpu.run(
        #[inline(always)]
        || {
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            let mut leaves = 0;
            for &mv in &position.legal_moves(set) {
                let next = position.after(mv);
                leaves += match depth {
                    2 => u64::from(next.count_moves(set)),
                    _ => count(cpu, &next, set, depth - 1, stop)?,
                };
            }
            Some(leaves)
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
        assert_eq!(perft(&Position::START, RuleSet::House, 5, &running), expected);
        assert_eq!(count(Portable, &Position::START, RuleSet::House, 5, &running), expected);
    }

    #[test]
    fn a_stopped_count_gives_no_number() {
        assert_eq!(perft(&Position::START, RuleSet::House, 30, &AtomicBool::new(true)), None);
    }
}

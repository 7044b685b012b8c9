//! Moves that take several stones. The search ranks and stores a move up to its first capture.

use arrayvec::ArrayVec;

use crate::rules::{Move, Position, Rules};

/// Two more of eleven stones.
const MOST_COMPLETIONS: usize = 55;

/// The whole moves that the last short one stands for, and that have not been handed out.
#[derive(Default)]
pub struct Completions(ArrayVec<Move, MOST_COMPLETIONS>);

impl Completions {
    /// The next whole move among those that the moves from `next_short` begin.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        rules: Rules,
        mut next_short: impl FnMut() -> Option<Move>,
    ) -> Option<Move> {
        while !rules.takes_each() || self.0.is_empty() {
            let short = next_short()?;
            if !rules.takes_each() || short.capture().is_none() {
                return Some(short);
            }
            position.for_each_completion(short, rules, &mut |whole| self.0.push(whole));
        }
        self.0.pop()
    }
}

//! What the tables prove of the root's moves. Only moves with equal proofs are left to compete.

use std::cmp::{Ordering, Reverse};

use super::root::RootMove;
use super::{Score, repetition};
use crate::rules::{Game, Move};
use crate::tables::{Tables, Value};

/// The proven worth of a move. The better one compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Proof {
    outcome: Ordering,
    /// A winning mill that takes nothing comes no nearer to the end, and may go round in a
    /// circle. It is the last resort, the more so the more often it was tried.
    stalling: Reverse<u8>,
    pub value: Value,
    /// The outcome if nothing had been repeated.
    without_history: Ordering,
}

impl Proof {
    pub fn score(self) -> Score {
        Score::proven(self.value, 0)
    }
}

/// Proves all of `moves` or none, and puts the best first.
pub fn apply(game: &Game, tables: &Tables, moves: &mut [RootMove], is_late: &dyn Fn() -> bool) {
    let position = game.position();
    let values =
        moves.iter().map(|root_move| Some((root_move.mv, value(game, tables, root_move.mv)?)));
    let Some(values) = values.collect::<Option<Vec<_>>>() else { return };
    let corrected = repetition::correct(game, tables, &values, is_late);
    for ((root_move, (mv, plain)), value) in moves.iter_mut().zip(values).zip(corrected) {
        let stalls = value > Value::Draw
            && mv.from().is_some()
            && mv.capture().is_none()
            && position.closes_mill(mv);
        let stalling = if stalls { 1 + game.occurrences(&position.after(mv)) } else { 0 };
        root_move.proof = Some(Proof {
            outcome: value.outcome(),
            stalling: Reverse(stalling),
            value,
            without_history: plain.outcome(),
        });
    }
    moves.sort_by_key(|root_move| Reverse(root_move.proof));
}

fn value(game: &Game, tables: &Tables, mv: Move) -> Option<Value> {
    let position = game.position();
    Some(match tables.move_value(&position, mv)? {
        // The loser's own mill ends a distance, but not its resistance.
        Value::Loss(1) => Value::Loss(1 + tables.probe(&position.after(mv))?.distance()),
        value => value,
    })
}

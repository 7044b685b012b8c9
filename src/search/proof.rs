//! What the tables prove of the root's moves. The search only chooses where that leaves a choice.

use std::cell::LazyCell;
use std::cmp::Reverse;

use super::root::RootMove;
use super::{Score, repetition};
use crate::rules::{Game, Move, Wdl};
use crate::tables::{Tables, Value};

/// The bias that lets a slower win be played only if the search sees it through to the end.
const ONLY_FOR_A_MATE: i32 = -50_000;

/// The proven worth of a move. The better one compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Proof {
    outcome: Wdl,
    /// A winning mill that takes nothing comes no nearer to the end, and may go round in a
    /// circle. It is the last resort, the more so the more often it was tried.
    stalling: Reverse<u8>,
    pub value: Value,
    /// The outcome if nothing had been repeated.
    without_history: Wdl,
}

impl Proof {
    pub fn score(self) -> Score {
        Score::proven(self.value, 0)
    }

    /// Moves of one class compete in the search. All wins do, as any of them may be the quickest
    /// mate.
    pub fn class(self) -> Self {
        if self.value > Value::DRAW {
            Self { stalling: Reverse(0), value: Value::win(0), ..self }
        } else {
            self
        }
    }
}

/// Proves all of `moves` or none, and puts the best first. Once it `is_late`, it may drop the rest.
pub fn apply(game: &Game, tables: &Tables, moves: &mut Vec<RootMove>, is_late: &dyn Fn() -> bool) {
    let position = game.position();
    let (mut values, best) = (Vec::new(), LazyCell::new(|| tables.probe(&position)));
    for root_move in moves.iter() {
        let Some(value) = value(game, tables, root_move.mv) else { return };
        values.push((root_move.mv, value));
        // The last placements need so much look-ahead that one best move may have to do.
        if position.mover_hand() > 0
            && is_late()
            && best.is_some_and(|best| values.iter().any(|(_, value)| value.wdl() == best.wdl()))
        {
            break;
        }
    }
    moves.truncate(values.len());
    let corrected = repetition::correct(game, tables, &values, is_late);
    for ((root_move, (mv, plain)), value) in moves.iter_mut().zip(values).zip(corrected) {
        let stalls = value > Value::DRAW
            && mv.from().is_some()
            && mv.capture().is_none()
            && position.closes_mill(mv, game.rules().board());
        let stalling = if stalls { 1 + game.occurrences(&position.after(mv)) } else { 0 };
        root_move.proof = Some(Proof {
            outcome: value.wdl(),
            stalling: Reverse(stalling),
            value,
            without_history: plain.wdl(),
        });
    }
    moves.sort_by_key(|root_move| Reverse(root_move.proof));
    let best = moves.first().and_then(|best| best.proof);
    for root_move in moves.iter_mut().filter(|root_move| root_move.proof != best) {
        if root_move.proof.is_some_and(|proof| proof.value > Value::DRAW) {
            root_move.bias = ONLY_FOR_A_MATE;
        }
    }
}

fn value(game: &Game, tables: &Tables, mv: Move) -> Option<Value> {
    let position = game.position();
    Some(match tables.move_value(&position, mv)? {
        // The loser's own mill ends a distance, but not its resistance.
        value if value == Value::loss(1) => {
            Value::loss(1 + tables.probe(&position.after(mv))?.distance())
        }
        value => value,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Position, Rules};
    use crate::search::root::root_moves;
    use crate::search::timer::Timer;
    use crate::search::{Job, Limits};

    #[test]
    fn a_slower_win_is_chosen_for_a_mate_alone() {
        let position: Position = "ww./.../..b/b....w/.../..b/... w 0 0 0".parse().unwrap();
        let job = Job::new(Game::from_position(Rules::HOUSE, position), Limits::depth(1));
        let moves = root_moves(&job, &Timer::start(&job));
        let [mut quickest, mut slower] = [moves[0].clone(), moves[moves.len() - 1].clone()];
        assert!(quickest.proof > slower.proof && quickest.class() == slower.class());
        (quickest.score, slower.score) = (Score::estimate(-300), Score::proven(Value::win(1), 1));
        assert!(quickest.appeal() > slower.appeal());
        slower.score = Score::mate_in(9);
        assert!(quickest.appeal() < slower.appeal());
    }
}

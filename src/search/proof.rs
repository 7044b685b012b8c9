//! What the tables prove in a game. Every proven value and line that the engine gives from tables
//! is made here, with the draw count and the game's repetitions.

use super::repetition::Repetitions;
use super::timer::Deadline;
use crate::rules::{Game, Move, Position, Wdl};
use crate::tables::{Tables, Value};

/// The positions that the check of one move may look at in each round, so that a hard move does
/// not starve the others.
const BUDGETS: [u32; 4] = [8, 64, 512, 4096];

/// What the tables say of a move, for its mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Complete(Value),
    /// A win or a loss in the tables, which the game's repetitions may yet turn into a draw.
    Unchecked(Value),
    Missing,
}

impl Proof {
    pub fn value(self) -> Option<Value> {
        if let Self::Complete(value) = self { Some(value) } else { None }
    }

    /// The move is worth no more than this.
    pub fn ceiling(self) -> Value {
        match self {
            Self::Complete(value) => value,
            Self::Unchecked(value) => value.max(Value::DRAW),
            Self::Missing => Value::win(0),
        }
    }
}

pub struct Prover<'a> {
    game: &'a Game,
    tables: &'a Tables,
    repetitions: Repetitions<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, tables: &'a Tables, is_late: Deadline<'a>) -> Self {
        Self { game, tables, repetitions: Repetitions::new(game, tables, is_late) }
    }

    /// The value of the game's position.
    pub fn value(&mut self) -> Option<Value> {
        if let Some(outcome) = self.game.outcome() {
            return Some(Value::new(outcome.wdl(self.game.position().side_to_move()), 0));
        }
        let proofs = self.moves(&self.game.legal_moves(), 1);
        let best = proofs.iter().filter_map(|proof| proof.value()).max()?;
        let is_best = proofs.iter().all(|proof| proof.ceiling().wdl() <= best.wdl());
        (is_best || best.wdl() >= ceiling(&self.game.position(), self.tables)).then_some(best)
    }

    /// A proof for each of `moves`. Those that cannot be among the `wanted` best may stay
    /// unchecked.
    pub fn moves(&mut self, moves: &[Move], wanted: usize) -> Vec<Proof> {
        let position = self.game.position();
        let look_up = |&mv| self.repetitions.table_value(&position, mv);
        let mut proofs: Vec<_> =
            moves.iter().map(look_up).map(|v| v.map_or(Proof::Missing, Proof::Unchecked)).collect();
        let mut best_first: Vec<_> = (0..moves.len()).collect();
        best_first.sort_by_key(|&index| std::cmp::Reverse(proofs[index].ceiling()));
        for budget in BUDGETS {
            for &index in &best_first {
                let Proof::Unchecked(value) = proofs[index] else { continue };
                let ceiling = Some(proofs[index].ceiling());
                let as_good = proofs.iter().filter(|proof| proof.value() >= ceiling).count();
                self.repetitions.budget = if as_good < wanted { budget } else { 0 };
                if let Some(checked) = self.repetitions.check(&position, moves[index], value) {
                    proofs[index] = Proof::Complete(checked);
                }
            }
        }
        proofs
    }

    /// Up to `length` plies of best play after `mv`, which is worth `value`. They follow
    /// `suggested` as far as that is best play. A drawn line ends where it is not.
    pub fn line(
        &mut self,
        mv: Move,
        mut value: Value,
        suggested: &[Move],
        length: usize,
    ) -> Vec<Move> {
        let mut passed = vec![self.game.position()];
        let rules = self.game.rules();
        let mut position = self.game.position().after(mv, rules);
        let mut line = Vec::new();
        self.repetitions.budget = BUDGETS[2];
        while line.len() < length && self.goes_on(&position, value, &passed) {
            value = -value.at_distance(value.distance().saturating_sub(1));
            let suggestion = suggested.get(line.len()).filter(|_| suggested.starts_with(&line));
            let others = position.legal_moves(rules);
            let others = others.iter().filter(|_| value != Value::DRAW);
            let keeps_value = |mv: &&Move| self.move_value(&position, **mv) == Some(value);
            let Some(&best) = suggestion.into_iter().chain(others).find(keeps_value) else { break };
            line.push(best);
            passed.push(position);
            position = position.after(best, rules);
        }
        line
    }

    /// A line ends with the game, with the mill that its distance counts to, and with a position
    /// that has stood before. Up to there, the positions that have stood twice stay the same.
    fn goes_on(&self, position: &Position, value: Value, passed: &[Position]) -> bool {
        let is_after_mill = position.quiet_plies() == 0 && !position.must_place(self.game.rules());
        position.outcome(self.game.rules()).is_none()
            && (value == Value::DRAW || !is_after_mill)
            && self.game.occurrences(position) == 0
            && passed.iter().all(|earlier| earlier.key() != position.key())
    }

    fn move_value(&mut self, position: &Position, mv: Move) -> Option<Value> {
        let value = self.repetitions.table_value(position, mv)?;
        self.repetitions.check(position, mv, value)
    }
}

/// No move of a position does better than this, whatever has been repeated.
pub fn ceiling(position: &Position, tables: &Tables) -> Wdl {
    tables.probe_stored(position).map_or(Wdl::Win, |value| value.wdl().max(Wdl::Draw))
}

//! What the tables say of positions and moves.

use anyhow::{Context, Result};

use super::console::warn;
use crate::rules::{Game, Move, Position, Wdl};
use crate::search::{NO_DEADLINE, Prover};
use crate::tables::{Tables, Value};

/// Knows the value of positions, for the side to move, as far as the tables at hand go.
#[derive(Clone)]
pub struct MoveJudge(pub Tables);

impl MoveJudge {
    /// The value of `game`, with its draw count and its repetitions.
    pub fn prove(&self, game: &Game) -> Option<Wdl> {
        let ended = game.outcome().map(|outcome| outcome.wdl(game.position().side_to_move()));
        let value =
            ended.or_else(|| Prover::new(game, &self.0, NO_DEADLINE).value().map(Value::wdl));
        self.0.take_faults().iter().for_each(warn);
        value
    }

    /// The value of a live position, where work cannot go on without it.
    pub fn value(&self, position: &Position) -> Result<Wdl> {
        self.required(position, self.0.probe(position).map(Value::wdl))
    }

    pub fn keeping_moves(&self, position: &Position) -> Result<Vec<Move>> {
        self.required(position, self.0.value_keeping_moves(position))
    }

    fn required<T>(&self, position: &Position, known: Option<T>) -> Result<T> {
        self.0.take_faults().iter().for_each(warn);
        known.with_context(|| {
            let solve = format!("muehle solve --rules {}", self.0.rules());
            format!("no table has the value of {position}; give --tables, or run {solve}")
        })
    }

    /// For each move that `game` has made since `opening`: whether it lost value, if known. The
    /// embedded tables alone cover too little of a game to count its errors.
    pub fn losses_of_value(&self, opening: &Game, game: &Game) -> Vec<Option<bool>> {
        let moves = &game.moves()[opening.moves().len()..];
        if self.0.folder().is_none() {
            return vec![None; moves.len()];
        }
        let (mut game, mut value) = (opening.clone(), self.prove(opening));
        let lost_value = |&mv: &Move| {
            game.play(mv).ok()?;
            let before = std::mem::replace(&mut value, self.prove(&game));
            Some(-value? < before?)
        };
        moves.iter().map(lost_value).collect()
    }
}

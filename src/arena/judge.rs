//! What the tables say of positions and moves.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::board::Side;
use crate::record::GameResult;
use crate::rules::{Game, Move, Position, Rules};
use crate::tables::{self, Tables, Value};

/// The value of `--tables` that turns them off.
const NO_TABLES: &str = "none";

/// A position's value for one side, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Loss,
    Draw,
    Win,
}

/// Knows the value of positions as far as the tables at hand go.
#[derive(Clone)]
pub struct Judge {
    rules: Rules,
    tables: Tables,
    /// The embedded tables alone cover too little of a game to count its errors.
    judges_moves: bool,
}

impl Prospect {
    pub const NAMED: [(&str, Self); 3] =
        [("loss", Self::Loss), ("draw", Self::Draw), ("win", Self::Win)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn of(side: Side, result: GameResult) -> Option<Self> {
        match result {
            GameResult::Won(winner) => Some(if winner == side { Self::Win } else { Self::Loss }),
            GameResult::Drawn => Some(Self::Draw),
            GameResult::Unfinished => None,
        }
    }
}

impl Judge {
    /// With the tables in the folder `named`, or else with any in the data folder.
    pub fn open(named: Option<&Path>, rules: Rules) -> Result<Self> {
        let has_set = |folder: &Path| tables::set_folder(folder, rules).is_dir();
        let folder = match named {
            None => tables::default_folder().filter(|folder| has_set(folder)),
            Some(folder) if folder == Path::new(NO_TABLES) => None,
            Some(folder) => {
                let name = folder.display();
                ensure!(has_set(folder), "--tables: found no tables for these rules in {name}");
                Some(folder.to_owned())
            }
        };
        let tables = Tables::new(folder.as_deref(), rules);
        Ok(Self { rules, tables, judges_moves: folder.is_some() })
    }

    /// How the game ends from `position` if neither side errs; unfinished if that is unknown.
    pub fn result(&self, position: &Position) -> GameResult {
        if let Some(outcome) = position.outcome(self.rules) {
            return outcome.into();
        }
        let mover = position.side_to_move();
        self.probe(position).map_or(GameResult::Unfinished, |value| {
            value.wdl().winner(mover).map_or(GameResult::Drawn, GameResult::Won)
        })
    }

    fn probe(&self, position: &Position) -> Option<Value> {
        let value = self.tables.probe(position);
        self.tables.take_faults().iter().for_each(super::warn);
        value
    }

    /// The value of `position` for `side`, where work cannot go on without it.
    pub fn prospect(&self, side: Side, position: &Position) -> Result<Prospect> {
        Prospect::of(side, self.result(position)).with_context(|| {
            let (set, plies) = (self.rules.set(), self.rules.draw_plies());
            format!(
                "no table has the value of {position}; give --tables, or run \
                 muehle solve --rules {set} --draw-plies {plies}"
            )
        })
    }

    /// The value of `position` for the mover, and the moves that keep it.
    pub fn keeping_moves(&self, position: &Position) -> Result<(Prospect, Vec<Move>)> {
        let mover = position.side_to_move();
        let value = self.prospect(mover, position)?;
        let mut keeping = Vec::new();
        for mv in position.legal_moves(self.rules.set()) {
            if self.prospect(mover, &position.after(mv))? >= value {
                keeping.push(mv);
            }
        }
        Ok((value, keeping))
    }

    /// For each move of `game` from the one at index `first`: whether it lost value, if known.
    pub fn losses_of_value(&self, game: &Game, first: usize) -> Vec<Option<bool>> {
        let positions = &game.earlier_positions()[first..];
        if !self.judges_moves {
            return vec![None; positions.len()];
        }
        // The game knows of a repetition, which the last position alone does not show.
        let end = game.outcome().map_or_else(|| self.result(&game.position()), Into::into);
        let results: Vec<_> = positions.iter().map(|at| self.result(at)).chain([end]).collect();
        let lost_value = |(position, around): (&Position, &[GameResult])| {
            let prospect = |result| Prospect::of(position.side_to_move(), result);
            Some(prospect(around[1])? < prospect(around[0])?)
        };
        positions.iter().zip(results.windows(2)).map(lost_value).collect()
    }
}

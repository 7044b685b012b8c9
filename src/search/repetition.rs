//! Table values in a game in which some positions have stood twice, and so are draws now.
//!
//! A winner who shortens the distance with every move repeats nothing. But it may be handed a
//! game whose history blocks the shortest way, and a loser may be able to use that.

use std::collections::HashMap;

use crate::rules::{Game, Move, Position};
use crate::tables::{Tables, Value};

/// The plies that a win may take beyond the tables' distance.
const LONGEST_DETOUR: u32 = 16;
/// Ever longer looks, for as long as the budget lasts. Beyond them the tables are believed.
const HORIZONS: [u32; 8] = [0, 1, 2, 4, 6, 10, 20, u32::MAX];
const MOST_POSITIONS: usize = 20_000;

/// The `values` of moves in `game`, with its repetitions taken into account.
pub fn correct(
    game: &Game,
    tables: &Tables,
    values: &[(Move, Value)],
    is_late: &dyn Fn() -> bool,
) -> Vec<Value> {
    let mut corrected = values.iter().map(|&(_, value)| value).collect();
    let blocked =
        game.positions_seen_twice().filter_map(|seen| tables.probe(&seen.with_quiet_plies(0)));
    let nearest = blocked.filter(|&value| value != Value::DRAW).map(Value::distance).min();
    let Some(nearest) = nearest else { return corrected };
    let mut look = Look { game, tables, nearest, is_late, known: HashMap::new() };
    for horizon in HORIZONS {
        let next = values.iter().map(|&(mv, value)| look.move_value(mv, value, horizon));
        let Some(next) = next.collect() else { break };
        corrected = next;
    }
    corrected
}

/// Its methods return `None` once the budget is spent.
struct Look<'a> {
    game: &'a Game,
    tables: &'a Tables,
    /// The shortest distance among the positions that have stood twice.
    nearest: u32,
    is_late: &'a dyn Fn() -> bool,
    known: HashMap<(Position, u32, u32), bool>,
}

impl Look<'_> {
    fn move_value(&mut self, mv: Move, value: Value, horizon: u32) -> Option<Value> {
        let next = self.game.position().after(mv);
        if value == Value::DRAW || self.game.occurrences(&next) >= 2 {
            return Some(Value::DRAW);
        }
        for distance in value.distance()..=value.distance() + LONGEST_DETOUR {
            if self.is_decided(&next, value < Value::DRAW, distance - 1, horizon)? {
                return Some(value.at_distance(distance));
            }
        }
        Some(Value::DRAW)
    }

    /// Whether the winner, who moves if `mover_wins`, reaches a mill or the end within `plies`.
    fn is_decided(
        &mut self,
        position: &Position,
        mover_wins: bool,
        plies: u32,
        horizon: u32,
    ) -> Option<bool> {
        let value = self.tables.probe(position)?;
        let holds = if mover_wins { value > Value::DRAW } else { value < Value::DRAW };
        if !holds || self.game.occurrences(position) >= 2 {
            return Some(false);
        }
        if position.quiet_plies() == 0 {
            return Some(true);
        }
        if value.distance() > plies || value.distance() <= self.nearest || horizon == 0 {
            return Some(value.distance() <= plies);
        }
        let key = (*position, plies, horizon);
        if let Some(&decided) = self.known.get(&key) {
            return Some(decided);
        }
        if self.known.len() >= MOST_POSITIONS || (horizon > 2 && (self.is_late)()) {
            return None;
        }
        // The winner needs one move that decides, and the loser one that does not.
        let mut decided = !mover_wins;
        for mv in position.legal_moves(self.game.rules().set()) {
            if self.is_decided(&position.after(mv), !mover_wins, plies - 1, horizon - 1)?
                == mover_wins
            {
                decided = mover_wins;
                break;
            }
        }
        self.known.insert(key, decided);
        Some(decided)
    }
}

//! Table values in a game in which some positions have stood twice, and so are draws now.
//!
//! A winner who shortens the distance with every move repeats nothing, so only those positions
//! matter. They never turn a draw into a win, but they may block a win or make it longer. The new
//! distance is found by iterative deepening, for which the tables' distances are lower bounds.

use foldhash::{HashMap, HashSet};

use super::timer::{Deadline, values_until};
use crate::board::Side;
use crate::rules::{Game, Move, Position, Rules};
use crate::tables::{Tables, Value};

/// The distance of a win that cannot be forced.
const NEVER: u32 = u32::MAX;
/// Bounds the recursion where no draw count does.
const LONGEST_WIN: u32 = 500;

/// Its methods return `None` where a table is missing, or the time or the budget is spent.
pub struct Repetitions<'a> {
    rules: Rules,
    tables: &'a Tables,
    is_late: Deadline<'a>,
    /// The keys of the positions that have stood twice.
    closed: HashSet<u64>,
    /// Those of them that are no draws in the tables, with the winner and the distance there.
    spoilt_wins: Option<Vec<(Position, Side, u32)>>,
    distances: HashMap<Position, Distance>,
    /// The greatest distance that the tables have given.
    longest: u32,
    /// How many more positions may have their moves looked at.
    pub budget: u32,
}

/// What is known of the plies in which a position's winner forces a capture or the end.
#[derive(Clone, Copy)]
struct Distance {
    winner: Option<Side>,
    at_least: u32,
    at_most: u32,
}

impl<'a> Repetitions<'a> {
    pub fn new(game: &Game, tables: &'a Tables, is_late: Deadline<'a>) -> Self {
        let spoilt_win = |seen: &Position| {
            let value = values_until(tables, is_late).value(&seen.with_quiet_plies(0)).ok()?;
            let winner = value.wdl().winner(seen.side_to_move());
            Some(winner.map(|winner| (*seen, winner, value.distance())))
        };
        let spoilt_wins: Option<Vec<_>> = game.positions_seen_twice().map(spoilt_win).collect();
        Self {
            rules: game.rules(),
            tables,
            is_late,
            closed: game.positions_seen_twice().map(Position::key).collect(),
            spoilt_wins: spoilt_wins.map(|wins| wins.into_iter().flatten().collect()),
            distances: HashMap::default(),
            longest: 0,
            budget: 0,
        }
    }

    /// The value that the tables give `mv`, or a draw if it repeats at once.
    pub fn table_value(&self, position: &Position, mv: Move) -> Option<Value> {
        if self.closed.contains(&position.after(mv, self.rules).key()) {
            return Some(Value::DRAW);
        }
        values_until(self.tables, self.is_late).move_value(position, mv).ok()
    }

    /// What the repetitions leave of the [`Self::table_value`] of `mv`.
    pub fn check(&mut self, position: &Position, mv: Move, value: Value) -> Option<Value> {
        let next = position.after(mv, self.rules);
        let Some(winner) = value.wdl().winner(position.side_to_move()) else { return Some(value) };
        if next.material() < position.material()
            || self.spoilt_wins.as_ref()?.iter().all(|&(_, side, _)| side != winner)
        {
            return Some(value);
        }
        // A mill that takes nothing starts the distance anew, so the distances no longer say which
        // positions lie ahead. It can only follow another mill, so never a quiet move.
        if next.quiet_plies() == 0 {
            return None;
        }
        let mut plies = value.distance() - 1;
        loop {
            // Beyond this, a win would have to pass one of the known positions twice.
            let longest_possible =
                (self.distances.len() as u32 + self.longest).max(value.distance());
            if plies > next.plies_left(self.rules).min(longest_possible) {
                return Some(Value::DRAW);
            } else if plies > LONGEST_WIN {
                return None;
            }
            match self.bound(&next, winner, plies)? {
                needed if needed > plies => plies = needed,
                _ => return Some(value.at_distance(plies + 1)),
            }
        }
    }

    /// The plies in which `winner` forces a capture or the end, if they are within `plies`.
    /// Otherwise a number above `plies` that it needs at least.
    fn bound(&mut self, position: &Position, winner: Side, plies: u32) -> Option<u32> {
        let mut known = self.distance(position)?;
        if known.winner != Some(winner) {
            return Some(NEVER);
        } else if known.at_least > plies {
            return Some(known.at_least);
        } else if known.at_most <= plies {
            return Some(known.at_most);
        }
        self.budget = self.budget.checked_sub(1).filter(|_| !(self.is_late)())?;
        let winner_moves = position.side_to_move() == winner;
        let mut best = if winner_moves { NEVER } else { 0 };
        for mv in position.legal_moves(self.rules) {
            let next = position.after(mv, self.rules);
            let rest = if next.material() == position.material() {
                self.bound(&next.with_quiet_plies(0), winner, plies - 1)?
            } else {
                let wdl = values_until(self.tables, self.is_late).wdl(&next).ok()?;
                if wdl.winner(next.side_to_move()) == Some(winner) { 0 } else { NEVER }
            };
            let total = rest.saturating_add(1);
            best = if winner_moves { best.min(total) } else { best.max(total) };
            // The winner needs one move that is in time, and the loser one that is not.
            if (best <= plies) == winner_moves {
                break;
            }
        }
        *if best <= plies { &mut known.at_most } else { &mut known.at_least } = best;
        self.distances.insert(position.with_quiet_plies(0), known);
        Some(best)
    }

    fn distance(&mut self, position: &Position) -> Option<Distance> {
        if let Some(&known) = self.distances.get(&position.with_quiet_plies(0)) {
            return Some(known);
        }
        let value = if self.closed.contains(&position.key()) {
            Value::DRAW
        } else {
            values_until(self.tables, self.is_late).value(&position.with_quiet_plies(0)).ok()?
        };
        let (winner, distance) = (value.wdl().winner(position.side_to_move()), value.distance());
        // On the shortest way, each ply takes at least one off the distance.
        let may_be_on_the_way = |&(closed, side, rest): &(Position, Side, u32)| {
            Some(side) == winner && rest + fewest_plies(position, &closed) <= distance
        };
        let is_clear = !self.spoilt_wins.as_ref()?.iter().any(may_be_on_the_way);
        let known = Distance {
            winner,
            at_least: distance,
            at_most: if is_clear { distance } else { NEVER },
        };
        self.longest = self.longest.max(distance);
        self.distances.insert(position.with_quiet_plies(0), known);
        Some(known)
    }
}

/// No game gets from one position to the other sooner, as a ply moves one stone.
fn fewest_plies(from: &Position, to: &Position) -> u32 {
    let mover = from.side_to_move();
    let [own, other] = [mover, !mover].map(|side| (to.stones(side) - from.stones(side)).len());
    let last_ply = u32::from(to.side_to_move() != mover);
    2 * own.saturating_sub(last_ply).max(other) + last_ply
}

//! The values that are not stored, from those of the positions that follow.

use foldhash::HashMap;

use super::store::{Lookup, Unknown};
use super::value::Value;
use crate::rules::{Move, Position, Protection, Rules, Wdl};

pub struct LookAhead<F> {
    pub rules: Rules,
    /// Is asked only about live positions with no ban that owe nothing, and ignores their count.
    pub stored: F,
}

impl<F: Fn(&Position) -> Lookup> LookAhead<F> {
    /// The value, unless it takes a look at the moves.
    pub fn at_once(&self, position: &Position) -> Lookup {
        if let Some(outcome) = position.outcome(self.rules) {
            return Ok(Some(Value::new(outcome.wdl(position.side_to_move()), 0)));
        } else if position.owes_capture() {
            return Ok(None);
        } else if position.must_place(self.rules) {
            // No game counts plies before it slides; only a set-up can.
            let counts = position.quiet_plies() > 0 && self.rules.count_limit(true) < u32::MAX;
            return if counts { Err(Unknown::Missing) } else { (self.stored)(position) };
        } else if position.has_bans() {
            return Ok(None);
        }
        Ok((self.stored)(position)?.map(|value| value.within(position.plies_left(self.rules))))
    }

    pub fn value(&self, position: &Position) -> Result<Value, Unknown> {
        self.at_once(position)?.map_or_else(|| self.best_move_value(position), Ok)
    }

    /// The value of a live position by its successors alone.
    pub fn best_move_value(&self, position: &Position) -> Result<Value, Unknown> {
        let unbeatable = Value::win(self.shortest_distance(position));
        let mut best = Value::loss(0);
        for mv in position.legal_moves(self.rules) {
            best = best.max(self.move_value(position, mv)?);
            if best == unbeatable {
                break;
            }
        }
        Ok(best)
    }

    /// Each legal move with its value. A game that is over has none.
    pub fn move_values(&self, position: &Position) -> Vec<(Move, Option<Value>)> {
        let is_live = position.outcome(self.rules).is_none();
        let moves = position.legal_moves(self.rules).into_iter().filter(|_| is_live);
        moves.map(|mv| (mv, self.move_value(position, mv).ok())).collect()
    }

    /// The value that the legal move `mv` gives its mover.
    pub fn move_value(&self, position: &Position, mv: Move) -> Result<Value, Unknown> {
        let next = position.after(mv, self.rules);
        if !position.must_place(self.rules) && next.quiet_plies() > 0 {
            let after = self.value(&next)?;
            return Ok(-after.at_distance(after.distance() + 1));
        }
        Ok(Value::new(-self.wdl(&next)?, self.shortest_distance(position)))
    }

    /// The value without its distance, for which a look-ahead can end at the first win.
    pub fn wdl(&self, position: &Position) -> Result<Wdl, Unknown> {
        self.wdl_after(position, None, &mut HashMap::default())
    }

    /// Double mills make chains of captures that branch widely. So it remembers what it has `seen`,
    /// tries the stored positions first, and stops at what the position is worth without its ban.
    fn wdl_after(
        &self,
        position: &Position,
        earlier: Option<&Way>,
        seen: &mut HashMap<Position, Wdl>,
    ) -> Result<Wdl, Unknown> {
        if let Some(wdl) = self.at_once(position)?.map(Value::wdl).or(seen.get(position).copied()) {
            return Ok(wdl);
        }
        // Mills that take nothing can go round, each with a ban. No winner needs to come back.
        if std::iter::successors(earlier, |way| way.earlier).any(|way| way.position == position) {
            return Ok(Wdl::Draw);
        }
        let (way, has_cycles) =
            (Way { position, earlier }, self.rules.protection() == Protection::Always);
        let mut unbanned = || self.wdl_after(&position.without_bans(), Some(&way), seen);
        // A ban harms only the side that it binds.
        let (mut best, ceiling) = match position.bans().map(|ban| ban.is_some() && !has_cycles) {
            [true, false] => (Wdl::Loss, unbanned()?),
            [false, true] => (unbanned()?, Wdl::Win),
            _ => (Wdl::Loss, Wdl::Win),
        };
        let nexts = Vec::from_iter(
            position.legal_moves(self.rules).into_iter().map(|mv| position.after(mv, self.rules)),
        );
        // A new ban makes the look-ahead two plies deeper, and another move mostly does as well.
        for brings_ban in [false, true] {
            // Those that hold without the bans, those that are not stored, and those that lose.
            let mut turns: [Vec<_>; 3] = Default::default();
            for next in nexts.iter().filter(|next| next.bans()[1].is_some() == brings_ban) {
                if best >= ceiling {
                    break;
                }
                match self.at_once(&next.without_bans())?.map(|value| -value.wdl()) {
                    Some(wdl) if !next.has_bans() => best = best.max(wdl),
                    hope => {
                        turns[hope.map_or(1, |wdl| 2 * usize::from(wdl == Wdl::Loss))].push(next)
                    }
                }
            }
            for next in turns.into_iter().flatten() {
                if best >= ceiling {
                    break;
                }
                best = best.max(-self.wdl_after(next, Some(&way), seen)?);
            }
        }
        if earlier.is_some() && !has_cycles {
            seen.insert(*position, best);
        }
        Ok(best)
    }

    /// The distance of a mill, and of every placement.
    fn shortest_distance(&self, position: &Position) -> u32 {
        let unplaced = position.mover_hand() + position.waiter_hand();
        if self.rules.slides_early() { 1 } else { unplaced.max(1).into() }
    }
}

/// The positions that a look-ahead has come through.
struct Way<'a> {
    position: &'a Position,
    earlier: Option<&'a Way<'a>>,
}

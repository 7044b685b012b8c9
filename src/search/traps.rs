//! Setting problems: how likely a fallible opponent is to answer a move with one that loses.
//!
//! That opponent counts stones a few plies ahead, and plays any reply that looks as good as the
//! best. Whether a reply loses is known from the tables, or else judged by the network.

use super::root::RootMove;
use super::worker::Worker;
use crate::eval::{Kernel, win_chance};
use crate::rules::{Position, RuleSet, Wdl};
use crate::tables::Value;

/// What a certain error adds to a move's score.
const REWARD: f32 = 100.0;
/// The plies that the opponent sees beyond its reply, and the same where a side flies.
const SIGHT: u32 = 3;
const SIGHT_IN_FLIGHT: u32 = 1;
/// The end of the game, in stones.
const WON: i32 = 10;

impl<C: Kernel> Worker<'_, C> {
    /// Biases `moves` by their traps, if they are proven draws and the time for that lasts.
    /// Analysis, with its several lines, goes without.
    pub fn reward_traps(&mut self, moves: &mut [RootMove]) {
        let is_drawn = moves[0].proof.is_some_and(|proof| proof.value == Value::DRAW);
        if !is_drawn || moves.len() == 1 || self.shared.job.settings.multi_pv > 1 {
            return;
        }
        let root = self.shared.job.game.position();
        let chances = moves.iter().map(|root_move| self.chance_of_error(&root.after(root_move.mv)));
        let chances: Vec<_> = chances.collect::<Option<_>>().unwrap_or_default();
        for (root_move, chance) in moves.iter_mut().zip(chances) {
            root_move.bias += (REWARD * chance) as i32;
        }
    }

    fn chance_of_error(&mut self, position: &Position) -> Option<f32> {
        if position.outcome(self.rules).is_some() || self.shared.job.game.occurrences(position) >= 2
        {
            return Some(0.0);
        }
        let set = self.rules.set();
        let has_flights = position.mover_total().min(position.waiter_total()) <= 4;
        let sight = if has_flights { SIGHT_IN_FLIGHT } else { SIGHT };
        let (mut best, mut plausible) = (-WON, Vec::new());
        for next in position.legal_moves(set).into_iter().map(|mv| position.after(mv)) {
            let stones = -lead(&next, set, sight, [-WON, 1 - best]);
            if stones > best {
                best = stones;
                plausible.clear();
            }
            if stones == best {
                plausible.push(next);
            }
        }
        let errors: f32 =
            plausible.iter().map(|next| self.chance_of_win(next)).sum::<Option<_>>()?;
        Some(errors / plausible.len().max(1) as f32)
    }

    /// `None` once the time is over.
    fn chance_of_win(&mut self, position: &Position) -> Option<f32> {
        let is_late = self.shared.timer.is_past_its_start() || self.shared.job.control.is_stopped();
        (!is_late).then(|| match self.shared.job.tables.wdl(position, &|| false) {
            Some(wdl) => f32::from(wdl == Wdl::Win),
            None => {
                win_chance(self.memory.evaluator.evaluate(self.cpu, position, self.rules) as f32)
            }
        })
    }
}

/// How many stones the mover is ahead after `plies`, by alpha-beta.
fn lead(position: &Position, set: RuleSet, plies: u32, [mut alpha, beta]: [i32; 2]) -> i32 {
    if position.mover_is_beaten() || position.is_blocked(set.board()) {
        return if position.is_drawn_as_full(set) { 0 } else { -WON };
    }
    if plies <= 1 {
        let takes =
            !position.mill_targets(set.board()).is_empty() && !position.takeable(set).is_empty();
        return match position.waiter_total() {
            3 if takes => WON,
            stones => position.mover_total() as i32 - stones as i32 + i32::from(takes),
        };
    }
    for mv in position.legal_moves(set) {
        let next = position.after(mv);
        alpha = alpha.max(-lead(&next, set, plies - 1, [-beta, -alpha]));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_opponent_sees_a_double_threat_at_three_plies() {
        let position = "w../.b./.../....../..b/.../..w w 7 7 0".parse().unwrap();
        let leads = [1, 3].map(|plies| lead(&position, RuleSet::House, plies, [-WON, WON]));
        assert_eq!(leads, [0, 1]);
    }
}

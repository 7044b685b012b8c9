//! Setting problems: how likely a fallible opponent is to answer a move with one that loses.
//!
//! That opponent counts stones a few plies ahead, and plays any reply that looks as good as the
//! best. Whether a reply loses is known from the tables, or else judged by the network.

use super::Job;
use super::root::Root;
use super::timer::{Timer, values_until};
use crate::eval::{Evaluator, Kernel, win_chance};
use crate::rules::{Position, Rules, Wdl};
use crate::tables::Value;

/// What a certain error adds to a move's score.
const REWARD: f32 = 100.0;
/// The plies that the opponent sees beyond its reply, and the same where a side flies.
const SIGHT: u32 = 3;
const SIGHT_IN_FLIGHT: u32 = 1;
/// The end of the game, in stones.
const WON: i32 = 10;

/// Biases the root's moves by their traps, if all are proven draws and the time for that lasts.
/// Analysis, with its several lines, goes without.
pub fn reward(
    cpu: impl Kernel,
    job: &Job,
    timer: &Timer,
    evaluator: &mut Evaluator,
    root: &mut Root,
) {
    let is_drawn = root.moves.iter().all(|root_move| root_move.proof.value() == Some(Value::DRAW));
    if !is_drawn || root.moves.len() == 1 || !job.wants_one_line() {
        return;
    }
    let is_late = || timer.is_late_for_tables();
    let mut chance_of_win =
        |position: &Position| match values_until(job.tables, &is_late).wdl(position).ok() {
            Some(wdl) => Some(f32::from(wdl == Wdl::Win)),
            None if is_late() => None,
            None => Some(win_chance(evaluator.evaluate(cpu, position, job.game.rules()) as f32)),
        };
    let chances = root.moves.iter().map(|root_move| {
        let replies =
            plausible_replies(job, &job.game.position().after(root_move.mv, job.game.rules()));
        let errors: f32 = replies.iter().map(&mut chance_of_win).sum::<Option<_>>()?;
        Some(errors / replies.len().max(1) as f32)
    });
    let chances: Vec<_> = chances.collect::<Option<_>>().unwrap_or_default();
    for (root_move, chance) in root.moves.iter_mut().zip(chances) {
        root_move.bias += (REWARD * chance) as i32;
    }
}

/// The positions that the fallible opponent may go to from `position`.
fn plausible_replies(job: &Job, position: &Position) -> Vec<Position> {
    let (mut best, mut plausible) = (-WON, Vec::new());
    if job.game.occurrences(position) >= 2 || position.outcome(job.game.rules()).is_some() {
        return plausible;
    }
    let rules = job.game.rules();
    let has_flights = position.mover_total().min(position.waiter_total()) <= 4;
    let sight = if has_flights { SIGHT_IN_FLIGHT } else { SIGHT };
    for next in position.legal_moves(rules).into_iter().map(|mv| position.after(mv, rules)) {
        let stones = -lead(&next, rules, sight, [-WON, 1 - best]);
        if stones > best {
            best = stones;
            plausible.clear();
        }
        if stones == best {
            plausible.push(next);
        }
    }
    plausible
}

/// How many stones the mover is ahead after `plies`, by alpha-beta.
fn lead(position: &Position, rules: Rules, plies: u32, [mut alpha, beta]: [i32; 2]) -> i32 {
    if position.mover_is_beaten() || position.is_blocked(rules) {
        return if position.is_drawn_as_full(rules) { 0 } else { -WON };
    }
    if plies <= 1 {
        let takes = position.can_capture(rules);
        return match position.waiter_total() {
            3 if takes => WON,
            stones => position.mover_total() as i32 - stones as i32 + i32::from(takes),
        };
    }
    for mv in position.legal_moves(rules) {
        let next = position.after(mv, rules);
        alpha = alpha.max(-lead(&next, rules, plies - 1, [-beta, -alpha]));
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
        let leads = [1, 3].map(|plies| lead(&position, Rules::HOUSE, plies, [-WON, WON]));
        assert_eq!(leads, [0, 1]);
    }
}

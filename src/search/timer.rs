//! How long a search may take.

use std::time::Duration;

use super::{Clock, Control, Job, Limits};
use crate::host::Instant;
use crate::rules::Position;
use crate::tables::look_ahead::LookAhead;
use crate::tables::store::Lookup;
use crate::tables::{Tables, Unknown};

const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// Longer times count as this, so that no sum of them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 32);
/// The share of the clock for one move is one in this many. Most games are decided while the
/// stones are placed, so time is spent early.
const MOVES_AHEAD: u32 = 16;
/// A new iteration begins only within this part of a move's share.
const LAST_START: f64 = 0.6;
/// No move takes more than this many shares, or this part of the clock.
const MOST_SHARES: u32 = 3;
const MOST_OF_CLOCK: f64 = 0.6;
/// The part of its share that a move takes once its value is known.
pub const KNOWN_VALUE_SHARE: f64 = 0.1;
/// Tables get this long even when told to move now, but no more than one in so many of the clock.
const GRACE: Duration = Duration::from_millis(3);
const GRACES_PER_CLOCK: u32 = 50;

/// Says whether the time for the tables is over.
pub type Deadline<'a> = &'a dyn Fn() -> bool;
pub const NO_DEADLINE: Deadline = &|| false;

/// The values of `tables`, which are unknown once it `is_late`. Through bans, a single one can take
/// thousands of reads.
pub fn values_until(tables: &Tables, is_late: Deadline) -> LookAhead<impl Fn(&Position) -> Lookup> {
    let stored = move |at: &_| if is_late() { Err(Unknown::Missing) } else { tables.stored(at) };
    LookAhead { rules: tables.rules(), stored }
}

pub struct Timer {
    started: Instant,
    control: Control,
    /// Whether time counts only from the ponder hit.
    ponders: bool,
    /// What a move of usual difficulty gets of the clock.
    share: Option<Duration>,
    hard: Option<Duration>,
    grace: Duration,
}

impl Timer {
    pub fn start(job: &Job) -> Self {
        let Limits { move_time, clock, infinite, ponder, .. } = *job.limits;
        let (share, hard) = clock.map(|clock| allot(clock, job.settings.move_overhead)).unzip();
        let unlimited = !job.limits.is_repeatable() && clock.is_none() && !infinite;
        let move_time = move_time.or(unlimited.then_some(DEFAULT_MOVE_TIME));
        Self {
            started: Instant::now(),
            control: job.control.clone(),
            ponders: ponder,
            share,
            hard: hard.into_iter().chain(move_time).min(),
            grace: clock.map_or(GRACE, |clock| GRACE.min(clock.remaining / GRACES_PER_CLOCK)),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search must end now.
    pub fn is_up(&self) -> bool {
        self.has_used_part(1)
    }

    /// Whether the tables have had their half of the time.
    pub fn is_late_for_tables(&self) -> bool {
        self.has_used_part(2) && self.elapsed() >= self.grace
    }

    /// The value is known, so the clock is better kept for a move whose value is not.
    pub fn save_time(&mut self) {
        let shortened = self.share.map(|share| share.mul_f64(KNOWN_VALUE_SHARE));
        self.hard = self.hard.into_iter().chain(shortened).min();
    }

    /// Whether the clock is better saved than spent on another iteration. `difficulty` is 1 for
    /// a usual move, and 0 for a forced one.
    pub fn has_spent_share(&self, difficulty: f64) -> bool {
        self.share.is_some_and(|share| self.has_used(share.mul_f64(LAST_START * difficulty)))
    }

    fn has_used_part(&self, parts: u32) -> bool {
        self.control.is_stopped() || self.hard.is_some_and(|hard| self.has_used(hard / parts))
    }

    fn has_used(&self, time: Duration) -> bool {
        let since = if self.ponders { self.control.ponder_hit_at() } else { Some(self.started) };
        since.is_some_and(|since| since.max(self.started).elapsed() >= time)
    }
}

/// The share and the hard limit for one move.
fn allot(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let [remaining, increment, overhead] =
        [clock.remaining, clock.increment, overhead].map(|time| time.min(LONGEST));
    let moves = clock.moves_to_go.filter(|&moves| moves > 0).unwrap_or(MOVES_AHEAD);
    let moves = moves.min(2 * MOVES_AHEAD);
    // The increment comes after the move, and each move until then pays the overhead.
    let share = (remaining + increment * (moves - 1)).saturating_sub(overhead * moves) / moves;
    let hard = (share * MOST_SHARES).min(remaining.saturating_sub(overhead).mul_f64(MOST_OF_CLOCK));
    (share.min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    #[test]
    fn no_clock_is_overdrawn() {
        let times = [0, 1, 10, 11, 1000, u64::MAX].map(Duration::from_millis);
        for remaining in times.into_iter().chain([Duration::MAX]) {
            for increment in times.into_iter().chain([Duration::MAX]) {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let (share, hard) =
                        allot(Clock { remaining, increment, moves_to_go }, OVERHEAD);
                    assert!(share <= hard && hard <= remaining.saturating_sub(OVERHEAD));
                }
            }
        }
    }

    #[test]
    fn a_long_game_at_the_hard_limit_never_flags() {
        let mut clock =
            Clock { remaining: Duration::from_secs(1), increment: OVERHEAD, moves_to_go: None };
        for _ in 0..1000 {
            let spent = allot(clock, OVERHEAD).1 + OVERHEAD;
            assert!(spent < clock.remaining);
            clock.remaining = clock.remaining - spent + clock.increment;
        }
    }
}

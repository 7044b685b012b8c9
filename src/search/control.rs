//! Signals to one search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use super::Limits;

/// A handle on one search, which works before, while and after that runs.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    /// Held from a waiter's look at the signals to its sleep, so that it misses none.
    waiting: Mutex<()>,
    changed: Condvar,
}

impl Control {
    /// Makes the search answer now.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
        self.wake();
    }

    /// The move that was pondered on has been played, and the clock runs.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
        self.wake();
    }

    #[inline(always)]
    pub(super) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(super) fn ponder_hit_at(&self) -> Option<Instant> {
        self.0.ponder_hit.get().copied()
    }

    /// Sleeps until a search with these limits may answer.
    pub(super) fn wait_for_release(&self, limits: &Limits) {
        let pondering = || limits.ponder && self.ponder_hit_at().is_none();
        let held = |(): &mut ()| !self.is_stopped() && (limits.infinite || pondering());
        let guard = self.0.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.0.changed.wait_while(guard, held));
    }

    fn wake(&self) {
        let _guard = self.0.waiting.lock();
        self.0.changed.notify_all();
    }
}

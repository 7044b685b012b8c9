//! Signals to one search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::host::Instant;

/// The stop handle of one search. Its clones work from any thread, before and while that runs.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
}

impl Control {
    /// Makes the search answer now.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] was called.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// It is set by [`Self::stop`], for work other than a search.
    pub fn stop_flag(&self) -> &AtomicBool {
        &self.0.stopped
    }

    /// The move that was pondered on has been played, and the clock runs.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
    }

    pub(crate) fn ponder_hit_at(&self) -> Option<Instant> {
        self.0.ponder_hit.get().copied()
    }
}

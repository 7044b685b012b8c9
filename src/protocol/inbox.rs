//! The way from a frontend to its session. Commands are weighed from when they are sent until
//! they are carried out, so that a flood of them takes bounded memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::Command;

/// The bytes that waiting commands may hold before their sender is made to wait.
const BUDGET: usize = 8 << 20;
/// A command's place in a queue that grows by doubling.
const BASE_WEIGHT: usize = 2 * size_of::<Letter>();

/// A command on its way.
pub struct Letter {
    pub command: Command,
    /// Dropped when the command has been carried out.
    pub weight: Weight,
}

/// A command's share of the budget.
pub struct Weight {
    bytes: usize,
    scale: Arc<Scale>,
}

struct Scale {
    waiting: AtomicUsize,
    /// Wakes the sender when the weight falls within the budget.
    relief: Sender<()>,
}

/// The frontend's end. Dropping it is the end of input.
pub struct Outbox {
    letters: Sender<Letter>,
    scale: Arc<Scale>,
    relief: Receiver<()>,
}

/// The session's end.
pub struct Inbox {
    pub letters: Receiver<Letter>,
    scale: Arc<Scale>,
}

pub fn channel() -> (Outbox, Inbox) {
    let (letter_sender, letters) = unbounded();
    let (relief_sender, relief) = bounded(1);
    let scale = Arc::new(Scale { waiting: AtomicUsize::new(0), relief: relief_sender });
    (Outbox { letters: letter_sender, scale: Arc::clone(&scale), relief }, Inbox { letters, scale })
}

impl Scale {
    fn is_overloaded(&self) -> bool {
        self.waiting.load(Ordering::SeqCst) > BUDGET
    }
}

impl Outbox {
    /// Sends `command`, then waits while the budget is spent. Returns whether the session lives.
    pub fn send(&self, command: Command) -> bool {
        let bytes = BASE_WEIGHT + command.heap_size();
        self.scale.waiting.fetch_add(bytes, Ordering::SeqCst);
        let weight = Weight { bytes, scale: Arc::clone(&self.scale) };
        let delivered = self.letters.send(Letter { command, weight }).is_ok();
        while self.scale.is_overloaded() && self.relief.recv().is_ok() {}
        delivered
    }
}

impl Inbox {
    /// Whether nothing more will arrive until a waiting command is carried out.
    pub fn is_choked(&self) -> bool {
        self.scale.is_overloaded() && self.letters.is_empty()
    }
}

impl Drop for Weight {
    fn drop(&mut self) {
        if self.scale.waiting.fetch_sub(self.bytes, Ordering::SeqCst) > BUDGET {
            // A full channel already holds a wake-up.
            self.scale.relief.try_send(()).ok();
        }
    }
}

//! `go perft`.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, thread};

use crossbeam_channel::{Receiver, unbounded};

use super::{Flow, Output, Session, Task, Turn};
use crate::protocol::command::Remedy;
use crate::protocol::{Cause, Fault, Reply};
use crate::rules::{Position, RuleSet, perft};

/// Counts up to this depth take milliseconds, and are answered like a query.
const DEEPEST_AT_ONCE: u32 = 5;

/// A count on a thread of its own. Dropping it ends the thread.
pub struct Count {
    stop: Arc<AtomicBool>,
    replies: Receiver<Reply>,
}

impl Count {
    fn spawn(position: Position, set: RuleSet, depth: u32) -> io::Result<Self> {
        let (sender, replies) = unbounded();
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = Arc::clone(&stop);
        thread::Builder::new().name("perft".into()).spawn(move || {
            divide(&position, set, depth, &stopped, |reply| drop(sender.send(reply)));
        })?;
        Ok(Self { stop, replies })
    }

    /// Disconnects when the count has ended.
    pub fn replies(&self) -> &Receiver<Reply> {
        &self.replies
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Drop for Count {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Reports the count behind each move, then their total.
fn divide(
    position: &Position,
    set: RuleSet,
    depth: u32,
    stop: &AtomicBool,
    mut report: impl FnMut(Reply),
) {
    let Some(below) = depth.checked_sub(1) else { return report(Reply::Nodes(Some(1))) };
    let total = position.legal_moves(set).into_iter().try_fold(0, |total, mv| {
        let count = perft(&position.after(mv), set, below, stop)?;
        report(Reply::Branch(mv, count));
        Some(total + count)
    });
    report(Reply::Nodes(total));
}

impl<O: Output> Session<O> {
    pub(super) fn start_count(&mut self, turn: Turn, depth: u32) -> Flow {
        let (position, set) = match self.referee.game("go") {
            Ok(game) => (game.position(), game.rules().set()),
            Err(fault) => return self.recover(turn, fault, Remedy::EmptyCount),
        };
        if depth <= DEEPEST_AT_ONCE {
            let mut replies = Vec::new();
            divide(&position, set, depth, &AtomicBool::new(false), |reply| replies.push(reply));
            return replies.into_iter().try_for_each(|reply| self.say(reply));
        }
        match Count::spawn(position, set, depth) {
            Ok(count) => self.running = Some((turn, Task::Count(count))),
            Err(error) => {
                let cause = Cause::Unavailable(format!("cannot start a thread: {error}"));
                self.recover(turn, Fault::new("perft", cause), Remedy::EmptyCount)?;
            }
        }
        Continue(())
    }
}

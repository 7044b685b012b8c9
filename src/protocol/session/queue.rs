//! The commands that wait their turn, and what `stop`, `ponderhit`, `isready` and `quit` do to
//! that order.

use std::collections::VecDeque;

use crate::protocol::Command;
use crate::protocol::inbox::Letter;

/// A command's place in the order of arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(u64);

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<(Turn, Letter)>,
    latest: Turn,
    last_stop: Turn,
    last_ponder_hit: Turn,
    /// How many of the waiting commands are `isready`.
    pings: usize,
    quitting: bool,
    closed: bool,
}

impl Queue {
    pub fn push(&mut self, letter: Letter) {
        self.latest.0 += 1;
        match letter.command {
            Command::Stop => return self.last_stop = self.latest,
            Command::PonderHit => return self.last_ponder_hit = self.latest,
            Command::Quit => return (self.quitting, self.closed) = (true, true),
            Command::IsReady => self.pings += 1,
            _ => {}
        }
        self.waiting.push_back((self.latest, letter));
    }

    pub fn pop(&mut self) -> Option<(Turn, Command)> {
        let (turn, Letter { command, weight }) = self.waiting.pop_front()?;
        drop(weight);
        self.pings -= usize::from(command == Command::IsReady);
        Some((turn, command))
    }

    /// The next command, if it only asks about the game and the `go` of `turn` was not told to end
    /// before it.
    pub fn pop_question(&mut self, turn: Turn) -> Option<Command> {
        let (asked, Letter { command, .. }) = self.waiting.front()?;
        let comes_after = |end: Turn| turn < end && end < *asked;
        let is_question = matches!(command, Command::Query(_) | Command::Board);
        let is_due =
            is_question && !comes_after(self.last_stop) && !comes_after(self.last_ponder_hit);
        is_due.then(|| self.pop()).flatten().map(|(_, command)| command)
    }

    /// Notes the end of input.
    pub fn close(&mut self) {
        self.closed = true;
    }

    /// Whether nothing more will arrive.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether a `stop` came after `turn`.
    pub fn is_stopped(&self, turn: Turn) -> bool {
        turn < self.last_stop
    }

    /// Whether a `ponderhit` came after `turn`.
    pub fn is_hit(&self, turn: Turn) -> bool {
        turn < self.last_ponder_hit
    }

    /// Lets `isready` and `quit` overtake a running search. Returns how many `isready` did.
    pub fn overtake(&mut self) -> usize {
        if self.quitting {
            self.waiting.clear();
            self.last_stop = self.latest;
        } else if self.waiting.back().is_some_and(is_ping) && self.pings == 1 {
            // The usual case, without a walk through the queue.
            self.waiting.pop_back();
        } else if self.pings > 0 {
            self.waiting.retain(|entry| !is_ping(entry));
        }
        std::mem::take(&mut self.pings)
    }
}

fn is_ping((_, letter): &(Turn, Letter)) -> bool {
    letter.command == Command::IsReady
}

//! `go perft`.

use std::ops::ControlFlow::Continue;

use super::worker::Event;
use super::{Flow, Output, Running, Session, Turn};
use crate::protocol::Reply;
use crate::protocol::command::Remedy;
use crate::{Control, Position, Rules};

/// Counts up to this depth take milliseconds, and are answered like a query.
const DEEPEST_AT_ONCE: u32 = 5;

impl<O: Output> Session<O> {
    pub(super) fn start_perft(&mut self, turn: Turn, depth: u32) -> Flow {
        let (position, rules) = match self.referee.game("go") {
            Ok(game) => (game.position(), game.rules()),
            Err(fault) => return self.recover(turn, fault, Remedy::EmptyCount),
        };
        let control = Control::default();
        if depth <= DEEPEST_AT_ONCE {
            let mut replies = Vec::new();
            divide(&position, rules, depth, &control, |reply| replies.push(reply));
            return replies.into_iter().try_for_each(|reply| self.say(reply));
        }
        self.running = Some(Running { turn, control: control.clone(), search: None });
        self.worker.start(move |report| {
            divide(&position, rules, depth, &control, |reply| report(Event::Reply(reply)));
        });
        Continue(())
    }
}

/// Reports the count behind each move, then their total.
fn divide(
    position: &Position,
    rules: Rules,
    depth: u32,
    control: &Control,
    mut report: impl FnMut(Reply),
) {
    let depth = depth.try_into().unwrap_or(u8::MAX);
    let total = position
        .perft(rules, depth, control.stop_flag(), |mv, count| report(Reply::Branch(mv, count)));
    report(Reply::Nodes(total));
}

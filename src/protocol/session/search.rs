//! `go`: a job for the engine, and its events as replies.

use std::ops::ControlFlow::Continue;
use std::time::Duration;

use super::referee::named_move;
use super::{Flow, Output, Session, Task, Turn};
use crate::board::Side;
use crate::engine::{Event, Request};
use crate::notation::Entry;
use crate::protocol::{Cause, Fault, Go, MoveTokens, Reply};
use crate::rules::{Game, Move};
use crate::search::{BestMove, Clock, Control, Info, Job, Limits, Shortage};

/// Nine-Morris-3D reads one line a frame, so under GBGP an `info` line is printed only after this
/// long, then after twice the time of the last one, and at the end.
const FIRST_SPARSE_INFO: Duration = Duration::from_millis(250);

const NO_MOVE: Reply = Reply::BestMove { best: None, ponder: None };

/// What the session remembers of the search that is under way.
pub struct Search {
    control: Control,
    mover: Side,
    infinite: bool,
    pondering: bool,
    play: bool,
    next_sparse_info: Duration,
    withheld: Option<Info>,
}

impl Search {
    pub fn stop(&mut self) {
        self.control.stop();
        (self.infinite, self.pondering) = (false, false);
    }

    pub fn ponder_hit(&mut self) {
        if std::mem::take(&mut self.pondering) {
            self.control.ponder_hit();
        }
    }

    /// Whether only `stop` or `ponderhit` can bring the answer.
    pub fn awaits_release(&self) -> bool {
        self.infinite || self.pondering
    }

    /// `info`, if it is one of the few that are printed as they come.
    fn sparse(&mut self, info: Info) -> Option<Info> {
        if info.rank > 1 {
            None
        } else if info.time < self.next_sparse_info {
            self.withheld = Some(info);
            None
        } else {
            self.next_sparse_info = info.time * 2;
            self.withheld = None;
            Some(info)
        }
    }
}

impl<O: Output> Session<O> {
    pub(super) fn start_search(&mut self, turn: Turn, go: Go) -> Flow {
        let game = match self.referee.game("go") {
            Ok(game) if game.outcome().is_none() || go.infinite || go.ponder => game.clone(),
            Ok(_) => return self.say(NO_MOVE),
            Err(fault) => {
                self.say(Reply::Fault(fault))?;
                return self.say(NO_MOVE);
            }
        };
        let mover = game.position().side_to_move();
        let (search_moves, all_legal) = resolve(&go.search_moves, &game);
        let search = Search {
            control: Control::default(),
            mover,
            infinite: go.infinite,
            pondering: go.ponder,
            play: go.play && all_legal.is_ok(),
            next_sparse_info: FIRST_SPARSE_INFO,
            withheld: None,
        };
        self.report(all_legal)?;
        let limits = Limits { search_moves, ..limits(&go, mover) };
        let (settings, control) = (self.options.settings(), search.control.clone());
        let job = Job { game, limits, settings, control, tables: self.tables.clone() };
        self.engine.send(Request::Search(Box::new(job)));
        self.running = Some((turn, Task::Search(search)));
        Continue(())
    }

    pub(super) fn hear(&mut self, event: Event) -> Flow {
        self.report_damaged_tables()?;
        let Some((_, Task::Search(search))) = &mut self.running else { return Continue(()) };
        let (mover, play) = (search.mover, search.play);
        match event {
            Event::Info(info) => {
                let shown = if self.options.is_gbgp() { search.sparse(info) } else { Some(info) };
                self.inform(shown, mover)
            }
            Event::Shortage(shortage) => self.say(Reply::Fault(shortage.into())),
            Event::BestMove(answer) => {
                let last_info = search.withheld.take();
                self.running = None;
                self.inform(last_info, mover)?;
                self.conclude(answer, play)
            }
        }
    }

    fn inform(&mut self, info: Option<Info>, mover: Side) -> Flow {
        let Some(mut info) = info else { return Continue(()) };
        if self.options.split_captures {
            info.pv = info.pv.into_iter().flat_map(steps).collect();
        }
        self.say(Reply::Info { info, mover })
    }

    fn conclude(&mut self, BestMove { mut best, mut ponder }: BestMove, play: bool) -> Flow {
        if self.options.split_captures {
            let first_step = |mv| steps(mv).next();
            let whole = best;
            best = best.and_then(first_step);
            ponder = ponder.and_then(first_step).filter(|_| best == whole);
        }
        self.say(Reply::BestMove { best, ponder })?;
        match best {
            Some(mv) if play => self.enter(Entry::Move(mv.into()), "play"),
            _ => Continue(()),
        }
    }
}

/// The move and its capture as moves of their own.
fn steps(mv: Move) -> impl Iterator<Item = Move> {
    mv.without_capture().into_iter().chain(mv.capture().map(Move::capture_alone))
}

fn limits(go: &Go, mover: Side) -> Limits {
    // A lone clock is taken for the mover's, whichever side it names.
    let clock_of = |side| {
        let (increment, moves_to_go) = (go.increments[side], go.moves_to_go);
        go.clocks[side].map(|remaining| Clock { remaining, increment, moves_to_go })
    };
    Limits {
        depth: go.depth,
        nodes: go.nodes,
        move_time: go.move_time,
        clock: clock_of(mover).or_else(|| clock_of(!mover)),
        infinite: go.infinite,
        ponder: go.ponder,
        ..Limits::default()
    }
}

/// The legal moves among `tokens`, and the fault of the first that is none.
fn resolve(tokens: &MoveTokens, game: &Game) -> (Vec<Move>, Result<(), Fault>) {
    let (mut moves, mut all_legal) = (Vec::new(), Ok(()));
    for token in tokens.iter() {
        match named_move(game, token) {
            Ok(mv) if moves.contains(&mv) => {}
            Ok(mv) => moves.push(mv),
            Err(cause) => all_legal = all_legal.and_then(|()| Err(Fault::new(token, cause))),
        }
    }
    (moves, all_legal)
}

impl From<Shortage> for Fault {
    fn from(shortage: Shortage) -> Self {
        Self::new("go", Cause::Unavailable(shortage.to_string()))
    }
}

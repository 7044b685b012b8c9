//! `go`: a search on the worker thread, and its reports as replies.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;
use std::time::Duration;

use super::worker::Event;
use super::{Flow, Output, Running, Session, Turn, lock};
use crate::protocol::{Dialect, Go, Reply};
use crate::{
    Clock, Control, Engine, Game, Limits, Move, Notation, Reason, Refusal, SearchInfo, Side,
};

/// Nine-Morris-3D reads one line a frame, so under GBGP an `info` line is printed only after this
/// long, then after twice the time of the last one, and at the end.
const FIRST_SPARSE_INFO: Duration = Duration::from_millis(250);

/// What the session remembers of the search that is under way.
pub struct Search {
    pub infinite: bool,
    pub pondering: bool,
    /// The engine has its answer, which may have to wait.
    pub is_done: bool,
    /// Answers queries meanwhile.
    pub aside: Engine,
    mover: Side,
    play: bool,
    best_line: Vec<Move>,
    next_sparse_info: Duration,
    withheld: Option<SearchInfo>,
}

impl Search {
    /// Whether only `stop` or `ponderhit` can bring the answer.
    pub fn awaits_release(&self) -> bool {
        self.infinite || self.pondering
    }

    pub fn is_due(&self) -> bool {
        self.is_done && !self.awaits_release()
    }
}

impl<O: Output> Session<O> {
    pub(super) fn start_search(&mut self, turn: Turn, go: Go) -> Flow {
        let game = match self.referee.game("go") {
            Ok(game) => game.clone(),
            Err(fault) => {
                self.say(Reply::Fault(fault))?;
                return self.say(Reply::BestMove { best: None, ponder: None });
            }
        };
        let (mover, is_over) = (game.position().side_to_move(), game.outcome().is_some());
        let (search_moves, all_legal) = resolve(if is_over { "" } else { &go.search_moves }, &game);
        let mut search = Search {
            infinite: go.infinite,
            pondering: go.ponder,
            is_done: is_over,
            aside: lock(&self.engine).aside(game.rules()),
            mover,
            play: go.play && all_legal.is_ok(),
            best_line: Vec::new(),
            next_sparse_info: FIRST_SPARSE_INFO,
            withheld: None,
        };
        self.report(all_legal.map_err(Into::into))?;
        let (mut limits, control) = (limits(&go, mover), Control::default());
        limits.search_moves = search_moves;
        if is_over {
            // A GBGP frontend moves its bar by this.
            search.withheld =
                self.options.is_gbgp().then(|| lock(&self.engine).search(&game, &limits));
        } else {
            let (engine, control) = (Arc::clone(&self.engine), control.clone());
            self.worker.start(move |report| {
                let on_info = |info: &SearchInfo| report(Event::Info(info.clone()));
                lock(&engine).search_with(&game, &limits, &control, on_info);
            });
        }
        if search.is_due() {
            return self.conclude(search);
        }
        self.running = Some(Running { turn, control, search: Some(search) });
        Continue(())
    }

    pub(super) fn hear(&mut self, info: SearchInfo) -> Flow {
        let Some(Running { search: Some(search), .. }) = &mut self.running else {
            return Continue(());
        };
        let info = self.options.as_announced(info);
        search.best_line = info.best_line().to_vec();
        if self.options.is_gbgp() && info.time < search.next_sparse_info {
            search.withheld = Some(info);
            return Continue(());
        }
        (search.next_sparse_info, search.withheld) = (info.time * 2, None);
        let mover = search.mover;
        self.say(Reply::Info { info, mover })
    }

    pub(super) fn conclude(&mut self, search: Search) -> Flow {
        let mover = search.mover;
        search.withheld.map_or(Continue(()), |info| self.say(Reply::Info { info, mover }))?;
        let [best, ponder] = [0, 1].map(|ply| search.best_line.get(ply).copied());
        // A split capture is the engine's own, and no reply to ponder on.
        let ponder = ponder.filter(|mv| mv.to().is_some());
        let names_ponder_move = match self.options.dialect {
            Dialect::Uci => true,
            Dialect::Ugi => false,
            Dialect::Gbgp => self.options.ponder,
        };
        self.say(Reply::BestMove { best, ponder: ponder.filter(|_| names_ponder_move) })?;
        match best {
            Some(mv) if search.play => self.enter(&mv.display(Notation::Grid).to_string()),
            _ => Continue(()),
        }
    }
}

fn limits(go: &Go, mover: Side) -> Limits {
    // A lone clock is taken for the mover's, whichever side it names.
    let clock_of = |side| {
        let (increment, moves_to_go) = (go.increments[side], go.moves_to_go);
        go.clocks[side].map(|remaining| Clock { remaining, increment, moves_to_go })
    };
    let mut limits = Limits::default();
    (limits.depth, limits.nodes, limits.mate) = (go.depth, go.nodes, go.mate);
    (limits.move_time, limits.clock) = (go.move_time, clock_of(mover).or_else(|| clock_of(!mover)));
    (limits.infinite, limits.ponder) = (go.infinite, go.ponder);
    limits
}

/// The legal moves among `tokens`, and the refusal of the first that is none. A mill may lack its
/// capture.
fn resolve(tokens: &str, game: &Game) -> (Vec<Move>, Result<(), Refusal>) {
    let (mut moves, mut all_legal) = (Vec::new(), Ok(()));
    for token in tokens.split_whitespace() {
        let legal = game.read_move(token).and_then(|mv| {
            let tried = game.position().try_move(mv, game.rules());
            tried.map(|_| mv).map_err(|reason| Refusal::new(token, Reason::Illegal(reason)))
        });
        match legal {
            Ok(mv) if moves.contains(&mv) => {}
            Ok(mv) => moves.push(mv),
            Err(refusal) => all_legal = all_legal.and(Err(refusal)),
        }
    }
    (moves, all_legal)
}

//! The moves that a search chooses among.

use super::proof::{self, Proof};
use super::timer::Timer;
use super::worker::Line;
use super::{Job, Score, taste};
use crate::board::Symmetry;
use crate::eval::win_chance;
use crate::rules::Move;

/// A move of the root with the latest result of its search.
#[derive(Clone, Debug)]
pub struct RootMove {
    pub mv: Move,
    pub score: Score,
    /// Outranks `score`. All moves of a root have one, or none has.
    pub proof: Option<Proof>,
    /// Counts beside `score` in the choice of a move, and is never reported.
    pub bias: i32,
    /// The depth behind `score`.
    pub depth: u32,
    /// The expected play after `mv`.
    pub line: Line,
    /// The nodes spent on this move.
    pub nodes: u64,
}

impl RootMove {
    fn new(mv: Move) -> Self {
        Self {
            mv,
            score: -Score::INFINITE,
            proof: None,
            bias: 0,
            depth: 0,
            line: Line::new(),
            nodes: 0,
        }
    }

    pub fn class(&self) -> Option<Proof> {
        self.proof.map(Proof::class)
    }

    pub fn appeal(&self) -> Score {
        self.score.biased(self.bias)
    }

    /// The score to report: the proven one, unless the search has seen the game's end.
    pub fn verdict(&self) -> Score {
        let Some(proven) = self.proof.map(Proof::score) else { return self.score };
        let agrees = self.score.cmp(&Score::DRAW) == proven.cmp(&Score::DRAW);
        if agrees && self.score.plies_to_mate().is_some() { self.score } else { proven }
    }

    /// In thousandths, how likely it is that best play wins, draws and loses after this move.
    pub fn chances(&self) -> [u32; 3] {
        let (score, is_proven) = (self.verdict(), self.proof.is_some());
        let [win, loss] = [score, -score].map(|score| match score - Score::DRAW {
            _ if is_proven || score.is_decisive() => 1000 * u32::from(score.is_win()),
            centistones => (1000.0 * win_chance(centistones as f32)) as u32,
        });
        [win, 1000_u32.saturating_sub(win + loss), loss]
    }

    pub fn pv(&self) -> Vec<Move> {
        [self.mv].into_iter().chain(self.line.iter().copied()).collect()
    }
}

/// The moves to search; none only in a finished game.
pub fn root_moves(job: &Job, timer: &Timer) -> Vec<RootMove> {
    let mut moves = job.game.legal_moves();
    keep_requested(&mut moves, &job.limits.search_moves);
    let mut moves: Vec<_> = moves.into_iter().map(RootMove::new).collect();
    taste::apply(job, &mut moves);
    if job.settings.multi_pv <= 1 {
        drop_mirror_images(&mut moves, job);
    }
    if let Some(tables) = job.allowed_tables() {
        // Whoever asks for several lines gets them all.
        let may_hurry = job.settings.multi_pv <= 1;
        let is_late = || may_hurry && (timer.is_past_its_start() || job.control.is_stopped());
        proof::apply(&job.game, tables, &mut moves, &is_late);
    }
    if let Some(last_line) = moves.get(job.settings.multi_pv.max(1) - 1).map(RootMove::class) {
        moves.retain(|root_move| root_move.class() >= last_line);
    }
    moves
}

fn keep_requested(moves: &mut Vec<Move>, requested: &[Move]) {
    let is_requested = |mv: &Move| {
        requested.contains(mv) || mv.without_capture().is_some_and(|step| requested.contains(&step))
    };
    if moves.iter().any(is_requested) {
        moves.retain(is_requested);
    }
}

/// Keeps the first of moves that a symmetry of the position makes equal. Once stones slide, the
/// game's earlier positions may tell them apart.
fn drop_mirror_images(moves: &mut Vec<RootMove>, job: &Job) {
    let position = job.game.position();
    if position.mover_hand() == 0 {
        return;
    }
    let symmetries: Vec<_> =
        Symmetry::all().filter(|&symmetry| position.transformed(symmetry) == position).collect();
    let mut images = Vec::new();
    moves.retain(|RootMove { mv, .. }| {
        let is_new = !images.contains(mv);
        images.extend(symmetries.iter().map(|&symmetry| mv.transformed(symmetry)));
        is_new
    });
}

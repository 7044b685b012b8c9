//! Asking an engine about one position of a game.

use super::judgement::{Candidate, proof_of};
use crate::engine::Engine;
use crate::rules::{Game, Move};
use crate::search::{Control, Limits, SearchInfo, Verdict};
use crate::tables::{Value, keeping_moves};

/// A closer look takes so many times the nodes or the time, or goes so many plies deeper.
const CLOSER_EFFORT: u32 = 6;
const CLOSER_PLIES: u32 = 2;

/// What the tables prove in a position, and what a search makes of the moves that were not played.
#[derive(Clone, Debug)]
pub struct Look {
    pub value: Option<Value>,
    /// The value of the move that was played.
    pub played: Option<Value>,
    pub keeping: Option<Vec<Move>>,
    /// The best of the other moves.
    pub best: Option<Candidate>,
    /// Their worth, which is proven only if none can do better; or that of a finished game.
    pub rest: Option<Verdict>,
    pub is_close: bool,
}

/// An engine at work. What it finds does not depend on what it was asked before.
pub struct Searches<'a> {
    pub engine: &'a mut Engine,
    /// For each move that gets a verdict.
    pub limits: &'a Limits,
    pub control: &'a Control,
}

impl Searches<'_> {
    pub fn look(&mut self, game: &Game, played: Option<Move>, is_close: bool) -> Look {
        let proofs = self.engine.prove_moves(game);
        let mut others = game.legal_moves();
        // A mill that still owes a capture stands for each of its captures.
        others.retain(|mv| !played.is_some_and(|played| mv.completes(played)));
        let mut limits = scaled(self.limits, if is_close { CLOSER_EFFORT } else { 1 });
        limits.depth = limits.depth.map(|d| d.saturating_add(CLOSER_PLIES * u32::from(is_close)));
        let is_forced = others.is_empty() && played.is_some();
        let info = (!is_forced).then(|| self.search(game, others, 1, limits));
        let best = info.as_ref().and_then(|info| info.lines.first());
        Look {
            value: self.engine.prove(game),
            played: played.and_then(|mv| proof_of(mv, &proofs)),
            keeping: keeping_moves(&proofs),
            best: best.map(|line| Candidate::of(line, &proofs)),
            rest: info.map(|info| info.verdict),
            is_close,
        }
    }

    /// The `wanted` best of `moves`, each with the full limits.
    pub fn best_of(&mut self, game: &Game, moves: Vec<Move>, wanted: usize) -> SearchInfo {
        self.search(game, moves, wanted, scaled(self.limits, wanted as u32))
    }

    fn search(
        &mut self,
        game: &Game,
        moves: Vec<Move>,
        lines: usize,
        limits: Limits,
    ) -> SearchInfo {
        let multi_pv = std::mem::replace(&mut self.engine.settings.multi_pv, lines);
        self.engine.clear_hash();
        let limits = Limits { search_moves: moves, ..limits };
        let info = self.engine.search_with(game, &limits, self.control, |_| {});
        self.engine.settings.multi_pv = multi_pv;
        info
    }
}

fn scaled(limits: &Limits, times: u32) -> Limits {
    let nodes = limits.nodes.map(|nodes| nodes.saturating_mul(times.into()));
    let move_time = limits.move_time.map(|time| time.saturating_mul(times));
    Limits { nodes, move_time, ..limits.clone() }
}

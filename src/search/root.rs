//! The moves that a search chooses among, and the choice itself.
//!
//! Tables only take moves away. The rest are searched as they would be without tables, so the same
//! mates are found, and the proofs decide afterwards.

use std::cmp::Reverse;

use super::proof::{self, Proof, Prover};
use super::root_move::RootMove;
use super::timer::{Deadline, values_until};
use super::{Job, ScoredLine, Skill, Verdict, bias};
use crate::board::Symmetry;
use crate::rules::{Move, Wdl};
use crate::tables::Value;

#[derive(Clone)]
pub struct Root {
    /// Never empty. The search keeps its best `lines` in front.
    pub moves: Vec<RootMove>,
    pub lines: usize,
    /// The most that the position itself may be worth.
    ceiling: Wdl,
    /// The most that a move may give which was taken out of `moves`.
    set_aside: Wdl,
}

impl Root {
    /// The root of a live game. Once it `is_late`, the remaining moves go without a proof.
    pub fn new(job: &Job, is_late: Deadline) -> Self {
        let mut moves = job.game.legal_moves();
        keep_requested(&mut moves, &job.limits.search_moves);
        let mut moves: Vec<_> = moves.into_iter().map(RootMove::new).collect();
        bias::apply(job, &mut moves);
        if job.wants_one_line() {
            drop_mirror_images(&mut moves, job);
        }
        let lines = job.settings.multi_pv.clamp(1, moves.len());
        let mut root = Self { moves, lines, ceiling: Wdl::Win, set_aside: Wdl::Loss };
        if job.settings.skill == Skill::LEAST {
            // Not even a mate may tell against the lot that was drawn.
            let drawn: Vec<_> = root.moves[..lines].iter().map(|root_move| root_move.mv).collect();
            root.keep(|root_move| drawn.contains(&root_move.mv));
        }
        if job.may_use_tables() {
            root.prove(job, is_late);
            root.set_aside_hopeless_moves();
        }
        root
    }

    fn prove(&mut self, job: &Job, is_late: Deadline) {
        let (game, position) = (job.game, job.game.position());
        self.ceiling = proof::ceiling(&position, job.tables);
        let moves: Vec<_> = self.moves.iter().map(|root_move| root_move.mv).collect();
        let proofs = Prover::new(game, job.tables, is_late).moves(&moves, self.lines);
        for (root_move, proof) in self.moves.iter_mut().zip(proofs) {
            let next = position.after(root_move.mv, game.rules());
            root_move.proof = proof;
            // The loser's own mill ends a distance, but not its resistance.
            if proof.value() == Some(Value::loss(1))
                && let Ok(after) = values_until(job.tables, is_late).value(&next)
            {
                root_move.proof = Proof::Complete(Value::loss(1 + after.distance()));
            }
            if next.material() == position.material() && next.quiet_plies() == 0 {
                root_move.stalling = 1 + game.occurrences(&next);
            }
        }
    }

    /// Keeps the moves that may still get one of the lines.
    fn set_aside_hopeless_moves(&mut self) {
        let count =
            |wanted: &dyn Fn(&RootMove) -> bool| self.moves.iter().filter(|m| wanted(m)).count();
        let is_proven = |wdl| move |root_move: &RootMove| root_move.verdict().proven() == Some(wdl);
        if count(&is_proven(Wdl::Win)) >= self.lines {
            // A slower win may be the quicker mate, whether or not it is checked.
            self.keep(|root_move| root_move.ceiling() == Wdl::Win);
        } else if self.ceiling == Wdl::Draw && count(&is_proven(Wdl::Draw)) >= self.lines {
            self.keep(is_proven(Wdl::Draw));
        } else if self.moves.len() - count(&is_proven(Wdl::Loss)) >= self.lines {
            self.keep(|root_move| root_move.ceiling() > Wdl::Loss);
        }
    }

    /// At least `lines` moves must be wanted.
    pub fn keep(&mut self, wanted: impl Fn(&RootMove) -> bool) {
        let dropped = self.moves.extract_if(.., |root_move| !wanted(root_move));
        self.set_aside =
            dropped.map(|root_move| root_move.ceiling()).fold(self.set_aside, Wdl::max);
    }

    /// Whether tables within the tree could tell more than is known of the moves that are shown.
    pub fn needs_tables(&self) -> bool {
        let is_decided = |&index: &usize| self.moves[index].verdict().score().is_decisive();
        self.moves.iter().any(|root_move| root_move.proof == Proof::Missing)
            && !self.shown().iter().all(is_decided)
    }

    /// Where in `moves` the best are, in their order.
    fn shown(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.moves.len()).collect();
        order.sort_by_cached_key(|&index| {
            let root_move = &self.moves[index];
            // Beside other lines, a proven draw stands where its score of 0 belongs.
            let is_rated = self.lines == 1 || root_move.proof.value().is_none();
            Reverse(root_move.merit((index < self.lines && is_rated).then(|| root_move.appeal())))
        });
        order.truncate(self.lines);
        order
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.shown().into_iter().map(|index| self.moves[index].verdict())
    }

    /// The best move's verdict, which holds for the position only if no other can do better.
    pub fn verdict(&self) -> Verdict {
        let best = self.moves[self.shown()[0]].verdict();
        let others = self.moves.iter().map(RootMove::ceiling).fold(self.set_aside, Wdl::max);
        if best.proven() >= Some(others.min(self.ceiling)) { best } else { best.unproven() }
    }

    /// The best moves with their lines. Once it `is_late`, proven lines grow no longer.
    pub fn scored_lines(&mut self, job: &Job, is_late: Deadline) -> Vec<ScoredLine> {
        let searched_depth = self.moves[self.lines - 1].depth;
        let (shown, mut prover) = (self.shown(), None);
        let scored_line = |index: usize| {
            let root_move = &mut self.moves[index];
            let (verdict, depth) = (root_move.verdict(), root_move.depth.max(searched_depth));
            if let Some(value) = root_move.table_value() {
                let prover =
                    prover.get_or_insert_with(|| Prover::new(job.game, job.tables, is_late));
                let length = root_move.line.len().max(depth as usize - 1);
                let line = prover.line(root_move.mv, value, &root_move.line, length);
                if line.len() >= root_move.proven_line.len() || !is_late() {
                    root_move.proven_line = line;
                }
            }
            let is_proven = verdict.proven().is_some();
            let rest = if is_proven { &root_move.proven_line } else { &root_move.line };
            ScoredLine { verdict, depth, moves: [&[root_move.mv], &rest[..]].concat() }
        };
        shown.into_iter().map(scored_line).collect()
    }
}

fn keep_requested(moves: &mut Vec<Move>, requested: &[Move]) {
    let is_requested = |mv: &Move| requested.iter().any(|&part| mv.completes(part));
    if moves.iter().any(is_requested) {
        moves.retain(is_requested);
    }
}

/// Keeps the first of moves that a symmetry of the position makes equal. Once a stone has slid, the
/// game's earlier positions may tell them apart.
fn drop_mirror_images(moves: &mut Vec<RootMove>, job: &Job) {
    let position = job.game.position();
    let follows_slide = job.game.moves().last().is_some_and(|mv| mv.from().is_some());
    if !position.may_place() || follows_slide {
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

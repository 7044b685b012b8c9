//! Iterative deepening at the root.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{Node, Pv};
use super::pruning::Circumstances;
use super::root::Root;
use super::root_move::RootMove;
use super::score::{Score, Window};
use super::timer::KNOWN_VALUE_SHARE;
use super::worker::Worker;
use super::{Depth, MAX_DEPTH, SearchInfo, Verdict, pruning};
use crate::eval::Kernel;
use crate::rules::Wdl;

const MIN_ASPIRATION_DEPTH: Depth = 5;
const ASPIRATION_MARGIN: i32 = 15;
/// Reductions may hide a shorter mate, so the search goes this much deeper than the one it has.
const MATE_CONFIRMATION_PLIES: u32 = 8;
/// Before a mate that was asked for is given up, a search this many times as deep looks for it
/// alone. Reductions then leave little of its own plies out.
const MATE_HUNT_DEPTH: u32 = 3;
/// Where the tables leave nothing to decide, the search goes this deep for a line to show.
const SHOWN_DEPTH: u32 = 8;
/// A move's difficulty for the clock is this less the best move's share of the nodes.
const DIFFICULTY_BASE: f64 = 1.6;
/// What a change of the best move adds to that. It halves with each later iteration.
const DIFFICULTY_PER_CHANGE: f64 = 0.5;

/// One thread's search of the root.
pub struct Deepening<'a, C, const CLASSIC: bool> {
    pub worker: Worker<'a, C, CLASSIC>,
    pub root: &'a mut Root,
}

impl<C: Kernel, const CLASSIC: bool> Deepening<'_, C, CLASSIC> {
    /// Searches ever deeper, and reports each iteration. Returns whether it is done. If not, the
    /// tables in the tree have decided the game, and would now only hide the mates.
    pub fn lead(mut self, report: &mut dyn FnMut(SearchInfo)) -> bool {
        let shared = self.worker.shared;
        let mut instability = 0.0;
        for depth in 1..=shared.job.depth_limit() {
            shared.depth.store(depth, Relaxed);
            let favourite = self.root.moves[0].mv;
            self.iterate(depth as Depth);
            let gives_up_mate = self.hunt_mate(depth);
            self.worker.may_abort = true;
            self.worker.poll();
            report(self.info());
            instability = instability / 2.0 + f64::from(self.root.moves[0].mv != favourite);
            if self.worker.aborted
                || gives_up_mate
                || self.is_settled(depth)
                || shared.timer.has_spent_share(self.difficulty(instability))
            {
                break;
            }
            let is_hidden = |verdict: Verdict| verdict.mate_in().is_none();
            if shared.probed_stones > 0
                && !self.root.needs_tables()
                && self.root.verdicts().any(is_hidden)
            {
                return false;
            }
        }
        true
    }

    /// Fills the transposition table for the leader until that has its answer. Every other helper
    /// keeps a ply ahead of it.
    pub fn help(mut self, number: usize) {
        let (shared, mut depth) = (self.worker.shared, 0);
        let lead = u32::from(number.is_multiple_of(2));
        self.worker.may_abort = true;
        while depth < shared.job.depth_limit() && !self.worker.aborted {
            depth = (shared.depth.load(Relaxed) + lead).clamp(depth + 1, shared.job.depth_limit());
            self.iterate(depth as Depth);
        }
        self.worker.poll();
    }

    /// Whether more depth could change nothing that was asked for.
    fn is_settled(&self, depth: u32) -> bool {
        let (limits, best) = (self.worker.shared.job.limits, self.root.verdict());
        if let Some(plies) = limits.mate_plies() {
            return best.score() >= Score::mate_in(plies as usize)
                || best.proven().is_some_and(|wdl| wdl < Wdl::Win);
        }
        let is_confirmed = |verdict: Verdict| {
            verdict.score().plies_to_mate().is_some_and(|n| n + MATE_CONFIRMATION_PLIES <= depth)
        };
        let is_the_only_draw = self.root.moves.len() == 1 && best.proven() == Some(Wdl::Draw);
        limits.depth.is_none()
            && (self.root.verdicts().all(is_confirmed)
                || (is_the_only_draw && depth >= SHOWN_DEPTH))
    }

    /// The shares of the clock that this move deserves.
    fn difficulty(&self, instability: f64) -> f64 {
        if self.root.moves.len() == 1 {
            0.0
        } else if self.root.verdict().proven().is_some() {
            KNOWN_VALUE_SHARE
        } else {
            let share = self.root.moves[0].nodes as f64 / self.worker.nodes.max(1) as f64;
            DIFFICULTY_BASE - share.min(1.0) + DIFFICULTY_PER_CHANGE * instability
        }
    }

    /// The last look for a mate that was asked for, if `depth` should have shown it.
    fn hunt_mate(&mut self, depth: u32) -> bool {
        let plies = self.worker.shared.job.limits.mate_plies();
        let Some(plies) = plies.filter(|plies| depth >= plies + MATE_CONFIRMATION_PLIES) else {
            return false;
        };
        let window = Window { alpha: Score::mate_in(plies as usize) - 1, ..Window::FULL };
        self.search_root(0, window, (MATE_HUNT_DEPTH * plies).clamp(depth, MAX_DEPTH) as Depth);
        true
    }

    fn iterate(&mut self, depth: Depth) {
        for first in 0..self.root.lines {
            self.aspire(first, depth);
            if self.worker.aborted {
                break;
            }
        }
        self.root.moves[..self.root.lines].sort_by_key(|root_move| Reverse(root_move.appeal()));
    }

    /// Brings the best of the moves from `first` on to there, expecting a score near the last one.
    fn aspire(&mut self, first: usize, depth: Depth) {
        let (mut expected, mut margin) = (self.root.moves[first].appeal(), ASPIRATION_MARGIN);
        loop {
            let is_narrow = depth >= MIN_ASPIRATION_DEPTH && !expected.is_decisive();
            let window = if is_narrow { Window::around(expected, margin) } else { Window::FULL };
            expected = self.search_root(first, window, depth);
            if self.worker.aborted || (window.alpha < expected && expected < window.beta) {
                return;
            }
            margin *= 2;
        }
    }

    fn search_root(&mut self, first: usize, window: Window, depth: Depth) -> Score {
        self.worker.cpu.run(
            #[inline(always)]
            || search_moves(&mut self.worker, &mut self.root.moves[first..], window, depth),
        )
    }

    fn info(&mut self) -> SearchInfo {
        let shared = self.worker.shared;
        SearchInfo {
            verdict: self.root.verdict(),
            lines: self.root.scored_lines(&shared.job, &|| shared.timer.is_up()),
            selective_depth: self.worker.selective_depth as u32,
            nodes: shared.nodes.load(Relaxed),
            time: shared.timer.elapsed(),
            hash_permille: shared.transpositions.permille_full(),
            table_hits: shared.job.tables.hits() - shared.earlier_table_hits,
        }
    }
}

/// Each move that beats those before it goes to the front at once, so an aborted iteration loses
/// nothing that it found.
#[inline(always)]
fn search_moves<const CLASSIC: bool>(
    worker: &mut Worker<impl Kernel, CLASSIC>,
    moves: &mut [RootMove],
    mut window: Window,
    depth: Depth,
) -> Score {
    let root = Node { position: worker.shared.job.game.position(), ply: 0, last_to: 0 };
    let mut best_appeal = -Score::INFINITE;
    for index in 0..moves.len() {
        let (root_move, nodes_before) = (&mut moves[index], worker.nodes);
        let child = root.after(root_move.mv, false, worker.rules());
        let unbiased = window.before_bias(root_move.bias);
        let score = if index == 0 {
            -worker.search::<Pv>(&child, -unbiased, depth - 1)
        } else {
            let reduction = pruning::late_move_reduction(depth, index as u32, || Circumstances {
                is_pv: true,
                captures: root_move.mv.capture().is_some(),
                ..Circumstances::default()
            });
            worker.search_later_move::<Pv>(&child, unbiased, depth - 1, reduction)
        };
        root_move.nodes += worker.nodes - nodes_before;
        if worker.aborted {
            break;
        }
        root_move.record(score, window, depth as u32, &worker.lines[child.ply]);
        let appeal = score.biased(root_move.bias);
        best_appeal = best_appeal.max(appeal);
        if appeal > window.alpha {
            moves[..=index].rotate_right(1);
            window.alpha = appeal;
        }
        if appeal >= window.beta {
            break;
        }
    }
    best_appeal
}

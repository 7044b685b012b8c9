//! Iterative deepening at the root.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{Node, Pv};
use super::proof::Proof;
use super::root::RootMove;
use super::score::{Score, Window};
use super::worker::Worker;
use super::{Depth, Event, Info, pruning};
use crate::eval::Kernel;
use crate::tables::Value;

const MIN_ASPIRATION_DEPTH: Depth = 5;
const ASPIRATION_MARGIN: i32 = 30;
/// Reductions may hide a shorter mate, so the search goes this much deeper than the one it has.
const MATE_CONFIRMATION_PLIES: u32 = 8;
/// Where the tables leave nothing to decide, the search goes this deep for a line to show.
const SHOWN_DEPTH: u32 = 8;
/// A move's difficulty for the clock is this less the best move's share of the nodes.
const DIFFICULTY_BASE: f64 = 1.6;

impl<C: Kernel> Worker<'_, C> {
    /// Searches ever deeper until a limit is reached, and leaves the best `lines` moves in front.
    pub fn lead(&mut self, moves: &mut [RootMove], lines: usize, report: &mut dyn FnMut(Event)) {
        self.reward_traps(moves);
        for depth in 1..=self.shared.job.depth_limit() {
            self.iterate(moves, lines, depth as Depth);
            self.may_abort = true;
            self.poll();
            for (index, root_move) in moves[..lines].iter().enumerate() {
                report(Event::Info(self.info(root_move, index + 1)));
            }
            if self.aborted || self.is_settled(moves, lines, depth) {
                break;
            }
        }
    }

    /// Fills the transposition table for the leader until that has its answer.
    pub fn help(&mut self, moves: &mut [RootMove], lines: usize) {
        self.may_abort = true;
        for depth in 1..=self.shared.job.depth_limit() {
            self.iterate(moves, lines, depth as Depth);
            if self.aborted {
                break;
            }
        }
        self.poll();
    }

    fn is_settled(&self, moves: &[RootMove], lines: usize, depth: u32) -> bool {
        let is_proven = |root_move: &RootMove| {
            let is_decided = |proof: Proof| proof.value > Value::DRAW || moves.len() == 1;
            root_move.score.plies_to_mate().is_some_and(|n| n + MATE_CONFIRMATION_PLIES <= depth)
                || (root_move.proof.is_some_and(is_decided) && depth >= SHOWN_DEPTH)
        };
        let share = moves[0].nodes as f64 / self.nodes.max(1) as f64;
        let difficulty = if moves.len() == 1 { 0.0 } else { DIFFICULTY_BASE - share };
        self.shared.timer.has_spent_share(difficulty)
            || (self.shared.job.limits.depth.is_none() && moves[..lines].iter().all(is_proven))
    }

    fn iterate(&mut self, moves: &mut [RootMove], lines: usize, depth: Depth) {
        for first in 0..lines {
            let class = moves[first].class();
            let rivals = moves.partition_point(|root_move| root_move.class() >= class);
            self.aspire(&mut moves[first..rivals], depth);
            if self.aborted {
                break;
            }
        }
        moves[..lines].sort_by_key(|root_move| {
            Reverse((root_move.class(), root_move.appeal(), root_move.proof))
        });
    }

    /// Brings the best of `moves` to the front, expecting a score near the last one.
    fn aspire(&mut self, moves: &mut [RootMove], depth: Depth) {
        let (mut expected, mut margin) = (moves[0].appeal(), ASPIRATION_MARGIN);
        loop {
            let is_narrow = depth >= MIN_ASPIRATION_DEPTH && !expected.is_decisive();
            let window = if is_narrow { Window::around(expected, margin) } else { Window::FULL };
            expected = self.cpu.run(
                #[inline(always)]
                || self.search_root(moves, window, depth),
            );
            if self.aborted || (window.alpha < expected && expected < window.beta) {
                return;
            }
            margin *= 2;
        }
    }

    /// Each move that beats those before it goes to the front at once, so an aborted iteration
    /// loses nothing that it found.
    #[inline(always)]
    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window, depth: Depth) -> Score {
        let root = Node { position: self.shared.job.game.position(), ply: 0, last_to: 0 };
        let mut best_appeal = -Score::INFINITE;
        for index in 0..moves.len() {
            let (root_move, nodes_before) = (&mut moves[index], self.nodes);
            let child = root.after(root_move.mv, false);
            let unbiased = window.before_bias(root_move.bias);
            let score = if index == 0 {
                -self.search::<Pv>(&child, -unbiased, depth - 1)
            } else {
                let reduction = pruning::reduction::<Pv>(root_move.mv, depth, index as u32);
                self.search_later_move::<Pv>(&child, unbiased, depth - 1, reduction)
            };
            root_move.nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            let appeal = score.biased(root_move.bias);
            best_appeal = best_appeal.max(appeal);
            if appeal > window.alpha {
                (root_move.score, root_move.depth) = (score, depth as u32);
                root_move.line.clone_from(&self.lines[child.ply]);
                moves[..=index].rotate_right(1);
                window.alpha = appeal;
            }
            if appeal >= window.beta {
                break;
            }
        }
        best_appeal
    }

    fn info(&self, root_move: &RootMove, rank: usize) -> Info {
        Info {
            depth: root_move.depth,
            selective_depth: self.selective_depth as u32,
            rank,
            score: root_move.verdict(),
            chances: self.shared.job.settings.show_chances.then(|| root_move.chances()),
            nodes: self.shared.nodes.load(Relaxed),
            time: self.shared.timer.elapsed(),
            hash_permille: self.shared.transpositions.permille_full(),
            table_hits: self.shared.job.tables.hits() - self.shared.earlier_table_hits,
            pv: root_move.pv(),
        }
    }
}

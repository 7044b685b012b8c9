//! Principal variation search below the root.

use arrayvec::ArrayVec;

use super::picker::Picker;
use super::pruning::Circumstances;
use super::score::{Score, Window};
use super::transposition::{Bound, HashEntry};
use super::worker::Worker;
use super::{Depth, pruning};
use crate::eval::Kernel;
use crate::rules::{Move, Position, Rules, Sets};

/// The moves of a node that are blamed when a later one turns out better.
const MAX_BLAMED: usize = 16;

/// Shallower nodes are searched faster than their entry comes from memory.
const MIN_HASHED_DEPTH: Depth = 2;

/// Shallower nodes are searched faster than a block is unpacked.
const MIN_PROBED_DEPTH: Depth = 7;

/// What is asked of a node.
pub trait NodeType {
    const IS_PV: bool;
}

/// A node whose exact score and line are wanted.
pub struct Pv;

/// A node that is only compared with one score.
pub struct NonPv;

impl NodeType for Pv {
    const IS_PV: bool = true;
}

impl NodeType for NonPv {
    const IS_PV: bool = false;
}

/// A position in the tree.
#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    pub ply: usize,
    /// The index of the point that the last move went to.
    pub last_to: usize,
}

impl Node {
    #[inline(always)]
    pub fn after(&self, mv: Move, is_known_quiet: bool, rules: Rules) -> Self {
        let position = if is_known_quiet {
            self.position.after_known(mv, false, rules)
        } else {
            self.position.after(mv, rules)
        };
        Self { position, ply: self.ply + 1, last_to: mv.point_indices()[1] }
    }
}

/// What is known of a node before its moves are looked at.
struct Preview {
    hash: Option<u64>,
    estimate: Option<Score>,
    mill_targets: Sets,
}

impl<C: Kernel, const CLASSIC: bool> Worker<'_, C, CLASSIC> {
    /// The score of `node` if it lies within `window`, or else a bound beyond that side of it.
    #[inline(always)]
    pub fn search<K: NodeType>(&mut self, node: &Node, window: Window, mut depth: Depth) -> Score {
        let hash = (depth >= MIN_HASHED_DEPTH)
            .then(|| self.shared.draws.hash(&node.position, depth, self.rules()));
        if let Some(hash) = hash {
            self.shared.transpositions.prefetch(hash);
        }
        let prepared = &self.memory.evaluator.prepare(&node.position, self.rules());
        if K::IS_PV {
            self.lines[node.ply].clear();
            self.selective_depth = self.selective_depth.max(node.ply);
        }
        let final_score = self.final_score(&node.position, prepared.outlook.room.mover(), node.ply);
        self.count_node();
        if let Some(score) = final_score {
            return score;
        }
        if let Some(score) = self.proven_score(node, depth) {
            return score;
        }
        if !K::IS_PV
            && let Some(score) = pruning::lopsided(&node.position, &prepared.outlook, window, depth)
        {
            return score;
        }
        if depth <= 0 {
            return self.quiesce::<K>(node, prepared, window);
        }
        if let Some(score) = pruning::mate_distance(node.ply, window) {
            return score;
        }
        // The estimate comes first, while the table's entry is on its way from memory.
        let mut estimate = None;
        if !K::IS_PV && pruning::allows_forward_pruning(window, depth) {
            let evaluation = *estimate.insert(self.evaluate(&node.position, prepared));
            if let Some(score) = pruning::reverse_futility(evaluation, window, depth) {
                return score;
            }
            depth -= pruning::razoring(evaluation, window);
            if depth <= 0 {
                return self.quiesce::<K>(node, prepared, window);
            }
        }
        let preview = Preview { hash, estimate, mill_targets: prepared.outlook.mill_targets };
        self.cpu.run(
            #[inline(always)]
            || self.search_live::<K>(node, &preview, window, depth),
        )
    }

    /// Searches a child of a node of type `K` that is to beat `window.alpha`: first cheaply, then
    /// in earnest if it does. The score is the parent's.
    #[inline(always)]
    pub fn search_later_move<K: NodeType>(
        &mut self,
        child: &Node,
        window: Window,
        depth: Depth,
        reduction: Depth,
    ) -> Score {
        let mut scouted_depth = depth - reduction;
        let score = loop {
            let score = -self.search::<NonPv>(child, -Window::above(window.alpha), scouted_depth);
            if score <= window.alpha || scouted_depth == depth {
                break score;
            }
            scouted_depth = depth;
        };
        if K::IS_PV && score > window.alpha {
            return -self.search::<Pv>(child, -window, depth);
        }
        score
    }

    #[inline(always)]
    fn search_live<K: NodeType>(
        &mut self,
        node: &Node,
        &Preview { hash, estimate, mill_targets }: &Preview,
        window: Window,
        depth: Depth,
    ) -> Score {
        let entry = hash.and_then(|hash| self.shared.transpositions.probe(hash));
        if !K::IS_PV
            && let Some(score) = entry.and_then(|entry| self.recall(node, entry, window, depth))
        {
            return score;
        }
        let hashed = hash.and_then(|hash| match entry.and_then(|entry| entry.best) {
            None if !node.position.must_place(self.rules()) => {
                self.shared.transpositions.move_at_any_count(hash)
            }
            best => best,
        });
        let depth = depth - pruning::internal_iterative_reduction(depth, hashed.is_some());
        let picker = &mut Picker::new(hashed, mill_targets, node.last_to, depth);
        let (score, best) = self.search_moves::<K>(node, picker, window, depth, estimate);
        if !self.aborted
            && let Some(hash) = hash
        {
            let (bound, score) = (Bound::of(score, window), score.delayed(-(node.ply as i32)));
            self.shared.transpositions.store(hash, HashEntry { best, score, depth, bound });
        }
        score
    }

    /// The value of `node` in the tables. They are asked where a capture or the last placement
    /// has led into them, and a ply later, since half the positions are not stored.
    #[inline(always)]
    fn proven_score(&mut self, node: &Node, depth: Depth) -> Option<Score> {
        let (position, stones) = (&node.position, node.position.both_sides().count_ones());
        let is_worth_a_probe = (stones <= self.shared.probed_stones)
            & (position.quiet_plies() <= 1)
            & position.hands_are_empty()
            & (depth >= MIN_PROBED_DEPTH);
        let value = is_worth_a_probe.then(|| self.probe(position))??;
        Some(Score::proven(value, node.ply))
    }

    /// Whether the side that moved to `child` could close a mill next.
    #[inline(always)]
    fn is_threat(&self, child: &Node) -> bool {
        !child.position.passed().mill_targets(self.rules()).is_empty()
    }

    /// Whether the move to `child` neither threatens a mill nor ends the game.
    #[inline(always)]
    fn forces_nothing(&mut self, child: &Node) -> bool {
        let position = &child.position;
        !self.is_threat(child)
            && self.final_score(position, position.room(self.rules().board()), child.ply).is_none()
    }

    /// The score in `entry`, if that settles the node.
    #[inline(always)]
    fn recall(&self, node: &Node, entry: HashEntry, window: Window, depth: Depth) -> Option<Score> {
        let score = entry.score.delayed(node.ply as i32);
        let settles = entry.bound == Bound::Exact || entry.bound == Bound::of(score, window);
        // A far draw count is not in the hash, and a long win may have been found with more time.
        let in_time = || {
            let left = node.position.plies_left(self.rules());
            entry.score.plies_to_decision().is_none_or(|plies| plies <= left)
        };
        // A search that leaves the tables out looks for the mates behind their wins.
        let hides_mate = self.shared.probed_stones == 0 && score.is_decisive() && !score.is_mate();
        (settles && entry.depth >= depth && in_time() && !hides_mate).then_some(score)
    }

    /// The best score among the moves of `node`, and the move if it is above `window.alpha`.
    /// Quiet moves are pruned only where there is an `estimate`, and never while all others lose.
    #[inline(always)]
    fn search_moves<K: NodeType>(
        &mut self,
        node: &Node,
        picker: &mut Picker,
        mut window: Window,
        depth: Depth,
        estimate: Option<Score>,
    ) -> (Score, Option<Move>) {
        let position = &node.position;
        let mut blamed = ArrayVec::<Move, MAX_BLAMED>::new();
        let (mut best_score, mut best, mut searched) = (-Score::INFINITE, None, 0);
        let futile = estimate.filter(|&estimate| pruning::futility(estimate, window, depth));
        while let Some(mv) = picker.next(self.cpu, position, self.rules(), &self.memory.history) {
            let child = node.after(mv, picker.is_at_quiets(), self.rules());
            let may_prune = estimate.is_some() && picker.is_at_quiets() && !best_score.is_loss();
            if may_prune && pruning::late_move_pruning(depth, searched) {
                break;
            }
            if let Some(estimate) = futile
                && may_prune
                && self.forces_nothing(&child)
            {
                best_score = best_score.max(estimate);
                continue;
            }
            let next_depth = depth - 1
                + pruning::extension(
                    position.mover_flies(self.rules()),
                    node.ply,
                    picker.is_forced(mv),
                );
            let score = if K::IS_PV && searched == 0 {
                -self.search::<Pv>(&child, -window, next_depth)
            } else {
                let reduction = pruning::late_move_reduction(depth, searched, || Circumstances {
                    is_pv: K::IS_PV,
                    captures: mv.capture().is_some(),
                    threatens: self.is_threat(&child),
                    is_threatened: picker.is_threatened(),
                    places: position.may_place(),
                });
                self.search_later_move::<K>(&child, window, next_depth, reduction)
            };
            if self.aborted {
                break;
            }
            searched += 1;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(mv));
                if K::IS_PV {
                    self.extend_line(node.ply, mv);
                }
            }
            if score >= window.beta {
                let (rules, tried) = (self.rules(), blamed.iter().copied());
                self.memory.history.reward(position, rules, node.last_to, mv, tried, depth);
                break;
            }
            if !blamed.is_full() {
                blamed.push(mv);
            }
        }
        (best_score, best)
    }
}

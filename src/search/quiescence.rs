//! The search beyond the last ply, which follows mills until none is left to close.

use super::completions::Completions;
use super::mills;
use super::node::{Node, NodeType};
use super::picker::MIN_CAREFUL_PICKS;
use super::ranked::Ranked;
use super::score::{Score, Window};
use super::worker::Worker;
use crate::eval::{Kernel, Prepared};

impl<C: Kernel, const CLASSIC: bool> Worker<'_, C, CLASSIC> {
    /// Like [`Self::search`] for a live node at depth 0.
    #[inline(always)]
    pub fn quiesce<K: NodeType>(
        &mut self,
        node: &Node,
        prepared: &Prepared,
        window: Window,
    ) -> Score {
        let can_close_mill = !prepared.outlook.mill_targets.mover().is_empty();
        if !K::IS_PV
            && can_close_mill & node.position.next_capture_wins()
            && node.position.can_capture(self.rules())
        {
            return Score::mate_in(node.ply + 1);
        }
        let estimate = self.evaluate(&node.position, prepared);
        if (estimate >= window.beta) | !can_close_mill {
            return estimate;
        }
        self.cpu.run(
            #[inline(always)]
            || self.search_mills::<K>(node, window, estimate),
        )
    }

    #[inline(always)]
    fn search_mills<K: NodeType>(
        &mut self,
        node: &Node,
        mut window: Window,
        estimate: Score,
    ) -> Score {
        let mut best_score = estimate;
        let mut list = Ranked::new(MIN_CAREFUL_PICKS);
        mills::rank(&mut list, &node.position, self.rules(), &self.memory.history);
        let mut completions = Completions::default();
        while let Some(mv) = completions.next(
            &node.position,
            self.rules(),
            #[inline(always)]
            || list.take_best(),
        ) {
            // A mill that takes nothing could be opened and closed without end.
            if mv.capture().is_none() {
                break;
            }
            window.alpha = window.alpha.max(best_score);
            let score = -self.search::<K>(&node.after(mv, false, self.rules()), -window, 0);
            if K::IS_PV && score > window.alpha {
                self.extend_line(node.ply, mv);
            }
            best_score = best_score.max(score);
            if score >= window.beta || self.aborted {
                break;
            }
        }
        best_score
    }
}

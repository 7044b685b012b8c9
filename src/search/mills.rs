//! The order of the moves that close a mill.

use super::history::History;
use super::ranked::Ranked;
use crate::rules::{Position, Rules};

/// For leaving the opponent no mill to close.
const PREVENTS_MILL: i32 = 8192;
/// For taking a stone next to one's own, which makes room.
const MAKES_ROOM: i32 = 512;

/// Adds the mills of `position` to `list`, each up to its first capture.
#[inline(always)]
pub fn rank(list: &mut Ranked, position: &Position, rules: Rules, history: &History) {
    position.for_each_mill_move(
        rules,
        #[inline(always)]
        |mv| {
            let [_, _, capture] = mv.point_sets();
            let is_safe = position.after_known(mv, true, rules).mill_targets(rules).is_empty();
            let room = (capture.neighbours(rules.board()) & position.mover()).len() as i32;
            let promise = PREVENTS_MILL * i32::from(is_safe) + MAKES_ROOM * room;
            list.push(mv, history.of_mill(position, mv) + promise);
        },
    );
}

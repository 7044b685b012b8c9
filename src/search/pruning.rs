//! The rules by which the search looks less far, or not at all.

use super::Depth;
use super::node::Kind;
use super::score::{Score, Window};
use crate::rules::Move;

const MAX_STANDING_DEPTH: Depth = 7;
const STANDING_MARGIN_PER_DEPTH: i32 = 40;
const MAX_FUTILE_DEPTH: Depth = 3;
const FUTILITY_MARGIN_PER_DEPTH: i32 = 20;
const MIN_UNHINTED_DEPTH: Depth = 5;
const MIN_REDUCED_DEPTH: Depth = 3;

/// No line from here ends sooner than a mate that is already known.
#[inline(always)]
pub fn by_mate_distance(ply: usize, window: Window) -> Option<Score> {
    let (worst, best) = (-Score::mate_in(ply + 2), Score::mate_in(ply + 1));
    if best <= window.alpha { Some(best) } else { (worst >= window.beta).then_some(worst) }
}

/// Whether an estimate may settle a node, if [`stands_far_above`] holds.
#[inline(always)]
pub fn may_stand(window: Window, depth: Depth) -> bool {
    depth <= MAX_STANDING_DEPTH && !window.beta.is_decisive()
}

/// Reverse futility: so large a lead will outlast the few plies that are left.
#[inline(always)]
pub fn stands_far_above(estimate: Score, window: Window, depth: Depth) -> bool {
    estimate - STANDING_MARGIN_PER_DEPTH * depth >= window.beta
}

/// Futility: this near the horizon, only a move that forces something can make up the shortfall.
#[inline(always)]
pub fn is_futile(estimate: Score, window: Window, depth: Depth) -> bool {
    depth <= MAX_FUTILE_DEPTH && estimate + FUTILITY_MARGIN_PER_DEPTH * (depth - 1) <= window.alpha
}

/// A deep node for which the table has no move was of little interest so far.
#[inline(always)]
pub fn depth_given_hint(depth: Depth, hashed: Option<Move>) -> Depth {
    depth - Depth::from(hashed.is_none() && depth >= MIN_UNHINTED_DEPTH)
}

/// Late move reduction: the more moves were `searched` before `mv`, the less it promises.
#[inline(always)]
pub fn reduction<K: Kind>(mv: Move, depth: Depth, searched: u32) -> Depth {
    if depth < MIN_REDUCED_DEPTH || searched < 2 {
        return 0;
    }
    let lateness = (depth.ilog2() * searched.ilog2()) as Depth / 3 + 1;
    (lateness - Depth::from(K::IS_PV) - Depth::from(mv.capture().is_some())).clamp(0, depth - 2)
}

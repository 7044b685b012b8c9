//! The rules by which the search looks further, less far, or not at all.

use super::Depth;
use super::score::{Score, Window};
use super::tuning::*;
use crate::eval::{DECIDED, simple};
use crate::rules::{FLYING_STONES, Outlook, Position};

const MAX_REVERSE_FUTILITY_DEPTH: Depth = 7;
const MAX_FUTILITY_DEPTH: Depth = 3;
const MIN_INTERNAL_REDUCTION_DEPTH: Depth = 5;
const MIN_REDUCED_DEPTH: Depth = 3;
/// So many moves are searched before any is reduced.
const UNREDUCED_MOVES: u32 = 2;
const MAX_EXTENDED_PLY: usize = 50;
const LOPSIDED_LEAD: i32 = 2;
/// How far the simple evaluation is trusted, in hundredths of a stone.
const LOPSIDED_MARGIN: i32 = 250;

/// Mate distance pruning: no line from here ends sooner than a mate that is already known.
#[inline(always)]
pub fn mate_distance(ply: usize, window: Window) -> Option<Score> {
    let (worst, best) = (-Score::mate_in(ply + 2), Score::mate_in(ply + 1));
    if best <= window.alpha { Some(best) } else { (worst >= window.beta).then_some(worst) }
}

/// Lazy evaluation: near the horizon, a side that is stones ahead needs no network to stay so. A
/// side with three may fly, and then stones say little.
#[inline(always)]
pub fn lopsided(
    position: &Position,
    outlook: &Outlook,
    window: Window,
    depth: Depth,
) -> Option<Score> {
    let fewest = position.mover_total().min(position.waiter_total());
    if depth > 1
        || position.lead().abs() < LOPSIDED_LEAD
        || fewest <= FLYING_STONES.into()
        || window.beta.is_decisive()
    {
        return None;
    }
    let score = Score::estimate(simple::evaluate(position, outlook));
    let (least, most) = (score - LOPSIDED_MARGIN, score + LOPSIDED_MARGIN);
    if least >= window.beta.max(Score::DRAW) {
        return Some(least);
    }
    (most <= window.alpha.min(Score::DRAW) && outlook.mill_targets.mover().is_empty())
        .then_some(most)
}

/// Whether the static evaluation of a node may prune it or its moves.
#[inline(always)]
pub fn allows_forward_pruning(window: Window, depth: Depth) -> bool {
    depth <= MAX_REVERSE_FUTILITY_DEPTH && !window.beta.is_decisive()
}

/// Reverse futility pruning: so large a lead will outlast the few plies that are left, but
/// perhaps not all of it.
#[inline(always)]
pub fn reverse_futility(evaluation: Score, window: Window, depth: Depth) -> Option<Score> {
    let margin = REVERSE_FUTILITY_MARGIN.get() + REVERSE_FUTILITY_MARGIN_PER_DEPTH.get() * depth;
    let stands = evaluation - margin.max(0) >= window.beta.max(-Score::estimate(DECIDED));
    stands.then(|| evaluation - evaluation.above(window.beta) / 2)
}

/// Razoring: the further a node falls short, the fewer plies it gets to make up for that.
#[inline(always)]
pub fn razoring(evaluation: Score, window: Window) -> Depth {
    let decided = Score::estimate(DECIDED);
    window.alpha.min(decided).above(evaluation.max(-decided)) * RAZORING_PER_STONE.get().max(0)
        / (100 * 100)
}

/// A block that is forced costs no depth, like a reply to check in chess. A side that flies can
/// block for ever.
#[inline(always)]
pub fn extension(mover_flies: bool, ply: usize, is_forced: bool) -> Depth {
    Depth::from(is_forced && ply < MAX_EXTENDED_PLY && !mover_flies)
}

/// Futility pruning: this near the horizon, only a move that forces something can make up the
/// shortfall.
#[inline(always)]
pub fn futility(evaluation: Score, window: Window, depth: Depth) -> bool {
    let margin = FUTILITY_MARGIN.get() + FUTILITY_MARGIN_PER_DEPTH.get() * (depth - 1);
    depth <= MAX_FUTILITY_DEPTH && evaluation + margin.max(0) <= window.alpha
}

/// Late move pruning: after so many `searched` moves, the quiet ones that are left are dropped.
#[inline(always)]
pub fn late_move_pruning(depth: Depth, searched: u32) -> bool {
    10 * searched as i32 >= LATE_MOVES.get() + LATE_MOVES_PER_SQUARED_DEPTH.get() * depth * depth
}

/// Internal iterative reduction: a deep node for which the table has no move was of little
/// interest so far.
#[inline(always)]
pub fn internal_iterative_reduction(depth: Depth, has_hashed_move: bool) -> Depth {
    Depth::from(!has_hashed_move && depth >= MIN_INTERNAL_REDUCTION_DEPTH)
}

/// What decides a move's reduction, beside its lateness.
#[derive(Clone, Copy, Default)]
pub struct Circumstances {
    pub is_pv: bool,
    pub captures: bool,
    pub threatens: bool,
    pub is_threatened: bool,
    pub places: bool,
}

/// Late move reduction: the more moves were `searched` before one, the less it promises.
#[inline(always)]
pub fn late_move_reduction(
    depth: Depth,
    searched: u32,
    circumstances: impl FnOnce() -> Circumstances,
) -> Depth {
    if depth < MIN_REDUCED_DEPTH || searched < UNREDUCED_MOVES {
        return 0;
    }
    let Circumstances { is_pv, captures, threatens, is_threatened, places } = circumstances();
    let lateness = sixteenths_of_log2(depth as u32) * sixteenths_of_log2(searched);
    let hundredths = REDUCTION.get() + REDUCTION_PER_LATENESS.get() * lateness / (16 * 16)
        - PV_RELIEF.get() * i32::from(is_pv)
        - CAPTURE_RELIEF.get() * i32::from(captures)
        - THREAT_RELIEF.get() * i32::from(threatens)
        + THREATENED_REDUCTION.get() * i32::from(is_threatened)
        + PLACING_REDUCTION.get() * i32::from(places);
    (hundredths / 100).clamp(0, depth - 2)
}

/// Exact at the powers of two, and straight between them.
#[inline(always)]
fn sixteenths_of_log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}

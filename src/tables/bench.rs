//! How long a probe takes.

use std::time::{Duration, Instant};

use super::Tables;
use crate::rules::Position;

/// So few that all their blocks fit into the cache.
const POSITIONS: usize = 20_000;
const GAME_PLIES: usize = 80;

/// The mean time of a probe that must read its block, and of one that finds it in the cache, over
/// the stored positions of random games. `None` if the tables hold none of them.
pub fn probe_times(tables: &Tables) -> Option<[Duration; 2]> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut step = |position: &Position| {
        let moves = position.legal_moves(tables.rules());
        random
            .choice(moves.as_slice())
            .map(|&mv| position.after(mv, tables.rules()).with_quiet_plies(0))
    };
    let mut positions = Vec::new();
    while positions.len() < POSITIONS {
        let game = std::iter::successors(Some(tables.rules().start()), &mut step);
        positions.extend(game.take(GAME_PLIES).filter(|position| !position.lacks_stones()));
    }
    // This opens the files.
    positions.retain(|position| tables.probe_stored(position).is_some());
    let pass = |prepare: &dyn Fn()| {
        let time = |position| {
            prepare();
            let started = Instant::now();
            std::hint::black_box(tables.probe_stored(position));
            started.elapsed()
        };
        positions.iter().map(time).sum::<Duration>() / positions.len().max(1) as u32
    };
    // The first of these unpacks the rest of each block that is asked for twice.
    let [_, cached] = [(); 2].map(|()| pass(&|| ()));
    (tables.hits() > 0).then(|| [pass(&|| tables.store().cache.clear()), cached])
}

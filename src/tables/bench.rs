//! How long a probe takes.

use std::time::{Duration, Instant};

use super::Tables;
use crate::rules::Position;

/// Enough that opening the files hardly shows, and so few that all their blocks fit into the cache.
const POSITIONS: usize = 20_000;
const GAME_PLIES: usize = 80;
const CACHED_PASSES: u32 = 20;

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
    let started = Instant::now();
    positions.retain(|position| tables.probe_stored(position).is_some());
    let first_pass = started.elapsed();
    if tables.hits() == 0 {
        return None;
    }
    for _ in 0..CACHED_PASSES {
        for position in &positions {
            std::hint::black_box(tables.probe_stored(position));
        }
    }
    let cached = (started.elapsed() - first_pass) / CACHED_PASSES;
    Some([first_pass, cached].map(|time| time / positions.len() as u32))
}

//! Why the engine may prefer a move to one that scores a little better. Each root move gets a
//! bias, and the search finds the move whose score and bias together are greatest.

use super::Job;
use super::draws::mix;
use super::root_move::RootMove;

/// The most that chance adds to a move, for each of a side's first placements.
const OPENING_VARIETY: [f64; 3] = [12.0, 8.0, 4.0];

/// Gives each of `moves` its bias, and puts the favourites first.
pub fn apply(job: &Job, moves: &mut [RootMove]) {
    let position = job.game.position();
    let seed = seed(job);
    let mut random = fastrand::Rng::with_seed(mix(seed.unwrap_or(0)) ^ mix(position.key()));
    if let Some(handicap) = job.settings.skill.handicap() {
        // With the move number, a position that comes again is judged afresh.
        random.seed(random.get_seed() ^ mix(job.game.moves().len() as u64));
        for root_move in moves.iter_mut() {
            let chance = random.f64().max(f64::MIN_POSITIVE);
            root_move.bias =
                handicap.misjudgement(&position, job.game.rules(), root_move.mv, chance);
        }
    } else if seed.is_some() && job.wants_one_line() {
        let placed = usize::from(job.game.rules().stones().saturating_sub(position.mover_hand()));
        let Some(variety) = OPENING_VARIETY.get(placed) else { return };
        for root_move in moves.iter_mut() {
            root_move.bias = (variety * random.f64()) as i32;
        }
        random.shuffle(moves);
    }
    moves.sort_by_key(|root_move| -root_move.bias);
}

/// The seed of this search's chances; none if it must give the same answer every time.
fn seed(job: &Job) -> Option<u64> {
    job.settings.seed.or_else(|| (!job.limits.is_repeatable()).then(|| fastrand::u64(..)))
}

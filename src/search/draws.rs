//! Draws by count and by repetition, and hashes that keep them apart in the transposition table.

use super::Depth;
use super::transposition::COUNT_BITS;
use crate::rules::{Game, Position, Protection, Rules};

/// A draw by count is always told apart when it is this near, as the evaluation feels it.
const COUNT_HORIZON: u32 = 24;

/// A position comes again after this many plies at the earliest.
const SHORTEST_CYCLE: u32 = 4;

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// What the game so far means for the positions of a search.
pub struct Draws {
    /// The sorted keys of the positions that can come again, and would for the third time.
    seen_twice: Vec<u64>,
    /// The root's material. Only positions with the same can lead to one that was seen.
    material: u32,
    /// Stands for `seen_twice` in hashes, so that no score from a search in which those
    /// positions were still open is taken for true now.
    salt: u64,
}

impl Draws {
    pub fn new(game: &Game) -> Self {
        let mut seen_twice: Vec<_> = game.positions_seen_twice().map(Position::key).collect();
        seen_twice.sort_unstable();
        seen_twice.dedup();
        let salt = seen_twice.iter().fold(0, |salt, key| mix(salt ^ key));
        Self { seen_twice, material: game.position().material(), salt }
    }

    /// Whether `position` is drawn, given the keys of the `line` between the root and it. Within
    /// the line one repetition is enough, as whoever chose it can choose it again.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position, line: &[u64], rules: Rules) -> bool {
        if position.plies_left(rules) == 0 {
            return true;
        }
        // Where mills are safe for ever, a cycle may run through those that take nothing.
        let spans_mills = rules.protection() == Protection::Always;
        let (key, plies) =
            (position.key(), if spans_mills { u32::MAX } else { position.quiet_plies() });
        if plies < SHORTEST_CYCLE && self.seen_twice.is_empty() {
            return false;
        }
        let quiet_line = &line[line.len().saturating_sub(plies as usize)..];
        let mut same_mover = quiet_line.rchunks_exact(2).skip(1).map(|plies| plies[0]);
        same_mover.any(|seen| seen == key) || self.seen_twice.binary_search(&key).is_ok()
    }

    /// The hash for a search of `position` to `depth`. It includes the draw count if that is near
    /// enough to matter.
    #[inline(always)]
    pub fn hash(&self, position: &Position, depth: Depth, rules: Rules) -> u64 {
        let left = position.plies_left(rules);
        let count = if left <= COUNT_HORIZON.max(depth.max(0) as u32) { left } else { 0 };
        let salt = if position.material() == self.material { self.salt } else { 0 };
        let (high, low) = (count >> COUNT_BITS, count % (1 << COUNT_BITS));
        let bans = if rules.bans_return() { position.ban_bits() } else { 0 };
        let beside = u64::from(high) | u64::from(bans) << u8::BITS;
        mix(position.key() ^ beside.wrapping_mul(ODD) ^ salt) ^ u64::from(low)
    }
}

/// Spreads every bit of `key` over the whole word, one to one.
#[inline(always)]
pub fn mix(key: u64) -> u64 {
    let spread = (key ^ key >> 29).wrapping_mul(ODD);
    let spread = (spread ^ spread >> 32).wrapping_mul(ODD);
    spread ^ spread >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game in which each side slides a stone there and back.
    fn shuffled(plies: usize) -> Game {
        let start = "ww./.../.../...w.w/bb./.../bb. w 0 0 0";
        let mut game = Game::from_position(Rules::HOUSE, start.parse().unwrap());
        for entry in ["4777", "5343", "7747", "4353"].iter().cycle().take(plies) {
            game.enter(entry.parse().unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn a_third_occurrence_draws_and_so_does_a_second_within_the_line() {
        let first = shuffled(0).position();
        assert!(Draws::new(&shuffled(0)).is_draw(
            &first.with_quiet_plies(4),
            &[first.key(), 1, 2, 3],
            Rules::HOUSE
        ));
        assert!(!Draws::new(&shuffled(3)).is_draw(&first, &[], Rules::HOUSE));
        assert!(Draws::new(&shuffled(7)).is_draw(&first, &[], Rules::HOUSE));
    }

    #[test]
    fn hashes_change_with_the_repetitions_and_a_near_count() {
        let first = shuffled(0).position();
        let hash = |plies, count| {
            Draws::new(&shuffled(plies)).hash(&first.with_quiet_plies(count), 1, Rules::HOUSE)
        };
        assert_eq!(hash(0, 0), hash(3, 0));
        assert_ne!(hash(0, 0), hash(4, 0));
        assert_ne!(hash(0, 0), hash(0, 2));
    }
}

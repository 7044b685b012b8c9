//! The networks within the program, and which rules each judges.
//!
//! A game is cut into stages, and each run of them has weights of its own: a bucket. A file is a
//! line of text that says what it is, then its buckets.

use super::shape::{HIDDEN, SLOTS, VALUES, WIDTH, Weights};
use crate::board::{Bitboard, Point};
use crate::host::embedded_bytes;
use crate::rules::{FLYING_STONES, Flying, MOST_STONES, Position, Rules};

const FORMAT_VERSION: u32 = 1;
/// Whole cache lines, so that the weights begin at one.
const HEADER_BYTES: usize = 192;

const MOVER_FLIES: u8 = 0;
const WAITER_FLIES: u8 = 1;
const FEWEST_SLIDING: u8 = 8;
/// Below this stage, any other is the number of stones that slide. Above it, each stone in hand
/// adds one.
const PLACED: u8 = Point::COUNT as u8;
pub const STAGES: usize = (PLACED + 2 * MOST_STONES + 1) as usize;

pub struct Network {
    #[allow(dead_code, reason = "only the trainer and the static site need it")]
    pub path: &'static str,
    /// The presets from whose tables it has learned.
    pub teachers: &'static [Rules],
    /// The first stage of each bucket. They are finest where the game is hardest to judge.
    pub firsts: &'static [u8],
    bytes: fn() -> &'static [u8],
}

pub static NINE: Network = Network {
    path: "nine.bin",
    teachers: &[Rules::HOUSE, Rules::STANDARD],
    firsts: &[MOVER_FLIES, WAITER_FLIES, 8, 11, 13, 14, 15, 16, 17, 25, 26, 27, 28, 29, 30, 32],
    bytes: || embedded_bytes!("nine.bin"),
};
/// Once the hands are empty, this game and the next are `standard`, and are left to [`NINE`].
pub static TOURNAMENT: Network = Network {
    path: "tournament.bin",
    teachers: &[Rules::TOURNAMENT],
    firsts: &[25, 26, 27, 28, 29, 30, 32],
    bytes: || embedded_bytes!("tournament.bin", fetched),
};
pub static LASKER: Network = Network {
    path: "lasker.bin",
    teachers: &[Rules::LASKER],
    firsts: &[25, 26, 27, 28, 29, 31, 33, 35],
    bytes: || embedded_bytes!("lasker.bin", fetched),
};
pub static TWELVE: Network = Network {
    path: "twelve.bin",
    teachers: &[Rules::TWELVE_DRAW, Rules::MORABARABA, Rules::TWELVE],
    firsts: &[MOVER_FLIES, 8, 13, 16, 19, 25, 27, 29, 31, 33, 35, 38],
    bytes: || embedded_bytes!("twelve.bin", fetched),
};

impl Network {
    /// The switches are asked in the order of how much they change the game.
    pub fn nearest(rules: Rules) -> &'static Self {
        match rules {
            _ if rules.has_diagonals() => &TWELVE,
            _ if rules.slides_early() => &LASKER,
            _ if rules.takes_each() => &TOURNAMENT,
            _ => &NINE,
        }
    }

    pub fn header(&self) -> String {
        let rules = Vec::from_iter(self.teachers.iter().map(Rules::to_string)).join(" ");
        let text = format!(
            "muehle network {FORMAT_VERSION}; layers {SLOTS}x{VALUES} {WIDTH} {HIDDEN}; rules {rules}; stages {:?}",
            self.firsts
        );
        format!("{text:0$}\n", HEADER_BYTES - 1)
    }

    /// The buckets. There are none while the static site has yet to fetch them.
    pub fn weights(&self) -> &'static [Weights] {
        (self.bytes)().strip_prefix(self.header().as_bytes()).unwrap_or_default().as_chunks().0
    }

    /// Whether it leaves the game with empty hands to [`NINE`].
    pub fn builds_on_nine(&self) -> bool {
        self.bucket(MOVER_FLIES).is_none()
    }

    /// `None` for a stage that is left to [`NINE`].
    pub fn bucket(&self, stage: u8) -> Option<usize> {
        self.firsts.iter().rposition(|&first| first <= stage)
    }
}

/// How far the game has come. Where no side may fly, three stones are judged as four are.
#[inline(always)]
pub fn stage(position: &Position, rules: Rules) -> u8 {
    let flies =
        |stones: Bitboard| rules.flying() != Flying::No && stones.len() == u32::from(FLYING_STONES);
    if !position.hands_are_empty() {
        PLACED + position.mover_hand() + position.waiter_hand()
    } else if flies(position.mover()) {
        MOVER_FLIES
    } else if flies(position.waiter()) {
        WAITER_FLIES
    } else {
        (position.both_sides().count_ones() as u8).max(FEWEST_SLIDING)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rules::testing::random_setup_under;

    static NETWORKS: [&Network; 4] = [&NINE, &TOURNAMENT, &LASKER, &TWELVE];

    #[test]
    fn every_file_has_its_header_and_its_buckets() {
        for network in NETWORKS {
            assert_eq!(network.header().len(), HEADER_BYTES);
            assert_eq!(network.weights().len(), network.firsts.len(), "{}", network.path);
        }
    }

    #[test]
    fn every_preset_has_taught_its_network() {
        for (name, rules) in Rules::PRESETS {
            assert!(Network::nearest(rules).teachers.contains(&rules), "{name}");
        }
    }

    #[test]
    fn every_bucket_is_used() {
        let mut random = fastrand::Rng::with_seed(1);
        for network in NETWORKS {
            let rules = network.teachers[0];
            let setups = (0..5_000).map(|_| random_setup_under(rules, &mut random));
            let used: BTreeSet<_> =
                setups.filter_map(|position| network.bucket(stage(&position, rules))).collect();
            assert!(used.into_iter().eq(0..network.firsts.len()));
        }
    }
}

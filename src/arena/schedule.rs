//! Who plays whom, in which order, and in which shard.

use std::fmt;
use std::str::FromStr;

use crate::board::{BySide, Side};

pub const MOST_ROUNDS: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Tournament {
    /// Every engine plays every other.
    #[strum(to_string = "roundrobin", serialize = "round-robin")]
    RoundRobin,
    /// The first engine plays every other.
    #[strum(to_string = "gauntlet")]
    Gauntlet,
}

/// The games of a match. A round is one opening, on which each pairing plays one pair of games.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The two engines of each pairing, by their place on the command line.
    pub pairings: Vec<[usize; 2]>,
}

/// A pair's place in the schedule, from 0.
pub type PairNumber = u64;

/// A game's place in the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId {
    pub pair: PairNumber,
    /// Whether the pairing's second engine has White.
    pub reversed: bool,
}

/// Every `count`th pair, from the `number`th on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Schedule {
    pub fn new(tournament: Tournament, engines: usize) -> Self {
        let hosts = if tournament == Tournament::Gauntlet { 1 } else { engines };
        let guests_of = |host| (host + 1..engines).map(move |guest| [host, guest]);
        Self { pairings: (0..hosts).flat_map(guests_of).collect() }
    }

    fn pairs_in_a_round(&self) -> u64 {
        self.pairings.len() as u64
    }

    /// The pairs that `shard` plays in `rounds` rounds.
    pub fn pairs(&self, rounds: u32, shard: Shard) -> impl Iterator<Item = PairNumber> + use<> {
        let all = u64::from(rounds) * self.pairs_in_a_round();
        (u64::from(shard.number - 1)..all).step_by(shard.count as usize)
    }

    /// The round of `pair`, from 1.
    pub fn round(&self, pair: PairNumber) -> u32 {
        (pair / self.pairs_in_a_round()) as u32 + 1
    }

    pub fn pairing(&self, pair: PairNumber) -> usize {
        (pair % self.pairs_in_a_round()) as usize
    }

    pub fn players(&self, game: GameId) -> BySide<usize> {
        let [first, second] = self.pairings[self.pairing(game.pair)];
        BySide(if game.reversed { [second, first] } else { [first, second] })
    }

    /// The game that `players` play in `round`, if they meet.
    pub fn find(&self, round: u32, players: BySide<usize>) -> Option<GameId> {
        let reversed = players[Side::White] > players[Side::Black];
        let mut engines = players.0;
        engines.sort_unstable();
        let pairing = self.pairings.iter().position(|&pairing| pairing == engines)?;
        let earlier_rounds = u64::from(round.checked_sub(1)?);
        Some(GameId { pair: earlier_rounds * self.pairs_in_a_round() + pairing as u64, reversed })
    }
}

impl GameId {
    pub fn both_of(pair: PairNumber) -> [Self; 2] {
        [false, true].map(|reversed| Self { pair, reversed })
    }
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// The shard that plays `pair` when a match is split as for this one.
    pub fn sibling_with(self, pair: PairNumber) -> Self {
        Self { number: (pair % u64::from(self.count)) as u32 + 1, ..self }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let shard = numbers.map(|(number, count)| Self { number, count });
        let valid = shard.filter(|shard| (1..=shard.count).contains(&shard.number));
        valid.ok_or("expected I/N with I from 1 to N, like 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gauntlet_has_only_the_first_engines_pairings() {
        assert_eq!(Schedule::new(Tournament::RoundRobin, 3).pairings, [[0, 1], [0, 2], [1, 2]]);
        assert_eq!(Schedule::new(Tournament::Gauntlet, 3).pairings, [[0, 1], [0, 2]]);
    }

    #[test]
    fn shards_divide_the_pairs_and_each_game_is_found_again() {
        let schedule = Schedule::new(Tournament::RoundRobin, 4);
        let mut all = Vec::new();
        for number in 1..=7 {
            let shard = Shard { number, count: 7 };
            assert!(schedule.pairs(5, shard).all(|pair| shard.sibling_with(pair) == shard));
            all.extend(schedule.pairs(5, shard));
        }
        all.sort_unstable();
        assert_eq!(all, (0..30).collect::<Vec<_>>());
        for game in all.into_iter().flat_map(GameId::both_of) {
            let found = schedule.find(schedule.round(game.pair), schedule.players(game));
            assert_eq!(found, Some(game));
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!("1/1".parse(), Ok(Shard::WHOLE));
        assert!(["0/4", "5/4", "1/0", "2", "a/b"].iter().all(|bad| bad.parse::<Shard>().is_err()));
    }
}

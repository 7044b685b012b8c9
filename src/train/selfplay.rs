//! The positions that a search must judge right: those that it evaluates in its own games, and
//! that look about as good as the line that it chooses.

use crate::cpu::with_best_cpu;
use crate::eval::shape::Weights;
use crate::eval::{DECIDED, Evaluator, buckets};
use crate::rules::{Game, Position, Rules};
use crate::search::{Control, Job, Limits, SearchInfo, Searcher, Settings};
use crate::tables::{Address, Tables};

/// About how many positions a game yields for a placing bucket.
const POSITIONS_PER_GAME: usize = 34;
/// A game begins with up to so many random placements.
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 3..=9;
/// A later move is played at random with one chance in this many.
const BLUNDER_ODDS: u32 = 20;
/// Small searches yield fewer positions that are alike, and so more to learn for their time.
const NODES: std::ops::RangeInclusive<u64> = 40..=600;
/// A game passes each placing ply once but lingers after them, so most games are cut short.
const FEWEST_SLIDES: usize = 3;
const MOST_SLIDES: usize = 80;
const WHOLE_GAME_ODDS: usize = 6;
/// An evaluation this near the search's result could change it, in hundredths of a stone.
const NEAR: i32 = 60;
/// One in this many of the others is kept, so that the network does not forget why they are far.
const FAR_ODDS: u32 = 24;
/// Endgames are easy to learn, so up to this stage a bucket gets only a part of the quota.
const LAST_ENDGAME_STAGE: u8 = 13;
const ENDGAME_PART: usize = 3;

/// Plays under one set of rules, without any tables.
pub struct SelfPlay {
    searcher: Searcher,
    tables: Tables,
    random: fastrand::Rng,
    /// The most positions for a bucket.
    quota: usize,
    buckets: Vec<Vec<Address>>,
}

impl SelfPlay {
    pub fn new(
        rules: Rules,
        network: &'static [Weights],
        quota: usize,
        random: fastrand::Rng,
    ) -> Self {
        let searcher = Searcher::with_evaluator(Evaluator::new(|_| network).with_journal());
        let buckets = vec![Vec::new(); network.len()];
        Self { searcher, tables: Tables::none(rules), random, quota, buckets }
    }

    /// Live positions, of which some come twice.
    pub fn positions(mut self) -> Vec<Address> {
        for number in 0..self.quota.div_ceil(POSITIONS_PER_GAME) {
            self.play(number % WHOLE_GAME_ODDS == 0);
        }
        self.buckets.concat()
    }

    fn play(&mut self, is_whole: bool) {
        let mut game = Game::new(self.tables.rules());
        let placements = 2 * usize::from(game.rules().stones());
        let random_plies = self.random.usize(RANDOM_PLIES);
        for ply in 0..placements + if is_whole { MOST_SLIDES } else { FEWEST_SLIDES } {
            let mv = if ply < random_plies || self.random.u32(..BLUNDER_ODDS) == 0 {
                self.random.choice(game.legal_moves())
            } else {
                let info = self.search(&game);
                let result = info.verdict.centistones();
                self.collect(&game.position(), result);
                info.best_move().filter(|_| is_whole || result.abs() <= DECIDED)
            };
            if mv.is_none_or(|mv| game.play(mv).is_err()) {
                break;
            }
        }
    }

    /// Where no more positions are wanted, the smallest search finds the way on.
    fn search(&mut self, game: &Game) -> SearchInfo {
        let is_wanted = self.open_bucket(&game.position()).is_some();
        let nodes = if is_wanted { self.random.u64(NODES) } else { *NODES.start() };
        let job = Job {
            game,
            limits: &Limits::nodes(nodes),
            settings: &Settings { hash_mib: 1, ..Settings::default() },
            control: &Control::default(),
            tables: &self.tables,
        };
        with_best_cpu!(|cpu| self.searcher.search(cpu, &job, &mut |_| {}))
    }

    /// Keeps what is worth learning of the search from `root`, which had this `result`.
    fn collect(&mut self, root: &Position, result: i32) {
        for (position, score) in self.searcher.take_journal() {
            let score = if position.side_to_move() == root.side_to_move() { score } else { -score };
            if ((score - result).abs() <= NEAR || self.random.u32(..FAR_ODDS) == 0)
                && let Some(bucket) = self.open_bucket(&position)
            {
                bucket.push(Address::of(&position));
            }
        }
    }

    /// The bucket of `position`, unless it is full.
    fn open_bucket(&mut self, position: &Position) -> Option<&mut Vec<Address>> {
        let part =
            if buckets::stage(position, true) <= LAST_ENDGAME_STAGE { ENDGAME_PART } else { 1 };
        let bucket = &mut self.buckets
            [buckets::of(buckets::stage(position, true), self.tables.rules().board())];
        (bucket.len() < self.quota / part).then_some(bucket)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::eval::network::embedded;

    #[test]
    fn games_reach_every_bucket_and_keep_its_quota() {
        const QUOTA: usize = 8000;
        for rules in [Rules::HOUSE, Rules::TWELVE] {
            let (board, random) = (rules.board(), fastrand::Rng::with_seed(1));
            let addresses = SelfPlay::new(rules, embedded(board), QUOTA, random).positions();
            let mut counts = vec![0; buckets::count(board)];
            for position in addresses.iter().map(|address| address.position().unwrap()) {
                assert_eq!(position.outcome(rules), None);
                counts[buckets::of(buckets::stage(&position, true), board)] += 1;
            }
            assert!(counts.iter().all(|count| (1..=QUOTA).contains(count)), "{counts:?}");
            assert!(BTreeSet::from_iter(&addresses).len() > addresses.len() / 2);
        }
    }
}

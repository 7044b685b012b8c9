//! The positions that a search must judge right: those that it evaluates in its own games, and
//! that look about as good as the line that it chooses.

use crate::cpu::with_best_cpu;
use crate::eval::network::{Network, stage};
use crate::eval::shape::Weights;
use crate::eval::{DECIDED, Evaluator};
use crate::rules::{Game, MOST_STONES, Position, Rules};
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
/// Where sliding is early, a side may keep a stone in hand for ever.
const MOST_PLIES: usize = 2 * MOST_STONES as usize + MOST_SLIDES;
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
        weights: &'static [Weights],
        quota: usize,
        random: fastrand::Rng,
    ) -> Self {
        let mut evaluator = Evaluator::default();
        evaluator.load(Network::nearest(rules), weights);
        evaluator.journal = Some(Vec::new());
        let (searcher, buckets) =
            (Searcher::with_evaluator(evaluator), vec![Vec::new(); weights.len()]);
        Self { searcher, tables: Tables::none(rules), random, quota, buckets }
    }

    /// Live positions, of which some come twice.
    pub fn positions(mut self) -> Vec<Address> {
        for number in 0..self.quota.div_ceil(POSITIONS_PER_GAME) {
            let has_slides = !Network::nearest(self.tables.rules()).builds_on_nine();
            self.play(has_slides && number % WHOLE_GAME_ODDS == 0);
        }
        self.buckets.concat()
    }

    fn play(&mut self, is_whole: bool) {
        let mut game = Game::new(self.tables.rules());
        let random_plies = self.random.usize(RANDOM_PLIES);
        let mut slides_left = if is_whole { MOST_SLIDES } else { FEWEST_SLIDES };
        for ply in 0..MOST_PLIES {
            slides_left -= usize::from(game.position().hands_are_empty());
            let mv = if ply < random_plies || self.random.u32(..BLUNDER_ODDS) == 0 {
                self.random.choice(game.legal_moves())
            } else {
                let info = self.search(&game);
                let result = info.verdict.centistones();
                self.collect(&game.position(), result);
                info.best_move().filter(|_| is_whole || result.abs() <= DECIDED)
            };
            if mv.is_none_or(|mv| game.play(mv).is_err()) || slides_left == 0 {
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
        let rules = self.tables.rules();
        let part = if stage(position, rules) <= LAST_ENDGAME_STAGE { ENDGAME_PART } else { 1 };
        let bucket = &mut self.buckets[Network::nearest(rules).bucket(stage(position, rules))?];
        (bucket.len() < self.quota / part).then_some(bucket)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn games_reach_every_bucket_and_keep_its_quota() {
        const QUOTA: usize = 8000;
        for rules in [Rules::HOUSE, Rules::LASKER, Rules::TWELVE] {
            let (network, random) = (Network::nearest(rules), fastrand::Rng::with_seed(1));
            let addresses = SelfPlay::new(rules, network.weights(), QUOTA, random).positions();
            let mut counts = vec![0; network.firsts.len()];
            for position in addresses.iter().map(|address| address.position().unwrap()) {
                assert_eq!(position.outcome(rules), None);
                counts[network.bucket(stage(&position, rules)).unwrap()] += 1;
            }
            assert!(counts.iter().all(|count| (1..=QUOTA).contains(count)), "{counts:?}");
            assert!(BTreeSet::from_iter(&addresses).len() > addresses.len() / 2);
        }
    }
}

//! Draws critical positions from games.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::positions::Critical;
use crate::arena::console::warn;
use crate::arena::judge::MoveJudge;
use crate::arena::openings::Openings;
use crate::engine::Engine;
use crate::rules::{Game, Position, Rules};
use crate::search::{Limits, Settings};

/// Our own games are played at this limit: well, but with errors that lead into every phase.
const NODES: u64 = 2000;
const OPENINGS: [&str; 2] = ["random", "plies=6"];
/// Under some rules no draw ever ends a game.
const MOST_PLIES: usize = 400;
/// After this many games in a row with nothing new, the positions count as used up.
const PATIENCE: u32 = 2000;
/// The positions of one game are much alike, so only one in this many is looked at.
const THINNING: u32 = 8;

pub struct Sampler<'a> {
    seed: u64,
    count: usize,
    /// The search that must go wrong in a position, if any.
    hard: Option<(Engine, Limits)>,
    judge_for: &'a dyn Fn(Rules) -> MoveJudge,
    judges: HashMap<Rules, MoveJudge>,
    random: fastrand::Rng,
    seen: HashSet<(Rules, Position)>,
    sample: Vec<Critical>,
}

impl<'a> Sampler<'a> {
    /// Will draw `count` positions, distinct up to symmetry. With `hard`, only those in which a
    /// search of so many nodes loses value.
    pub fn new(
        seed: u64,
        count: usize,
        hard: Option<u64>,
        judge_for: &'a dyn Fn(Rules) -> MoveJudge,
    ) -> Self {
        let engine = || Engine::new(Settings { hash_mib: 1, ..Settings::default() });
        let hard = hard.map(|nodes| (engine(), Limits::nodes(nodes)));
        let (random, (judges, seen, sample)) = (fastrand::Rng::with_seed(seed), Default::default());
        Self { seed, count, hard, judge_for, judges, random, seen, sample }
    }

    /// From games that the engine plays against itself, with no tables.
    pub fn of_own_games(mut self, rules: Rules) -> Result<Vec<Critical>> {
        let words = OPENINGS.map(String::from);
        let judge = self.judge(rules);
        let mut openings =
            Openings::from_words(&words, rules.into(), self.seed, &|_| judge.clone())?;
        let (mut engine, bar) = (Engine::default(), ProgressBar::new(self.count as u64));
        let (mut round, mut last_find) = (0, 0);
        while self.sample.len() < self.count && round < last_find + PATIENCE {
            round += 1;
            let mut game = openings.get(round)?;
            engine.clear_hash();
            while let Some(mv) = engine.search(&game, &Limits::nodes(NODES)).best_move()
                && game.moves().len() < MOST_PLIES
            {
                // Hard positions are rare enough as they are.
                let is_looked_at = self.hard.is_some() || self.random.u32(..THINNING) == 0;
                if is_looked_at && self.consider(rules, game.position())? {
                    last_find = round;
                    bar.inc(1);
                }
                game.play(mv)?;
            }
        }
        bar.finish_and_clear();
        self.finish()
    }

    /// From `positions`, each with the same chance.
    pub fn of(mut self, mut positions: Vec<(Rules, Position)>) -> Result<Vec<Critical>> {
        while !positions.is_empty() && self.sample.len() < self.count {
            let drawn = self.random.u64(..positions.len() as u64) as usize;
            let (rules, position) = positions.swap_remove(drawn);
            self.consider(rules, position)?;
        }
        self.finish()
    }

    fn finish(self) -> Result<Vec<Critical>> {
        ensure!(!self.sample.is_empty(), "the games hold no such position");
        if self.sample.len() < self.count {
            warn(format_args!("the games hold only {} such positions", self.sample.len()));
        }
        Ok(self.sample)
    }

    fn judge(&mut self, rules: Rules) -> MoveJudge {
        self.judges.entry(rules).or_insert_with(|| (self.judge_for)(rules)).clone()
    }

    /// Returns whether the position was taken.
    fn consider(&mut self, rules: Rules, position: Position) -> Result<bool> {
        let (game, judge) = (Game::from_position(rules, position), self.judge(rules));
        let moves = game.legal_moves().len();
        let is_open = moves > 1 && !position.owes_capture() && self.sample.len() < self.count;
        if !is_open || !self.seen.insert((rules, position.with_quiet_plies(0).canonical())) {
            return Ok(false);
        }
        let value = judge.value(&position)?;
        if let Some((engine, limits)) = &mut self.hard {
            engine.clear_hash();
            let Some(mv) = engine.search(&game, limits).best_move() else { return Ok(false) };
            if -judge.value(&position.after(mv, rules))? == value {
                return Ok(false);
            }
        }
        let keeping = judge.keeping_moves(&position)?;
        let is_critical = keeping.len() < moves;
        self.sample.extend(is_critical.then_some(Critical { game, value, keeping }));
        Ok(is_critical)
    }
}

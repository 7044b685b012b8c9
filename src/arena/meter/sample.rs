//! Draws critical positions from games.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::positions::Critical;
use crate::arena::console::warn;
use crate::arena::judge::MoveJudge;
use crate::arena::openings::Openings;
use crate::arena::schedule::MOST_ROUNDS;
use crate::engine::Engine;
use crate::record::{Reader, Reading};
use crate::rules::{Game, Position, Rules};
use crate::search::Limits;

/// Our own games are played at this limit: well, but with errors that lead into every phase.
const NODES: u64 = 2000;
const OPENINGS: [&str; 2] = ["random", "plies=6"];
/// The positions of one game are much alike, so only one in this many is looked at.
const THINNING: u32 = 8;

pub struct Sampler {
    rules: Rules,
    seed: u64,
    judge: MoveJudge,
    count: usize,
    random: fastrand::Rng,
    seen: HashSet<Position>,
    pub sample: Vec<Critical>,
}

impl Sampler {
    /// Will draw `count` positions, distinct up to symmetry.
    pub fn new(rules: Rules, seed: u64, judge: MoveJudge, count: usize) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { rules, seed, judge, count, random, seen: HashSet::new(), sample: Vec::new() }
    }

    /// From games that the engine plays against itself, with no tables.
    pub fn draw_from_own_games(&mut self) -> Result<()> {
        let words = OPENINGS.map(String::from);
        let mut openings = Openings::from_words(&words, self.rules, self.seed, &self.judge)?;
        let (mut engine, bar) = (Engine::default(), ProgressBar::new(self.count as u64));
        for round in 1..=MOST_ROUNDS {
            let mut game = openings.get(round)?;
            engine.clear_hash();
            while let Some(mv) = engine.search(&game, &Limits::nodes(NODES)).best_move() {
                if self.random.u32(..THINNING) == 0 {
                    self.consider(game.position())?;
                }
                game.play(mv)?;
            }
            bar.set_position(self.sample.len() as u64);
            if self.is_full() {
                break;
            }
        }
        bar.finish_and_clear();
        Ok(())
    }

    /// From the games in `files`, where each position has the same chance. Returns whether every
    /// game could be used.
    pub fn draw_from_records(&mut self, files: &[PathBuf]) -> Result<bool> {
        let (mut positions, mut has_read_all) = (Vec::new(), true);
        for path in files {
            let file = File::open(path).with_context(|| path.display().to_string())?;
            for reading in Reader::new(file).preferring(self.rules) {
                let fault = match reading {
                    Ok(Reading { record, .. }) if record.rules.board() == self.rules.board() => {
                        positions.extend(record.positions());
                        continue;
                    }
                    Ok(other) => {
                        format!("game {} needs --rules {}", other.number, other.record.rules)
                    }
                    Err(fault) => fault.to_string(),
                };
                warn(format_args!("{}: {fault}", path.display()));
                has_read_all = false;
            }
        }
        while !positions.is_empty() && !self.is_full() {
            let drawn = self.random.u64(..positions.len() as u64) as usize;
            self.consider(positions.swap_remove(drawn))?;
        }
        ensure!(!self.sample.is_empty(), "the games hold no position in which a move loses value");
        if !self.is_full() {
            warn(format_args!("the games hold only {} such positions", self.sample.len()));
        }
        Ok(has_read_all)
    }

    fn is_full(&self) -> bool {
        self.sample.len() >= self.count
    }

    fn consider(&mut self, position: Position) -> Result<()> {
        let moves = Game::from_position(self.rules, position).legal_moves().len();
        let is_open = moves > 1 && !position.owes_capture() && !self.is_full();
        if is_open && self.seen.insert(position.with_quiet_plies(0).canonical()) {
            let keeping = self.judge.keeping_moves(&position)?;
            if keeping.len() < moves {
                self.sample.push(Critical {
                    position,
                    value: self.judge.value(&position)?,
                    keeping,
                });
            }
        }
        Ok(())
    }
}

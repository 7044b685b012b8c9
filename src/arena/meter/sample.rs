//! Draws critical positions from games.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::positions::Critical;
use crate::arena::driver::{Conditions, Player};
use crate::arena::judge::Judge;
use crate::arena::limits::Limits;
use crate::arena::openings::Openings;
use crate::arena::schedule::MOST_ROUNDS;
use crate::arena::spec::EngineSpec;
use crate::arena::{referee, warn};
use crate::board::BySide;
use crate::record::Reader;
use crate::rules::{Game, Position};

/// Our own games are played at this limit: well, but with errors that lead into every phase.
const NODES: u64 = 2000;
const OPENINGS: [&str; 2] = ["random", "plies=6"];
/// The positions of one game are much alike, so only one in this many is looked at.
const THINNING: u32 = 8;

pub struct Sampler<'a> {
    conditions: &'a Conditions,
    judge: &'a Judge,
    count: usize,
    random: fastrand::Rng,
    seen: HashSet<Position>,
    sample: Vec<Critical>,
}

impl<'a> Sampler<'a> {
    /// Will draw `count` positions, distinct up to symmetry.
    pub fn new(conditions: &'a Conditions, judge: &'a Judge, count: usize) -> Self {
        let random = fastrand::Rng::with_seed(conditions.seed);
        Self { conditions, judge, count, random, seen: HashSet::new(), sample: Vec::new() }
    }

    /// From games that this program plays against itself, with no tables.
    pub fn draw_from_own_games(mut self) -> Result<Vec<Critical>> {
        let Conditions { rules, seed, .. } = *self.conditions;
        let mut openings =
            Openings::from_words(&OPENINGS.map(String::from), rules, seed, self.judge)?;
        let spec = own_engine()?;
        let [mut white, mut black] = [(); 2].map(|()| Player::new(&spec, self.conditions));
        let bar = ProgressBar::new(self.count as u64);
        for round in 1..=MOST_ROUNDS {
            let players = BySide([&mut white, &mut black]);
            let played = referee::play(openings.get(round)?, players)?.context("interrupted")?;
            if let Some((_, forfeit)) = played.forfeit {
                bail!("the engine failed: {forfeit}");
            }
            for position in &played.game.earlier_positions()[played.opening_plies()..] {
                if self.random.u32(..THINNING) == 0 {
                    self.consider(position)?;
                }
            }
            bar.set_position(self.sample.len() as u64);
            if self.is_full() {
                break;
            }
        }
        bar.finish_and_clear();
        Ok(self.sample)
    }

    /// From the games in `files`, where each position has the same chance.
    pub fn draw_from_records(mut self, files: &[PathBuf]) -> Result<Vec<Critical>> {
        let mut positions = Vec::new();
        for path in files {
            let file = File::open(path).with_context(|| path.display().to_string())?;
            for reading in Reader::new(file).preferring(self.conditions.rules) {
                match reading {
                    Ok(reading) => positions.extend(reading.record.game().earlier_positions()),
                    Err(fault) => warn(format_args!("{}: {fault}", path.display())),
                }
            }
        }
        while !positions.is_empty() && !self.is_full() {
            ensure!(!self.conditions.stop.is_requested(), "interrupted");
            let drawn = self.random.u64(..positions.len() as u64) as usize;
            self.consider(&positions.swap_remove(drawn))?;
        }
        ensure!(!self.sample.is_empty(), "the games hold no position in which a move loses value");
        if !self.is_full() {
            warn(format_args!("the games hold only {} such positions", self.sample.len()));
        }
        Ok(self.sample)
    }

    fn is_full(&self) -> bool {
        self.sample.len() >= self.count
    }

    fn consider(&mut self, &position: &Position) -> Result<()> {
        let moves = Game::from_position(self.conditions.rules, position).legal_moves().len();
        let is_open = moves > 1 && !position.owes_capture() && !self.is_full();
        if is_open && self.seen.insert(position.with_quiet_plies(0).canonical()) {
            let (value, keeping) = self.judge.keeping_moves(&position)?;
            if keeping.len() < moves {
                self.sample.push(Critical { position, value, keeping });
            }
        }
        Ok(())
    }
}

fn own_engine() -> Result<EngineSpec> {
    let program = std::env::current_exe().context("cannot find this program's own file")?;
    Ok(EngineSpec {
        name: "muehle".to_owned(),
        command: program.to_string_lossy().into_owned(),
        options: vec![("TablePath".to_owned(), "none".to_owned())],
        limits: Limits { nodes: Some(NODES), ..Limits::default() },
        ..EngineSpec::default()
    })
}

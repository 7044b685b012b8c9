//! What a search is asked to do.

use std::time::Duration;

use super::{Control, MAX_DEPTH, Skill};
use crate::rules::{Game, Move};
use crate::tables::Tables;

/// One search.
#[derive(Clone, Debug)]
pub struct Job {
    pub game: Game,
    pub limits: Limits,
    pub settings: Settings,
    pub control: Control,
    /// Tables for the rules of `game`.
    pub tables: Tables,
}

impl Job {
    /// A search of `game`'s current position with the default settings and no tables on disk.
    pub fn new(game: Game, limits: Limits) -> Self {
        let tables = Tables::new(None, game.rules());
        Self { game, limits, settings: Settings::default(), control: Control::default(), tables }
    }

    /// The tables, unless the skill is too low to know them.
    pub(super) fn allowed_tables(&self) -> Option<&Tables> {
        (self.settings.skill == Skill::FULL).then_some(&self.tables)
    }

    pub(super) fn depth_limit(&self) -> u32 {
        let by_skill = self.settings.skill.handicap().map_or(MAX_DEPTH, |handicap| handicap.depth);
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, by_skill)
    }
}

/// When a search ends: at the first limit reached, or after a second if there is none. The
/// first ply is always searched in full.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// The moves to choose among; all, if none of these is legal. A mill without its capture
    /// stands for each of its captures.
    pub search_moves: Vec<Move>,
    /// The answer waits for [`Control::stop`].
    pub infinite: bool,
    /// The answer waits for [`Control::ponder_hit`], and time counts from then.
    pub ponder: bool,
}

impl Limits {
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    #[cfg(test)]
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    #[cfg(test)]
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves until more time is added.
    pub moves_to_go: Option<u32>,
}

/// The options that bear on a search. Values out of range count as the nearest in range.
#[derive(Clone, Debug)]
pub struct Settings {
    pub threads: usize,
    pub hash_mib: usize,
    /// How many of the best moves get an exact score and a line.
    pub multi_pv: usize,
    /// The time that each move loses on its way to the clock.
    pub move_overhead: Duration,
    pub skill: Skill,
    /// Fixes the engine's chances. Without it they differ each time, except under a depth or
    /// node limit.
    pub seed: Option<u64>,
    pub show_chances: bool,
}

impl Settings {
    pub const MAX_THREADS: usize = 256;
    pub const MAX_HASH_MIB: usize = 65_536;
    pub const MAX_MULTI_PV: usize = 256;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mib: 16,
            multi_pv: 1,
            move_overhead: Duration::from_millis(10),
            skill: Skill::FULL,
            seed: None,
            show_chances: false,
        }
    }
}

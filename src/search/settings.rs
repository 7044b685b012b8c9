//! What holds for every search of an engine.

use std::path::PathBuf;
use std::time::Duration;

use super::Skill;

/// How an [`Engine`](crate::Engine) searches. Values out of range count as the nearest in range.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// With 1, the default, no thread is started.
    pub threads: usize,
    /// The size of the transposition table.
    pub hash_mib: usize,
    /// How many of the best moves get a verdict and a line.
    pub multi_pv: usize,
    /// The time that each move loses on its way to the clock.
    pub move_overhead: Duration,
    /// Below full skill, searches use no tables.
    pub skill: Skill,
    /// Fixes the engine's random choices. Without it they differ each time, except under a depth
    /// or node limit.
    pub seed: Option<u64>,
    /// Where `muehle solve` wrote its tables, such as
    /// [`Tables::default_folder`](crate::Tables::default_folder). Without it no file is read.
    pub table_path: Option<PathBuf>,
}

impl Settings {
    /// More threads count as so many.
    pub const MAX_THREADS: usize = 256;
    /// A larger hash counts as this one.
    pub const MAX_HASH_MIB: usize = 65_536;
    /// The most lines that the frontends offer.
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
            table_path: None,
        }
    }
}

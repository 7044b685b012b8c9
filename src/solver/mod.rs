//! Writes the tables.
//!
//! A **layer** is all positions with the same number of stones on the board and the same hands, and
//! a **sector** is its part with one number of the mover's stones. A **row** is a set of occupied
//! points up to the 16 symmetries. Within it, a column of n bits says which of the n stones are the
//! would-be winner's, so a row's results are a truth table of 2ⁿ bits that serves all its sectors.
//!
//! A move leads from one whole row to another. It permutes the truth table's variables, and "closes
//! a mill" is a mask, so one instruction moves up to 512 positions.
//!
//! Placements and captures are **exits**: they lead into finished layers. A layer without slides
//! has no other moves, so one step back settles it ([`placing`]). In one with slides the exits
//! settle distance 1, and round d settles distance d ([`moving`]). Two kinds of position are too
//! irregular for rows, and are settled by looking forward: [`spared_mills`], and the few of
//! [`bans`] that no bound decides.

mod ahead;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bans;
mod capture;
mod census;
mod checkpoint;
mod encode;
mod exits;
mod flights;
mod frontier;
mod histories;
mod learn;
mod memory;
mod moves;
mod moving;
mod permute;
mod placing;
mod plan;
mod plane;
mod resources;
mod round;
mod run;
mod set;
mod solution;
mod space;
mod spared_mills;
mod step;
#[cfg(test)]
mod tests;
mod unmove;
mod verify;
mod writer;

use std::io;
use std::path::{Path, PathBuf};

pub use set::solve;
pub use verify::{Extent, verify};

use crate::rules::Position;
use crate::tables::container::Damage;
use crate::tables::{TableFault, Tables, Value};

/// Hears how a run goes.
pub trait Progress: Sync {
    /// `done` of `total` units of work are behind us, and `task` is in hand.
    fn advance(&self, task: &str, done: u64, total: u64);
    /// Something that the user should read.
    fn note(&self, message: &str);
}

/// Why a run or a check failed.
#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error(
        "this needs {needed_mib} MiB of {what}, and {free_mib} MiB are free; make room, or solve less with --max-stones"
    )]
    Lacking { what: &'static str, needed_mib: u64, free_mib: u64 },
    #[error("another `muehle solve` is writing to {}", .0.display())]
    Busy(PathBuf),
    #[error("cannot write to {}: {cause}; what is finished is kept, and the same command resumes", folder.display())]
    Write { folder: PathBuf, cause: io::Error },
    #[error("cannot go on from {}, as {damage}; the same command solves it anew", path.display())]
    Checkpoint { path: PathBuf, damage: Damage },
    #[error("{} is left alone, as {damage}; {}", path.display(), damage.remedy())]
    Newer { path: PathBuf, damage: Damage },
    #[error("cannot go on solving: {0}")]
    Solve(#[from] io::Error),
    #[error(transparent)]
    Table(#[from] TableFault),
    #[error("there are no tables in {}; `muehle solve` writes them", .0.display())]
    NoTables(PathBuf),
    #[error("{0}; `muehle solve` writes what is missing")]
    Missing(String),
    #[error("a table that {position} leads to is missing; `muehle solve` writes it")]
    Incomplete { position: Position },
    #[error("{position} is stored as {stored:?}, but its moves give {derived:?}")]
    WrongValue { position: Position, stored: Value, derived: Value },
}

impl SolveError {
    fn write(folder: &Path, cause: io::Error) -> Self {
        Self::Write { folder: folder.to_owned(), cause }
    }

    /// Why `tables` do not know what `position` leads to.
    fn unknown(tables: &Tables, position: Position) -> Self {
        tables.take_faults().pop().map_or(Self::Incomplete { position }, Self::from)
    }
}

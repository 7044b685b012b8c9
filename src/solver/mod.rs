//! Writes the tables. `docs/tables.md` explains the method.

mod capture;
mod census;
mod checkpoint;
mod encode;
mod flights;
mod frontier;
mod learn;
mod moves;
mod moving;
mod permute;
mod placing;
mod plan;
mod plane;
mod resources;
mod run;
mod solution;
mod space;
mod spared_mills;
#[cfg(test)]
mod tests;
mod unmove;
mod verify;
mod view;
mod writer;

use std::io;
use std::path::PathBuf;

pub use run::solve;
pub use verify::{Extent, verify};

use crate::tables::Value;
use crate::tables::container::Damage;
use crate::tables::store::TableFault;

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
    #[error(
        "{position} cannot be checked, as a table that it leads to is missing; `muehle solve` writes it"
    )]
    Incomplete { position: crate::rules::Position },
    #[error("{position} is stored as {stored:?}, but its moves give {derived:?}")]
    WrongValue { position: crate::rules::Position, stored: Value, derived: Value },
}

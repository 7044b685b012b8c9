//! What a search reports.

use std::time::Duration;

use super::Verdict;
use crate::rules::Move;
use crate::tables::store::TableFault;

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchInfo {
    /// The worth of the position for the side to move, or that of the best of
    /// [`Limits::search_moves`](crate::Limits::search_moves). Short of a win, it is proven only
    /// if no other move can do better.
    pub verdict: Verdict,
    /// The best moves in order, up to [`Settings::multi_pv`](crate::Settings::multi_pv). There is
    /// none only in a finished game.
    pub lines: Vec<ScoredLine>,
    /// The length of the longest line that was searched.
    pub selective_depth: u32,
    /// The positions that all threads have searched.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// Thousandths of the transposition table that this search has filled.
    pub hash_permille: u32,
    /// The values that were found in tables on disk.
    pub table_hits: u64,
}

/// A move, with the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredLine {
    /// The worth of the first move for its mover.
    pub verdict: Verdict,
    /// The plies that were searched.
    pub depth: u32,
    /// Never empty. If the verdict is proven, every one of these moves keeps it.
    pub moves: Vec<Move>,
}

impl SearchInfo {
    /// The nodes for each second so far.
    pub fn nodes_per_second(&self) -> u64 {
        per_second(self.nodes, self.time)
    }

    /// `verdict` with no search behind it.
    pub(super) fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            lines: Vec::new(),
            selective_depth: 0,
            nodes: 0,
            time: Duration::ZERO,
            hash_permille: 0,
            table_hits: 0,
        }
    }

    /// The move to play; `None` only in a finished game.
    pub fn best_move(&self) -> Option<Move> {
        self.best_line().first().copied()
    }

    /// The moves of the first line.
    pub fn best_line(&self) -> &[Move] {
        self.lines.first().map_or(&[], |line| &line.moves)
    }

    /// The plies behind the first line.
    pub fn depth(&self) -> u32 {
        self.lines.first().map_or(0, |line| line.depth)
    }
}

pub fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.max(Duration::from_micros(1)).as_secs_f64()) as u64
}

/// Something that the engine went on without.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The system refused the memory for the transposition table.
    #[error("{wanted} MiB of memory are not available; searching with {used} MiB")]
    Hash {
        /// The MiB that were asked for.
        wanted: usize,
        /// The MiB in use.
        used: usize,
    },
    /// The system refused a thread.
    #[error("the system did not start {wanted} threads; searching with {used}")]
    Threads {
        /// The threads that were asked for.
        wanted: usize,
        /// The threads in use.
        used: usize,
    },
    /// A table is damaged.
    #[error(transparent)]
    Table(TableFault),
}

//! What a search reports.

use std::time::Duration;

use super::Score;
use crate::rules::Move;

/// News from a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Info(Info),
    /// The search goes on with less than its settings ask for.
    Shortage(Shortage),
    /// The engine's last word on a search. A [`Searcher`](super::Searcher) returns it instead.
    BestMove(BestMove),
}

/// One line of play with its score. The last of rank 1 starts with the best move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    pub depth: u32,
    /// The length of the longest line that was searched.
    pub selective_depth: u32,
    /// 1 for the best move, 2 for the next best, and so on.
    pub rank: usize,
    pub score: Score,
    /// Thousandths for a win, a draw and a loss, if the settings ask for them.
    pub chances: Option<[u32; 3]>,
    /// The moves that all threads have made.
    pub nodes: u64,
    pub time: Duration,
    pub hash_permille: u32,
    pub table_hits: u64,
    /// Never empty.
    pub pv: Vec<Move>,
}

impl Info {
    pub fn nodes_per_second(&self) -> u64 {
        per_second(self.nodes, self.time)
    }
}

pub fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.max(Duration::from_micros(1)).as_secs_f64()) as u64
}

/// A search's answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BestMove {
    /// `None` only in a finished game.
    pub best: Option<Move>,
    /// The expected reply.
    pub ponder: Option<Move>,
}

/// Something that the system would not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Shortage {
    #[error("Hash: {wanted} MiB of memory are not available; searching with {used} MiB")]
    Hash { wanted: usize, used: usize },
    #[error("Threads: the system did not start {wanted} threads; searching with {used}")]
    Threads { wanted: usize, used: usize },
}

//! One thread of a search: its state, and what it shares with the others.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use arrayvec::ArrayVec;

use super::draws::Draws;
use super::history::History;
use super::timer::Timer;
use super::transposition::TranspositionTable;
use super::{Job, MAX_PLY, Score};
use crate::board::Bitboard;
use crate::eval::{Evaluator, Kernel, Prepared};
use crate::rules::{Move, Position, Rules};
use crate::tables::Value;

/// The limits are checked about this often. The nodes between two checks adapt, since a node
/// that reads a file or touches fresh memory takes as long as a thousand others.
const POLL_TIME: Duration = Duration::from_micros(100);
const MIN_POLL_NODES: u64 = 4;
const MAX_POLL_NODES: u64 = 512;
const NODES_PER_PROBE: u64 = 128;

/// What all threads of a search share.
pub struct Shared<'a> {
    pub job: Job<'a>,
    pub timer: &'a Timer,
    pub draws: Draws,
    /// The tables are asked about positions with up to this many stones.
    pub probed_stones: u32,
    /// What the tables' counter showed when the search began.
    pub earlier_table_hits: u64,
    pub transpositions: TranspositionTable<'a>,
    pub nodes: AtomicU64,
    /// The depth of the main thread's iteration.
    pub depth: AtomicU32,
    /// Set once the main thread has its answer.
    pub finished: AtomicBool,
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct Memory {
    pub history: Box<History>,
    pub evaluator: Evaluator<'static>,
}

pub type Line = ArrayVec<Move, MAX_PLY>;

/// With `CLASSIC` it is compiled for rules that equal their [`Rules::classic`].
pub struct Worker<'a, C, const CLASSIC: bool> {
    pub cpu: C,
    rules: Rules,
    pub shared: &'a Shared<'a>,
    pub memory: &'a mut Memory,
    /// The key of the position at each ply of the current line.
    pub keys: [u64; MAX_PLY + 1],
    /// The best line from each ply of the current line.
    pub lines: Vec<Line>,
    pub selective_depth: usize,
    pub nodes: u64,
    /// The part of `nodes` that the shared count includes.
    published_nodes: u64,
    next_poll: u64,
    polled_at: Duration,
    /// Unset until there is a move to answer with.
    pub may_abort: bool,
    /// Once set, scores mean nothing and the search unwinds.
    pub aborted: bool,
}

impl<'a, C: Kernel, const CLASSIC: bool> Worker<'a, C, CLASSIC> {
    pub fn new(cpu: C, shared: &'a Shared<'a>, memory: &'a mut Memory) -> Self {
        Self {
            cpu,
            rules: shared.job.game.rules(),
            shared,
            memory,
            keys: [0; MAX_PLY + 1],
            lines: vec![Line::new(); MAX_PLY + 1],
            selective_depth: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            polled_at: Duration::ZERO,
            may_abort: false,
            aborted: false,
        }
    }

    #[inline(always)]
    pub fn rules(&self) -> Rules {
        if CLASSIC { self.rules.classic() } else { self.rules }
    }

    /// Counts a node: one for each move that is searched.
    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Publishes the node count, and aborts if a limit is reached.
    #[cold]
    pub fn poll(&mut self) {
        let Shared { job, timer, nodes, finished, .. } = self.shared;
        let fresh = self.nodes - self.published_nodes;
        let total = nodes.fetch_add(fresh, Relaxed) + fresh;
        let nodes_left = job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.published_nodes = self.nodes;
        let now = timer.elapsed();
        let stride = if now - self.polled_at < POLL_TIME { fresh * 2 } else { fresh / 4 };
        self.polled_at = now;
        self.next_poll = self.nodes + stride.clamp(MIN_POLL_NODES, MAX_POLL_NODES).min(nodes_left);
        self.aborted |=
            self.may_abort && (nodes_left == 0 || finished.load(Relaxed) || timer.is_up());
    }

    /// A probe may read a file, so each brings the next poll nearer.
    pub fn probe(&mut self, position: &Position) -> Option<Value> {
        self.next_poll = self.next_poll.saturating_sub(NODES_PER_PROBE);
        self.shared.job.tables.probe_stored(position)
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, prepared: &Prepared) -> Score {
        let rules = self.rules();
        Score::estimate(self.memory.evaluator.finish(self.cpu, position, rules, prepared))
    }

    /// The score of `position`, reached at `ply`, if the game or the line ends there. `room`
    /// is its [`Position::room`].
    #[inline(always)]
    pub fn final_score(
        &mut self,
        position: &Position,
        room: Bitboard,
        ply: usize,
    ) -> Option<Score> {
        if position.mover_is_beaten() || position.is_blocked_in(room, self.rules()) {
            let is_drawn = position.is_drawn_as_full(self.rules());
            return Some(if is_drawn { Score::DRAW } else { -Score::mate_in(ply) });
        }
        if self.shared.draws.is_draw(position, &self.keys[1..ply], self.rules()) {
            return Some(Score::DRAW);
        }
        self.keys[ply] = position.key();
        (ply == MAX_PLY).then_some(Score::DRAW)
    }

    /// Makes `mv`, followed by the line below it, the best line at `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }
}

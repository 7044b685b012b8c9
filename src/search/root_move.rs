//! One move of the root: what the tables prove of it, and what the search has found.

use std::cmp::Reverse;

use super::Verdict;
use super::proof::Proof;
use super::score::{Score, Window};
use crate::rules::{Move, Wdl};
use crate::tables::Value;

#[derive(Clone, Debug)]
pub struct RootMove {
    pub mv: Move,
    pub proof: Proof,
    /// How often a winning mill that takes nothing has been tried, plus one; 0 for other moves.
    /// It comes no nearer to the end and may go round in a circle, so it is the last resort.
    pub stalling: u8,
    /// Counts beside `score` in the choice of a move, and is never reported.
    pub bias: i32,
    /// From the last search in which this move was among the best. Until then, an upper bound.
    pub score: Score,
    /// The depth of that search; 0 until then.
    pub depth: u32,
    /// The play that it expected after `mv`.
    pub line: Vec<Move>,
    /// The nodes spent on this move.
    pub nodes: u64,
    /// A win or a loss that a search has shown. A deeper one may lose sight of it, but it holds.
    decision: Option<Score>,
    /// The play after `mv` that is known to keep the proven verdict.
    pub proven_line: Vec<Move>,
}

/// The order in which moves are chosen: the greatest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    Lost(Score),
    PerhapsLost(Value),
    /// Not among the search's best, so that its score is only a bound.
    Passed(Score),
    Open(Score),
    PerhapsWon(Value),
    Won(Reverse<u8>, Score),
}

impl RootMove {
    pub fn new(mv: Move) -> Self {
        Self {
            mv,
            proof: Proof::Missing,
            stalling: 0,
            bias: 0,
            score: -Score::INFINITE,
            depth: 0,
            line: Vec::new(),
            nodes: 0,
            decision: None,
            proven_line: Vec::new(),
        }
    }

    pub fn appeal(&self) -> Score {
        self.score.biased(self.bias)
    }

    /// Takes note of a search within `window`, which is one for scores with their bias.
    pub fn record(&mut self, score: Score, window: Window, depth: u32, line: &[Move]) {
        let appeal = score.biased(self.bias);
        let is_best = appeal > window.alpha;
        if is_best {
            (self.score, self.depth, self.line) = (score, depth.max(self.depth), line.to_vec());
        } else if self.depth == 0 {
            self.score = score;
        }
        let is_shown =
            if score.is_win() { is_best } else { score.is_loss() && appeal < window.beta };
        if is_shown && (score.is_mate() || !self.decision.is_some_and(Score::is_mate)) {
            self.decision = Some(score);
            self.proven_line = if is_best { line.to_vec() } else { Vec::new() };
        }
    }

    /// The tables' value, unless the search has seen the end of the game, which says more.
    pub fn table_value(&self) -> Option<Value> {
        let says_more = |value: &Value| {
            self.decision.is_some_and(|score| score.is_mate() && score.wdl() == value.wdl())
        };
        self.proof.value().filter(|value| !says_more(value))
    }

    pub fn verdict(&self) -> Verdict {
        let proven = self.table_value().map(Verdict::from).or(self.decision.map(Verdict::searched));
        proven.unwrap_or_else(|| Verdict::searched(self.score).unproven())
    }

    /// The move gives no more than this.
    pub fn ceiling(&self) -> Wdl {
        self.verdict().proven().unwrap_or(self.proof.ceiling().wdl())
    }

    /// `appeal` is the search's, if it has this move among its best.
    pub fn merit(&self, appeal: Option<Score>) -> Merit {
        let verdict = self.verdict();
        match (verdict.proven(), self.proof) {
            (Some(Wdl::Win), _) => {
                let stalling = if verdict.score().is_mate() { 0 } else { self.stalling };
                Merit::Won(Reverse(stalling), verdict.score())
            }
            (Some(Wdl::Draw), _) => Merit::Open(appeal.map_or(Score::DRAW, |a| a.max(Score::DRAW))),
            (Some(Wdl::Loss), _) => Merit::Lost(verdict.score()),
            (None, Proof::Unchecked(value)) if value > Value::DRAW => Merit::PerhapsWon(value),
            (None, Proof::Unchecked(value)) => Merit::PerhapsLost(value),
            (None, _) => appeal.map_or(Merit::Passed(self.score), Merit::Open),
        }
    }
}

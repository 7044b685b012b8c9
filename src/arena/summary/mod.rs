//! The standings of any games, as text, JSON, CSV and a page.

mod export;
mod json;
mod missing;
mod text;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use missing::Missing;

use super::collection::Collection;
use super::scoreboard::{Scoreboard, SequentialTest};
use super::stats::{Anchor, PairCounts, Rating, Sprt, SprtState};
use crate::record::GameResult;

pub struct Summary {
    board: Scoreboard,
    ranking: Vec<(usize, Rating)>,
    sprt: Option<SprtState>,
    missing: Missing,
    /// Of all matches of ours among the games.
    all_rules: BTreeSet<String>,
    duplicate_games: u64,
    void_games: u64,
    unrated_games: u64,
}

/// The statistics of pair counts that come from elsewhere.
pub struct CountsSummary(pub PairCounts, pub Option<Sprt>);

impl Summary {
    /// Of all `games`, with `test` in place of the one that a match was run with.
    pub fn of(games: &mut Collection, test: Option<Sprt>, anchor: Option<&str>) -> Result<Self> {
        let mut board = games.count()?;
        let names = board.table.names();
        ensure!(test.is_none() || names.len() == 2, "--sprt compares two engines, not {names:?}");
        board.anchor = anchor.map(|text| Anchor::parse(text, names)).transpose()?;
        let test = test.or(board.plan().and_then(|plan| plan.goal.sprt));
        Ok(Self::new(games, board, test.map(SequentialTest::new)))
    }

    pub(super) fn new(
        all: &Collection,
        board: Scoreboard,
        mut test: Option<SequentialTest>,
    ) -> Self {
        test.iter_mut().for_each(|test| test.advance(&board, false));
        let needless = test.as_ref().filter(|test| test.is_over()).map(|test| test.next_round);
        let unrated = all.games.iter().filter(|game| game.result == GameResult::Unfinished).count();
        let plans = all.plans.iter().chain(board.plan());
        Self {
            ranking: board.ranking(),
            sprt: test.map(|test| test.state),
            missing: Missing::find(&board, needless),
            all_rules: plans.map(|plan| plan.terms.rules.to_string()).collect(),
            duplicate_games: all.duplicates,
            void_games: (all.games.len() - unrated) as u64 - board.games,
            unrated_games: unrated as u64,
            board,
        }
    }

    /// Whether nothing is left to play.
    pub fn is_complete(&self) -> bool {
        self.missing.pairs == 0
    }
}

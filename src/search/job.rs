//! What a search is asked to do.

use super::{Control, Limits, MAX_DEPTH, Settings, Skill};
use crate::rules::Game;
use crate::tables::Tables;

/// One search.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub control: &'a Control,
    /// Tables for the rules of `game`.
    pub tables: &'a Tables,
}

impl Job<'_> {
    pub(super) fn may_use_tables(&self) -> bool {
        self.settings.skill == Skill::FULL
    }

    /// Whether a move is wanted, and not a comparison of several.
    pub(super) fn wants_one_line(&self) -> bool {
        self.settings.multi_pv <= 1
    }

    pub(super) fn depth_limit(&self) -> u32 {
        let by_skill = self.settings.skill.handicap().map_or(MAX_DEPTH, |handicap| handicap.depth);
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, by_skill)
    }
}

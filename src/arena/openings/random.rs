//! Openings of random moves, distinct up to symmetry.

use std::collections::HashSet;

use anyhow::Result;

use crate::arena::judge::MoveJudge;
use crate::board::Side;
use crate::rules::{Game, Position, Rules, Wdl};

/// After this many tries in a row with nothing new, the openings count as used up.
const PATIENCE: u32 = 20_000;
/// In a sharp opening, no more moves than this hold the draw.
const MOST_SHARP_MOVES: usize = 2;

/// The value that an opening must have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum OpeningValue {
    #[default]
    Any,
    Draw,
    /// Won for either side.
    Win,
    /// Drawn, but only by a move that no threat of a mill gives away.
    Sharp,
}

pub struct Generator {
    rules: Rules,
    plies: usize,
    wanted: OpeningValue,
    judge: MoveJudge,
    random: fastrand::Rng,
    seen: HashSet<Position>,
}

impl Generator {
    pub fn new(
        rules: Rules,
        plies: usize,
        wanted: OpeningValue,
        judge: MoveJudge,
        random: fastrand::Rng,
    ) -> Self {
        Self { rules, plies, wanted, judge, random, seen: HashSet::new() }
    }

    pub(super) fn next(&mut self) -> Result<Option<Game>> {
        for _ in 0..PATIENCE {
            let Some(game) = self.random_game() else { continue };
            let position = game.position();
            if self.seen.insert(position.canonical()) && self.is_wanted(&position)? {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    /// `None` if the game ends on the way.
    fn random_game(&mut self) -> Option<Game> {
        let mut game = Game::new(self.rules);
        for _ in 0..self.plies {
            // Sorted, so that a seed keeps its openings if the move generator changes its order.
            let mut moves = game.legal_moves();
            moves.sort_unstable();
            let choice = self.random.u32(..moves.len().max(1) as u32);
            game.play(*moves.get(choice as usize)?).ok()?;
        }
        game.outcome().is_none().then_some(game)
    }

    fn is_wanted(&self, position: &Position) -> Result<bool> {
        let is_drawn = || self.judge.value(position).map(|is| is == Wdl::Draw);
        Ok(match self.wanted {
            OpeningValue::Any => true,
            OpeningValue::Draw => is_drawn()?,
            OpeningValue::Win => !is_drawn()?,
            OpeningValue::Sharp => {
                is_quiet(position, self.rules)
                    && is_drawn()?
                    && self.judge.keeping_moves(position)?.len() <= MOST_SHARP_MOVES
            }
        })
    }
}

/// Whether neither side has two stones in a line with its third point free.
fn is_quiet(position: &Position, rules: Rules) -> bool {
    let open_mills = |side| position.stones(side).completing_mills(rules.board()) & position.free();
    Side::BOTH.into_iter().all(|side| open_mills(side).is_empty())
}

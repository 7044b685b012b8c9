//! The solved sets that the networks learn from.

use std::path::Path;

use anyhow::Context;
use rayon::prelude::*;

use super::sample::Example;
use super::selfplay::identity;
use crate::rules::{Position, Rules};
use crate::tables::{Sector, Tables};

/// Holds the blocks of two large layers.
const CACHE_BYTES: usize = 4 << 30;

pub struct Teacher {
    pub rules: Rules,
    /// Whether it is asked about a position.
    teaches: fn(&Position) -> bool,
}

/// The two sets for twelve men agree once a stone has been taken, and the distances tell what a
/// count would change.
pub const TEACHERS: [Teacher; 4] = [
    Teacher { rules: Rules::HOUSE, teaches: |_| true },
    Teacher { rules: Rules::STANDARD, teaches: |_| true },
    Teacher { rules: Rules::TWELVE_DRAW.with_draw_plies(0), teaches: |_| true },
    Teacher { rules: Rules::TWELVE, teaches: Position::can_fill_board },
];

impl Teacher {
    /// Those of `positions` that it teaches, each once, with their values from the set in `folder`.
    pub fn label(
        &self,
        folder: &Path,
        mut positions: Vec<Position>,
    ) -> anyhow::Result<Vec<Example>> {
        let (set, plies) = (self.rules.set(), self.rules.draw_plies());
        let tables = Tables::with_cache(folder, self.rules, CACHE_BYTES);
        positions.retain(self.teaches);
        positions.par_sort_by_cached_key(|position| (reading_order(position), identity(position)));
        positions.dedup_by_key(|position| identity(position));
        let label = |position| {
            let value =
                tables.probe(&position).with_context(|| match tables.take_faults().pop() {
                    Some(fault) => fault.to_string(),
                    None => format!(
                        "the tables lack {position}; \
                     run `muehle solve --rules {set} --draw-plies {plies}` first"
                    ),
                })?;
            Ok(Example { position, set, value })
        };
        positions.into_par_iter().map(label).collect()
    }
}

/// Puts a layer that is left to look-ahead beside the one that it reads.
fn reading_order(position: &Position) -> [u8; 3] {
    let layer = Sector::of(position).layer;
    let looks_ahead = layer.unplaced % 2;
    [layer.unplaced / 2, layer.stones + looks_ahead, looks_ahead]
}

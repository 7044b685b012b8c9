//! The solved sets that the networks learn from.

use std::path::Path;

use anyhow::Context;
use rayon::prelude::*;

use super::sample::Example;
use crate::rules::{Position, Rules};
use crate::tables::{Address, Layer, Tables};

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
    /// Its set in `folder`.
    pub fn tables(&self, folder: &Path) -> Tables {
        Tables::with_cache(folder, self.rules, CACHE_BYTES)
    }

    /// Those of the positions at `addresses` that it teaches, each once, with their values.
    pub fn label(
        &self,
        tables: &Tables,
        mut addresses: Vec<Address>,
    ) -> anyhow::Result<Vec<Example>> {
        let (set, plies) = (self.rules.name(), self.rules.draw_plies());
        addresses.par_sort_unstable_by_key(|&address| (reading_order(address.layer()), address));
        addresses.dedup();
        let label = |position| {
            let value =
                tables.probe(&position).with_context(|| match tables.take_faults().pop() {
                    Some(fault) => fault.to_string(),
                    None => format!(
                        "the tables lack {position}; \
                     run `muehle solve --rules {set} --draw-plies {plies}` first"
                    ),
                })?;
            Ok(Example { position, set: self.rules, value })
        };
        let positions = addresses.into_par_iter().filter_map(Address::position);
        positions.filter(self.teaches).map(label).collect()
    }
}

/// Puts a layer that is left to look-ahead beside the one that it reads.
fn reading_order(layer: Layer) -> [u8; 3] {
    let looks_ahead = layer.unplaced() % 2;
    [layer.unplaced() / 2, layer.stones + looks_ahead, looks_ahead]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Symmetry;
    use crate::tables::Value;

    #[test]
    fn a_position_is_labelled_once_for_all_its_images_and_counts() {
        let position: Position = "..b/b../w../..w.b./..w/..w/.w. w 0 0".parse().unwrap();
        let images = Symmetry::all().zip(0..).map(|(symmetry, count)| {
            Address::of(&position.transformed(symmetry).with_quiet_plies(count))
        });
        let samples = TEACHERS[0].label(&Tables::new(None, Rules::HOUSE), images.collect());
        let [sample] = samples.unwrap()[..] else { panic!("not one sample") };
        assert_eq!(sample.position.canonical(), position.canonical());
        assert_eq!(sample.value, Value::win(3));
    }

    #[test]
    fn a_missing_set_is_named() {
        let start = Address::of(&Rules::STANDARD.start());
        let error = TEACHERS[1].label(&Tables::none(Rules::STANDARD), vec![start]).err().unwrap();
        assert!(error.to_string().contains("--rules standard --draw-plies 100"));
    }
}

//! The solved sets that the networks learn from.

use anyhow::Context;
use rayon::prelude::*;

use super::sample::Example;
use crate::rules::{Position, Rules};
use crate::search::mix;
use crate::tables::{Address, Sector, Tables};

/// Where sliding is early, a position that is not stored takes twenty reads, so only one in so many
/// of those is learned from.
const LOOK_AHEAD_ODDS: u64 = 3;

/// Those of the positions at `addresses` that `tables` teach, each once, with their values.
pub fn label(tables: &Tables, mut addresses: Vec<Address>) -> anyhow::Result<Vec<Example>> {
    let set = tables.rules();
    addresses.par_sort_unstable();
    addresses.dedup();
    let positions = addresses.into_par_iter().filter_map(Address::position);
    let positions: Vec<_> = positions.filter(|position| teaches(set, position)).collect();
    let label = |(&position, value): (_, Result<_, _>)| {
        let value = value.with_context(|| match tables.take_faults().pop() {
            Some(fault) => fault.to_string(),
            None => format!("the tables lack {position}; run `muehle solve --rules {set}` first"),
        })?;
        Ok(Example { position, set, value })
    };
    positions.iter().zip(tables.probe_values(&positions, &false.into())).map(label).collect()
}

fn teaches(rules: Rules, position: &Position) -> bool {
    if rules.slides_early() && Sector::leaves_out(position, rules) {
        return mix(position.key()).is_multiple_of(LOOK_AHEAD_ODDS);
    }
    // Once a stone has been taken, it is the game of `twelve-draw`.
    rules != Rules::TWELVE || position.can_fill_board()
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
        let samples = label(&Tables::new(None, Rules::HOUSE), images.collect());
        let [sample] = samples.unwrap()[..] else { panic!("not one sample") };
        assert_eq!(sample.position.canonical(), position.canonical());
        assert_eq!(sample.value, Value::win(3));
    }

    #[test]
    fn a_missing_set_is_named() {
        let start = Address::of(&Rules::STANDARD.start());
        let error = label(&Tables::none(Rules::STANDARD), vec![start]).err().unwrap();
        assert!(error.to_string().contains("--rules standard`"));
    }
}

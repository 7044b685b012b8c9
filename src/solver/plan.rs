//! Which layers a run must solve, in which order, and what that takes.

use crate::rules::Rules;
use crate::tables::Layer;
use crate::tables::index::BINOMIALS;

/// The layers of the whole game, or of the moving phase up to `max_stones`, each after those it
/// builds on. A moving layer is followed at once by the placing layers that lead to it without a
/// capture, so few checkpoints are needed at any time.
pub fn layers(rules: Rules, max_stones: Option<u8>) -> Vec<Layer> {
    let most_unplaced = |stones| if max_stones.is_some() { 0 } else { stones };
    let chain = |stones| {
        (0..=most_unplaced(stones))
            .map(move |unplaced| Layer { unplaced, stones: stones - unplaced })
    };
    let layers =
        (Layer::SMALLEST.stones..=max_stones.unwrap_or(2 * rules.stones())).flat_map(chain);
    layers.filter(|layer| layer.sectors(rules).next().is_some()).collect()
}

/// The layer that a placement without a capture leads to.
pub fn after_placement(layer: Layer) -> Option<Layer> {
    Some(Layer { unplaced: layer.unplaced.checked_sub(1)?, stones: layer.stones + 1 })
}

/// The layer that a move with a capture leads to.
pub fn after_capture(layer: Layer) -> Layer {
    match layer.unplaced.checked_sub(1) {
        Some(unplaced) => Layer { unplaced, ..layer },
        None => Layer::moving(layer.stones - 1),
    }
}

/// Whether solving one of `steps` needs the results of `input`.
pub fn is_needed(input: Layer, steps: &[Layer]) -> bool {
    steps.iter().any(|&step| after_capture(step) == input || after_placement(step) == Some(input))
}

/// Those of `layers` that must be solved: for their table, or for a later step's input.
pub fn steps(
    rules: Rules,
    layers: &[Layer],
    mut has_table: impl FnMut(Layer) -> bool,
    mut has_checkpoint: impl FnMut(Layer) -> bool,
) -> Vec<Layer> {
    let mut steps = Vec::new();
    for &layer in layers.iter().rev() {
        if (layer.is_stored(rules) && !has_table(layer))
            || (is_needed(layer, &steps) && !has_checkpoint(layer))
        {
            steps.push(layer);
        }
    }
    steps.reverse();
    steps
}

/// About how large a plane with so many stones is: a bit for each column of each row.
pub fn plane_bytes(stones: u8) -> u64 {
    let rows = u64::from(BINOMIALS[24][usize::from(stones)]) / 16 + 1;
    rows * (1_u64 << stones).div_ceil(8)
}

/// The time that a step takes, in arbitrary units.
pub fn effort(layer: Layer) -> u64 {
    /// What handling a row costs beyond its bytes.
    const ROW_OVERHEAD: u64 = 1024;
    /// A moving layer's rounds against a placing layer's single pass.
    const MOVING_FACTOR: u64 = 5;
    let rows = u64::from(BINOMIALS[24][usize::from(layer.stones)]) / 16;
    (plane_bytes(layer.stones) + rows * ROW_OVERHEAD)
        * if layer.is_moving() { MOVING_FACTOR } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn every_layer_comes_after_its_inputs() {
        for set in [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE, Rules::TWELVE_DRAW] {
            let layers = layers(set, None);
            assert_eq!(layers.last(), Some(&Layer { unplaced: 2 * set.stones(), stones: 0 }));
            for (place, &layer) in layers.iter().enumerate() {
                assert!(!is_needed(layer, &layers[..=place]), "{layer:?}");
            }
        }
    }

    #[test]
    fn a_lost_table_is_solved_from_the_nearest_checkpoint() {
        let layers = layers(Rules::HOUSE, Some(11));
        let steps =
            steps(Rules::HOUSE, &layers, |layer| layer.stones != 10, |layer| layer.stones == 7);
        assert_eq!(steps, [8, 9, 10].map(Layer::moving));
    }
}

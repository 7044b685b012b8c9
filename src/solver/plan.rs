//! Which layers a run must solve, in which order, and what that takes.

use crate::rules::Rules;
use crate::tables::Layer;
use crate::tables::index::Rows;

/// The finished layers that the moves of a step lead to.
pub fn inputs(rules: Rules, step: Layer) -> impl Iterator<Item = Layer> {
    let less =
        |layer: Layer, taken| Some(Layer { stones: layer.stones.checked_sub(taken)?, ..layer });
    step.with_twin(rules).flat_map(move |layer| {
        let placements = (0..=rules.most_captures()).filter(move |_| layer.mover_hand() > 0);
        // Bans can follow one another, each with its capture.
        let has_bans = rules.bans_return() && layer.is_moving();
        let most_taken = if has_bans { layer.stones } else { rules.most_captures_by_slide() };
        let slides = (1..=most_taken).filter(move |_| layer.has_slides(rules));
        let placed = placements.filter_map(move |taken| less(layer.after_placement(), taken));
        placed.chain(slides.filter_map(move |taken| less(layer.twin(), taken)))
    })
}

/// Whether solving one of `steps` needs the results of `input`.
pub fn is_needed(rules: Rules, input: Layer, steps: &[Layer]) -> bool {
    steps.iter().any(|&step| inputs(rules, step).any(|layer| layer == input))
}

/// Those of `layers` that must be solved: as their table `is_wanted`, or as a later step's input. A step
/// stands for its twin too.
pub fn steps(
    rules: Rules,
    layers: &[Layer],
    mut is_wanted: impl FnMut(Layer) -> bool,
    mut has_checkpoint: impl FnMut(Layer) -> bool,
) -> Vec<Layer> {
    let mut steps = Vec::new();
    for &layer in layers.iter().rev() {
        let is_wanted = (layer.is_stored(rules) && is_wanted(layer))
            || (is_needed(rules, layer, &steps) && !has_checkpoint(layer));
        if is_wanted && !layer.with_twin(rules).any(|layer| steps.contains(&layer)) {
            steps.push(layer);
        }
    }
    steps.reverse();
    steps
}

/// The size of a plane with so many stones: a bit for each column of each row.
pub fn plane_bytes(stones: u8) -> u64 {
    Rows::with(stones).count() as u64 * ((1 << stones) / 8).max(8)
}

/// The time that a step takes, in arbitrary units.
pub fn effort(rules: Rules, step: Layer) -> u64 {
    /// What handling a row costs beyond its bytes.
    const ROW_OVERHEAD: u64 = 1024;
    let of_layer = |layer: Layer| {
        // Against the single pass of a layer without slides. A hand makes most distances short.
        let passes = match (layer.is_moving(), layer.has_slides(rules)) {
            (true, _) if rules.bans_return() => 20,
            (true, _) => 5,
            (false, has_slides) => 1 + u64::from(has_slides),
        };
        let rows = Rows::with(step.stones).count() as u64;
        let stored =
            layer.sectors(rules).filter(|_| layer.is_stored(rules)).map(|it| it.places(rules));
        (plane_bytes(step.stones) + rows * ROW_OVERHEAD) * passes + stored.sum::<u64>() / 2
    };
    step.with_twin(rules).map(of_layer).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::many_rules;
    use crate::tables::Sector;

    #[test]
    fn every_layer_is_solved_once_and_after_its_inputs() {
        for rules in many_rules(20) {
            let layers = Layer::all(rules, None);
            assert_eq!(layers.last(), Some(&Sector::of(&rules.start()).layer));
            let mut unsolved = layers.clone();
            for step in steps(rules, &layers, |_| true, |_| false) {
                assert!(unsolved.contains(&step));
                assert!(inputs(rules, step).all(|input| !unsolved.contains(&input)), "{step:?}");
                unsolved.retain(|&layer| step.with_twin(rules).all(|solved| solved != layer));
            }
            assert!(!unsolved.iter().any(|layer| layer.is_stored(rules)));
        }
    }

    #[test]
    fn a_lost_table_is_solved_from_the_nearest_checkpoint() {
        let layers = Layer::all(Rules::HOUSE, Some(11));
        let steps =
            steps(Rules::HOUSE, &layers, |layer| layer.stones == 10, |layer| layer.stones == 7);
        assert_eq!(steps, [8, 9, 10].map(Layer::moving));
    }
}

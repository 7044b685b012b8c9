//! The embedded tables under any rules. **A false proof would come from here.**
//!
//! A table serves a position if its rules allow the same moves from there on. If its draw count
//! differs, it is a bound: a longer count only turns draws into wins and losses, and makes no
//! distance longer.

use std::ops::RangeInclusive;

use super::store::{Source, Store};
use super::{Value, embedded};
use crate::rules::{FEWEST_STONES, Material, Position, Rules};

const CACHE_BYTES: usize = 2 << 20;

pub struct StandIns {
    rules: Rules,
    /// The rules on this board that have embedded tables, with those in force first.
    sets: Vec<(Rules, Store)>,
}

impl StandIns {
    pub fn new(rules: Rules) -> Self {
        let on_this_board = embedded::BUNDLES.iter().filter(|it| it.rules.board() == rules.board());
        let mut sets: Vec<_> = on_this_board.map(|it| it.rules).collect();
        sets.dedup();
        let store = |own| (own, Store::new(Source::Embedded, own, CACHE_BYTES));
        let mut sets: Vec<_> = sets.into_iter().map(store).collect();
        sets.sort_by_key(|(own, _)| *own != rules);
        Self { rules, sets }
    }

    fn serving(&self, material: Material) -> impl Iterator<Item = &(Rules, Store)> {
        let moves = self.rules.moves_from(material);
        self.sets.iter().filter(move |(own, _)| own.moves_from(material) == moves)
    }

    /// No position of the moving phase with more stones has a value.
    pub fn most_stones(&self) -> u8 {
        let is_served = |stones: &u8| {
            let splits = (FEWEST_STONES..=stones / 2).map(|fewer| [fewer, stones - fewer]);
            let materials = splits.map(|totals| Material { totals, has_hands: false });
            materials.flat_map(|it| self.serving(it)).any(|(_, set)| set.most_stones() >= *stones)
        };
        (0..=2 * self.rules.stones()).rev().find(is_served).unwrap_or(0)
    }

    /// What each set that serves `position` has for it.
    fn values(&self, position: &Position) -> impl Iterator<Item = (Rules, Value)> {
        let sets = self.serving(Material::of(position));
        let found = sets.filter_map(|(own, set)| Some((*own, set.lookup(position).ok()??)));
        found.flat_map(|(own, value)| {
            let is_opening = own == embedded::UNCOUNTED && !position.hands_are_empty();
            let counted = is_opening.then(|| embedded::counted(position, value)).flatten();
            [(own, value)].into_iter().chain(counted.map(|value| (Rules::STANDARD, value)))
        })
    }

    /// The value at count 0 of a live position with no ban that owes nothing.
    pub fn lookup(&self, position: &Position) -> Option<Value> {
        let limit = self.rules.count_limit(position.is_endgame());
        // A distance in the placing phase is not counted.
        let is_counted = !position.must_place(self.rules);
        let (mut if_shorter, mut if_longer) = (None::<Value>, None);
        for (own, value) in self.values(position) {
            // An endgame has a count of its own, and every game may come to one.
            let counts = [true, position.is_endgame()].map(|is_endgame| {
                (
                    counts_served(own.count_limit(is_endgame), position),
                    self.rules.count_limit(is_endgame),
                )
            });
            if counts.iter().all(|(served, count)| served.start() <= count) && value != Value::DRAW
            {
                if_shorter = if_shorter.into_iter().chain([value]).min_by_key(|it| it.distance());
            }
            if counts.iter().all(|(served, count)| served.end() >= count) {
                let is_too_far = is_counted && value.distance() > limit;
                if_longer = Some(if is_too_far { Value::DRAW } else { value });
            }
            match (if_shorter, if_longer) {
                (_, Some(Value::DRAW)) => return Some(Value::DRAW),
                (Some(value), _) if if_longer == Some(value) || !is_counted => {
                    return Some(value);
                }
                _ => {}
            }
        }
        None
    }
}

/// The paths of the bundles that lookups under `rules` read. Their own tables leave nothing open.
#[cfg(target_family = "wasm")]
pub fn bundles_for(rules: Rules) -> std::collections::BTreeSet<&'static str> {
    use super::Layer;

    let counts = FEWEST_STONES..=rules.stones();
    let moving = counts.clone().flat_map(|one| counts.clone().map(move |other| [one, other]));
    let moving = moving.map(|totals| {
        (Material { totals, has_hands: false }, Layer::moving(totals[0] + totals[1]))
    });
    let start = (Material::of(&rules.start()), Layer::in_turn(2 * rules.stones(), 0));
    let serving = |(material, layer): (_, Layer)| {
        let mut bundles = Vec::from_iter(embedded::BUNDLES.iter().filter(|it| {
            it.rules.moves_from(material) == rules.moves_from(material) && it.holds(layer)
        }));
        let has_own = bundles.iter().any(|it| it.rules == rules);
        bundles.retain(|it| !has_own || it.rules == rules);
        if !has_own
            && !layer.is_moving()
            && bundles.iter().any(|it| it.rules == embedded::UNCOUNTED)
        {
            bundles.push(&embedded::COUNTED_DRAWS);
        }
        bundles
    };
    moving.chain([start]).flat_map(serving).map(|it| it.path).collect()
}

/// The draw counts under which a table for `count` has the value of `position`, once that is
/// held against the plies that are left.
fn counts_served(count: u32, position: &Position) -> RangeInclusive<u32> {
    match position.material() {
        _ if count != u32::MAX || !position.hands_are_empty() => count..=count,
        // The next mill ends the game.
        stones if stones == 2 * u32::from(FEWEST_STONES) => 0..=count,
        _ => embedded::LONGEST_DISTANCE..=count,
    }
}

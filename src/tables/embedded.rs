//! The tables within the program: the first plies and the smallest endgames.
//!
//! A bundle is files as the solver writes them, each after its length. `muehle train` joins them.

use super::container::{Damage, Identity, Reader};
use super::{Layer, Value};
use crate::rules::{Position, Rules};

pub const UNCOUNTED: Rules = Rules::STANDARD.with_draw_plies(0);
const UNCOUNTED_TWELVE: Rules = Rules::TWELVE_DRAW.with_draw_plies(0);
/// No embedded endgame has a longer distance, so a longer draw count changes none of its values.
pub const LONGEST_DISTANCE: u32 = 33;

/// The tables of one set and phase. The static site fetches only those that it reads.
pub struct Bundle {
    #[allow(dead_code, reason = "only the trainer and the static site need it")]
    pub path: &'static str,
    pub rules: Rules,
    reach: Reach,
    bytes: fn() -> &'static [u8],
}

enum Reach {
    /// The first placements.
    Plies(u8),
    /// The moving phase up to so many stones.
    Stones(u8),
}

macro_rules! bundle {
    ($path:literal, $rules:expr, $reach:expr) => {{
        let bytes = || crate::host::embedded_bytes!($path, fetched);
        Bundle { path: $path, rules: $rules, reach: $reach, bytes }
    }};
}

pub const BUNDLES: [Bundle; 11] = [
    bundle!("embedded/house-20-openings.bin", Rules::HOUSE, Reach::Plies(9)),
    bundle!("embedded/house-20-endgames.bin", Rules::HOUSE, Reach::Stones(9)),
    bundle!("embedded/standard-0-openings.bin", UNCOUNTED, Reach::Plies(9)),
    bundle!("embedded/standard-0-endgames.bin", UNCOUNTED, Reach::Stones(9)),
    bundle!("embedded/tournament-40-openings.bin", Rules::TOURNAMENT, Reach::Plies(8)),
    bundle!("embedded/lasker-100-openings.bin", Rules::LASKER, Reach::Plies(8)),
    bundle!("embedded/lasker-0-openings.bin", Rules::LASKER.with_draw_plies(0), Reach::Plies(7)),
    bundle!("embedded/twelve-draw-0-endgames.bin", UNCOUNTED_TWELVE, Reach::Stones(8)),
    bundle!("embedded/twelve-100-openings.bin", Rules::TWELVE, Reach::Plies(8)),
    bundle!("embedded/twelve-draw-100-openings.bin", Rules::TWELVE_DRAW, Reach::Plies(8)),
    bundle!("embedded/morabaraba-100-openings.bin", Rules::MORABARABA, Reach::Plies(8)),
];

/// The openings of `standard` are those without a count, but for one in 1,500 that the count draws.
/// This is no bundle of tables, but the sorted [`draw_key`]s of those.
pub const COUNTED_DRAWS: Bundle =
    bundle!("embedded/standard-100-draws.bin", Rules::STANDARD, Reach::Plies(9));

pub fn draw_key(position: &Position) -> [u8; 8] {
    position.canonical().stones_and_hands().to_be_bytes()
}

/// The value under `standard` of an embedded opening that has this one without a count.
pub fn counted(position: &Position, value: Value) -> Option<Value> {
    let draws = Some((COUNTED_DRAWS.bytes)().as_chunks().0).filter(|it| !it.is_empty())?;
    let is_drawn = value == Value::DRAW || draws.binary_search(&draw_key(position)).is_ok();
    Some(if is_drawn { Value::DRAW } else { value })
}

impl Bundle {
    /// Whether it has the table of `layer`, if the rules have one.
    pub fn holds(&self, layer: Layer) -> bool {
        match self.reach {
            Reach::Plies(plies) => layer.unplaced() + plies >= 2 * self.rules.stones(),
            Reach::Stones(stones) => layer.is_moving() && layer.stones <= stones,
        }
    }

    #[cfg(any(test, feature = "train"))]
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        let layers = Layer::all(self.rules, None).into_iter();
        layers.filter(|&layer| self.holds(layer) && layer.is_stored(self.rules))
    }

    fn of(identity: Identity) -> Option<&'static Self> {
        BUNDLES.iter().find(|it| it.rules == identity.rules && it.holds(identity.layer))
    }

    fn find(&self, layer: Layer) -> Option<&'static [u8]> {
        let mut rest = (self.bytes)();
        loop {
            let (length, tail) = rest.split_first_chunk()?;
            let file;
            (file, rest) = tail.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            if Identity::of_file(file)
                .is_some_and(|it| it.serves(Identity::table(self.rules, layer)))
            {
                return Some(file);
            }
        }
    }
}

/// Whether the table of just this identity is embedded. It reads nothing.
pub fn has(identity: Identity) -> bool {
    Bundle::of(identity).is_some()
}

pub fn open(identity: Identity) -> Result<Option<Reader>, Damage> {
    let file = Bundle::of(identity).and_then(|bundle| bundle.find(identity.layer));
    file.map(|file| Reader::new(Box::new(file), file.len() as u64, identity)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{random_game, random_setup};
    use crate::tables::Tables;

    #[test]
    fn every_table_is_there_and_sound() {
        for bundle in &BUNDLES {
            for layer in bundle.layers() {
                open(Identity::table(bundle.rules, layer)).unwrap().unwrap().check().unwrap();
            }
        }
    }

    #[test]
    fn the_first_plies_agree_with_their_successors() {
        let mut random = fastrand::Rng::with_seed(1);
        for Bundle { rules, reach, .. } in BUNDLES.into_iter().chain([COUNTED_DRAWS]) {
            let Reach::Plies(plies) = reach else { continue };
            let tables = Tables::new(None, rules);
            // Where sliding is early, a successor may need a ply of look-ahead itself.
            let plies = plies - u8::from(rules.slides_early());
            for plies in (0..plies.into()).cycle().take(200) {
                let position = random_game(rules, plies, &mut random).position();
                assert_eq!(
                    Some(tables.probe(&position).unwrap()),
                    tables.values().best_move_value(&position).ok()
                );
            }
        }
    }

    #[test]
    fn the_count_draws_some_openings_and_their_moves_agree() {
        let mut random = fastrand::Rng::with_seed(3);
        let [counted, uncounted] = [Rules::STANDARD, UNCOUNTED].map(|it| Tables::new(None, it));
        let openings = (0..20_000).map(|_| random_game(UNCOUNTED, 8, &mut random).position());
        let changed =
            Vec::from_iter(openings.filter(|it| counted.probe(it) != uncounted.probe(it)));
        assert!(!changed.is_empty());
        for position in changed {
            assert_eq!(counted.probe(&position), Some(Value::DRAW));
            assert_eq!(counted.values().best_move_value(&position), Ok(Value::DRAW));
        }
    }

    #[test]
    fn endgames_agree_with_their_successors_under_all_rules_that_they_serve() {
        let mut random = fastrand::Rng::with_seed(2);
        let shortest = |rules: Rules| rules.with_draw_plies(LONGEST_DISTANCE);
        let served = [
            (Rules::HOUSE, 9),
            (UNCOUNTED, 9),
            (shortest(Rules::STANDARD), 9),
            (shortest(Rules::HOUSE), 7),
            (shortest(Rules::TWELVE), 8),
            (UNCOUNTED_TWELVE, 8),
        ];
        for (rules, stones) in served {
            let tables = Tables::new(None, rules);
            assert!(tables.most_stones() >= stones);
            let setups = std::iter::repeat_with(|| random_setup(&mut random));
            let is_served = |at: &crate::Position| {
                at.material() <= stones && at.mover_hand() == 0 && at.outcome(rules).is_none()
            };
            for position in setups.filter(is_served).take(200) {
                let value = tables.probe(&position).unwrap();
                assert_eq!(
                    Some(value),
                    tables.values().best_move_value(&position).ok(),
                    "{position}"
                );
                assert!(value.distance() <= LONGEST_DISTANCE);
            }
        }
    }
}

//! The tables within the program: the first plies and the smallest endgames.
//!
//! They are files as the solver writes them, each after its length. `muehle train` joins them.

use super::container::{Damage, Identity, Reader};
use crate::rules::Rules;

fn bundle() -> &'static [u8] {
    crate::host::embedded_bytes!("embedded.bin", VALUES)
}

const UNCOUNTED: Rules = Rules::STANDARD.with_draw_plies(0);
const UNCOUNTED_TWELVE: Rules = Rules::TWELVE_DRAW.with_draw_plies(0);
/// No embedded endgame has a longer distance, so a longer draw count changes none of its values.
pub const LONGEST_DISTANCE: u32 = 33;
/// All rules that have a table.
pub const RULES: [Rules; 6] =
    [Rules::HOUSE, UNCOUNTED, Rules::STANDARD, UNCOUNTED_TWELVE, Rules::TWELVE, Rules::TWELVE_DRAW];

/// The rules whose first placements are embedded, and how many.
#[cfg(any(test, feature = "train"))]
const OPENINGS: [(Rules, u8); 5] = [
    (Rules::HOUSE, 9),
    (Rules::STANDARD, 9),
    (UNCOUNTED, 9),
    (Rules::TWELVE, 8),
    (Rules::TWELVE_DRAW, 8),
];
/// The rules whose moving phase is embedded, and up to how many stones.
#[cfg(any(test, feature = "train"))]
const ENDGAMES: [(Rules, u8); 3] = [(Rules::HOUSE, 9), (UNCOUNTED, 9), (UNCOUNTED_TWELVE, 8)];

/// What is embedded.
#[cfg(any(test, feature = "train"))]
pub fn contents() -> impl Iterator<Item = (Rules, super::Layer)> {
    use super::Layer;

    let openings = OPENINGS.into_iter().flat_map(|(rules, plies)| {
        let of_ply = move |ply| {
            (0..=ply).map(move |stones| Layer { unplaced: 2 * rules.stones() - ply, stones })
        };
        (0..=plies).flat_map(of_ply).map(move |layer| (rules, layer))
    });
    let endgames = ENDGAMES
        .into_iter()
        .flat_map(|(rules, most)| (0..=most).map(move |stones| (rules, Layer::moving(stones))));
    openings.chain(endgames).filter(|&(rules, layer)| layer.sectors(rules).next().is_some())
}

/// Whether a table with the values of `identity` is embedded.
pub fn has(identity: Identity) -> bool {
    find(identity).is_some()
}

pub fn open(identity: Identity) -> Result<Option<Reader>, Damage> {
    find(identity).map(|file| Reader::new(Box::new(file), file.len() as u64, identity)).transpose()
}

/// The file of exactly this identity.
pub fn find(identity: Identity) -> Option<&'static [u8]> {
    let (header, mut rest) = (identity.header(), bundle());
    loop {
        let (length, tail) = rest.split_first_chunk()?;
        let file;
        (file, rest) = tail.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        if file.starts_with(&header) {
            return Some(file);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::eval::network;
    use crate::rules::testing::{random_game, random_setup};
    use crate::tables::Tables;

    #[test]
    fn every_table_is_there_and_sound() {
        for (rules, layer) in contents() {
            let reader = open(Identity::table(rules, layer));
            reader.unwrap().unwrap().check().unwrap();
        }
    }

    #[test]
    fn all_embedded_data_stays_under_8_mib() {
        let networks = [Board::Plain, Board::Diagonal].map(|it| size_of_val(network::embedded(it)));
        assert!(bundle().len() + networks.iter().sum::<usize>() < 8 << 20);
    }

    #[test]
    fn the_first_plies_agree_with_their_successors() {
        let mut random = fastrand::Rng::with_seed(1);
        for (rules, plies) in OPENINGS {
            let tables = Tables::new(None, rules);
            for plies in (0..plies.into()).cycle().take(200) {
                let position = random_game(rules, plies, &mut random).position();
                assert_eq!(
                    Some(tables.probe(&position).unwrap()),
                    tables.best_move_value(&position)
                );
            }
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
                assert_eq!(Some(value), tables.best_move_value(&position), "{position}");
                assert!(value.distance() <= LONGEST_DISTANCE);
            }
        }
    }
}

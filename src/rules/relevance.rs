//! Which switches can still matter once stones are placed and taken. By this alone a table that
//! was made for other rules may stand in.

use super::{FEWEST_STONES, Flying, Position, Protection, Rules};
use crate::board::Point;

/// So many stones can stand in two mills, or all in mills and more than three.
const TWO_MILLS: u8 = 5;

/// What is left in a game. No move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    /// Each side's stones, board and hand together.
    pub totals: [u8; 2],
    pub has_hands: bool,
}

impl Material {
    pub fn of(position: &Position) -> Self {
        Self {
            totals: [position.mover_total(), position.waiter_total()].map(|total| total as u8),
            has_hands: !position.hands_are_empty(),
        }
    }
}

impl Rules {
    /// The rules nearest to `standard` that allow the same moves and ends from every position
    /// with `material` and no banned return. The draws by count and repetition are left out.
    #[must_use]
    pub(crate) fn moves_from(self, Material { totals, has_hands }: Material) -> Self {
        let (fewer, more) = (totals[0].min(totals[1]), totals[0].max(totals[1]));
        // Against three stones the first mill wins, so no second capture or return follows it.
        let first_mill_wins = fewer == FEWEST_STONES && self.protection != Protection::Always;
        let has_two_mills = more >= TWO_MILLS && !first_mill_wins;
        let slides_early = self.slides_early && has_hands;
        Self {
            slides_early,
            flying: match self.flying {
                Flying::Early if !slides_early => Flying::Late,
                flying => flying,
            },
            protection: match self.protection {
                // With stones in hand, three in a mill need not be a side's last.
                Protection::UnlessLast if more < TWO_MILLS && !has_hands => Protection::UnlessAll,
                Protection::Never if more == FEWEST_STONES => Protection::UnlessAll,
                protection => protection,
            },
            // A slide leaves one of its point's lines, and only diagonals give it three.
            takes_each: self.takes_each && has_two_mills && (has_hands || self.has_diagonals()),
            draws_full_board: self.draws_full_board && usize::from(fewer + more) == Point::COUNT,
            bans_return: self.bans_return && has_two_mills,
            stones: Self::TWELVE.stones,
            board: self.board,
            ..Self::STANDARD.with_draw_plies(0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::naive;
    use crate::rules::testing::{random_rules, random_setup_under};

    #[test]
    fn the_switches_that_are_left_out_change_no_later_move() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3_000 {
            let rules = random_rules(&mut random);
            let mut position = random_setup_under(rules, &mut random).without_bans();
            let reduced = rules.moves_from(Material::of(&position));
            for _ in 0..6 {
                let successors = |rules| -> Vec<_> {
                    let all = naive::successors(&position, rules).into_iter().map(|(_, next)| next);
                    let mut live: Vec<_> = all.filter(|next| !next.lacks_stones()).collect();
                    live.sort_by_key(Position::key);
                    live.iter().map(|next| next.with_quiet_plies(0)).collect()
                };
                let next = successors(rules);
                assert_eq!(next, successors(reduced), "{position} under {rules}");
                let Some(next) = random.choice(next) else { break };
                position = next;
            }
        }
    }

    #[test]
    fn tournament_has_the_moving_phase_of_standard_but_not_its_placing() {
        let is_alike = |has_hands| {
            let material = Material { totals: [9, 9], has_hands };
            Rules::TOURNAMENT.moves_from(material) == Rules::STANDARD.moves_from(material)
        };
        assert_eq!([false, true].map(is_alike), [true, false]);
    }
}

//! Rules in plain words.

use crate::rules::{Flying, Protection, Rules};

impl Rules {
    /// What these rules mean, in English sentences.
    pub fn describe(self) -> Vec<String> {
        let board = if self.has_diagonals() { "with" } else { "without" };
        let sliding = match self.slides_early() {
            true => "A side with stones in hand may slide one instead of placing.",
            false => "All stones are placed before any slides.",
        };
        let flying = match self.flying() {
            Flying::No => "No side ever flies.",
            Flying::Early if self.slides_early() => {
                "A side with three stones left, board and hand together, flies to any free point."
            }
            _ => "A side with three stones on the board and none in hand flies to any free point.",
        };
        let captures = match self.takes_each() {
            true => "A move takes a stone for each mill that it closes.",
            false => "A move that closes a mill takes one stone, also if it closes several.",
        };
        let protection = match self.protection() {
            Protection::UnlessAll => "Stones in mills are safe, unless their side has no others.",
            Protection::UnlessLast => "Stones in mills are safe, unless they are the last three.",
            Protection::Always => "Stones in mills are always safe.",
            Protection::Never => "Stones in mills may be taken like any others.",
        };
        let mut sentences =
            vec![format!("Each side has {} stones, on a board {board} diagonals.", self.stones())];
        let mut say =
            |holds: bool, sentence: &str| sentences.extend(holds.then(|| sentence.into()));
        [sliding, flying, captures, protection].into_iter().for_each(|it| say(true, it));
        say(self.spares_mills(), "A mill that can take nothing passes the turn.");
        say(
            self.bans_return(),
            "A stone that has closed a mill may not slide straight back to close another.",
        );
        say(true, "A side loses with two stones left, or when it cannot move.");
        let can_fill = self.stones() == Self::TWELVE.stones();
        say(can_fill && self.draws_full_board(), "But a full board is a draw.");
        say(can_fill && !self.draws_full_board(), "That holds on a full board too.");
        let [count, lower] = [false, true].map(|is_endgame| self.count_limit(is_endgame));
        let draw =
            |plies| format!("{plies} {} without a mill", if plies == 1 { "ply" } else { "plies" });
        say(count == u32::MAX && lower == count, "No number of plies without a mill draws.");
        say(count < u32::MAX, &format!("The game is drawn after {}.", draw(count)));
        say(
            lower < count,
            &format!(
                "Once all are placed and a side has three, it is drawn after {}.",
                draw(lower)
            ),
        );
        say(lower < u32::MAX && self.slides_early(), "A placement starts that count anew.");
        say(self.draws_by_repetition(), "A position that stands for the third time is a draw.");
        say(!self.draws_by_repetition(), "Repeating a position does not draw.");
        sentences
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use crate::rules::testing::many_rules;

    #[test]
    fn rules_read_alike_exactly_if_they_are_equal() {
        let mut seen = HashMap::new();
        for rules in many_rules(20_000) {
            assert_eq!(*seen.entry(rules.describe()).or_insert(rules), rules);
            assert_eq!(
                rules.describe(),
                rules.to_string().parse::<crate::Rules>().unwrap().describe()
            );
        }
    }
}

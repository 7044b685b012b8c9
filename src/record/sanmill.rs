//! Records as Sanmill's app imports them.

use super::tags;
use super::tree::{Line, MoveNumber, Record};
use crate::notation::Notation;
use crate::rules::{Game, IllegalMove, Position, Rules};

/// A move that Sanmill's rules forbid, as after a `house` mill that took nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "Sanmill's rules forbid move {} of {}: {}",
    turn.number, turn.side, reason.display(Notation::Wmd)
)]
#[non_exhaustive]
pub struct SanmillError {
    /// The first such move, in the game or in a variation.
    pub turn: MoveNumber,
    /// What forbids it.
    pub reason: IllegalMove,
}

impl Record {
    /// The game as PGN for Sanmill: in `wmd` notation, with its FEN and its `Variant` tag.
    pub fn to_sanmill(&self) -> Result<String, SanmillError> {
        let (set, variant) = match self.rules.has_diagonals() {
            false => (Rules::STANDARD, "Nine Men's Morris"),
            true => (Rules::TWELVE, "Twelve Men's Morris"),
        };
        let start = Game::from_position(self.rules, self.start).position();
        let rules = set.with_draw_plies(0).with_repetition(false);
        check(&self.line, rules, start, self.first_number())?;
        let mut all = self.roster();
        if all.get("Site") == Some("PlayOK") {
            // For exactly this value Sanmill expects PlayOK's numbers.
            all.set("Site", "playok.com");
        }
        all.set(tags::VARIANT, variant);
        if start != set.start() {
            all.set(tags::SET_UP, 1);
            all.set(tags::FEN, start.to_sanmill_fen(set));
        }
        self.add_other_tags(&mut all);
        Ok(self.write(&all, Notation::Wmd))
    }
}

fn check(
    line: &Line,
    rules: Rules,
    start: Position,
    first: MoveNumber,
) -> Result<(), SanmillError> {
    let mut game = Game::from_position(rules, start);
    for (ply, turn) in line.plies.iter().zip(first.onwards()) {
        let before = game.position();
        game.play(ply.mv).map_err(|reason| SanmillError { turn, reason })?;
        ply.variations.iter().try_for_each(|line| check(line, rules, before, turn))?;
    }
    Ok(())
}

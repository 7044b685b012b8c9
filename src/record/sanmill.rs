//! Records as Sanmill's app imports them.

use super::tree::{GameResult, Line, MoveNumber, Record};
use super::{tags, variants};
use crate::notation::Notation;
use crate::rules::{EndReason, Game, Outcome, Rules};

/// Why Sanmill would refuse a game, cut it short or give it another result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SanmillError {
    /// The move at which that shows, in the game or in a variation.
    pub turn: MoveNumber,
    message: String,
}

impl Record {
    /// The game as PGN for Sanmill: in `wmd` notation, with its FEN, and with the `Variant` tag of
    /// the nearest of its presets under which the game is the same.
    pub fn to_sanmill(&self) -> Result<String, SanmillError> {
        let shape = |rules: Rules| (rules.stones(), rules.board());
        let mut presets = Vec::from(variants::sanmill_presets());
        presets.retain(|&(_, preset)| shape(preset) == shape(self.rules));
        presets.sort_by_key(|&(_, preset)| self.rules.changes_from(preset).count());
        let tried = presets.into_iter().map(|preset| self.check(preset.1).map(|()| preset));
        let (variant, rules) = tried.min_by_key(Result::is_err).ok_or_else(|| SanmillError {
            turn: self.first_number(),
            message: format!("no preset of Sanmill has the stones and the board of {}", self.rules),
        })??;
        let mut all = self.roster();
        if all.get("Site") == Some("PlayOK") {
            // For exactly this value Sanmill expects PlayOK's numbers.
            all.set("Site", "playok.com");
        }
        all.set(tags::VARIANT, variant);
        // Sanmill passes over this tag, and we read the game back under its own rules.
        if let Some(own) = self.known_rules().filter(|&own| own != rules) {
            all.set(tags::RULES, own);
        }
        let start = self.first_position();
        if start != rules.start() {
            all.set(tags::SET_UP, 1);
            all.set(tags::FEN, start.to_sanmill_fen(rules));
        }
        self.add_other_tags(&mut all);
        Ok(self.write(&all, Notation::Wmd))
    }

    fn check(&self, rules: Rules) -> Result<(), SanmillError> {
        let (start, first) = (self.first_position(), self.first_number());
        let mut game = Game::try_from_position(rules, start).map_err(|cause| SanmillError {
            turn: first,
            message: format!("Sanmill's rules forbid the set-up: {cause}"),
        })?;
        play(&self.line, &mut game, first)?;
        let end = draws_a_block(&game).then_some(Outcome::draw(EndReason::DrawCount));
        let end = end.or(game.outcome());
        match end.filter(|&end| ![GameResult::Unfinished, end.into()].contains(&self.result)) {
            Some(end) => Err(SanmillError {
                turn: first.after(self.line.plies.len()),
                message: format!("Sanmill scores the last position {}: {end}", end.score()),
            }),
            None => Ok(()),
        }
    }
}

/// Sanmill looks at its draw count before it looks for a move.
pub(super) fn draws_a_block(game: &Game) -> bool {
    game.outcome().is_some_and(|end| end.reason == EndReason::Blocked)
        && game.position().plies_left(game.rules()) == 0
}

fn play(line: &Line, game: &mut Game, first: MoveNumber) -> Result<(), SanmillError> {
    for (ply, turn) in line.plies.iter().zip(first.onwards()) {
        let plies = game.moves().len();
        for variation in &ply.variations {
            play(variation, game, turn)?;
            while game.moves().len() > plies && game.undo() {}
        }
        let (MoveNumber { number, side }, played) = (turn, game.play(ply.mv));
        let message = match (played, game.outcome()) {
            (Ok(()), _) => continue,
            (_, Some(end)) => {
                format!("Sanmill ends the game before move {number} of {side}: {end}")
            }
            (Err(reason), _) => format!(
                "Sanmill's rules forbid move {number} of {side}: {}",
                reason.display(Notation::Wmd)
            ),
        };
        return Err(SanmillError { turn, message });
    }
    Ok(())
}

//! One opening, and its line in a file.

use crate::notation::Notation;
use crate::rules::{Game, IllegalMove, Move, Position, Rules};

/// The moves that a game begins with, all legal and leaving it live.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// `None` for the empty board.
    set_up: Option<Position>,
    moves: Vec<Move>,
}

impl Opening {
    pub(super) fn game(&self, rules: Rules) -> Result<Game, IllegalMove> {
        let mut game = Game::from_position(rules, self.set_up.unwrap_or(rules.start()));
        self.moves.iter().try_for_each(|&mv| game.play(mv)).map(|()| game)
    }

    /// A line of an openings file, which cutegames reads too.
    pub fn line(&self, notation: Notation) -> String {
        let mut words =
            vec![self.set_up.map_or("startpos".to_owned(), |set_up| set_up.to_string())];
        words.extend(self.moves.first().map(|_| "moves".to_owned()));
        words.extend(self.moves.iter().map(|mv| mv.display(notation).to_string()));
        words.join(" ")
    }
}

/// A set-up whose owed capture can take nothing is handed on with the turn passed.
impl From<&Game> for Opening {
    fn from(game: &Game) -> Self {
        let start = game.earlier_positions().first().copied().unwrap_or(game.position());
        let set_up = (start != game.rules().start()).then_some(start);
        Self { set_up, moves: game.moves().to_vec() }
    }
}

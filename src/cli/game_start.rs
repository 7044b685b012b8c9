//! `--fen` and `--moves`, for the commands that start from a given game.

use crate::files::unnumbered;
use crate::notation::Refusal;
use crate::rules::{Game, RulesChoice};

#[derive(clap::Args)]
pub struct GameStart {
    /// The position to start from [default: the empty board]
    #[arg(long, value_name = "F")]
    fen: Option<String>,
    /// The moves played since, in either notation
    #[arg(long, value_name = "M", num_args = 0..)]
    moves: Vec<String>,
}

impl GameStart {
    /// The game, under the rules that its texts name or else those chosen.
    pub fn game(&self, choice: impl Into<RulesChoice>) -> Result<Game, Refusal> {
        let start = self.fen.as_deref().filter(|&text| text != "startpos");
        let moves = self.moves.iter().flat_map(|words| words.split_whitespace()).map(unnumbered);
        Game::read(choice.into(), start, &Vec::from_iter(moves).join(" "))
    }
}

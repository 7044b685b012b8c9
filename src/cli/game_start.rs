//! `--fen` and `--moves`, for the commands that start from a given game.

use crate::notation::Refusal;
use crate::rules::{Game, Rules};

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
    pub fn game(&self, rules: Rules) -> Result<Game, Refusal> {
        let mut game = Game::set_up(rules, self.fen.as_deref().filter(|&text| text != "startpos"))?;
        game.play_all(&self.moves.join(" ")).map(|()| game)
    }
}

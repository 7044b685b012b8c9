//! `--fen` and `--moves`, for the commands that start from a given game.

use crate::protocol::{Command, MoveTokens};

#[derive(clap::Args)]
pub struct GameStart {
    /// The position to start from [default: the empty board]
    #[arg(long, value_name = "F")]
    fen: Option<String>,
    /// The moves played since, in either notation
    #[arg(long, value_name = "M", num_args = 0..)]
    moves: Vec<String>,
}

impl From<GameStart> for Command {
    fn from(GameStart { fen, moves }: GameStart) -> Self {
        let start = fen.filter(|text| text != "startpos");
        Self::Position { start, moves: MoveTokens(moves.join(" ")) }
    }
}

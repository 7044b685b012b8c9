//! `muehle play`.

use std::path::PathBuf;
use std::time::Duration;

use super::GameStart;
use super::flags::{EngineFlags, note};
use crate::board::BySide;
use crate::engine::Engine;
use crate::play::{Players, Sitting};

#[derive(clap::Args)]
pub struct Args {
    /// Which side you play; the engine takes the rest
    #[arg(long, value_enum, ignore_case = true, default_value_t = Seat::White)]
    side: Seat,
    /// The engine's strength, from 0 to 20 [default: 20]
    #[arg(long, value_name = "N")]
    skill: Option<String>,
    /// Milliseconds for each of the engine's moves and hints
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    #[command(flatten)]
    start: GameStart,
    /// Continue the first game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    White,
    Black,
    /// Two people
    Both,
    /// Watch the engine play itself
    None,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut options = self.engine.options()?;
        self.skill.map_or(Ok(()), |level| options.set("Skill", &level))?;
        let is_person = BySide(match self.side {
            Seat::White => [true, false],
            Seat::Black => [false, true],
            Seat::Both => [true, true],
            Seat::None => [false, false],
        });
        let move_time = Duration::from_millis(self.movetime);
        let players = Players { is_person, engine: Engine::new(options.settings()), move_time };
        let game = self.start.game(options.choice())?;
        note(options.table_path.note(game.rules()));
        let mut sitting = Sitting::open(game, players, options.style().notation, options.choice())?;
        self.load.map_or(Ok(()), |path| sitting.load(&path))?;
        sitting.run()
    }
}

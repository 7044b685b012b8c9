//! `muehle play`.

use std::path::PathBuf;
use std::time::Duration;

use super::{GameStart, Presets};
use crate::board::BySide;
use crate::play::{Seating, Sitting};

#[derive(clap::Args)]
pub struct Args {
    /// Which side you play; the engine takes the rest
    #[arg(long, value_enum, ignore_case = true, default_value_t = Seat::White)]
    side: Seat,
    /// The engine's strength, from 1 to 20 [default: 20]
    #[arg(long, value_name = "N")]
    skill: Option<String>,
    /// The rule set, house or standard [default: house]
    #[arg(long, value_name = "R")]
    rules: Option<String>,
    /// How points are named, grid or wmd [default: grid]
    #[arg(long, value_name = "N")]
    notation: Option<String>,
    /// Milliseconds for each of the engine's moves and hints
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    #[command(flatten)]
    start: GameStart,
    /// Continue the first game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    presets: Presets,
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
        let mut options = self.presets.options()?;
        let flags = [("Skill", self.skill), ("Rules", self.rules), ("Notation", self.notation)];
        for (name, value) in flags {
            value.map_or(Ok(()), |value| options.set(name, &value))?;
        }
        let is_person = BySide(match self.side {
            Seat::White => [true, false],
            Seat::Black => [false, true],
            Seat::Both => [true, true],
            Seat::None => [false, false],
        });
        let move_time = Duration::from_millis(self.movetime);
        let mut sitting = Sitting::open(options, Seating { is_person, move_time })?;
        match self.load {
            Some(path) => sitting.load(&path)?,
            None => sitting.set_up(self.start.into())?,
        }
        sitting.run()
    }
}

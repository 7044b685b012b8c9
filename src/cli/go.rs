//! `muehle go`: one move for a shell script.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};

use super::GameStart;
use super::flags::{EngineFlags, note};
use crate::engine::Engine;
use crate::notation::Notation;
use crate::rules::{Game, Move, Outcome};
use crate::search::{Limits, ScoredLine, SearchInfo, Verdict};

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
#[command(after_help = "In a finished game it prints `none`.\n\n\
    Example: muehle go --moves 1:1 4:3 --movetime 200")]
pub struct Args {
    #[command(flatten)]
    start: GameStart,
    /// Search this many milliseconds [default: 1000, unless there is another limit]
    #[arg(long, value_name = "MS", allow_negative_numbers = true)]
    movetime: Option<i64>,
    /// Search this many plies deep
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Print the move with its score and line as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = self.engine.options()?;
        let (game, notation) = (self.start.game(options.choice())?, options.style().notation);
        note(options.table_path.note(game.rules()));
        let move_time = self.movetime.map(|ms| Duration::from_millis(ms.try_into().unwrap_or(0)));
        let limits =
            Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        let mut engine = Engine::new(options.settings());
        let info = options.as_announced(engine.search(&game, &limits));
        for warning in engine.take_warnings() {
            writeln!(io::stderr(), "muehle: {warning}")?;
        }
        let text = match info.best_move() {
            _ if self.json => to_json(&game, &info, notation).to_string(),
            Some(mv) => mv.display(notation).to_string(),
            None => "none".to_owned(),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn to_json(game: &Game, info: &SearchInfo, notation: Notation) -> Value {
    let name = |mv: &Move| mv.display(notation).to_string();
    let score = |verdict: Verdict| json!(verdict)["score"].take();
    let line = |line: &ScoredLine| {
        json!({
            "score": score(line.verdict),
            "proven": line.verdict.proven(),
            "depth": line.depth,
            "pv": line.moves.iter().map(name).collect::<Vec<_>>(),
        })
    };
    json!({
        "version": JSON_VERSION,
        "rules": game.rules().to_string(),
        "bestmove": info.best_move().as_ref().map(name),
        "score": info.best_move().map(|_| score(info.verdict)),
        "proven": info.verdict.proven(),
        "depth": info.depth(),
        "nodes": info.nodes,
        "time": info.time.as_millis(),
        "pv": info.best_line().iter().map(name).collect::<Vec<_>>(),
        "lines": info.lines.iter().map(line).collect::<Vec<_>>(),
        "result": game.outcome().map(Outcome::score),
    })
}

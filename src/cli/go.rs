//! `muehle go`: one move for a shell script.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, bail};
use serde_json::json;

use super::{GameStart, Presets};
use crate::notation::Notation;
use crate::protocol::{Command, Connection, Go, Query, Reply, Response};
use crate::rules::{Move, Outcome};
use crate::search::{Info, ScoreKind};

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
    presets: Presets,
}

#[derive(Default)]
struct Answer {
    best: Option<Move>,
    line: Option<Info>,
    outcome: Option<Outcome>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = self.presets.options()?;
        let notation = options.style().notation;
        let engine = Connection::open(options).context("cannot start the engine")?;
        if let [Reply::Fault(fault)] = &engine.request(self.start.into())[..] {
            bail!("{}", fault.display(notation));
        }
        let move_time = self.movetime.map(|ms| Duration::from_millis(ms.try_into().unwrap_or(0)));
        engine.send(Command::Query(Query::Result));
        engine.send(Go { depth: self.depth, nodes: self.nodes, move_time, ..Go::default() });
        let answer = Answer::receive(&engine)?;
        let text = match answer.best {
            _ if self.json => answer.to_json(notation).to_string(),
            Some(mv) => mv.display(notation).to_string(),
            None => "none".to_owned(),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

impl Answer {
    fn receive(engine: &Connection) -> anyhow::Result<Self> {
        let mut answer = Self::default();
        for reply in engine.replies() {
            match reply {
                Reply::Response(Response::Result(outcome)) => answer.outcome = outcome,
                Reply::Info { info, .. } if info.rank == 1 => answer.line = Some(info),
                Reply::Fault(fault) => writeln!(io::stderr(), "muehle: {fault}")?,
                Reply::BestMove { best, .. } => return Ok(Self { best, ..answer }),
                _ => {}
            }
        }
        bail!("the engine ended without a move")
    }

    fn to_json(&self, notation: Notation) -> serde_json::Value {
        let name = |mv: &Move| mv.display(notation).to_string();
        let line = self.line.as_ref();
        json!({
            "version": JSON_VERSION,
            "bestmove": self.best.as_ref().map(name),
            "score": line.map(|line| match line.score.kind() {
                ScoreKind::Centistones(score) => json!({ "cp": score }),
                ScoreKind::MateIn(turns) => json!({ "mate": turns }),
            }),
            "depth": line.map_or(0, |line| line.depth),
            "nodes": line.map_or(0, |line| line.nodes),
            "time": line.map_or(0, |line| line.time.as_millis()),
            "pv": line.iter().flat_map(|line| &line.pv).map(name).collect::<Vec<_>>(),
            "result": self.outcome.map(Outcome::score),
        })
    }
}

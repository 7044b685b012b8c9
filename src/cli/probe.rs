//! `muehle probe`: the tables' values for a script.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use serde::Serialize;

use super::flags::{NotationFlag, RulesFlags, TablesFlag};
use super::games::{Faults, STANDARD_INPUT, name_of};
use super::patterns;
use crate::files::{self, Layout, Rows};
use crate::notation::{Notation, quoted};
use crate::rules::{Game, Move, Position};
use crate::tables::{Tables, Value, keeping_moves};

const JSON_VERSION: u32 = 1;
const HEADER: &str = "fen\tvalue\tdistance\tmoves_that_keep_it";
const UNKNOWN: &str = "unknown";
/// More positions share more of the blocks that they need, and take more memory.
const BATCH: usize = 1_000_000;
/// No position text is half as long.
const LONGEST_TEXT: usize = 250;

#[derive(clap::Args)]
#[command(after_help = "It writes the columns fen, value, distance and moves_that_keep_it, with \
    tabs between them. What the tables lack is `unknown`.\n\n\
    Example: muehle convert --to fen games.pgn | muehle probe")]
pub struct Args {
    /// A position a line, or a table with a `fen` column [default: standard input, also as -]
    files: Vec<PathBuf>,
    /// Write a JSON object a line, with the value of every move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    tables: TablesFlag,
}

/// The positions that wait for their rows.
struct Batch {
    tables: Tables,
    notation: Notation,
    json: bool,
    texts: Vec<String>,
    positions: Vec<Position>,
    faults: Faults,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let rules = self.rules.get();
        let mut batch = Batch {
            tables: Tables::new(self.tables.get(rules).as_deref(), rules),
            notation: self.notation.get(),
            json: self.json,
            texts: Vec::new(),
            positions: Vec::new(),
            faults: Faults::default(),
        };
        if !self.json {
            writeln!(io::stdout(), "{HEADER}")?;
        }
        let files = if self.files.is_empty() {
            vec![STANDARD_INPUT.into()]
        } else {
            patterns::expand(&self.files)
        };
        files.iter().try_for_each(|file| batch.read(file))?;
        batch.write()?;
        Ok(batch.faults.status())
    }
}

impl Batch {
    fn read(&mut self, file: &Path) -> io::Result<()> {
        let name = name_of(file);
        let source =
            self.faults.unless(files::open(file).with_context(|| format!("cannot read {name}")));
        for (number, row) in
            source.into_iter().flat_map(|source| Rows::new(source, Layout::POSITIONS))
        {
            let added = row.map_err(Into::into).and_then(|row| self.add(&row.item));
            self.faults.unless(added.with_context(|| format!("{name}: line {number}")));
            if self.positions.len() == BATCH {
                self.write()?;
            }
        }
        Ok(())
    }

    fn add(&mut self, text: &str) -> anyhow::Result<()> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_fit = text.len() <= LONGEST_TEXT && !text.contains(char::is_control);
        anyhow::ensure!(is_fit, "{}: not a position text", quoted(&text));
        let start = Some(text.as_str()).filter(|&text| text != "startpos");
        self.positions.push(Game::set_up(self.tables.rules(), start)?.position());
        self.texts.push(text);
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        let positions = std::mem::take(&mut self.positions);
        let rows = self.tables.probe_all(&positions, &false.into(), |_, value, moves| Row {
            value: value.ok(),
            moves: moves.into(),
        });
        let mut out = BufWriter::new(io::stdout().lock());
        for (fen, row) in self.texts.drain(..).zip(rows) {
            if self.json {
                serde_json::to_writer(&mut out, &row.to_json(fen, self.notation))?;
                writeln!(out)?;
            } else {
                writeln!(out, "{fen}\t{}", row.to_cells(self.notation))?;
            }
        }
        for damage in self.tables.take_faults() {
            self.faults.unless::<()>(Err(damage.into()));
        }
        out.flush()
    }
}

struct Row {
    value: Option<Value>,
    moves: Box<[(Move, Option<Value>)]>,
}

#[derive(Serialize)]
struct JsonRow {
    version: u32,
    fen: String,
    #[serde(flatten)]
    value: JsonValue,
    moves_that_keep_it: Option<Vec<String>>,
    moves: Vec<JsonMove>,
}

#[derive(Serialize)]
struct JsonMove {
    r#move: String,
    #[serde(flatten)]
    value: JsonValue,
}

#[derive(Serialize)]
struct JsonValue {
    value: &'static str,
    distance: Option<u32>,
}

impl From<Option<Value>> for JsonValue {
    fn from(value: Option<Value>) -> Self {
        Self {
            value: value.map_or(UNKNOWN, |v| v.wdl().name()),
            distance: value.map(Value::distance),
        }
    }
}

impl Row {
    /// `None` unless every move is known.
    fn keeping(&self, notation: Notation) -> Option<Vec<String>> {
        let moves = keeping_moves(&self.moves)?;
        Some(moves.into_iter().map(|mv| mv.display(notation).to_string()).collect())
    }

    fn to_cells(&self, notation: Notation) -> String {
        let JsonValue { value, distance } = self.value.into();
        let distance = distance.map(|distance| distance.to_string()).unwrap_or_default();
        let keeping = self.keeping(notation).map_or(UNKNOWN.into(), |moves| moves.join(" "));
        format!("{value}\t{distance}\t{keeping}")
    }

    fn to_json(&self, fen: String, notation: Notation) -> JsonRow {
        let entry = |&(mv, value): &(Move, Option<Value>)| JsonMove {
            r#move: mv.display(notation).to_string(),
            value: value.into(),
        };
        JsonRow {
            version: JSON_VERSION,
            fen,
            value: self.value.into(),
            moves_that_keep_it: self.keeping(notation),
            moves: self.moves.iter().map(entry).collect(),
        }
    }
}

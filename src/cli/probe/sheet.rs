//! What `probe` writes: its own columns, and then those that the input has.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde::Serialize;

use crate::files::{Row, printable, printable_json, table_row};
use crate::{Label, Move, Notation, Rules, Value};

const JSON_VERSION: u32 = 1;
const OWN: [&str; 4] = ["fen", "value", "distance", "moves_that_keep_it"];
const UNKNOWN: &str = "unknown";

#[derive(Default)]
pub struct Sheet {
    notation: Notation,
    json: bool,
    has_moves: bool,
    /// The other columns of all inputs so far, and the place of each name among them.
    others: Vec<String>,
    places: HashMap<String, usize>,
    /// The last header, and under which name each of its columns is kept.
    kept: (Arc<[String]>, Vec<Option<String>>),
    /// How many other columns the last header that was written has.
    written: Option<usize>,
    waiting: Vec<Waiting>,
}

struct Waiting {
    fen: String,
    rules: Rules,
    /// Each with its place among the other columns.
    others: Box<[(usize, String)]>,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    version: u32,
    fen: &'a str,
    rules: String,
    #[serde(flatten)]
    value: JsonValue,
    #[serde(flatten)]
    moves: Option<JsonMoves>,
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    columns: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
struct JsonMoves {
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

impl Sheet {
    pub fn new(notation: Notation, json: bool, has_moves: bool) -> Self {
        Self { notation, json, has_moves, ..Self::default() }
    }

    pub fn add(&mut self, fen: String, rules: Rules, row: Row) {
        if self.kept.0 != row.names {
            self.kept = (row.names.clone(), kept_names(&row));
        }
        let mut others = Vec::new();
        for ((name, given), cell) in self.kept.1.iter().zip(&*row.names).zip(row.cells) {
            // A spreadsheet may end each row with empty cells.
            let Some(name) = name.as_ref().filter(|_| !given.is_empty() || !cell.is_empty()) else {
                continue;
            };
            let place = *self.places.entry(name.clone()).or_insert(self.others.len());
            self.others.extend((place == self.others.len()).then(|| name.clone()));
            others.push((place, cell));
        }
        self.waiting.push(Waiting { fen, rules, others: others.into() });
    }

    /// Writes the rows that wait, each with its label.
    pub fn write(&mut self, labels: Vec<Label>) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if !self.json && self.written.replace(self.others.len()) != Some(self.others.len()) {
            let own = &OWN[..3 + usize::from(self.has_moves)];
            let names = own.iter().copied().chain(self.others.iter().map(String::as_str));
            writeln!(out, "{}", table_row(names, '\t'))?;
        }
        for (row, label) in std::mem::take(&mut self.waiting).iter().zip(labels) {
            let line = if self.json { self.object(row, &label)? } else { self.cells(row, &label) };
            writeln!(out, "{line}")?;
        }
        out.flush()
    }

    fn name(&self, mv: Move) -> String {
        mv.display(self.notation).to_string()
    }

    fn keeping(&self, label: &Label) -> Option<Vec<String>> {
        Some(label.keeping_moves()?.into_iter().map(|mv| self.name(mv)).collect())
    }

    fn cells(&self, row: &Waiting, label: &Label) -> String {
        let JsonValue { value, distance } = label.value.into();
        let distance = distance.map(|distance| distance.to_string()).unwrap_or_default();
        // Sanmill's positions may begin with `@`, and must stay as they are.
        let mut cells = vec![printable(&row.fen), value.into(), distance];
        if self.has_moves {
            cells.push(self.keeping(label).map_or(UNKNOWN.into(), |moves| moves.join(" ")));
        }
        let mut others = vec![""; self.others.len()];
        row.others.iter().for_each(|(place, cell)| others[*place] = cell);
        cells.extend(others.first().map(|_| table_row(&others, '\t')));
        cells.join("\t")
    }

    fn object(&self, row: &Waiting, label: &Label) -> io::Result<String> {
        let entry = |&(mv, value): &(Move, Option<Value>)| JsonMove {
            r#move: self.name(mv),
            value: value.into(),
        };
        let column =
            |(place, cell): &(usize, String)| (self.others[*place].clone(), cell[..].into());
        let object = JsonRow {
            version: JSON_VERSION,
            fen: &row.fen,
            rules: row.rules.to_string(),
            value: label.value.into(),
            moves: self.has_moves.then(|| JsonMoves {
                moves_that_keep_it: self.keeping(label),
                moves: label.moves.iter().map(entry).collect(),
            }),
            columns: row.others.iter().map(column).collect(),
        };
        Ok(printable_json(&serde_json::to_string(&object)?))
    }
}

/// The labels of an earlier run are replaced. Any other name that is taken gets a number.
fn kept_names(row: &Row) -> Vec<Option<String>> {
    let own = OWN.map(|name| row.place(name));
    let is_labelled = own[1].is_some() && own[2].or(own[3]).is_some();
    let mut counts = HashMap::from(OWN.map(|name| (name.to_owned(), 1)));
    let kept = |(place, name): (usize, &String)| {
        if place == row.key || is_labelled && own.contains(&Some(place)) {
            return None;
        }
        let count = counts.entry(name.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
        Some(if *count == 1 { name.clone() } else { format!("{name}_{count}") })
    };
    row.names.iter().enumerate().map(kept).collect()
}

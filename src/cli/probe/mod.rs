//! `muehle probe`: the tables' values for a script.

mod sheet;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use self::sheet::Sheet;
use super::flags::{NotationFlag, RulesFlags, TablesFlag, note};
use super::games::{Faults, STANDARD_INPUT, name_of};
use super::patterns;
use crate::files::{self, Row, Rows};
use crate::{Game, Label, PartialRules, Position, Rules, RulesChoice, Tables};

/// More positions share more of the blocks that they need, and take more memory.
const BATCH: usize = 1_000_000;
const BATCH_BYTES: usize = 128 << 20;

#[derive(clap::Args)]
#[command(
    after_help = "It writes the columns fen, value, distance and moves_that_keep_it, and then \
    a table's own, with tabs between them. What the tables lack is `unknown`. A position alone has \
    no past; give its moves, and repetitions count too.\n\n\
    Example: muehle openings random plies=2 --count 5 | muehle probe"
)]
pub struct Args {
    /// A position or moves on each line, or a table with a `fen` column [default: standard input]
    files: Vec<PathBuf>,
    /// Leave out the moves, which is much quicker
    #[arg(long)]
    values: bool,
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

/// A row that waits for its label.
struct Asked {
    rules: Rules,
    position: Position,
    /// Only where its repetitions matter.
    game: Option<Box<Game>>,
}

struct Batch<'a> {
    args: &'a Args,
    choice: RulesChoice,
    /// For what a row states: its rules, and the end of its `fen`.
    resolved: HashMap<PartialRules, (Rules, String)>,
    sheet: Sheet,
    asked: Vec<Asked>,
    bytes: usize,
    /// The rules of which the user has been told what there is to tell.
    noted: HashSet<Rules>,
    faults: Faults,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut batch = Batch {
            args: &self,
            choice: self.rules.choice(),
            resolved: HashMap::new(),
            sheet: Sheet::new(self.notation.get(), self.json, !self.values),
            asked: Vec::new(),
            bytes: 0,
            noted: HashSet::new(),
            faults: Faults::default(),
        };
        let files = match &self.files[..] {
            [] => vec![STANDARD_INPUT.into()],
            files => patterns::expand(files),
        };
        files.iter().try_for_each(|file| batch.read(file))?;
        batch.write()?;
        Ok(batch.faults.status())
    }
}

impl Batch<'_> {
    fn read(&mut self, file: &Path) -> io::Result<()> {
        let name = name_of(file);
        let source = files::open(file).with_context(|| format!("cannot read {name}"));
        let Some(source) = self.faults.unless(source) else { return Ok(()) };
        let mut rows = Rows::new(source).peekable();
        note(rows.peek().is_none().then(|| format!("{name} holds no position; # begins a remark")));
        for (number, row) in rows {
            let added = row.map_err(Into::into).and_then(|row| self.add(row));
            self.faults.unless(added.with_context(|| format!("{name}: line {number}")));
            if self.asked.len() == BATCH || self.bytes > BATCH_BYTES {
                self.write()?;
            }
        }
        Ok(())
    }

    fn add(&mut self, mut row: Row) -> Result<()> {
        let (words, stated) = row.words_and_rules()?;
        let (rules, ending) = self.resolved.entry(stated).or_insert_with(|| {
            (
                self.choice.resolve(stated),
                files::with_rules(String::new(), self.choice.known(stated)),
            )
        });
        let (rules, game) = (*rules, Game::of_line(&words, *rules)?);
        let position = game.position();
        self.asked.push(Asked { rules, position, game: game.has_repeated().then(|| game.into()) });
        if let Some(place) = row.place("rules").filter(|_| self.choice.overrides) {
            row.cells[place] = self.choice.known(stated).to_string();
        }
        self.bytes += row.cells.iter().map(|cell| size_of::<String>() + cell.len()).sum::<usize>();
        self.sheet.add(words + ending, rules, row);
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        let (asked, mut labels) = (std::mem::take(&mut self.asked), Vec::new());
        labels.resize_with(asked.len(), Label::default);
        let mut order = Vec::from_iter(0..asked.len());
        let mut places = HashMap::new();
        order.sort_by_cached_key(|&row| *places.entry(asked[row].rules).or_insert(row));
        for rows in order.chunk_by(|&a, &b| asked[a].rules == asked[b].rules) {
            let tables = self.tables(asked[rows[0]].rules);
            let positions: Vec<_> = rows.iter().map(|&row| asked[row].position).collect();
            for (&row, label) in rows.iter().zip(self.labels(&tables, &positions)) {
                labels[row] = asked[row].game.as_ref().map_or(label, |game| tables.label(game));
            }
            for damage in tables.take_faults() {
                self.faults.unless::<()>(Err(damage.into()));
            }
        }
        self.bytes = 0;
        self.sheet.write(labels)
    }

    fn tables(&mut self, rules: Rules) -> Tables {
        let path = self.args.tables.tables.clone().unwrap_or_default();
        if self.noted.insert(rules) {
            note(files::overruled(self.choice, rules));
            note(path.note(rules));
        }
        Tables::new(path.folder().as_deref(), rules)
    }

    fn labels(&self, tables: &Tables, positions: &[Position]) -> Vec<Label> {
        let stop = &false.into();
        if !self.args.values {
            return tables.label_all(positions, stop, |label| label);
        }
        // Only what the tables lack needs a look at its moves.
        let stored = tables.probe_values(positions, stop);
        let lacking = positions.iter().zip(&stored).filter(|(_, value)| value.is_err());
        let lacking: Vec<_> = lacking.map(|(&position, _)| position).collect();
        let mut found = tables.label_all(&lacking, stop, |label| label.value).into_iter();
        let values = stored.into_iter().map(|value| value.ok().or_else(|| found.next()?));
        values.map(|value| Label { value, moves: Vec::new() }).collect()
    }
}

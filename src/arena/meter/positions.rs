//! Critical positions, in which some move loses value, and the file that lists them.
//!
//! The file is a table with the [`COLUMNS`]. Since format 2, `fen` ends in the position's rules, and
//! each row has its `meter_format`, so that both outlast sorting and joining.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::arena::console::warn;
use crate::arena::words::Word;
use crate::files::{self, Row, Rows};
use crate::notation::Notation;
use crate::rules::{Game, Move, RulesChoice, Wdl};

pub const COLUMNS: [&str; 3] = ["fen", "value", "moves_that_keep_it"];
pub const FORMAT_COLUMN: &str = "meter_format";
pub const FORMAT: &str = "2";

pub struct Critical {
    pub game: Game,
    /// For the side to move.
    pub value: Wdl,
    pub keeping: Vec<Move>,
}

/// A [`Critical`] as text.
#[derive(Serialize)]
pub struct CriticalRow {
    fen: String,
    value: Wdl,
    moves_that_keep_it: Vec<String>,
}

impl Critical {
    /// `None` for a row of `probe` that leaves nothing to measure.
    fn parse(row: &Row, choice: RulesChoice) -> Result<Option<Self>> {
        let format = row.get(FORMAT_COLUMN).unwrap_or_default();
        ensure!(["", FORMAT].contains(&format), "its format {format} needs a newer muehle");
        let cells = row.get(COLUMNS[1]).zip(row.get(COLUMNS[2]));
        let needs = || format!("no header above it has the columns {}", COLUMNS.join(", "));
        let (value, moves) = cells.with_context(needs)?;
        let (words, stated) = row.words_and_rules()?;
        let rules = choice.resolve(stated);
        ensure!(stated.over(rules) == rules, "its values are for {stated}; probe it under {rules}");
        let hint = if stated.is_empty() { "; does it need other --rules?" } else { "" };
        let under = || format!("under {rules} rules{hint}");
        let game =
            Game::of_line(&words, rules).with_context(|| format!("no position {}", under()))?;
        let legal = game.legal_moves();
        if moves.eq_ignore_ascii_case("unknown") || moves.is_empty() && legal.is_empty() {
            return Ok(None);
        }
        ensure!(!game.position().owes_capture(), "the position owes a capture");
        ensure!(!legal.is_empty(), "the game is over {}", under());
        let legal_move = |token: &str| {
            let mv = game.read_move(token)?;
            ensure!(legal.contains(&mv), "{token} is not a whole legal move {}", under());
            Ok(mv)
        };
        let keeping = moves.split_whitespace().map(legal_move).collect::<Result<Vec<_>>>()?;
        ensure!(!keeping.is_empty(), "no move keeps the value");
        let values = Wdl::ALL.map(|wdl| (wdl.name(), wdl));
        let value = Word { key: COLUMNS[1], value }.choice(&values).context("the value")?;
        Ok(Some(Self { game, value, keeping }))
    }

    pub fn row(&self, notation: Notation) -> CriticalRow {
        let Self { game, value, keeping } = self;
        let words =
            if game.has_repeated() { game.line(notation) } else { game.position().to_string() };
        CriticalRow {
            fen: files::with_rules(words, game.rules().into()),
            value: *value,
            moves_that_keep_it: keeping.iter().map(|mv| mv.display(notation).to_string()).collect(),
        }
    }
}

/// The cells of [`COLUMNS`], separated by tabs.
impl std::fmt::Display for CriticalRow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}\t{}\t{}", self.fen, self.value, self.moves_that_keep_it.join(" "))
    }
}

pub fn read_positions(path: &Path, choice: RulesChoice) -> Result<Vec<Critical>> {
    let (mut positions, mut left_out) = (Vec::new(), 0);
    for (number, row) in Rows::new(files::open(path)?) {
        let read = row.map_err(Into::into).and_then(|row| Critical::parse(&row, choice));
        match read.with_context(|| format!("line {number}"))? {
            Some(critical) => positions.push(critical),
            None => left_out += 1,
        }
    }
    ensure!(!positions.is_empty(), "it holds no position with moves that keep its value");
    if left_out > 0 {
        warn(format_args!("rows left out, as the game is over or a move is unknown: {left_out}"));
    }
    if let Some(note) = positions.iter().find_map(|it| files::overruled(choice, it.game.rules())) {
        warn(note);
    }
    Ok(positions)
}

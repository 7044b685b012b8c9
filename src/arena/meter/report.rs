//! What the meter has measured. Its fields are the JSON format.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::positions::{COLUMNS, Critical, CriticalRow, FORMAT, FORMAT_COLUMN};
use crate::arena::console::{percentage, table};
use crate::arena::driver::EngineSpec;
use crate::arena::limits::milliseconds;
use crate::files::table_row;
use crate::notation::Notation;
use crate::rules::{Move, Phase, Rules};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct MeterReport {
    version: u32,
    /// Both `None` where the positions differ in their rules.
    rules: Option<String>,
    draw_plies: Option<u32>,
    measurements: Vec<ErrorRate>,
}

/// One engine at one limit.
#[derive(Default, Serialize)]
pub struct ErrorRate {
    engine: String,
    limit: String,
    rules: String,
    #[serde(flatten)]
    all: ErrorCount,
    /// The errors in which the engine gave no legal move.
    failures: u64,
    /// The mean real time of the moves that it gave.
    ms_per_move: f64,
    longest_move_ms: f64,
    placing: ErrorCount,
    sliding: ErrorCount,
    three_stones: ErrorCount,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong: Option<Vec<WrongMove>>,
}

#[derive(Serialize)]
struct WrongMove {
    #[serde(flatten)]
    critical: CriticalRow,
    played: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct ErrorCount {
    positions: u64,
    errors: u64,
}

impl MeterReport {
    pub(super) fn new(rules: Option<Rules>, measurements: Vec<ErrorRate>) -> Self {
        let (rules, draw_plies) = (rules.map(Rules::name), rules.map(|it| it.draw_plies()));
        Self { version: FORMAT_VERSION, rules, draw_plies, measurements }
    }
}

impl ErrorRate {
    pub fn new(spec: &EngineSpec, rules: Rules) -> Self {
        let (engine, limit) = (spec.name.clone(), spec.limits.to_string());
        Self { engine, limit, rules: rules.to_string(), ..Self::default() }
    }

    /// `time` is that of the move, if one was given.
    pub fn add(&mut self, phase: Phase, is_error: bool, time: Option<Duration>) {
        let in_phase = match phase {
            Phase::Placing => &mut self.placing,
            Phase::Sliding => &mut self.sliding,
            Phase::ThreeStones => &mut self.three_stones,
        };
        for count in [in_phase, &mut self.all] {
            count.positions += 1;
            count.errors += u64::from(is_error);
        }
        let Some(time) = time.map(milliseconds) else { return self.failures += 1 };
        self.ms_per_move += (time - self.ms_per_move) / (self.all.positions - self.failures) as f64;
        self.longest_move_ms = self.longest_move_ms.max(time);
    }

    pub fn list<'a>(
        &mut self,
        errors: impl Iterator<Item = (&'a Critical, Option<Move>)>,
        notation: Notation,
    ) {
        let wrong = |(critical, played): (&Critical, Option<Move>)| WrongMove {
            critical: critical.row(notation),
            played: played.map(|mv| mv.display(notation).to_string()),
        };
        self.wrong = Some(errors.map(wrong).collect());
    }

    fn cells(&self) -> Vec<String> {
        vec![
            self.engine.clone(),
            self.limit.clone(),
            format!("{:.2}", self.ms_per_move),
            percentage(self.all.errors as f64, self.all.positions),
            self.all.to_string(),
            self.placing.to_string(),
            self.sliding.to_string(),
            self.three_stones.to_string(),
            self.failures.to_string(),
            self.rules.clone(),
        ]
    }
}

impl fmt::Display for ErrorCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.errors, self.positions)
    }
}

impl fmt::Display for MeterReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = "Engine,Limit,ms/move,Errors,All,Placing,Sliding,Three stones,No move,Rules";
        let rows = self.measurements.iter().map(ErrorRate::cells);
        f.write_str(&table(&Vec::from_iter(headings.split(',')), rows))?;
        if self.measurements.iter().any(|rate| rate.wrong.is_some()) {
            writeln!(f, "\n{}\tplayed\tengine\tlimit\t{FORMAT_COLUMN}", COLUMNS.join("\t"))?;
        }
        for ErrorRate { engine, limit, wrong, .. } in &self.measurements {
            for WrongMove { critical, played } in wrong.iter().flatten() {
                let cells = [played.as_deref().unwrap_or("none"), engine, limit, FORMAT];
                writeln!(f, "{critical}\t{}", table_row(cells, '\t'))?;
            }
        }
        Ok(())
    }
}

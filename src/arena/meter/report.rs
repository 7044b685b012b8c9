//! What the meter has measured. Its fields are the JSON format.

use std::fmt;

use serde::Serialize;

use super::measure::Trial;
use crate::arena::limits::milliseconds;
use crate::arena::spec::EngineSpec;
use crate::arena::table::{Table, percentage};
use crate::rules::Phase;
use crate::rules::Rules;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    version: u32,
    rules: String,
    draw_plies: u32,
    measurements: Vec<Measurement>,
}

/// One engine at one limit.
#[derive(Default, Serialize)]
pub struct Measurement {
    engine: String,
    limit: String,
    #[serde(flatten)]
    all: Errors,
    /// The errors in which the engine gave no legal move.
    failures: u64,
    /// The mean real time of the moves that it gave.
    ms_per_move: f64,
    longest_move_ms: f64,
    placing: Errors,
    sliding: Errors,
    three_stones: Errors,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Errors {
    positions: u64,
    errors: u64,
}

impl Report {
    pub(super) fn new(rules: Rules) -> Self {
        let (rules, draw_plies) = (rules.set().to_string(), rules.draw_plies());
        Self { version: FORMAT_VERSION, rules, draw_plies, measurements: Vec::new() }
    }

    pub(super) fn add(&mut self, measurement: Measurement) {
        self.measurements.push(measurement);
    }
}

impl Measurement {
    pub fn new(spec: &EngineSpec) -> Self {
        Self { engine: spec.name.clone(), limit: spec.limits.to_string(), ..Self::default() }
    }

    pub fn add(&mut self, phase: Phase, trial: &Trial) {
        let in_phase = match phase {
            Phase::Placing => &mut self.placing,
            Phase::Sliding => &mut self.sliding,
            Phase::ThreeStones => &mut self.three_stones,
        };
        for count in [in_phase, &mut self.all] {
            count.positions += 1;
            count.errors += u64::from(!matches!(trial, Trial::Moved { kept_value: true, .. }));
        }
        match *trial {
            Trial::Failed(_) => self.failures += 1,
            Trial::Moved { time, .. } => {
                let (time, moves) = (milliseconds(time), self.all.positions - self.failures);
                self.ms_per_move += (time - self.ms_per_move) / moves as f64;
                self.longest_move_ms = self.longest_move_ms.max(time);
            }
        }
    }

    fn cells(&self) -> [String; 9] {
        [
            self.engine.clone(),
            self.limit.clone(),
            format!("{:.2}", self.ms_per_move),
            percentage(self.all.errors as f64, self.all.positions),
            self.all.to_string(),
            self.placing.to_string(),
            self.sliding.to_string(),
            self.three_stones.to_string(),
            self.failures.to_string(),
        ]
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.errors, self.positions)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(&[
            "Engine",
            "Limit",
            "ms/move",
            "Errors",
            "All",
            "Placing",
            "Sliding",
            "Three stones",
            "No move",
        ]);
        self.measurements.iter().for_each(|measurement| table.add(measurement.cells()));
        table.fmt(f)
    }
}

//! How each player did over all the games.

use std::collections::BTreeMap;

use comfy_table::{CellAlignment, Table, presets};
use serde_json::json;

use super::Report;
use super::json::{PHASES, VERSION, line_of};
use crate::board::Side;
use crate::rules::Wdl;

#[derive(Default)]
pub struct Summary(BTreeMap<String, Counts>);

#[derive(Default)]
struct Counts {
    games: usize,
    moves: usize,
    /// Moves that lost value, in each of the [`PHASES`].
    errors: [usize; 3],
    proven_errors: usize,
    wins_missed: usize,
}

impl Summary {
    pub fn add(&mut self, report: &Report) {
        for side in Side::BOTH.into_iter().filter(|_| !report.moves.is_empty()) {
            let name = report.player(side).unwrap_or_else(|| side.to_string());
            let counts = self.0.entry(name).or_default();
            // One name on both sides has played one game.
            let is_counted = side == Side::Black
                && report.player(side).is_some_and(|name| Some(name) == report.player(!side));
            counts.games += usize::from(!is_counted);
            for judged in report.moves.iter().filter(|judged| judged.number.side == side) {
                counts.moves += 1;
                let Some(change) = judged.judgement.change() else { continue };
                counts.errors[judged.judgement.position.phase() as usize] += 1;
                counts.proven_errors += usize::from(change.proven);
                counts.wins_missed += usize::from(change.from == Wdl::Win);
            }
        }
    }

    /// A table, or nothing if no move was played.
    pub fn to_text(&self) -> String {
        let mut table = Table::new();
        let headings = ["player", "games", "moves", "errors"].into_iter().chain(PHASES);
        let headings = headings.chain(["proven", "wins missed"]).map(|it| it.replace('_', " "));
        table.load_style(presets::NOTHING).set_header(headings);
        for (name, counts) in &self.0 {
            let Counts { games, moves, errors, proven_errors, wins_missed } = *counts;
            let figures = [games, moves, errors.iter().sum()].into_iter().chain(errors);
            let figures = figures.chain([proven_errors, wins_missed]).map(|n| n.to_string());
            table.add_row([name.clone()].into_iter().chain(figures));
        }
        table.column_iter_mut().skip(1).for_each(|c| c.set_cell_alignment(CellAlignment::Right));
        if self.0.is_empty() { String::new() } else { format!("Summary\n{}\n", table.trim_fmt()) }
    }

    /// One line for each player.
    pub fn to_json(&self) -> String {
        let line = |(name, counts): (&String, &Counts)| {
            let errors = BTreeMap::from_iter(PHASES.into_iter().zip(counts.errors));
            line_of(&json!({
                "version": VERSION,
                "player": name,
                "games": counts.games,
                "moves": counts.moves,
                "errors": errors,
                "proven_errors": counts.proven_errors,
                "wins_missed": counts.wins_missed,
            }))
        };
        self.0.iter().map(line).collect()
    }
}

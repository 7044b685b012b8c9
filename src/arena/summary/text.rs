//! The standings as text.

use std::fmt;

use super::{CountsSummary, EngineSummary, PairingSummary, Summary};
use crate::arena::stats::{Estimate, PairCounts};
use crate::arena::table::{Table, percentage};
use crate::arena::tally::{GameCounts, Tally};

/// The table of a match in progress.
pub fn standings(tally: &Tally) -> Table {
    ranking(&super::engines(tally))
}

fn ranking(engines: &[EngineSummary]) -> Table {
    let mut table = Table::new(&[
        "Engine", "Games", "Wins", "Draws", "Losses", "Score", "Elo", "ms/move", "Longest",
    ]);
    let share = |engine: &EngineSummary| engine.score.points / engine.score.games.max(1) as f64;
    let mut ranked: Vec<_> = engines.iter().collect();
    ranked.sort_by(|one, other| share(other).total_cmp(&share(one)));
    for EngineSummary { entrant, score, ms_per_move, longest_move_ms, .. } in ranked {
        let GameCounts { wins, draws, losses } = score.counts;
        let counts = [score.games, wins, draws, losses].map(|count| count.to_string());
        let figures = [
            percentage(score.points, score.games),
            score.estimate.logistic(),
            ms_per_move.map_or("-".to_owned(), |time| format!("{time:.2}")),
            format!("{longest_move_ms:.1}"),
        ];
        table.add([entrant.name.clone()].into_iter().chain(counts).chain(figures));
    }
    table
}

fn by_the_tables(engines: &[EngineSummary]) -> Table {
    let mut table = Table::new(&[
        "By the tables",
        "Value-losing moves",
        "From won openings",
        "From drawn",
        "From lost",
    ]);
    for engine in engines {
        let (errors, openings) = (engine.value_losing_moves.unwrap_or(0), &engine.by_opening);
        let cells = [engine.entrant.name.clone(), format!("{errors} of {}", engine.judged_moves)];
        let results =
            [openings.won, openings.drawn, openings.lost].map(|counts| counts.to_string());
        table.add(cells.into_iter().chain(results));
    }
    table
}

fn write_remarks(f: &mut fmt::Formatter<'_>, engine: &EngineSummary) -> fmt::Result {
    let name = &engine.entrant.name;
    let forfeits = engine.forfeits.iter().filter(|(_, count)| **count > 0);
    let forfeits: Vec<_> =
        forfeits.map(|(kind, count)| format!("{} {count}", kind.replace('_', " "))).collect();
    if !forfeits.is_empty() {
        writeln!(f, "Forfeits of {name}: {}", forfeits.join(", "))?;
    }
    if engine.builds > 1 {
        writeln!(f, "Warning: {} different program files have played as {name}", engine.builds)?;
    }
    Ok(())
}

fn write_pairs(f: &mut fmt::Formatter<'_>, pairs: PairCounts, estimate: Estimate) -> fmt::Result {
    writeln!(f, "pairs (0 to 2 points) {:?}\n  {estimate}", pairs.0)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, rules, draw_plies, openings, seed, .. } = self;
        write!(f, "{games} games; rules {rules}, draw plies {draw_plies}; ")?;
        write!(f, "openings {openings}; seed {seed}")?;
        self.shard.iter().try_for_each(|shard| write!(f, "; shard {shard}"))?;
        writeln!(f, "\n\n{}", ranking(&self.engines))?;
        if self.engines.iter().any(|engine| engine.judged_moves > 0) {
            writeln!(f, "{}", by_the_tables(&self.engines))?;
        }
        for PairingSummary { engine, opponent, score } in &self.pairings {
            write!(f, "{engine} vs {opponent}: {}, ", score.counts)?;
            write_pairs(f, score.pair_counts, score.estimate)?;
        }
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))?;
        self.engines.iter().try_for_each(|engine| write_remarks(f, engine))?;
        if self.duplicate_games > 0 {
            writeln!(f, "Duplicate games left out: {}", self.duplicate_games)?;
        }
        if self.complete { Ok(()) } else { self.missing.fmt(f) }
    }
}

impl fmt::Display for CountsSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pairs(f, self.pair_counts, self.estimate)?;
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))
    }
}

impl fmt::Display for GameCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

//! The standings as text.

use std::fmt;

use super::data::{
    CountsSummary, EngineSummary, MatchSummary, PairingSummary, RatingList, Standings,
};
use crate::arena::console::{percentage, printable, table};
use crate::arena::stats::{Estimate, GameCounts, PairCounts, Rating};

/// A cross table of more players fits no screen, and is left to the JSON.
const MOST_COLUMNS: usize = 20;

fn ranking(engines: &[EngineSummary], has_elo: bool) -> String {
    let headings =
        ["Engine", "Games", "Wins", "Draws", "Losses", "Score", "Elo", "ms/move", "Longest"];
    let headings: Vec<_> = headings.into_iter().filter(|&name| has_elo || name != "Elo").collect();
    let share = |engine: &EngineSummary| engine.score.points / engine.score.games.max(1) as f64;
    let mut ranked: Vec<_> = engines.iter().collect();
    ranked.sort_by(|one, other| share(other).total_cmp(&share(one)));
    let row =
        |EngineSummary { entrant, score, ms_per_move, longest_move_ms, .. }: &EngineSummary| {
            let GameCounts { wins, draws, losses } = score.counts;
            let mut row = vec![entrant.name.clone()];
            row.extend([score.games, wins, draws, losses].map(|count| count.to_string()));
            row.push(percentage(score.points, score.games));
            row.extend(has_elo.then(|| score.estimate.logistic()));
            row.push(ms_per_move.map_or("-".to_owned(), |time| format!("{time:.2}")));
            row.push(format!("{longest_move_ms:.1}"));
            row
        };
    table(&headings, ranked.into_iter().map(row))
}

/// The rating list, and beside it each player's points against each other.
fn write_ratings(f: &mut fmt::Formatter<'_>, ratings: &[Rating]) -> fmt::Result {
    let columns = if ratings.len() <= MOST_COLUMNS { ratings } else { &[] };
    let has_groups = ratings.iter().any(|rating| rating.group > 1);
    let mut headings = Vec::from(["Rating list", "Elo", "+/-", "Games", "Score"].map(String::from));
    headings.extend(has_groups.then(|| "Group".to_owned()));
    headings.extend((1..=columns.len()).map(|rank| rank.to_string()));
    let row = |(rating, rank): (&Rating, usize)| {
        let Rating { name, elo, elo_error, games, opponents, .. } = rating;
        let mut row =
            vec![format!("{rank:>2} {name}"), format!("{elo:.1}"), format!("{elo_error:.1}")];
        row.extend([games.total().to_string(), percentage(games.points(), games.total())]);
        row.extend(has_groups.then(|| rating.group.to_string()));
        let cell = |games: &GameCounts| format!("{}/{}", games.points(), games.total());
        row.extend(columns.iter().map(|other| opponents.get(&other.name).map_or("-".into(), cell)));
        row
    };
    f.write_str(&table(&headings, ratings.iter().zip(1..).map(row)))?;
    if ratings.iter().any(|rating| rating.virtual_draw) {
        writeln!(
            f,
            "Some results are all wins or all losses; a virtual draw keeps the ratings finite."
        )?;
    }
    if has_groups {
        writeln!(f, "No games join the groups, so ratings compare only within one.")?;
    }
    Ok(())
}

fn by_the_tables(engines: &[EngineSummary]) -> String {
    let headings =
        ["By the tables", "Value-losing moves", "From won openings", "From drawn", "From lost"];
    let row = |engine: &EngineSummary| {
        let (errors, openings) = (engine.value_losing_moves.unwrap_or(0), &engine.by_opening);
        let mut row =
            vec![engine.entrant.name.clone(), format!("{errors} of {}", engine.judged_moves)];
        row.extend([openings.won, openings.drawn, openings.lost].map(|counts| counts.to_string()));
        row
    };
    table(&headings, engines.iter().map(row))
}

fn write_left_out(f: &mut fmt::Formatter<'_>, kind: &str, games: u64) -> fmt::Result {
    if games > 0 { writeln!(f, "{kind} left out: {games}") } else { Ok(()) }
}

fn write_remarks(f: &mut fmt::Formatter<'_>, engine: &EngineSummary) -> fmt::Result {
    let name = printable(&engine.entrant.name);
    let forfeits = engine.forfeits.iter().filter(|(_, count)| **count > 0);
    let forfeits: Vec<_> =
        forfeits.map(|(kind, count)| format!("{} {count}", kind.replace('_', " "))).collect();
    if !forfeits.is_empty() {
        writeln!(f, "Forfeits of {name}: {}", forfeits.join(", "))?;
    }
    if engine.builds > 1 {
        writeln!(
            f,
            "Warning: {} different programs or scripts have played as {name}",
            engine.builds
        )?;
    }
    Ok(())
}

fn write_pairs(f: &mut fmt::Formatter<'_>, pairs: PairCounts, estimate: Estimate) -> fmt::Result {
    writeln!(f, "pairs (0 to 2 points) {:?}\n  {estimate}", pairs.0)
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ranking(&self.engines, self.engines.len() == 2))?;
        if self.shows_ratings {
            writeln!(f)?;
            write_ratings(f, &self.ratings)?;
        }
        Ok(())
    }
}

impl fmt::Display for RatingList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} games of {} players\n", self.games, self.ratings.len())?;
        write_ratings(f, &self.ratings)?;
        write_left_out(f, "Games without a result or two players", self.unrated_games)?;
        write_left_out(f, "Duplicate games", self.duplicate_games)
    }
}

impl fmt::Display for MatchSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, rules, draw_plies, openings, seed, standings, .. } = self;
        write!(f, "{games} games; rules {rules}, draw plies {draw_plies}; ")?;
        write!(f, "openings {}; seed {seed}", printable(openings))?;
        self.shard.iter().try_for_each(|shard| write!(f, "; shard {shard}"))?;
        writeln!(f, "\n\n{standings}")?;
        if standings.engines.iter().any(|engine| engine.judged_moves > 0) {
            writeln!(f, "{}", by_the_tables(&standings.engines))?;
        }
        for PairingSummary { engine, opponent, score } in &self.pairings {
            write!(f, "{} vs {}: {}, ", printable(engine), printable(opponent), score.counts)?;
            write_pairs(f, score.pair_counts, score.estimate)?;
        }
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))?;
        standings.engines.iter().try_for_each(|engine| write_remarks(f, engine))?;
        write_left_out(f, "Duplicate games", self.duplicate_games)?;
        if self.complete { Ok(()) } else { self.missing.fmt(f) }
    }
}

impl fmt::Display for CountsSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pairs(f, self.pair_counts, self.estimate)?;
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))
    }
}

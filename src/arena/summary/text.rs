//! The standings as text.

use std::fmt;

use strum::VariantArray;

use super::{CountsSummary, Summary};
use crate::arena::console::{percentage, printable, table};
use crate::arena::driver::ForfeitReason;
use crate::arena::limits::milliseconds;
use crate::arena::plan::Plan;
use crate::arena::scoreboard::{EngineStats, Scoreboard};
use crate::arena::stats::{Estimate, GameCounts, PairCounts, Rating};

pub const HEADINGS: &str =
    "Rank,Name,Points,Games,Wins,Draws,Losses,Score,Elo,+/-,Forfeits,ms/move,Longest,Errors,Group";

impl Scoreboard {
    /// The headings, and a row for each entrant. A cell is empty where there is nothing to say.
    pub(super) fn rows(&self, ranking: &[(usize, Rating)]) -> Vec<Vec<String>> {
        let has_groups = ranking.iter().any(|(_, rating)| rating.group > 1);
        let figure = |figure: Option<f64>, digits: usize| {
            figure.map_or(String::new(), |figure| format!("{figure:.digits$}"))
        };
        let row = |(rank, rating): &(usize, Rating)| {
            let EngineStats { entrant, moves, forfeits, .. } = &self.field[rating.player];
            let games @ GameCounts { wins, draws, losses } = self.table.total(rating.player).games;
            let mut row =
                vec![rank.to_string(), entrant.name.clone(), figure(Some(games.points()), 1)];
            row.extend([games.total(), wins, draws, losses].map(|count| count.to_string()));
            row.extend([
                percentage(games.points(), games.total()),
                figure(Some(rating.elo), 1),
                figure(rating.elo_error, 1),
                forfeits.len().to_string(),
                figure(moves.ms_per_move(), 2),
                figure((moves.moves > 0).then(|| milliseconds(moves.longest)), 1),
                figure((moves.judged > 0).then_some(moves.errors as f64), 0),
                figure(has_groups.then_some(rating.group as f64), 0),
            ]);
            row
        };
        let headings = HEADINGS.split(',').map(String::from).collect();
        [headings].into_iter().chain(ranking.iter().map(row)).collect()
    }

    /// The same without empty columns.
    pub(super) fn cells(&self, ranking: &[(usize, Rating)]) -> impl Iterator<Item = Vec<String>> {
        let rows = self.rows(ranking);
        let is_used = |&at: &usize| rows[1..].iter().any(|row| !row[at].is_empty());
        let used = Vec::from_iter((0..rows[0].len()).filter(is_used));
        rows.into_iter().map(move |row| used.iter().map(|&at| row[at].clone()).collect())
    }

    pub fn standings(&self, ranking: &[(usize, Rating)]) -> String {
        let mut rows = self.cells(ranking).map(|mut row| {
            let rank = row.remove(0);
            row[0] = format!("{rank:>4}  {}", row[0]);
            row
        });
        table(&rows.next().unwrap_or_default(), rows)
    }
}

impl Summary {
    pub(super) fn heading(&self) -> String {
        let mut heading = format!("{} games", self.board.games);
        heading.extend(self.all_rules.iter().map(|rules| format!("; rules {rules}")));
        if let Some(Plan { terms, .. }) = self.board.plan() {
            heading += &format!("; openings {}; seed {}", terms.openings, terms.seed);
        }
        heading + &self.board.shard.map_or(String::new(), |shard| format!("; shard {shard}"))
    }

    /// What a reader of the standings must know.
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.sprt.map(|sprt| sprt.to_string()));
        if self.ranking.iter().any(|(_, rating)| rating.virtual_draw) {
            remarks
                .push("Some won or lost all games; a virtual draw keeps their Elo finite.".into());
        }
        if self.ranking.iter().any(|(_, rating)| rating.group > 1) {
            remarks.push("No games join the groups, so Elo compares only within one.".into());
        }
        for (kind, games) in [
            ("Games of withdrawn or replaced entrants", self.void_games),
            ("Games without a result or two players", self.unrated_games),
            ("Duplicate games", self.duplicate_games),
        ] {
            remarks.extend((games > 0).then(|| format!("{kind} left out: {games}")));
        }
        let Scoreboard { games, distinct_games, .. } = self.board;
        if distinct_games < games {
            let effect = "copies give no error bar and no verdict";
            remarks.push(format!("Only {distinct_games} of {games} games are distinct; {effect}."));
        }
        remarks.into_iter().chain(self.missing.lines()).collect()
    }
}

/// What there is room for between two engines.
fn write_duel(f: &mut fmt::Formatter<'_>, board: &Scoreboard) -> fmt::Result {
    let row = |EngineStats { entrant, moves, by_opening, .. }: &EngineStats| {
        let own = [entrant.name.clone(), format!("{} of {}", moves.errors, moves.judged)];
        own.into_iter().chain(by_opening.map(|games| games.to_string())).collect()
    };
    writeln!(f)?;
    if board.field.iter().any(|stats| stats.moves.judged > 0) {
        let headings = ["By the tables", "Errors", "From won openings", "From drawn", "From lost"];
        writeln!(f, "{}", table(&headings, board.field.iter().map(row)))?;
    }
    for stats in &board.field {
        for kind in ForfeitReason::VARIANTS.iter().filter(|kind| stats.forfeits_by(kind) > 0) {
            let (name, count) = (printable(&stats.entrant.name), stats.forfeits_by(kind));
            writeln!(f, "Forfeits of {name}: {kind} {count}")?;
        }
    }
    let results = board.table.total(0);
    write!(f, "{}: {}, ", printable(&board.table.names().join(" vs ")), results.games)?;
    write_pairs(f, results.pairs, results.into())
}

fn write_pairs(f: &mut fmt::Formatter<'_>, pairs: PairCounts, estimate: Estimate) -> fmt::Result {
    writeln!(f, "pairs (0 to 2 points) {:?}\n  {estimate}", pairs.0)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", printable(&self.heading()), self.board.standings(&self.ranking))?;
        if self.ranking.len() == 2 && self.board.table.total(0).pairs.total() > 0 {
            write_duel(f, &self.board)?;
        }
        self.remarks().iter().try_for_each(|remark| writeln!(f, "{}", printable(remark)))
    }
}

impl fmt::Display for CountsSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pairs(f, self.0, self.0.into())?;
        self.1.iter().try_for_each(|test| writeln!(f, "{}", test.after(self.0)))
    }
}

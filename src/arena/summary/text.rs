//! The standings as text.

use std::fmt;

use super::data::{CountsSummary, EngineSummary, MatchFacts, Ranked, Standings, Summary};
use crate::arena::console::{percentage, printable, table};
use crate::arena::stats::{Estimate, GameCounts, PairCounts};

pub const HEADINGS: [&str; 15] = [
    "Rank", "Name", "Points", "Games", "Wins", "Draws", "Losses", "Score", "Elo", "+/-",
    "Forfeits", "ms/move", "Longest", "Errors", "Group",
];

impl Standings {
    /// A row for each entrant, under [`HEADINGS`]. A cell is empty where there is nothing to say.
    pub(super) fn rows(&self) -> Vec<Vec<String>> {
        let has_groups = self.ratings.iter().any(|one| one.rating.group > 1);
        let figure = |figure: Option<f64>, digits: usize| {
            figure.map_or(String::new(), |figure| format!("{figure:.digits$}"))
        };
        let row = |Ranked { rank, points, rating, place }: &Ranked| {
            let (engine, GameCounts { wins, draws, losses }) =
                (&self.engines[*place], rating.games);
            let mut row = vec![rank.to_string(), rating.name.clone(), figure(Some(*points), 1)];
            row.extend([engine.score.games, wins, draws, losses].map(|count| count.to_string()));
            row.extend([
                percentage(*points, engine.score.games),
                figure(Some(rating.elo), 1),
                figure(rating.elo_error, 1),
                engine.forfeits.values().sum::<usize>().to_string(),
                figure(engine.ms_per_move, 2),
                figure(engine.ms_per_move.and(Some(engine.longest_move_ms)), 1),
                engine.value_losing_moves.map_or(String::new(), |errors| errors.to_string()),
                if has_groups { rating.group.to_string() } else { String::new() },
            ]);
            row
        };
        self.ratings.iter().map(row).collect()
    }

    /// The headings and then the rows, without empty columns.
    pub(super) fn cells(&self) -> Vec<Vec<String>> {
        let rows = self.rows();
        let shown = (0..HEADINGS.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty()));
        let shown = Vec::from_iter(shown);
        let all = [HEADINGS.map(String::from).into()].into_iter().chain(rows);
        all.map(|row: Vec<String>| shown.iter().map(|&at| row[at].clone()).collect()).collect()
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.cells().into_iter().map(|mut row| {
            let rank = row.remove(0);
            row[0] = format!("{rank:>4}  {}", row[0]);
            row
        });
        f.write_str(&table(&rows.next().unwrap_or_default(), rows))
    }
}

impl Summary {
    pub(super) fn heading(&self) -> String {
        let mut parts = vec![format!("{} games", self.games)];
        parts.extend(self.all_rules.iter().map(|rules| format!("rules {rules}")));
        if let Some(MatchFacts { openings, seed, shard, .. }) = &self.of_match {
            parts.push(format!("openings {openings}; seed {seed}"));
            parts.extend(shard.iter().map(|shard| format!("shard {shard}")));
        }
        parts.join("; ")
    }

    /// What a reader of the standings must know.
    pub(super) fn remarks(&self) -> impl Iterator<Item = String> {
        let Self { games, distinct_games, void_games, unrated_games, duplicate_games, .. } = *self;
        let ratings = || self.standings.ratings.iter().map(|one| &one.rating);
        let remarks = [
            (
                ratings().any(|one| one.virtual_draw),
                "Some results are all wins or all losses; a virtual draw keeps Elo finite.".into(),
            ),
            (
                ratings().any(|one| one.group > 1),
                "No games join the groups, so Elo compares only within one.".into(),
            ),
            (
                void_games > 0,
                format!("Games of withdrawn or replaced entrants left out: {void_games}"),
            ),
            (
                unrated_games > 0,
                format!("Games without a result or two players left out: {unrated_games}"),
            ),
            (duplicate_games > 0, format!("Duplicate games left out: {duplicate_games}")),
            (
                distinct_games < games,
                format!(
                    "Only {distinct_games} of {games} games are distinct; copies give no error bar and no verdict."
                ),
            ),
        ];
        remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark))
    }
}

/// What there is room for between two engines.
fn write_duel(f: &mut fmt::Formatter<'_>, both: &[EngineSummary; 2]) -> fmt::Result {
    if both.iter().any(|engine| engine.judged_moves > 0) {
        let headings =
            ["By the tables", "Value-losing moves", "From won openings", "From drawn", "From lost"];
        let row = |engine: &EngineSummary| {
            let errors = engine.value_losing_moves.unwrap_or(0);
            let mut row = vec![engine.name.clone(), format!("{errors} of {}", engine.judged_moves)];
            row.extend(["won", "drawn", "lost"].map(|value| engine.by_opening[value].to_string()));
            row
        };
        writeln!(f, "\n{}", table(&headings, both.iter().map(row)).trim_end())?;
    }
    writeln!(f)?;
    for engine in both {
        for (kind, count) in engine.forfeits.iter().filter(|(_, count)| **count > 0) {
            writeln!(
                f,
                "Forfeits of {}: {} {count}",
                printable(&engine.name),
                kind.replace('_', " ")
            )?;
        }
    }
    let ([engine, opponent], score) =
        (both.each_ref().map(|one| printable(&one.name)), &both[0].score);
    write!(f, "{engine} vs {opponent}: {}, ", score.counts)?;
    write_pairs(f, score.pair_counts, score.estimate)
}

fn write_pairs(f: &mut fmt::Formatter<'_>, pairs: PairCounts, estimate: Estimate) -> fmt::Result {
    writeln!(f, "pairs (0 to 2 points) {:?}\n  {estimate}", pairs.0)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", printable(&self.heading()), self.standings)?;
        let duel = self.standings.engines[..].try_into().ok();
        let has_pairs = |both: &&[EngineSummary; 2]| both[0].score.pair_counts.total() > 0;
        duel.filter(has_pairs).map_or(Ok(()), |both| write_duel(f, both))?;
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))?;
        self.remarks().try_for_each(|remark| writeln!(f, "{remark}"))?;
        if self.complete { Ok(()) } else { self.missing.fmt(f) }
    }
}

impl fmt::Display for CountsSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pairs(f, self.pair_counts, self.estimate)?;
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))
    }
}

//! The live view of a match, on stderr: a line for each game, and the standings now and then.

use super::stats::SprtState;
use super::summary;
use super::tally::Tally;
use crate::record::Record;

pub struct Progress {
    games: u64,
    interval: Option<u64>,
}

impl Progress {
    /// For a match of `games`, with the standings every `interval` games; silent without one.
    pub fn new(games: u64, interval: Option<u64>) -> Self {
        Self { games, interval }
    }

    pub fn show(&self, record: &Record, tally: &Tally, test: Option<SprtState>) {
        let Some(interval) = self.interval else { return };
        let tag = |name| record.tags.get(name).unwrap_or_default();
        let [round, white, black] = ["Round", "White", "Black"].map(tag);
        let reason = record.tags.get("Forfeit").unwrap_or(tag("Termination"));
        let (done, result) = (tally.games, record.result.score());
        let mut news = format!(
            "Game {done}/{}, round {round}: {white} - {black} {result} ({reason})",
            self.games
        );
        if let [only_pairing] = tally.pairings[..] {
            news += &format!("; {} {}", tally.plan.entrants[0].name, only_pairing.games);
        }
        if done.is_multiple_of(interval) && done < self.games {
            news += &format!("\n\n{}", summary::standings(tally));
            news.extend(test.map(|test| format!("{test}\n")));
        }
        super::tell(news);
    }
}

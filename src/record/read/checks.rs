//! Holding a game's moves against what else its record says: the result and the move numbers.

use super::fault::{Complaint, Stage, Stumble};
use super::header::Header;
use super::replay::Replay;
use super::token::{Kind, Token};
use crate::record::{GameResult, Record, tags};
use crate::rules::{IllegalMove, Outcome, Position};

/// How many move numbers so many plies use up.
type Numbering = fn(usize) -> usize;

pub struct Checks<'a> {
    pub tokens: &'a [Token],
    pub header: &'a Header,
    pub replay: &'a Replay<'a>,
}

impl Checks<'_> {
    /// The end on the board. Many sites let players go on after a third repetition, so unless the
    /// record names our rules that is only remarked on.
    pub fn outcome(
        &self,
        record: &mut Record,
    ) -> Result<(Option<Outcome>, Option<Complaint>), Box<Stumble>> {
        let game = record.game();
        let plies = game.moves().len();
        let Some(place) = self.replay.places.get(plies) else { return Ok((game.outcome(), None)) };
        let cause = format!("{} (the same position for the third time)", IllegalMove::GameOver);
        let mut complaint = Complaint::about(&self.tokens[place.clone()], cause);
        complaint.turn = record.first_number().onwards().nth(plies);
        if self.header.set.is_some() && record.tags.get(tags::REPETITION) != Some(tags::IGNORED) {
            return Err(Box::new(Stumble {
                at: place.start,
                plies,
                stage: Stage::Over,
                complaint,
            }));
        }
        record.tags.set(tags::REPETITION, tags::IGNORED);
        complaint.cause += ", but the record plays on";
        Ok((self.replay.position.outcome(record.rules), Some(complaint)))
    }

    /// Sets the result, a written one before the board's, and says so if they differ.
    pub fn settle_result(&self, record: &mut Record, outcome: Option<Outcome>) -> Option<String> {
        let declared = self.replay.declared;
        let written = [declared.map(GameResult::from), self.replay.result, self.header.result];
        let mut written = written.into_iter().flatten().filter(|&r| r != GameResult::Unfinished);
        let result = written.next();
        match (declared, result, outcome) {
            (Some(end), _, None) | (_, None, Some(end)) => record.end_by(end),
            _ => record.result = result.unwrap_or_default(),
        }
        let other = written.chain(outcome.map(GameResult::from)).find(|&r| r != record.result)?;
        let (result, other) = (record.result.score(), other.score());
        Some(format!("the result is {result}, but the moves or tags give {other}"))
    }

    /// The first move number that does not count the moves before it. A move may be missing
    /// there, which the rules cannot notice while stones are placed.
    pub fn misnumbering(&self, record: &Record) -> Option<Complaint> {
        let numbers =
            self.replay.numbers.iter().filter_map(|&(at, plies)| match self.tokens[at].kind {
                Kind::Number { number, .. } => Some((at, plies, u64::from(number))),
                _ => None,
            });
        let is_set_up = record.start != Position::START || self.header.opening.is_some();
        let first = numbers.clone().next().filter(|_| is_set_up);
        let (_, first_plies, first_number) = first.unwrap_or((0, 0, 1));
        let counts: [(bool, Numbering); 3] = [
            (true, |plies| plies / 2),
            // Black's first move may have a number to itself.
            (is_set_up, |plies| plies.div_ceil(2)),
            (numbers.clone().count() >= record.line.plies.len(), |plies| plies),
        ];
        let misfits = counts.into_iter().filter(|&(applies, _)| applies).map(|(_, count)| {
            let due = |plies| first_number + count(plies - first_plies) as u64;
            numbers.clone().find(|&(_, plies, number)| number != due(plies))
        });
        let (at, plies, _) = misfits.collect::<Option<Vec<_>>>()?.into_iter().max()?;
        let cause = "this number does not fit the moves before it; is one missing?";
        let turn = record.first_number().onwards().nth(plies);
        Some(Complaint { turn, ..Complaint::about(&self.tokens[at..=at], cause) })
    }
}

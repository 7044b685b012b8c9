//! Openings that are written down: in a user's file, or in the sets that we ship.

use std::collections::HashSet;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Opening;
use crate::files::{Lines, Row, Rows};
use crate::notation::Notation;
use crate::record::{Problem, Reader, Reading, Record, RecordError};
use crate::rules::{Game, PartialRules, Rules, RulesChoice, Switch};

/// The sets serve any draw count.
pub(super) fn sharp_set(rules: Rules) -> Option<&'static str> {
    let sets = [
        (Rules::HOUSE, include_str!("sharp-house.txt")),
        (Rules::STANDARD, include_str!("sharp-standard.txt")),
    ];
    let fits = |own: Rules| rules.with_draw_plies(own.draw_plies()).with_repetition(true) == own;
    sets.into_iter().find_map(|(own, set)| fits(own).then_some(set))
}

/// How a file's games become openings.
#[derive(Clone, Copy)]
pub(super) struct Book {
    pub choice: RulesChoice,
    pub plies: usize,
    pub has_variations: bool,
}

impl Book {
    /// Game records, or else one opening a line. The record reader alone would join short lines
    /// that make a legal game together.
    pub fn read(self, source: impl Read) -> Result<Vec<Opening>> {
        let lines = Lines::new(source).collect::<Result<Vec<_>, _>>()?;
        let (text, mut openings) = (lines.join("\n"), Vec::new());
        if lines.iter().any(|line| belongs_to_a_record(line.trim())) {
            for reading in Reader::new(text.as_bytes()).choosing(self.choice) {
                let reading = reading?;
                let found = self.openings(&reading, self.choice.known(stated(&reading.record)));
                openings.extend(found.context(format!("game {}", reading.number))?);
            }
        } else {
            for (number, row) in Rows::new(text.as_bytes()) {
                let found = row.map_err(Into::into).and_then(|row| self.read_row(row));
                openings.extend(found.with_context(|| format!("line {number}"))?);
            }
        }
        ensure!(!openings.is_empty(), "it holds no opening");
        Ok(openings)
    }

    fn read_row(self, mut row: Row) -> Result<Vec<Opening>> {
        let moves =
            row.place("moves").filter(|&place| place != row.key && !row.cells[place].is_empty());
        let moves = moves.map(|place| format!(" moves {}", row.cells[place])).unwrap_or_default();
        row.cells[row.key] = format!("{}{moves}", row.item().split('#').next().unwrap_or_default());
        let (line, stated) = row.words_and_rules()?;
        let line = match line.split(' ').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "startpos" | "fen" => format!("position {line}"),
            "moves" => format!("position startpos {line}"),
            first if first.matches('/').count() > 1 => format!("position fen {line}"),
            _ => line,
        };
        let known = self.choice.known(stated);
        let mut readings =
            Reader::new(line.as_bytes()).choosing(RulesChoice { asked: known, ..self.choice });
        let reading = readings.next().context("it holds no move")?;
        let reading = reading
            .map_err(|RecordError { note, .. }| anyhow!("\"{}\": {}", note.text, note.problem))?;
        ensure!(readings.next().is_none(), "it holds more than one opening");
        self.openings(&reading, known)
    }

    /// The main line, and each variation that differs from it within the plies that are wanted.
    fn openings(
        self,
        Reading { record, notes, .. }: &Reading,
        known: PartialRules,
    ) -> Result<Vec<Opening>> {
        let is_doubt =
            |problem: &Problem| matches!(problem, Problem::KeptAsComment | Problem::AssumedNewGame);
        if let Some(doubt) = notes.iter().find(|note| is_doubt(&note.problem)) {
            bail!("\"{}\" is not understood; put remarks after # or in {{braces}}", doubt.text);
        }
        let rules = known.over(Rules::default());
        // A set-up whose owed capture can take nothing is handed on with the turn passed.
        let start = Game::try_from_position(rules, record.start)
            .with_context(|| format!("it needs --rules {}", record.rules))?
            .position();
        ensure!(
            !start.owes_capture(),
            "its set-up owes a capture, which not every dialect can say"
        );
        let (mut openings, mut seen) = (Vec::new(), HashSet::new());
        let branches =
            record.line.branches().take(if self.has_variations { usize::MAX } else { 1 });
        for (_, mut moves) in branches {
            moves.truncate(self.plies);
            let mut game = Game::from_position(rules, start);
            for &mv in &moves {
                let illegal = || match record.rules == rules {
                    true => {
                        format!("{} is illegal under {rules} rules", mv.display(Notation::Grid))
                    }
                    false => format!("it needs --rules {}", record.rules),
                };
                game.play(mv).with_context(illegal)?;
            }
            ensure!(game.outcome().is_none(), "the game is over at its end; plies=N cuts it short");
            ensure!(!game.position().owes_capture(), "it ends with a capture owed");
            openings.extend(seen.insert(moves).then_some(Opening { game, known }));
        }
        Ok(openings)
    }
}

/// A guess counts for nothing, and players who went on after a repetition have not chosen that
/// for the match.
fn stated(record: &Record) -> PartialRules {
    let known = record.known_rules().map_or(PartialRules::default(), Into::into);
    let mut game = Game::from_position(record.rules.with_repetition(true), record.start);
    let went_on = record.line.moves().any(|mv| game.play(mv).is_err());
    if went_on { known.without(Switch::Repetition) } else { known }
}

/// Whether `line` is a tag, or goes on with the second move of a numbered list.
fn belongs_to_a_record(line: &str) -> bool {
    let numbered_second = line.strip_prefix("2.");
    line.starts_with('[') || numbered_second.is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

/// Draws 32-bit numbers, so that a seed gives the same order on every machine.
pub(super) fn shuffle(openings: &mut [Opening], mut random: fastrand::Rng) {
    for last in 1..openings.len() {
        openings.swap(last, random.u32(..=last as u32) as usize);
    }
}

/// Depends on the openings and their order, not on how a file writes them.
pub(super) fn checksum(openings: &[Opening]) -> u32 {
    let lines: Vec<_> = openings.iter().map(|opening| opening.game.line(Notation::Wmd)).collect();
    crc32fast::hash(lines.join("\n").as_bytes())
}

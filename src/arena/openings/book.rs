//! Openings that are written down: in a user's file, or in the sets that we ship.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::opening::Opening;
use crate::files::Lines;
use crate::notation::Notation;
use crate::record::{Problem, Reader, Reading, RecordError};
use crate::rules::{Game, Rules};

pub(super) fn sharp_set(set: Rules) -> Option<&'static str> {
    [
        (Rules::HOUSE, include_str!("sharp-house.txt")),
        (Rules::STANDARD, include_str!("sharp-standard.txt")),
    ]
    .into_iter()
    .find_map(|(own, text)| (own.name() == set.with_repetition(true).name()).then_some(text))
}

pub(super) fn file(path: &Path, rules: Rules, plies: Option<usize>) -> Result<Vec<Opening>> {
    let file = File::open(path).map_err(anyhow::Error::from);
    file.and_then(|file| read(file, rules, plies)).with_context(|| path.display().to_string())
}

/// Game records, or else one opening a line. The record reader alone would join short lines
/// that make a legal game together.
pub(super) fn read(source: impl Read, rules: Rules, plies: Option<usize>) -> Result<Vec<Opening>> {
    let plies = plies.unwrap_or(usize::MAX);
    let lines = Lines::new(source).collect::<Result<Vec<_>, _>>()?;
    let lines = lines.iter().map(|line| line.trim());
    let mut openings = Vec::new();
    if lines.clone().any(belongs_to_a_record) {
        for reading in Reader::new(Vec::from_iter(lines).join("\n").as_bytes()).preferring(rules) {
            let reading = reading?;
            openings.push(
                opening_of(&reading, rules, plies).context(format!("game {}", reading.number))?,
            );
        }
    } else {
        for (line, number) in lines.zip(1_u64..) {
            openings
                .extend(read_line(line, rules, plies).with_context(|| format!("line {number}"))?);
        }
    }
    ensure!(!openings.is_empty(), "it holds no opening");
    Ok(openings)
}

/// Whether `line` is a tag, or goes on with the second move of a numbered list.
fn belongs_to_a_record(line: &str) -> bool {
    let numbered_second = line.strip_prefix("2.");
    line.starts_with('[') || numbered_second.is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

fn read_line(line: &str, rules: Rules, plies: usize) -> Result<Option<Opening>> {
    let line = line.split('#').next().unwrap_or_default().trim();
    let line = match line.split_whitespace().next().map(str::to_ascii_lowercase).as_deref() {
        None => return Ok(None),
        Some("startpos" | "fen") => format!("position {line}"),
        Some(first) if first.matches('/').count() > 1 => format!("position fen {line}"),
        Some(_) => line.to_owned(),
    };
    let mut readings = Reader::new(line.as_bytes()).preferring(rules);
    let reading = readings.next().context("it holds no move")?;
    let reading = reading
        .map_err(|RecordError { note, .. }| anyhow!("\"{}\": {}", note.text, note.problem))?;
    ensure!(readings.next().is_none(), "it holds more than one opening");
    let has_variation = reading.record.line.plies.iter().any(|ply| !ply.variations.is_empty());
    ensure!(!has_variation, "it holds a variation; give each opening a line of its own");
    opening_of(&reading, rules, plies).map(Some)
}

fn opening_of(
    Reading { record, notes, .. }: &Reading,
    rules: Rules,
    plies: usize,
) -> Result<Opening> {
    let is_doubt =
        |problem: &Problem| matches!(problem, Problem::KeptAsComment | Problem::AssumedNewGame);
    if let Some(doubt) = notes.iter().find(|note| is_doubt(&note.problem)) {
        bail!("\"{}\" is not understood; put remarks after # or in {{braces}}", doubt.text);
    }
    ensure!(record.rules.board() == rules.board(), "it needs --rules {}", record.rules);
    let mut game = Game::from_position(rules, record.start);
    for mv in record.line.moves().take(plies) {
        let illegal = || format!("{} is illegal under {} rules", mv.display(Notation::Grid), rules);
        game.play(mv).with_context(illegal)?;
    }
    ensure!(game.outcome().is_none(), "the game is over at its end; plies=N cuts it short");
    ensure!(!game.position().owes_capture(), "it ends with a capture owed");
    let start = game.earlier_positions().first().copied().unwrap_or(game.position());
    ensure!(!start.owes_capture(), "its set-up owes a capture, which not every dialect can say");
    Ok(Opening::from(&game))
}

/// Draws 32-bit numbers, so that a seed gives the same order on every machine.
pub(super) fn shuffle(openings: &mut [Opening], mut random: fastrand::Rng) {
    for last in 1..openings.len() {
        openings.swap(last, random.u32(..=last as u32) as usize);
    }
}

/// Depends on the openings and their order, not on how a file writes them.
pub(super) fn checksum(openings: &[Opening]) -> u32 {
    let lines: Vec<_> = openings.iter().map(|opening| opening.line(Notation::Wmd)).collect();
    crc32fast::hash(lines.join("\n").as_bytes())
}

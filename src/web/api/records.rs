//! Records to and from the page.

use serde::Deserialize;
use serde_json::{Value, json};

use super::game::start_text;
use super::wire::{End, ReadGame, Reading, Refusal, Remark, Tree};
use crate::record::{GameResult, Note, Problem, Reader, Record, SanmillError};
use crate::{Control, Reason, RulesChoice};

/// More than these would push the games out of sight.
const MOST_REMARKS: usize = 20;
/// More than any record has that can be loaded.
const MAX_TAGS: usize = 2000;
const TERMINATION: &str = "Termination";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinkRequest {
    text: String,
    /// They fill what the text leaves open; it may be empty.
    rules: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExportRequest {
    tree: Tree,
    /// A notation, or `sanmill`.
    format: String,
}

pub fn link(LinkRequest { text, rules }: LinkRequest, stop: &Control) -> Result<Reading, Refusal> {
    let asked = if rules.is_empty() { Default::default() } else { rules.parse()? };
    Ok(import(text.as_bytes(), RulesChoice { asked, ..Default::default() }, stop))
}

pub fn import(bytes: &[u8], choice: RulesChoice, control: &Control) -> Reading {
    let mut reading = Reading::default();
    let reader = Reader::new(bytes).choosing(choice);
    for game in reader.take_while(|_| !control.is_stopped()) {
        match game {
            Ok(game) => reading.games.push(ReadGame {
                number: game.number,
                notes: game.notes.iter().take(MOST_REMARKS).map(|it| remark(None, it)).collect(),
                tree: tree(game.record),
            }),
            Err(_) if reading.faults.len() == MOST_REMARKS => reading.more_faults += 1,
            Err(fault) => reading.faults.push(remark(Some(fault.game), &fault.note)),
        }
    }
    reading
}

/// The result and its reason go to the line that they end, whichever becomes the main one.
fn tree(record: Record) -> Tree {
    let end = (record.result != GameResult::Unfinished).then(|| End {
        result: record.result.score().into(),
        termination: record.tags.get(TERMINATION).unwrap_or_default().into(),
    });
    let tags = record.tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned()));
    let tags = tags.filter(|(name, _)| end.is_none() || !name.eq_ignore_ascii_case(TERMINATION));
    let (rules, start) = (record.rules.to_string(), start_text(&record.game()));
    let mut tree = Tree { rules, start, tags: tags.collect(), plies: Vec::new() };
    tree.fill(record.line, end);
    // The reader has played every line already.
    _ = tree.work_out();
    tree
}

fn remark(game: Option<usize>, note: &Note) -> Remark {
    let (code, details) = match &note.problem {
        &Problem::Illegal(reason, notation) => Reason::Illegal(reason).code(notation),
        problem => (problem.code(), problem.args()),
    };
    let turn = note.turn.map(|turn| (turn.number, turn.side.into()));
    let (text, quote) = (note.problem.to_string(), note.text.clone());
    Remark { code, details, text, game, line: note.line, turn, quote }
}

pub fn export(ExportRequest { mut tree, format }: ExportRequest) -> Result<Value, Refusal> {
    if tree.tags.len() > MAX_TAGS {
        return Err(Refusal::other(format!("a game may have {MAX_TAGS} tags at most")));
    }
    let (game, line, end) = tree.unfold()?;
    let mut record = Record { line, ..Record::from(&game) };
    tree.tags.iter().for_each(|(name, value)| record.tags.set(name, value));
    if let Some(End { result, termination }) = end {
        record.result = GameResult::of_score(&result).unwrap_or_default();
        if !termination.is_empty() {
            record.tags.set(TERMINATION, termination);
        }
    }
    let forbidden = |error: SanmillError| {
        let details =
            vec![error.turn.number.to_string(), error.turn.side.to_string(), error.to_string()];
        Refusal::new("sanmill", details, error)
    };
    let pgn = match &*format {
        "sanmill" => record.to_sanmill().map_err(forbidden)?,
        notation => record.to_pgn(notation.parse().map_err(Refusal::other)?),
    };
    Ok(json!({"pgn": pgn}))
}

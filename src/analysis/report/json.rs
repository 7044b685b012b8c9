//! A report for programs. As in the protocol, scores and values are from the mover's view.

use serde_json::{Map, Value, json};

use super::explore::Choice;
use super::{Judged, Origin, Report};
use crate::analysis::judgement::Candidate;
use crate::files::printable_json;
use crate::notation::Notation;
use crate::rules::{Move, Outcome};
use crate::search::Verdict;

pub(super) const VERSION: u32 = 1;
/// The name of each [`crate::rules::Phase`].
pub(super) const PHASES: [&str; 3] = ["placing", "sliding", "three_stones"];

impl Report {
    /// One object on one line.
    pub fn to_json(&self, origin: &Origin, notation: Notation) -> String {
        let (record, end) = (&self.record, &self.end);
        let tags = record.tags.iter().map(|(name, value)| (name.to_owned(), value.into()));
        let candidates = end.choices.iter().flat_map(|choice| choice_json(choice, notation));
        let last = json!({
            "fen": end.position.to_string(),
            "side": end.position.side_to_move().to_string().to_lowercase(),
            "result": end.outcome.map(Outcome::score),
            "distance": end.distance,
            "candidates": candidates.collect::<Vec<_>>(),
        });
        line_of(&json!({
            "version": VERSION,
            "file": origin.file,
            "game": origin.game,
            "tags": tags.collect::<Map<_, _>>(),
            "rules": record.rules.name(),
            "draw_plies": record.rules.draw_plies(),
            "start": record.start.to_string(),
            "result": record.result.score(),
            "moves": line_json(&self.moves, notation),
            "end": evaluated(last, end.verdict),
        }))
    }
}

pub(super) fn line_of(object: &Value) -> String {
    printable_json(&object.to_string()) + "\n"
}

fn names<'a>(moves: impl IntoIterator<Item = &'a Move>, notation: Notation) -> Vec<String> {
    moves.into_iter().map(|mv| mv.display(notation).to_string()).collect()
}

fn line_json(moves: &[Judged], notation: Notation) -> Value {
    let object = |Judged { number, judgement, variations, .. }: &Judged| {
        let object = json!({
            "number": number.number,
            "side": number.side.to_string().to_lowercase(),
            "fen": judgement.position.to_string(),
            "phase": PHASES[judgement.position.phase() as usize],
            "move": judgement.played.mv.display(notation).to_string(),
            "distance": judgement.played.distance,
            "keeping": judgement.keeping.as_ref().map(|moves| names(moves, notation)),
            "better": judgement.better.as_ref().map(|better| candidate_json(better, notation)),
            "change": judgement.change(),
            "variations": variations.iter().map(|line| line_json(line, notation)).collect::<Value>(),
        });
        evaluated(object, judgement.played.verdict)
    };
    moves.iter().map(object).collect()
}

/// The move and its twins, each of which names it.
fn choice_json(choice: &Choice, notation: Notation) -> impl Iterator<Item = Value> {
    let first = &choice.candidate;
    [first].into_iter().chain(&choice.twins).map(move |candidate| {
        let mut object = candidate_json(candidate, notation);
        let original = (candidate.mv != first.mv).then(|| first.mv.display(notation).to_string());
        object["same_as"] = original.into();
        object["losing_replies"] = choice.losing_share().into();
        object
    })
}

fn candidate_json(candidate: &Candidate, notation: Notation) -> Value {
    let pv = names([&candidate.mv].into_iter().chain(&candidate.sequel), notation);
    evaluated(json!({ "move": pv[0], "pv": pv, "distance": candidate.distance }), candidate.verdict)
}

/// `object` with the fields of `verdict`.
fn evaluated(mut object: Value, verdict: Verdict) -> Value {
    for (name, field) in json!(verdict).as_object().into_iter().flatten() {
        object[name] = field.clone();
    }
    object
}

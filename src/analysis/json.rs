//! A report for programs. As in the protocol, scores and values are from the mover's view.

use serde_json::{Map, Value, json};

use super::evaluation::Evaluation;
use super::examiner::Candidate;
use super::report::{Judgement, Report};
use super::text::value_name;
use crate::board::Side;
use crate::notation::Notation;
use crate::rules::{Move, Outcome};
use crate::search::ScoreKind;

const VERSION: u32 = 1;

impl Report {
    /// One object on one line.
    pub fn to_json(&self, game: usize, notation: Notation) -> String {
        let (record, end) = (&self.record, &self.end);
        let tags = record.tags.iter().map(|(name, value)| (name.to_owned(), value.into()));
        let moves = self.moves.iter().map(|judgement| judgement_json(judgement, notation));
        let candidates = end.candidates.iter().map(|candidate| candidate_json(candidate, notation));
        let end = json!({
            "fen": end.position.to_string(),
            "side": side_name(end.position.side_to_move()),
            "result": end.outcome.map(Outcome::score),
            "candidates": candidates.collect::<Vec<_>>(),
        });
        let report = json!({
            "version": VERSION,
            "game": game,
            "tags": tags.collect::<Map<_, _>>(),
            "rules": record.rules.set().to_string(),
            "draw_plies": record.rules.draw_plies(),
            "start": record.start.to_string(),
            "result": record.result.score(),
            "moves": moves.collect::<Vec<_>>(),
            "end": evaluated(end, self.end.evaluation),
        });
        format!("{report}\n")
    }
}

fn judgement_json(judgement: &Judgement, notation: Notation) -> Value {
    let change = judgement.change().map(|change| {
        json!({ "from": value_name(change.from), "to": value_name(change.to), "proven": change.proven })
    });
    let object = json!({
        "number": judgement.number.number,
        "side": side_name(judgement.number.side),
        "move": judgement.mv.display(notation).to_string(),
        "better": judgement.better.as_ref().map(|better| candidate_json(better, notation)),
        "change": change,
    });
    evaluated(object, judgement.after)
}

fn candidate_json(candidate: &Candidate, notation: Notation) -> Value {
    let name = |mv: &Move| mv.display(notation).to_string();
    let line: Vec<_> = candidate.line.iter().map(name).collect();
    evaluated(json!({ "move": name(&candidate.mv), "pv": line }), candidate.evaluation)
}

fn evaluated(mut object: Value, evaluation: Evaluation) -> Value {
    object["score"] = match evaluation.score.kind() {
        ScoreKind::Centistones(score) => json!({ "cp": score }),
        ScoreKind::MateIn(turns) => json!({ "mate": turns }),
    };
    object["value"] = value_name(evaluation.value()).into();
    object["proven"] = evaluation.proven.is_some().into();
    object
}

fn side_name(side: Side) -> String {
    side.to_string().to_lowercase()
}

//! A report for people. Scores are from White's view, so that they can be read down the page.

use super::evaluation::Evaluation;
use super::examiner::Candidate;
use super::report::{Judgement, Report};
use crate::board::Side;
use crate::notation::Notation;
use crate::protocol::Verdict;
use crate::search::ScoreKind;

/// How much of the expected play is shown.
pub(super) const SHOWN_PLIES: usize = 6;

impl Report {
    pub fn to_text(&self, game: usize, notation: Notation) -> String {
        let mut lines = vec![self.heading(game)];
        if !self.moves.is_empty() {
            lines.push(row(["", "move", "score", "value", "better"]));
            lines.extend(self.moves.iter().map(|judgement| move_row(judgement, notation)));
        }
        lines.extend(self.last_position(notation));
        let changes = self.moves.iter().filter_map(|judgement| {
            let (number, mv) = (judgement.number, judgement.mv.display(notation));
            Some(format!("{number} {mv} {}", change_in_words(judgement)?))
        });
        lines.extend(changes);
        lines.join("\n") + "\n\n"
    }

    fn heading(&self, game: usize) -> String {
        let record = &self.record;
        let name = |tag| record.tags.get(tag).unwrap_or("?").replace(char::is_control, " ");
        let players = format!(" {} - {},", name("White"), name("Black"));
        let players = if players == " ? - ?," { "" } else { &players };
        let count = match record.rules.draw_plies() {
            0 => "no draw count".to_owned(),
            plies => format!("draw count {plies}"),
        };
        let (result, set) = (record.result.score(), record.rules.set());
        format!("Game {game}:{players} {result}, {set} rules, {count}; scores are White's")
    }

    fn last_position(&self, notation: Notation) -> Vec<String> {
        let (end, side) = (&self.end, self.end.position.side_to_move());
        if let Some(outcome) = end.outcome {
            return vec![format!("The game is over: {outcome}")];
        }
        let mut lines = vec![format!("{side} to move: {}", value_in_words(end.evaluation, side))];
        lines.extend(end.candidates.iter().map(|Candidate { mv, evaluation, line }| {
            let expected = line.iter().take(SHOWN_PLIES).skip(1);
            let expected: Vec<_> = expected.map(|mv| mv.display(notation).to_string()).collect();
            let then = if expected.is_empty() {
                String::new()
            } else {
                format!("then {}", expected.join(" "))
            };
            let (score, value) =
                (score_in_figures(*evaluation, side), value_in_words(*evaluation, side));
            row(["", &mv.display(notation).to_string(), &score, &value, &then])
        }));
        lines
    }
}

fn row([number, mv, score, value, last]: [&str; 5]) -> String {
    format!("{number:>6} {mv:<13} {score:>7}  {value:<23} {last}").trim_end().to_owned()
}

fn move_row(judgement: &Judgement, notation: Notation) -> String {
    let &Judgement { number, mv, after, .. } = judgement;
    let mark = judgement.glyph().and_then(|glyph| glyph.sign()).unwrap_or("");
    let better = judgement.better.as_ref().map(|better| {
        format!(
            "{} {}",
            better.mv.display(notation),
            score_in_figures(better.evaluation, number.side)
        )
    });
    row([
        &number.to_string(),
        &format!("{}{mark}", mv.display(notation)),
        &score_in_figures(after, number.side),
        &value_in_words(after, number.side),
        &better.unwrap_or_default(),
    ])
}

/// `+0.35` in stones, `#-3` for a mate by Black, or `+win` for a win known from tables.
pub(super) fn score_in_figures(evaluation: Evaluation, view: Side) -> String {
    let score = evaluation.turned(view, Side::White).score;
    match score.kind() {
        ScoreKind::MateIn(turns) => format!("#{turns}"),
        ScoreKind::Centistones(_) if score.is_win() => "+win".to_owned(),
        ScoreKind::Centistones(_) if score.is_loss() => "-win".to_owned(),
        ScoreKind::Centistones(0) => "0.00".to_owned(),
        ScoreKind::Centistones(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
    }
}

pub(super) fn value_in_words(evaluation: Evaluation, view: Side) -> String {
    let value = match evaluation.value() {
        Verdict::Win => format!("{view} wins"),
        Verdict::Draw => "draw".to_owned(),
        Verdict::Loss => format!("{} wins", !view),
    };
    format!("{value} ({})", certainty(evaluation.proven.is_some()))
}

pub(super) fn change_in_words(judgement: &Judgement) -> Option<String> {
    let change = judgement.change()?;
    let (from, to) = (value_name(change.from), value_name(change.to));
    Some(format!(
        "turns {}'s {from} into a {to} ({})",
        judgement.number.side,
        certainty(change.proven)
    ))
}

pub(super) fn value_name(value: Verdict) -> &'static str {
    match value {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    }
}

pub(super) fn certainty(proven: bool) -> &'static str {
    if proven { "proven" } else { "estimated" }
}

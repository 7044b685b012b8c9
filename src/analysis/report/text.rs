//! A report for people. Scores are from White's view, so that they can be read down the page.

use super::explore::Choice;
use super::{Judged, Origin, Report};
use crate::analysis::judgement::Judgement;
use crate::board::Side;
use crate::notation::Notation;
use crate::rules::Wdl;
use crate::search::Verdict;

/// How much of the expected play is shown after a move.
pub(super) const SHOWN_SEQUEL: usize = 5;

impl Report {
    pub fn to_text(&self, origin: &Origin, notation: Notation) -> String {
        let (mut lines, mut moves) = (vec![self.heading(origin)], Vec::new());
        flatten(&self.moves, 0, &mut moves);
        if !self.moves.is_empty() {
            lines.push(row(["", "move", "score", "value", "better"]));
            lines.extend(
                moves
                    .iter()
                    .map(|&(depth, judged)| "  |".repeat(depth) + &move_row(judged, notation)),
            );
        }
        let (end, side) = (&self.end, self.end.position.side_to_move());
        lines.push(match end.outcome {
            Some(outcome) => format!("The game is over: {outcome}"),
            None => format!("{side} to move: {}", value_in_words(end.verdict, side)),
        });
        lines.extend(end.choices.iter().map(|choice| choice_row(choice, side, notation)));
        lines.extend(moves.iter().filter_map(|&(depth, Judged { number, judgement, .. })| {
            let (mv, change) = (judgement.played.mv.display(notation), change_in_words(judgement)?);
            Some(format!(
                "{}{number} {mv} {change}",
                if depth > 0 { "In a variation, " } else { "" }
            ))
        }));
        lines.join("\n") + "\n\n"
    }

    fn heading(&self, origin: &Origin) -> String {
        let Origin { file, game, is_among_several } = origin;
        let file = if *is_among_several { format!(" of {file}") } else { String::new() };
        let players = match Side::BOTH.map(|side| self.player(side)) {
            [None, None] => String::new(),
            names => format!(" {},", names.map(|name| name.unwrap_or("?".into())).join(" - ")),
        };
        let count = match self.record.rules.draw_plies() {
            0 => "no draw count".to_owned(),
            plies => format!("draw count {plies}"),
        };
        let (result, set) = (self.record.result.score(), self.record.rules.name());
        format!("Game {game}{file}:{players} {result}, {set} rules, {count}; scores are White's")
    }
}

/// Adds each ply to `all` with how deep it is nested, and then its variations.
fn flatten<'a>(line: &'a [Judged], depth: usize, all: &mut Vec<(usize, &'a Judged)>) {
    for judged in line {
        all.push((depth, judged));
        judged.variations.iter().for_each(|line| flatten(line, depth + 1, all));
    }
}

fn row([number, mv, score, value, last]: [&str; 5]) -> String {
    format!("{number:>6} {mv:<13} {score:>7}  {value:<23} {last}").trim_end().to_owned()
}

fn move_row(Judged { number, judgement, .. }: &Judged, notation: Notation) -> String {
    let (played, side) = (&judgement.played, number.side);
    let mark = judgement.glyph().and_then(|glyph| glyph.sign()).unwrap_or("");
    let better = judgement.better.as_ref().map(|better| {
        format!("{} {}", better.mv.display(notation), score_in_figures(better.verdict, side))
    });
    row([
        &number.to_string(),
        &format!("{}{mark}", played.mv.display(notation)),
        &score_in_figures(played.verdict, side),
        &value_in_words(played.verdict, side),
        &better.unwrap_or_default(),
    ])
}

fn choice_row(choice: &Choice, side: Side, notation: Notation) -> String {
    let candidate = &choice.candidate;
    let sequel = candidate.sequel.iter().take(SHOWN_SEQUEL);
    let sequel = Vec::from_iter(sequel.map(|mv| mv.display(notation).to_string())).join(" ");
    let remarks = [
        replies_in_words(choice),
        (!choice.twins.is_empty()).then(|| format!("one of {} alike", choice.twins.len() + 1)),
        (!sequel.is_empty()).then(|| format!("then {sequel}")),
    ];
    row([
        "",
        &candidate.mv.display(notation).to_string(),
        &score_in_figures(candidate.verdict, side),
        &value_in_words(candidate.verdict, side),
        &Vec::from_iter(remarks.into_iter().flatten()).join("; "),
    ])
}

pub(super) fn replies_in_words(choice: &Choice) -> Option<String> {
    let ((losing, all), share) = choice.losing_replies.zip(choice.losing_share())?;
    Some(format!("{:.0}% of replies lose ({losing} of {all})", share * 100.0))
}

pub(super) fn for_white(verdict: Verdict, view: Side) -> Verdict {
    if view == Side::White { verdict } else { -verdict }
}

/// `+0.35` in stones, `#-3` for a mate by Black, or `+win` for a win known from tables.
pub(super) fn score_in_figures(verdict: Verdict, view: Side) -> String {
    let verdict = for_white(verdict, view);
    match (verdict.mate_in(), verdict.proven(), verdict.centistones()) {
        (Some(turns), ..) => format!("#{turns}"),
        (_, Some(Wdl::Win), _) => "+win".to_owned(),
        (_, Some(Wdl::Loss), _) => "-win".to_owned(),
        (.., 0) => "0.00".to_owned(),
        (.., lead) => format!("{:+.2}", f64::from(lead) / 100.0),
    }
}

pub(super) fn value_in_words(verdict: Verdict, view: Side) -> String {
    let value = verdict.value().winner(view).map_or("draw".into(), |side| format!("{side} wins"));
    format!("{value} {}", certainty(verdict.proven().is_some()))
}

pub(super) fn change_in_words(judgement: &Judgement) -> Option<String> {
    let (change, side) = (judgement.change()?, judgement.position.side_to_move());
    Some(format!(
        "turns {side}'s {} into a {} {}",
        change.from,
        change.to,
        certainty(change.proven)
    ))
}

pub(super) fn certainty(proven: bool) -> &'static str {
    if proven { "(proven)" } else { "(estimated)" }
}

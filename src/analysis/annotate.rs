//! A report as annotations in the game's record.

use super::evaluation::Evaluation;
use super::examiner::Candidate;
use super::report::{Judgement, Report};
use super::text::{SHOWN_PLIES, certainty, change_in_words, score_in_figures, value_in_words};
use crate::board::Side;
use crate::notation::Notation;
use crate::record::{Glyph, Line, Ply};
use crate::search::ScoreKind;

const MISTAKE: Glyph = Glyph(2);
const BLUNDER: Glyph = Glyph(4);
/// The command by which PGN viewers know a score.
const EVAL: &str = "[%eval";

impl Report {
    /// The game's PGN with all that it held, apart from the scores of an earlier analysis.
    pub fn to_pgn(&self, notation: Notation) -> String {
        let mut record = self.record.clone();
        if record.tags.get("Annotator").is_none() {
            record.tags.set("Annotator", concat!("muehle ", env!("CARGO_PKG_VERSION")));
        }
        for (ply, judgement) in record.line.plies.iter_mut().zip(&self.moves) {
            annotate(ply, judgement);
        }
        if self.moves.is_empty() {
            let (end, comments) = (&self.end, &mut record.line.comments);
            let side = end.position.side_to_move();
            comments.retain(|comment| !is_ours(comment));
            comments.push(comment(end.evaluation, side));
            comments.extend(end.candidates.iter().map(|Candidate { mv, evaluation, .. }| {
                let (score, value) =
                    (score_in_figures(*evaluation, side), value_in_words(*evaluation, side));
                format!("{} {score} {value}", mv.display(notation))
            }));
        }
        record.to_pgn(notation)
    }
}

impl Judgement {
    /// `??` for a proven change of value, `?` for an estimated one.
    pub(super) fn glyph(&self) -> Option<Glyph> {
        self.change().map(|change| if change.proven { BLUNDER } else { MISTAKE })
    }
}

fn annotate(ply: &mut Ply, judgement: &Judgement) {
    let side = judgement.number.side;
    ply.comments.retain(|comment| !is_ours(comment));
    ply.variations.retain(|line| {
        !line.plies.first().is_some_and(|first| first.comments.iter().any(|c| is_ours(c)))
    });
    if !ply.glyphs.iter().any(|glyph| glyph.sign().is_some()) {
        ply.glyphs.splice(..0, judgement.glyph());
    }
    let change = change_in_words(judgement).map(|change| format!("; {change}"));
    ply.comments.push(comment(judgement.after, side) + &change.unwrap_or_default());
    if let Some(better) = &judgement.better {
        let mut line: Line = better.line.iter().copied().take(SHOWN_PLIES).collect();
        line.plies[0].comments.push(comment(better.evaluation, side));
        ply.variations.push(line);
    }
}

fn comment(evaluation: Evaluation, view: Side) -> String {
    let score = match evaluation.turned(view, Side::White).score.kind() {
        ScoreKind::MateIn(turns) => format!("#{turns}"),
        ScoreKind::Centistones(lead) => format!("{:.2}", f64::from(lead) / 100.0),
    };
    format!("{EVAL} {score}] {}", value_in_words(evaluation, view))
}

fn is_ours(comment: &str) -> bool {
    let ends_as_ours = |proven| comment.ends_with(&format!("({})", certainty(proven)));
    comment.starts_with(EVAL) && (ends_as_ours(true) || ends_as_ours(false))
}

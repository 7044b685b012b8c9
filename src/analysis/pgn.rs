//! A report as PGN: annotations in the game's record, or puzzles from it.

use super::report::{Candidate, Judgement, Origin, Report};
use super::text::{SHOWN_SEQUEL, certainty, change_in_words, for_white};
use super::text::{replies_in_words, score_in_figures, value_in_words};
use crate::board::Side;
use crate::notation::Notation;
use crate::record::{GameResult, Line, Ply, Record, Tags};
use crate::rules::Wdl;
use crate::search::Verdict;

/// The command by which PGN viewers know a score.
const EVAL: &str = "[%eval";
const ANNOTATOR: &str = concat!("muehle ", env!("CARGO_PKG_VERSION"));

impl Report {
    /// The game with all that it held, apart from the comments of an earlier analysis.
    pub fn annotated(&self, notation: Notation) -> Record {
        let mut record = self.record.clone();
        record.tags.set("Annotator", self.record.tags.get("Annotator").unwrap_or(ANNOTATOR));
        for (ply, judgement) in record.line.plies.iter_mut().zip(&self.moves) {
            annotate(ply, judgement);
        }
        if self.moves.is_empty() {
            let side = self.end.position.side_to_move();
            let choices = self.end.choices.iter().map(|choice| {
                let Candidate { mv, verdict, .. } = choice.candidate;
                let (score, value) =
                    (score_in_figures(verdict, side), value_in_words(verdict, side));
                let replies = replies_in_words(choice).map(|replies| format!(", {replies}"));
                format!("; {} {score} {value}{}", mv.display(notation), replies.unwrap_or_default())
            });
            record.line.comments.retain(|comment| !is_ours(comment));
            record
                .line
                .comments
                .push(comment(self.end.verdict, side) + &String::from_iter(choices));
        }
        record
    }

    /// The positions in which a player missed the only win or save, each with its solution.
    pub fn puzzles(&self, origin: &Origin) -> impl Iterator<Item = Record> {
        self.moves.iter().filter(|judgement| judgement.is_puzzle).filter_map(|judgement| {
            let (solution, number) = (judgement.better.as_ref()?, judgement.number);
            let aim = if solution.verdict.proven() == Some(Wdl::Win) { "win" } else { "draw" };
            let mut line = line_of(solution, number.side);
            line.comments.push(format!("{} to move and {aim}", number.side));
            let mut played = Ply::from(judgement.played.mv);
            played.glyphs.extend(judgement.glyph());
            played.comments.push(format!("played; {}", change_in_words(judgement)?));
            line.plies[0].variations.push(Line { comments: Vec::new(), plies: vec![played] });
            let mut tags = Tags::default();
            tags.set("Event", format!("Puzzle from game {}, move {}", origin.game, number.number));
            for name in ["Site", "Date", "Round", "White", "Black"] {
                self.record.tags.get(name).into_iter().for_each(|value| tags.set(name, value));
            }
            tags.set("Annotator", ANNOTATOR);
            let (rules, start) = (self.record.rules, judgement.position);
            Some(Record { tags, rules, start, line, result: GameResult::Unfinished })
        })
    }
}

fn annotate(ply: &mut Ply, judgement: &Judgement) {
    let (side, verdict) = (judgement.number.side, judgement.played.verdict);
    ply.comments.retain(|comment| !is_ours(comment));
    ply.variations.retain(|line| {
        !line.plies.first().is_some_and(|first| first.comments.iter().any(|c| is_ours(c)))
    });
    // A slower way to the same proven end is not worth a comment.
    let matters = |better: &&Candidate| {
        verdict.proven().is_none_or(|wdl| better.verdict.proven() != Some(wdl))
    };
    let Some(better) = judgement.better.as_ref().filter(matters) else { return };
    if !ply.glyphs.iter().any(|glyph| glyph.sign().is_some()) {
        ply.glyphs.splice(..0, judgement.glyph());
    }
    let change = change_in_words(judgement).map(|change| format!("; {change}"));
    ply.comments.push(comment(verdict, side) + &change.unwrap_or_default());
    ply.variations.push(line_of(better, side));
}

fn line_of(candidate: &Candidate, side: Side) -> Line {
    let sequel = candidate.sequel.iter().copied().take(SHOWN_SEQUEL);
    let mut line: Line = [candidate.mv].into_iter().chain(sequel).collect();
    line.plies[0].comments.push(comment(candidate.verdict, side));
    line
}

/// A win from tables has no score that `%eval` could state.
fn comment(verdict: Verdict, view: Side) -> String {
    let white = for_white(verdict, view);
    let score = match (white.mate_in(), white.proven()) {
        (Some(turns), _) => format!("{EVAL} #{turns}] "),
        (None, Some(Wdl::Win | Wdl::Loss)) => String::new(),
        _ => format!("{EVAL} {:.2}] ", f64::from(white.centistones()) / 100.0),
    };
    score + &value_in_words(verdict, view)
}

fn is_ours(comment: &str) -> bool {
    let has_certainty = [true, false].into_iter().any(|proven| comment.contains(certainty(proven)));
    let is_win = |side| comment.starts_with(&format!("{side} wins {}", certainty(true)));
    comment.starts_with(EVAL) && has_certainty || Side::BOTH.into_iter().any(is_win)
}

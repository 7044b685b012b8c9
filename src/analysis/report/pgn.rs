//! A report as PGN: annotations in the game's record, or puzzles from it.

use std::hash::Hash;

use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag};
use nom::character::complete::digit1;
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::text::{SHOWN_SEQUEL, certainty, change_in_words, for_white};
use super::text::{replies_in_words, score_in_figures, value_in_words};
use super::{Judged, Origin, Report, puzzle};
use crate::analysis::judgement::{Candidate, Judgement};
use crate::board::Side;
use crate::notation::Notation;
use crate::record::{GameResult, Line, Ply, Record, Tags};
use crate::rules::Wdl;
use crate::search::Verdict;

/// The command by which PGN viewers know a score.
const EVAL: &str = "[%eval";
const ANNOTATOR: &str = concat!("muehle ", env!("CARGO_PKG_VERSION"));

impl Report {
    /// The game with all that it held, apart from the words of an earlier analysis.
    pub fn annotated(&self, notation: Notation) -> Record {
        let mut record = self.record.clone();
        record.tags.set("Annotator", self.record.tags.get("Annotator").unwrap_or(ANNOTATOR));
        annotate(&mut record.line, &self.moves);
        if self.moves.is_empty() {
            let side = self.end.position.side_to_move();
            let choices = self.end.choices.iter().map(|choice| {
                let Candidate { mv, verdict, .. } = choice.candidate;
                let (score, value) =
                    (score_in_figures(verdict, side), value_in_words(verdict, side));
                let replies = replies_in_words(choice).map(|replies| format!(", {replies}"));
                format!("; {} {score} {value}{}", mv.display(notation), replies.unwrap_or_default())
            });
            let comment = comment(self.end.verdict, side) + &String::from_iter(choices);
            record.line.comments.push(comment);
        }
        record
    }

    /// The positions in which a player missed the only win or save, each with its solution, and
    /// with a key that is the same for the same puzzle.
    pub fn puzzles(
        &self,
        origin: &Origin,
    ) -> impl Iterator<Item = (impl Eq + Hash + use<>, Record)> {
        self.moves.iter().filter_map(|Judged { number, judgement, puzzle, .. }| {
            let (difficulty, solution) = puzzle.zip(judgement.better.as_ref())?;
            let aim = if solution.verdict.proven() == Some(Wdl::Win) { "win" } else { "draw" };
            let mut line = line_of(solution, number.side);
            line.comments.push(format!("{} to move and {aim}", number.side));
            let mut played = Ply::from(judgement.played.mv);
            played.glyphs.extend(judgement.glyph());
            played.comments.push(format!("played; {}", change_in_words(judgement)?));
            line.plies[0].variations.push(Line { comments: Vec::new(), plies: vec![played] });
            let mut tags = Tags::default();
            tags.set("Event", format!("Puzzle from game {}, move {}", origin.game, number.number));
            for name in ["Site", "Date", "Round", "White", "Black", "RulesGuess"] {
                self.record.tags.get(name).into_iter().for_each(|value| tags.set(name, value));
            }
            tags.set("Annotator", ANNOTATOR);
            tags.set("Difficulty", difficulty);
            let (rules, start) = (self.record.rules, judgement.position);
            let record = Record { tags, rules, start, line, result: GameResult::Unfinished };
            Some(((rules, puzzle::key(start)), record))
        })
    }
}

fn annotate(line: &mut Line, moves: &[Judged]) {
    for (ply, judged) in line.plies.iter_mut().zip(moves) {
        let variations = ply.variations.iter_mut().zip(&judged.variations);
        variations.for_each(|(line, moves)| annotate(line, moves));
        annotate_ply(ply, &judged.judgement);
    }
}

fn annotate_ply(ply: &mut Ply, judgement: &Judgement) {
    let (side, verdict) = (judgement.position.side_to_move(), judgement.played.verdict);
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
    if !ply.variations.iter().any(|line| line.moves().next() == Some(better.mv)) {
        ply.variations.push(line_of(better, side));
    }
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

/// Takes out what an analysis wrote. Whatever a person has added stays, with the line it is in.
pub(super) fn remove_annotations(line: &mut Line) {
    remove_our_words(&mut line.comments);
    for ply in &mut line.plies {
        remove_our_words(&mut ply.comments);
        ply.variations.retain(|line| !is_ours(line));
        ply.variations.iter_mut().for_each(remove_annotations);
    }
}

fn is_ours(line: &Line) -> bool {
    let mut bare = Line::from_iter(line.moves().take(1 + SHOWN_SEQUEL));
    let Some([comment]) = line.plies.first().map(|first| &first.comments[..]) else { return false };
    bare.plies[0].comments.push(comment.clone());
    *line == bare && our_words(comment).is_ok_and(|(rest, _)| rest.is_empty())
}

fn remove_our_words(comments: &mut Vec<String>) {
    for comment in &mut *comments {
        if let Ok((rest, _)) = our_words(comment) {
            *comment = rest.trim_start_matches([' ', '.', ',', ';']).to_owned();
        }
    }
    comments.retain(|comment| !comment.is_empty());
}

/// The comments that this file writes.
fn our_words(input: &str) -> IResult<&str, &str> {
    let side = || alt((tag("White"), tag("Black")));
    let wdl = || alt((tag("win"), tag("draw"), tag("loss")));
    let how = || (tag(" "), alt((tag(certainty(true)), tag(certainty(false)))));
    let value = || (alt((tag("draw"), recognize((side(), tag(" wins"))))), how());
    let change = (tag("; turns "), side(), tag("'s "), wdl(), tag(" into a "), wdl(), how());
    let replies = (tag(", "), digit1, tag("% of replies lose ("), is_not(")"), tag(")"));
    let choice = (tag("; "), is_not(" "), is_a(" #+-.0123456789win"), value(), opt(replies));
    let score = (tag(EVAL), is_not("]"), tag("] "));
    recognize((opt(score), value(), opt(change), many0_count(choice))).parse(input)
}

//! A position on its own: every move with its verdict.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use crate::analysis::judgement::Candidate;
use crate::analysis::look::Searches;
use crate::board::{Point, Symmetry};
use crate::engine::Engine;
use crate::rules::{Game, Move, Wdl};

/// A move in the last position.
pub struct Choice {
    pub candidate: Candidate,
    /// The moves that are the same but for a symmetry of the position.
    pub twins: Vec<Candidate>,
    /// After a proven draw: how many of how many replies lose.
    pub losing_replies: Option<(usize, usize)>,
}

impl Choice {
    pub fn losing_share(&self) -> Option<f64> {
        self.losing_replies.map(|(losing, all)| losing as f64 / all as f64)
    }
}

/// The moves of `game`, which has no history, best first.
pub fn choices(game: &Game, searches: &mut Searches) -> Vec<Choice> {
    let position = game.position();
    let symmetries: Vec<_> =
        Symmetry::all().filter(|&symmetry| position.transformed(symmetry) == position).collect();
    let reading_order = |mv: Move| {
        let place = |at: Point| (at.row(), at.column());
        (mv.from().map(place), mv.to().map(place), BTreeSet::from_iter(mv.captures().map(place)))
    };
    let mut distinct = game.legal_moves();
    distinct.retain(|&mv| {
        symmetries.iter().all(|&s| reading_order(mv.transformed(s)) >= reading_order(mv))
    });
    let (proofs, wanted) = (searches.engine.prove_moves(game), distinct.len().max(1));
    let lines = searches.best_of(game, distinct, wanted).lines;
    let choice = |line| {
        let candidate = Candidate::of(line, &proofs);
        let draw = (candidate.verdict.proven() == Some(Wdl::Draw)).then_some(candidate.mv);
        let losing_replies = draw.and_then(|mv| losing_replies(game, mv, searches.engine));
        Choice { twins: twins(&candidate, &symmetries), candidate, losing_replies }
    };
    let mut choices: Vec<_> = lines.iter().map(choice).collect();
    let merit = |choice: &Choice| (choice.candidate.verdict, choice.losing_share());
    choices.sort_by(|one, two| merit(two).partial_cmp(&merit(one)).unwrap_or(Ordering::Equal));
    choices
}

fn losing_replies(game: &Game, mv: Move, engine: &mut Engine) -> Option<(usize, usize)> {
    let mut game = game.clone();
    game.play(mv).ok()?;
    let replies = engine.prove_moves(&game).into_iter().map(|(_, value)| value);
    let replies: Vec<_> = replies.collect::<Option<_>>()?;
    let losing = replies.iter().filter(|value| value.wdl() == Wdl::Loss).count();
    (!replies.is_empty()).then_some((losing, replies.len()))
}

fn twins(candidate: &Candidate, symmetries: &[Symmetry]) -> Vec<Candidate> {
    let image = |&symmetry: &Symmetry| Candidate {
        mv: candidate.mv.transformed(symmetry),
        sequel: candidate.sequel.iter().map(|mv| mv.transformed(symmetry)).collect(),
        ..*candidate
    };
    let mut twins: Vec<_> = symmetries.iter().map(image).filter(|t| t.mv != candidate.mv).collect();
    twins.sort_by_key(|twin| twin.mv);
    twins.dedup_by_key(|twin| twin.mv);
    twins
}

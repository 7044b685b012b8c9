//! Asking one engine about the positions of a game.

use std::cmp::Ordering;

use super::report::{Candidate, Choice, Judgement, LastPosition, is_notably_better};
use crate::board::Symmetry;
use crate::engine::Engine;
use crate::record::MoveNumber;
use crate::rules::{Game, Move, Wdl};
use crate::search::{Limits, ScoredLine, SearchInfo};
use crate::tables::{Value, keeping_moves};

/// Each legal move with what the tables prove of it.
type Proofs = [(Move, Option<Value>)];

pub struct Judge {
    pub engine: Engine,
    /// For each move that gets a verdict.
    pub limits: Limits,
}

impl Judge {
    /// The judgement of `mv` in `game`; `None` if the game is over.
    pub fn played(&mut self, game: &Game, number: MoveNumber, mv: Move) -> Option<Judgement> {
        let proofs = self.engine.prove_moves(game);
        let info = self.search(game, Vec::new(), 1);
        let best = candidate(info.lines.first()?, &proofs);
        // A mill that still owes its capture stands for each of its captures.
        let own = match best.mv == mv || best.mv.without_capture() == Some(mv) {
            true => best.clone(),
            false => candidate(self.search(game, vec![mv], 1).lines.first()?, &proofs),
        };
        let is_win = own.verdict.proven() == Some(Wdl::Win);
        let mut judgement = Judgement {
            number,
            position: game.position(),
            before: if is_win { info.verdict.max(own.verdict) } else { info.verdict },
            better: is_notably_better(best.verdict, own.verdict).then(|| best.clone()),
            played: Candidate { mv, ..own },
            keeping: keeping_moves(&proofs),
            is_puzzle: false,
        };
        judgement.is_puzzle = judgement.change().is_some_and(|change| change.proven)
            && judgement.keeping.as_ref().is_none_or(|moves| moves.len() == 1)
            && self.is_only_move(&Game::from_position(game.rules(), game.position()), &best);
        Some(judgement)
    }

    fn is_only_move(&mut self, game: &Game, best: &Candidate) -> bool {
        if let Some(moves) = keeping_moves(&self.engine.prove_moves(game)) {
            return moves == [best.mv];
        }
        let others = game.legal_moves().into_iter().filter(|&mv| mv != best.mv).collect();
        let [own, others] =
            [vec![best.mv], others].map(|moves| self.search(game, moves, 1).verdict);
        own.proven().zip(others.proven()).is_some_and(|(own, others)| own > others)
    }

    /// The position where `game` stops. If that is all of it, every move gets a verdict.
    pub fn last_position(&mut self, game: &Game) -> LastPosition {
        let (position, is_alone) = (game.position(), game.moves().is_empty());
        let symmetries: Vec<_> =
            Symmetry::all().filter(|&s| is_alone && position.transformed(s) == position).collect();
        let mut distinct = game.legal_moves();
        let reading_order = |mv: Move| {
            [mv.from(), mv.to(), mv.capture()].map(|point| point.map(|at| (at.row(), at.column())))
        };
        distinct.retain(|&mv| {
            symmetries.iter().all(|&s| reading_order(mv.transformed(s)) >= reading_order(mv))
        });
        let wanted = if is_alone { distinct.len().max(1) } else { 1 };
        let (proofs, info) = (self.engine.prove_moves(game), self.search(game, distinct, wanted));
        let choice = |line| {
            let candidate = candidate(line, &proofs);
            let is_draw = is_alone && candidate.verdict.proven() == Some(Wdl::Draw);
            let losing_replies = is_draw.then(|| self.losing_replies(game, candidate.mv)).flatten();
            Choice { twins: twins(&candidate, &symmetries), candidate, losing_replies }
        };
        let mut choices: Vec<_> = info.lines.iter().map(choice).collect();
        let merit = |choice: &Choice| (choice.candidate.verdict, choice.losing_share());
        choices.sort_by(|one, two| merit(two).partial_cmp(&merit(one)).unwrap_or(Ordering::Equal));
        let distance = self.engine.prove(game).and_then(distance);
        LastPosition { position, outcome: game.outcome(), verdict: info.verdict, distance, choices }
    }

    fn losing_replies(&mut self, game: &Game, mv: Move) -> Option<(usize, usize)> {
        let mut game = game.clone();
        game.play(mv).ok()?;
        let replies = self.engine.prove_moves(&game).into_iter().map(|(_, value)| value);
        let replies: Vec<_> = replies.collect::<Option<_>>()?;
        let losing = replies.iter().filter(|value| value.wdl() == Wdl::Loss).count();
        (!replies.is_empty()).then_some((losing, replies.len()))
    }

    /// The `wanted` best of `moves`, or of all if none are given, each with the full limits.
    fn search(&mut self, game: &Game, search_moves: Vec<Move>, wanted: usize) -> SearchInfo {
        self.engine.settings.multi_pv = wanted;
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_mul(wanted as u64));
        let move_time = self.limits.move_time.map(|time| time.saturating_mul(wanted as u32));
        self.engine.search(game, &Limits { nodes, move_time, search_moves, ..self.limits.clone() })
    }
}

fn candidate(line: &ScoredLine, proofs: &Proofs) -> Candidate {
    let (mv, sequel) = (line.moves[0], line.moves[1..].to_vec());
    let value = proofs.iter().find(|(known, _)| *known == mv).and_then(|&(_, value)| value);
    Candidate { mv, verdict: line.verdict, distance: value.and_then(distance), sequel }
}

fn distance(value: Value) -> Option<u32> {
    (value.wdl() != Wdl::Draw).then(|| value.distance())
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

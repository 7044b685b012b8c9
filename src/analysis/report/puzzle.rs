//! Finding the positions in which only one move wins or saves, and how hard that is to see.

use crate::analysis::look::Searches;
use crate::analysis::{Judgement, Review};
use crate::board::Symmetry;
use crate::rules::{Game, Move, Position, Rules};
use crate::search::{Limits, Settings, Skill};
use crate::tables::keeping_moves;

/// The skill levels that try a puzzle. Every second one that fails adds a grade.
const SOLVERS: [u8; 8] = [3, 6, 9, 11, 13, 15, 17, 19];

/// From 1 to 5, if the better move was provably the only win or save, even without the history.
pub fn difficulty(judged: &Judgement, rules: Rules, searches: &mut Searches) -> Option<usize> {
    let solution = judged.change().filter(|change| change.proven).and(judged.better.as_ref())?.mv;
    let game = Game::from_position(rules, judged.position);
    if !is_only_move(&game, solution, searches) {
        return None;
    }
    let settings = searches.engine.settings.clone();
    let fails = |&level: &u8| {
        let (skill, seed) = (Skill::new(level), Some(level.into()));
        searches.engine.settings = Settings { skill, seed, multi_pv: 1, ..settings.clone() };
        searches.engine.clear_hash();
        searches.engine.search(&game, &Limits::nodes(Review::NODES)).best_move() != Some(solution)
    };
    let failures = SOLVERS.into_iter().filter(fails).count();
    searches.engine.settings = settings;
    Some(1 + failures / 2)
}

fn is_only_move(game: &Game, solution: Move, searches: &mut Searches) -> bool {
    if let Some(moves) = keeping_moves(&searches.engine.prove_moves(game)) {
        return moves == [solution];
    }
    let others = game.legal_moves().into_iter().filter(|&mv| mv != solution).collect();
    let [own, others] =
        [vec![solution], others].map(|moves| searches.best_of(game, moves, 1).verdict);
    own.proven().zip(others.proven()).is_some_and(|(own, others)| own > others)
}

/// The same for puzzles that differ only by a symmetry, the colours or the draw count.
pub fn key(position: Position) -> impl Eq + std::hash::Hash + use<> {
    let sides = [position.side_to_move(), !position.side_to_move()];
    let image = |symmetry| sides.map(|side| position.transformed(symmetry).stones(side).bits());
    let hands = sides.map(|side| position.in_hand(side));
    (Symmetry::all().map(image).min(), hands, position.captures_owed())
}

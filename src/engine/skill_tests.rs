//! The weakest levels, against what they promise.

use std::collections::HashMap;

use super::Engine;
use crate::board::Side;
use crate::rules::{Game, Move, Rules};
use crate::search::{Limits, Settings, Skill};

fn engine(level: u8) -> Engine {
    Engine::new(Settings { skill: Skill::new(level), hash_mib: 1, ..Settings::default() })
}

fn choice(engine: &mut Engine, game: &Game, seed: u64) -> Move {
    engine.settings.seed = Some(seed);
    engine.search(game, &Limits::depth(1)).best_move().unwrap()
}

/// Closes a mill, else blocks one, else makes any move.
fn childs_move(game: &Game, random: &mut fastrand::Rng) -> Move {
    let (position, board) = (game.position(), game.rules().board());
    let threats = position.passed().mill_targets(game.rules());
    let mut moves = game.legal_moves();
    random.shuffle(&mut moves);
    let plan = |&mv: &Move| {
        let closes = position.closes_mill(mv, board);
        (closes, !closes && threats.contains(mv.to().unwrap()))
    };
    moves.into_iter().max_by_key(plan).unwrap()
}

#[test]
fn level_0_plays_a_mate_no_more_often_than_any_other_move() {
    let position = "ww./..w/..b/.....w/b../.../b.. w 0 0 0".parse().unwrap();
    let (game, mut engine) = (Game::from_position(Rules::HOUSE, position), engine(0));
    let (moves, mut counts) = (game.legal_moves(), HashMap::new());
    assert!(moves.iter().any(|mv| mv.capture().is_some()));
    for seed in 0..100 * moves.len() as u64 {
        *counts.entry(choice(&mut engine, &game, seed)).or_insert(0) += 1;
    }
    assert!(moves.iter().all(|mv| (60..140).contains(&counts[mv])), "{counts:?}");
}

#[test]
fn level_1_gets_at_most_45_per_cent_against_a_child() {
    for (rules, games, least) in
        [(Rules::HOUSE, 400, 15), (Rules::LASKER, 100, 5), (Rules::MORABARABA, 100, 5)]
    {
        let (mut engine, mut random, mut half_points) = (engine(1), fastrand::Rng::with_seed(1), 0);
        for side in Side::BOTH.repeat(games as usize / 2) {
            let (mut game, seed) = (Game::new(rules), random.u64(..));
            while game.outcome().is_none() {
                let mv = match game.position().side_to_move() == side {
                    true => choice(&mut engine, &game, seed),
                    false => childs_move(&game, &mut random),
                };
                game.play(mv).unwrap();
            }
            half_points += 1 + game.outcome().unwrap().wdl(side) as i32;
        }
        assert!((least..=45).contains(&(50 * half_points / games)), "{rules}: {half_points}");
    }
}

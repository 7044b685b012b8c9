//! Proven verdicts and lines against a solver that plays the game out under its real rules.

use std::cell::Cell;
use std::time::Duration;

use super::table_tests::Player;
use super::tests::{engine, run};
use super::*;
use crate::rules::testing::random_game;
use crate::rules::{Position, Wdl};
use crate::search::SearchInfo;

const PLIES_SOLVED: u32 = 7;

/// Plain minimax over `game` itself. It takes from the tables only what no repetition can change:
/// their draws, and their values while no position has stood twice.
fn solve(game: &mut Game, tables: &Tables) -> Wdl {
    let position = game.position();
    if let Some(outcome) = game.outcome() {
        return outcome.wdl(position.side_to_move());
    }
    let plain = tables.probe(&position).unwrap().wdl();
    let is_fresh = game.positions_seen_twice().next().is_none();
    if plain == Wdl::Draw || is_fresh {
        return plain;
    }
    let mut moves = tables.probe_moves(&position);
    moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
    let mut best = Wdl::Loss;
    for (mv, _) in moves {
        best = best.max(solve_move(game, tables, mv));
        if best >= plain.max(Wdl::Draw) {
            break;
        }
    }
    best
}

fn solve_move(game: &mut Game, tables: &Tables, mv: Move) -> Wdl {
    game.play(mv).unwrap();
    let wdl = -solve(game, tables);
    game.undo();
    wdl
}

fn check(info: &SearchInfo, game: &Game, tables: &Tables) {
    let story = format!("{} moves {:?}: {info:?}", game.start(), game.moves());
    let truth = solve(&mut game.clone(), tables);
    assert!(info.verdict.proven().is_none_or(|wdl| wdl == truth), "{story}");
    for line in &info.lines {
        let (Some(mut wdl), mut game) = (line.verdict.proven(), game.clone()) else { continue };
        for &mv in &line.moves {
            assert_eq!(solve_move(&mut game, tables, mv), wdl, "{story}");
            game.play(mv).unwrap();
            wdl = -wdl;
        }
    }
}

/// Games that start two plies into a won endgame, and in which the players go on quietly or take
/// their last move back, until they are near the draw count.
fn games_with_repetitions(player: &Player, count: usize) -> Vec<Game> {
    let (mut random, mut games) = (fastrand::Rng::with_seed(5), Vec::new());
    let quiet_moves = |position: &Position| {
        let mut moves = player.tables.probe_moves(position);
        moves.retain(|&(mv, _)| position.after(mv, Rules::HOUSE).quiet_plies() > 0);
        moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        moves.into_iter().map(|(mv, _)| mv).collect::<Vec<_>>()
    };
    let wins =
        player.slow_wins(count).into_iter().filter(|&(_, distance)| distance <= PLIES_SOLVED);
    for (mut position, _) in wins {
        let mut played = Vec::new();
        for _ in 0..2 {
            played.extend(quiet_moves(&position).first());
            position = position.after(played[played.len() - 1], Rules::HOUSE);
        }
        let count = Rules::HOUSE.draw_plies() - PLIES_SOLVED - random.u32(4..=6);
        let mut game = Game::from_position(Rules::HOUSE, position.with_quiet_plies(count));
        while game.outcome().is_none() && played.len() < 10 {
            let (moves, last) = (quiet_moves(&game.position()), played[played.len() - 2]);
            let back = Move::slide(last.to().unwrap(), last.from().unwrap());
            let goes_back = random.u8(..8) > 0 && moves.contains(&back);
            let Some(&mv) = goes_back.then_some(&back).or(moves.first()) else { break };
            game.play(mv).unwrap();
            played.push(mv);
            let is_near = game.position().plies_left(Rules::HOUSE) <= PLIES_SOLVED;
            if is_near && game.outcome().is_none() && game.positions_seen_twice().next().is_some() {
                games.push(game.clone());
            }
        }
    }
    games
}

#[test]
fn every_proven_verdict_and_line_is_true_under_repetitions() {
    let player = Player::new(Rules::HOUSE);
    let (tables, mut engine) = (&player.tables, engine(Settings::default()));
    let (mut spoilt, mut unproven) = (0, 0);
    let games = games_with_repetitions(&player, 200);
    for (index, mut game) in games.iter().cloned().enumerate() {
        let truth = solve(&mut game, tables);
        spoilt += usize::from(tables.probe(&game.position()).unwrap().wdl() != truth);
        match engine.prove(&game) {
            Some(value) => assert_eq!(value.wdl(), truth),
            None => unproven += 1,
        }
        for (mv, value) in engine.prove_moves(&game) {
            assert!(value.is_none_or(|value| value.wdl() == solve_move(&mut game, tables, mv)));
        }
        engine.settings.multi_pv = [1, 3][index % 2];
        let limits = [Limits::move_time(Duration::ZERO), Limits::nodes(3000), Limits::depth(1)];
        let info = run(&mut engine, &game, &limits[index % 3]);
        check(&info, &game, tables);
        if info.verdict.proven().is_some() {
            assert_eq!(solve_move(&mut game, tables, info.best_move().unwrap()), truth);
        }
    }
    assert!(spoilt > 5 && unproven * 50 < games.len(), "{spoilt} {unproven} {}", games.len());
}

#[test]
fn a_proof_that_runs_out_of_time_claims_nothing_false_and_ends() {
    let player = Player::new(Rules::HOUSE);
    for (index, mut game) in games_with_repetitions(&player, 40).into_iter().enumerate() {
        let (looks, allowed, moves) = (Cell::new(0), index % 60, game.legal_moves());
        let is_late = || looks.replace(looks.get() + 1) >= allowed;
        let proofs = Prover::new(&game, &player.tables, &is_late).moves(&moves, moves.len());
        assert!(looks.get() <= allowed + 5 * moves.len() + 1);
        for (mv, value) in moves.into_iter().zip(proofs.into_iter().map(|proof| proof.value())) {
            let truth = solve_move(&mut game, &player.tables, mv);
            assert!(value.is_none_or(|value| value.wdl() == truth));
        }
    }
}

#[test]
fn a_search_that_is_cut_short_calls_no_position_lost_for_one_lost_move() {
    let player = Player::new(Rules::HOUSE);
    let mut random = fastrand::Rng::with_seed(6);
    let mut unaided = engine(Settings { skill: crate::Skill::new(19), ..Settings::default() });
    for (position, _) in player.slow_wins(100) {
        let mv = random.choice(position.legal_moves(Rules::HOUSE)).unwrap();
        let game = Game::from_position(Rules::HOUSE, position.after(mv, Rules::HOUSE));
        for nodes in (0..10).map(|_| random.u64(..5000)).filter(|_| game.outcome().is_none()) {
            unaided.clear_hash();
            check(&run(&mut unaided, &game, &Limits::nodes(nodes)), &game, &player.tables);
        }
    }
}

#[test]
fn lines_keep_the_value_while_placing() {
    let (tables, mut random) = (Tables::new(None, Rules::HOUSE), fastrand::Rng::with_seed(7));
    let mut engine = engine(Settings { multi_pv: 4, ..Settings::default() });
    for _ in 0..60 {
        let game = random_game(Rules::HOUSE, random.usize(2..7), &mut random);
        let info = run(&mut engine, &game, &Limits::depth(5));
        assert!(info.lines.iter().all(|line| line.verdict.proven().is_some()));
        check(&info, &game, &tables);
    }
}

#[test]
fn a_win_that_allows_a_third_repetition_is_a_draw() {
    let start = "bbb/.w./.../w....w/..w/.w./b.. w 0 0 0";
    let value = |rules: Rules| {
        let mut game = Game::set_up(rules, Some(start)).unwrap();
        game.play_all("6:4-6:2 7:1-7:4 6:2-6:4 7:4-7:1 6:4-6:2 7:1-7:4").unwrap();
        let mut engine = engine(Settings::default());
        let searched = engine.search(&game, &Limits::depth(6)).verdict.proven();
        assert_eq!(engine.prove(&game).map(Value::wdl), searched);
        searched
    };
    assert_eq!(value(Rules::HOUSE), Some(Wdl::Draw));
    assert_eq!(value(Rules::HOUSE.with_repetition(false)), Some(Wdl::Win));
}

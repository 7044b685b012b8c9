use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::cpu::Portable;
use crate::rules::testing::{random_game, random_setup};
use crate::rules::{Position, Wdl};
use crate::search::{Clock, Score, Skill};

/// White wins with its third move, which closes the first mill.
const FAR_WIN: &str = "w../..w/.b./w...w./b.w/b.w/w.. w 0 0";

fn game(rules: Rules, position: &str) -> Game {
    Game::from_position(rules, position.parse().unwrap())
}

/// Checks what holds for every search.
pub fn run(engine: &mut Engine, game: &Game, limits: &Limits) -> SearchInfo {
    let mut last = None;
    let answer = engine.search_with(game, limits, &Control::default(), |info| {
        for line in &info.lines {
            let mut game = game.clone();
            for &mv in &line.moves {
                assert!(game.legal_moves().contains(&mv), "{info:?} in {}", game.start());
                game.play(mv).unwrap();
            }
            assert!(line.depth > 0 && !line.moves.is_empty());
        }
        last = Some(info.clone());
    });
    assert_eq!(Some(&answer), last.as_ref());
    answer
}

pub fn engine(settings: Settings) -> Engine {
    Engine::new(Settings { hash_mib: 1, ..settings })
}

fn search(game: &Game, limits: Limits) -> SearchInfo {
    run(&mut engine(Settings::default()), game, &limits)
}

fn best(settings: Settings, game: &Game, limits: Limits) -> Move {
    run(&mut engine(settings), game, &limits).best_move().unwrap()
}

/// Live games of both rule sets: played ones, set-ups, and some that owe a capture.
fn live_games(count: usize) -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(1);
    let games = std::iter::repeat_with(move || {
        let rules = [Rules::HOUSE, Rules::STANDARD][random.usize(..2)];
        let mut game = match random.bool() {
            true => random_game(rules, random.usize(..80), &mut random),
            false => Game::from_position(rules, random_setup(&mut random)),
        };
        let mill = game.legal_moves().into_iter().find(|mv| mv.capture().is_some());
        if let Some(step) = mill.and_then(Move::without_capture).filter(|_| random.bool()) {
            game.play(step).unwrap();
        }
        game
    });
    games.filter(|game| game.outcome().is_none()).take(count)
}

/// Plain minimax: whether the side to move can force a win within `plies`.
fn wins_within(position: &Position, rules: Rules, plies: u32) -> bool {
    let loses_within = |position: &Position| match position.outcome(rules) {
        Some(outcome) => outcome.winner.is_some(),
        None => (position.legal_moves(rules).iter())
            .all(|&mv| plies > 2 && wins_within(&position.after(mv, rules), rules, plies - 2)),
    };
    position.outcome(rules).is_none()
        && position.legal_moves(rules).iter().any(|&mv| loses_within(&position.after(mv, rules)))
}

#[test]
fn short_mates_are_those_of_plain_minimax() {
    let mut mates = 0;
    for game in live_games(1500) {
        let turns =
            (1..=2).find(|turns| wins_within(&game.position(), game.rules(), 2 * turns - 1));
        let found = |limits| {
            let turns = search(&game, limits).verdict.mate_in();
            turns.and_then(|turns| u32::try_from(turns).ok()).filter(|&turns| turns <= 2)
        };
        assert_eq!(found(Limits::depth(7)), turns, "{}", game.position());
        if let Some(turns) = turns {
            assert_eq!(found(Limits { mate: Some(turns), ..Limits::default() }), Some(turns));
            mates += 1;
        }
    }
    assert!(mates > 20);
}

#[test]
fn the_search_for_a_mate_that_is_not_there_ends() {
    let info = search(&game(Rules::HOUSE, FAR_WIN), Limits { mate: Some(1), ..Limits::default() });
    assert_eq!(info.verdict.mate_in(), Some(3));
}

#[test]
fn a_search_with_no_time_or_stopped_ahead_has_a_scored_move() {
    let no_clock = Limits { clock: Some(Clock::default()), ..Limits::default() };
    let (endless, stopped) = (Limits { infinite: true, ..Limits::default() }, Control::default());
    stopped.stop();
    for game in live_games(100) {
        for limits in [Limits::nodes(0), Limits::depth(0), Limits::move_time(Duration::ZERO)] {
            assert!(search(&game, limits).best_move().is_some());
        }
        assert!(search(&game, no_clock.clone()).best_move().is_some());
        let info = engine(Settings::default()).search_with(&game, &endless, &stopped, |_| {});
        assert_eq!(info.depth(), 1);
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let mut game = Game::new(Rules::HOUSE);
    game.resign().unwrap();
    let info = Engine::default().search(&game, &Limits::depth(3));
    assert_eq!((info.best_move(), info.verdict.proven()), (None, Some(Wdl::Loss)));
}

#[test]
fn a_cleared_engine_repeats_itself_on_any_instruction_set() {
    let (mut engine, limits) = (engine(Settings::default()), &Limits::nodes(20_000));
    for game in live_games(30) {
        engine.clear_hash();
        let fast = run(&mut engine, &game, limits);
        let (tables, control) = (&engine.tables(game.rules()).clone(), &Control::default());
        let job = Job { game: &game, limits, settings: &engine.settings, control, tables };
        let portable = Searcher::default().search(Portable, &job, &mut |_| {});
        assert!(fast.nodes < 20_200);
        assert_eq!(fast, SearchInfo { time: fast.time, ..portable });
    }
}

#[test]
fn several_lines_are_distinct_and_sorted_with_any_threads() {
    for (index, game) in live_games(60).enumerate() {
        let settings =
            Settings { multi_pv: 1 + index % 30, threads: 1 + index % 3, ..Settings::default() };
        let expected = settings.multi_pv.min(game.legal_moves().len());
        let lines = run(&mut engine(settings), &game, &Limits::nodes(10_000)).lines;
        assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), expected);
        assert!(lines.is_sorted_by_key(|line| -line.verdict.centistones()), "{lines:?}");
    }
}

#[test]
fn only_the_requested_moves_are_chosen() {
    for game in live_games(50) {
        let wanted = *game.legal_moves().last().unwrap();
        let limits = Limits { search_moves: vec![wanted], ..Limits::depth(3) };
        assert_eq!(search(&game, limits).best_move(), Some(wanted));
    }
}

#[test]
fn a_win_that_comes_too_late_for_the_count_is_a_draw() {
    for rules in [Rules::HOUSE, Rules::STANDARD] {
        let mut engine = engine(Settings::default());
        let mut score_with = |plies_left: u32| {
            let position = format!("{FAR_WIN} {}", rules.draw_plies() - plies_left);
            run(&mut engine, &game(rules, &position), &Limits::depth(9)).verdict.score()
        };
        assert_eq!(score_with(20), Score::mate_in(5));
        assert_eq!(score_with(4), Score::DRAW);
        assert_eq!(score_with(5), Score::mate_in(5));
    }
}

#[test]
fn the_loser_escapes_a_remembered_loss_by_repetition() {
    let mut engine = engine(Settings::default());
    let mut game = game(Rules::STANDARD, FAR_WIN);
    let mut search = |game: &Game| run(&mut engine, game, &Limits::depth(9));
    assert_eq!(search(&game).verdict.proven(), Some(Wdl::Win));
    for entry in ["e3-e4", "d5-e5", "e4-e3", "e5-d5", "e3-e4", "d5-e5", "e4-e3"] {
        search(&game);
        game.enter(entry.parse().unwrap()).unwrap();
    }
    let escape = search(&game);
    game.play(escape.best_move().unwrap()).unwrap();
    assert_eq!(escape.verdict.score(), Score::DRAW);
    assert_eq!(game.outcome().unwrap().reason, crate::rules::EndReason::Repetition);
}

#[test]
fn openings_vary_with_the_seed_and_with_time_limits_alone() {
    let start = Game::new(Rules::HOUSE);
    let first_moves = |seed: fn(u64) -> Option<u64>, limits: Limits| {
        let settings = |index| Settings { seed: seed(index), ..Settings::default() };
        let moves = (0..30).map(|index| best(settings(index), &start, limits.clone()));
        moves.collect::<HashSet<_>>().len()
    };
    let timed = Limits::move_time(Duration::ZERO);
    assert_eq!(first_moves(|_| None, Limits::depth(4)), 1);
    assert_eq!(first_moves(|_| Some(7), Limits::depth(4)), 1);
    assert!(first_moves(Some, Limits::depth(4)) > 3);
    assert!(first_moves(|_| None, timed) > 1);
}

#[test]
fn a_higher_skill_beats_a_lower_one() {
    for levels in [[1, 6], [6, 12], [12, 20]] {
        let mut lead = 0;
        for seed in 0..20 {
            let mut game = Game::new(Rules::HOUSE);
            let stronger = Side::BOTH[seed as usize % 2];
            while game.outcome().is_none() {
                let level = levels[usize::from(game.position().side_to_move() == stronger)];
                let settings =
                    Settings { skill: Skill::new(level), seed: Some(seed), ..Settings::default() };
                game.play(best(settings, &game, Limits::nodes(3000))).unwrap();
            }
            lead += game.outcome().unwrap().wdl(stronger) as i32;
        }
        assert!(lead > 2, "{levels:?}: {lead}");
    }
}

#[test]
fn a_draw_is_accepted_by_the_side_that_is_not_winning() {
    let (mut engine, game) = (engine(Settings::default()), game(Rules::HOUSE, FAR_WIN));
    assert_eq!(Side::BOTH.map(|side| engine.accepts_draw(&game, side)), [false, true]);
}

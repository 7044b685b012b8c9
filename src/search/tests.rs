use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::cpu::Portable;
use crate::rules::testing::{random_game, random_setup};
use crate::rules::{Game, Move, Position, RuleSet, Rules};

/// White wins with its third move, which closes the first mill.
const FAR_WIN: &str = "w../..w/.b./w...w./b.w/b.w/w.. w 0 0";

fn game(rules: Rules, position: &str) -> Game {
    Game::from_position(rules, position.parse().unwrap())
}

/// The answer, and the last line of each rank. Checks what holds for every search.
fn run(searcher: &mut Searcher, job: &Job) -> (Move, Vec<Info>) {
    let mut lines = Vec::new();
    let answer = searcher.search(job, &mut |event| {
        let Event::Info(info) = event else { panic!("{event:?}") };
        let mut game = job.game.clone();
        for &mv in &info.pv {
            assert!(game.legal_moves().contains(&mv), "{info:?} in {}", job.game.position());
            game.play(mv).unwrap();
        }
        assert!(info.depth > 0 && info.score > -Score::INFINITE);
        lines.truncate(info.rank - 1);
        lines.push(info);
    });
    assert_eq!((answer.best, answer.ponder), (Some(lines[0].pv[0]), lines[0].pv.get(1).copied()));
    (lines[0].pv[0], lines)
}

fn search(job: &Job) -> (Move, Vec<Info>) {
    run(&mut Searcher::default(), job)
}

fn with(settings: Settings, game: &Game, limits: Limits) -> Job {
    Job { settings: Settings { hash_mib: 1, ..settings }, ..Job::new(game.clone(), limits) }
}

fn job(game: &Game, limits: Limits) -> Job {
    with(Settings::default(), game, limits)
}

/// Live games of both rule sets: played ones, set-ups, and some that owe a capture.
fn live_games(count: usize) -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(1);
    let games = std::iter::repeat_with(move || {
        let rules = RuleSet::ALL[random.usize(..2)].rules();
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
        None => (position.legal_moves(rules.set()).iter())
            .all(|&mv| plies > 2 && wins_within(&position.after(mv), rules, plies - 2)),
    };
    position.outcome(rules).is_none()
        && position.legal_moves(rules.set()).iter().any(|&mv| loses_within(&position.after(mv)))
}

#[test]
fn short_mates_are_those_of_plain_minimax() {
    let mut mates = 0;
    for game in live_games(1500) {
        let turns =
            (1..=2).find(|turns| wins_within(&game.position(), game.rules(), 2 * turns - 1));
        let found = match search(&job(&game, Limits::depth(7))).1[0].score.kind() {
            ScoreKind::MateIn(turns @ 1..=2) => Some(turns as u32),
            _ => None,
        };
        assert_eq!(found, turns, "{}", game.position());
        mates += u32::from(turns.is_some());
    }
    assert!(mates > 20);
}

#[test]
fn a_search_with_no_time_or_stopped_ahead_has_a_scored_move() {
    let no_clock = Limits { clock: Some(Clock::default()), ..Limits::default() };
    for game in live_games(100) {
        for limits in [Limits::nodes(0), Limits::depth(0), Limits::move_time(Duration::ZERO)] {
            search(&job(&game, limits));
        }
        search(&job(&game, no_clock.clone()));
        let stopped = job(&game, Limits { infinite: true, ..Limits::default() });
        stopped.control.stop();
        search(&stopped);
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let mut game = Game::new(Rules::HOUSE);
    game.resign().unwrap();
    let answer = Searcher::default().search(&job(&game, Limits::depth(3)), &mut |_| panic!());
    assert_eq!(answer, BestMove::default());
}

#[test]
fn a_cleared_searcher_repeats_itself_on_any_instruction_set() {
    let mut searcher = Searcher::default();
    for game in live_games(30) {
        let job = job(&game, Limits::nodes(20_000));
        searcher.clear();
        let fast = run(&mut searcher, &job).1.remove(0);
        let mut portable = None;
        Searcher::default().search_on(Portable, &job, &mut |event| portable = Some(event));
        let Some(Event::Info(portable)) = portable else { panic!() };
        assert!(fast.nodes < 20_200);
        assert_eq!(fast, Info { time: fast.time, ..portable });
    }
}

#[test]
fn several_lines_are_distinct_and_sorted_with_any_threads() {
    for (index, game) in live_games(60).enumerate() {
        let settings =
            Settings { multi_pv: 1 + index % 30, threads: 1 + index % 3, ..Settings::default() };
        let expected = settings.multi_pv.min(game.legal_moves().len());
        let lines = search(&with(settings, &game, Limits::nodes(10_000))).1;
        assert_eq!(lines.iter().map(|line| line.pv[0]).collect::<HashSet<_>>().len(), expected);
        assert!(lines.is_sorted_by(|better, worse| better.score >= worse.score));
    }
}

#[test]
fn only_the_requested_moves_are_chosen() {
    for game in live_games(50) {
        let wanted = *game.legal_moves().last().unwrap();
        let limits = Limits { search_moves: vec![wanted], ..Limits::depth(3) };
        assert_eq!(search(&job(&game, limits)).0, wanted);
    }
}

#[test]
fn a_win_that_comes_too_late_for_the_count_is_a_draw() {
    for rules in [Rules::HOUSE, Rules::STANDARD] {
        let mut searcher = Searcher::default();
        let mut score_with = |plies_left: u32| {
            let position = format!("{FAR_WIN} {}", rules.draw_plies() - plies_left);
            run(&mut searcher, &job(&game(rules, &position), Limits::depth(9))).1[0].score
        };
        assert_eq!(score_with(20), Score::mate_in(5));
        assert_eq!(score_with(4), Score::DRAW);
        assert_eq!(score_with(5), Score::mate_in(5));
    }
}

#[test]
fn the_loser_escapes_a_remembered_loss_by_repetition() {
    let mut searcher = Searcher::default();
    let mut game = game(Rules::STANDARD, FAR_WIN);
    let mut best = |game: &Game| run(&mut searcher, &job(game, Limits::depth(9))).1.remove(0);
    assert!(best(&game).score.is_win());
    for entry in ["e3-e4", "d5-e5", "e4-e3", "e5-d5", "e3-e4", "d5-e5", "e4-e3"] {
        best(&game);
        game.enter(entry.parse().unwrap()).unwrap();
    }
    let escape = best(&game);
    game.play(escape.pv[0]).unwrap();
    assert_eq!(escape.score, Score::DRAW);
    assert_eq!(game.outcome().unwrap().reason, crate::rules::EndReason::Repetition);
}

#[test]
fn openings_vary_with_the_seed_and_with_time_limits_alone() {
    let start = Game::new(Rules::HOUSE);
    let first_moves = |seed: fn(u64) -> Option<u64>, limits: Limits| {
        let settings = |index| Settings { seed: seed(index), ..Settings::default() };
        let moves = (0..30).map(|index| search(&with(settings(index), &start, limits.clone())).0);
        moves.collect::<HashSet<_>>().len()
    };
    assert_eq!(first_moves(|_| None, Limits::depth(4)), 1);
    assert_eq!(first_moves(|_| Some(7), Limits::move_time(Duration::ZERO)), 1);
    assert!(first_moves(Some, Limits::depth(4)) > 3);
    assert!(first_moves(|_| None, Limits::move_time(Duration::ZERO)) > 1);
}

#[test]
fn a_higher_skill_beats_a_lower_one() {
    for levels in [[1, 6], [6, 12], [12, 20]] {
        let mut lead = 0;
        for seed in 0..20 {
            let mut game = Game::new(Rules::HOUSE);
            let stronger = crate::board::Side::BOTH[seed as usize % 2];
            while game.outcome().is_none() {
                let level = levels[usize::from(game.position().side_to_move() == stronger)];
                let settings =
                    Settings { skill: Skill::new(level), seed: Some(seed), ..Settings::default() };
                game.play(search(&with(settings, &game, Limits::nodes(3000))).0).unwrap();
            }
            let winner = game.outcome().unwrap().winner;
            lead += winner.map_or(0, |winner| if winner == stronger { 1 } else { -1 });
        }
        assert!(lead > 2, "{levels:?}: {lead}");
    }
}
